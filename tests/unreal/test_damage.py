"""Files with loops, false counts and numbers out of range give a clear error or a sound result."""

import io
import math
import struct

import pytest

from flxgate import limits
from flxgate.comparison.alignment import align
from flxgate.comparison.contents import compare_contents
from flxgate.comparison.fields import compare_fields
from flxgate.comparison.versions import contents_of
from flxgate.errors import ReadError
from flxgate.index.library import read_asset
from flxgate.index.survey_reader import survey_stream
from flxgate.kinds.kind import Subject
from flxgate.text.items import Field, item_lines
from flxgate.unreal.cpp.headers import read_header
from flxgate.unreal.model import Opaque
from flxgate.unreal.redirect_lines import read_redirects
from flxgate.unreal.redirects import Redirects
from fuzz.asset_seeds import widget_animation
from fuzz.seeds import with_bulk_data
from tests.support.assets import call, chain, data_asset, graph
from tests.support.no_project import NoProject
from tests.support.objects import Import, Map, Name, Obj, Raw, Struct
from tests.support.other_assets import actor, expression, holding, material, rotator, scalar_input, wire, world
from tests.support.package_writer import TAG, i32, to_package
from tests.unreal.test_large_input import calls
from tests.unreal.test_native_structs import stored

ENGINE = "/Script/Engine."
CLASS = "UCLASS() class UHero : public UObject { %s };"


def data(*inside, **properties):
    return holding(data_asset("/Game/Data", "/Script/Game.Data", **properties), *inside)


def contents(asset):
    read = read_asset(io.BytesIO(to_package(asset)), "Data.uasset")
    return contents_of(Subject(read, "Data", "Data.uasset", NoProject()))


def text(asset):
    return "\n".join(item_lines(contents(asset).items))


def test_instanced_structs_past_the_nesting_limit_are_not_decoded():
    held = Import("/Script/CoreUObject.InstancedStruct", "ScriptStruct")
    parts = [part for left in range(2000, 0, -1) for part in (held, 8 * left)]
    assert isinstance(stored(Raw("InstancedStruct", [*parts, None, 0])), Opaque)


def test_containers_inside_containers_count_towards_the_nesting_limit():
    def nested(arrays):
        value = 1
        for level in range(4 * arrays):
            value = [value] if level % arrays else Struct("S", Inner=value)
        return value

    assert "Opaque" not in repr(stored(nested(5)))
    assert "Opaque" in repr(stored(nested(25)))


def test_elements_of_no_size_cannot_each_claim_the_same_bytes():
    sound = to_package(data(Value=[[Raw("KeyHandleMap", [])]] * 100))
    damaged = sound.replace(i32(1) * 100, i32(*range(396, -1, -4)))
    assert damaged != sound
    assert isinstance(read_asset(io.BytesIO(damaged), "Data.uasset").main.properties["Value"], Opaque)


def test_trials_do_not_multiply_with_maps_inside_keys():
    def nested(depth):
        return Map([(Struct("Key", Inner=nested(depth - 1)), Raw("Odd", [b"abc"]))]) if depth else 1

    assert calls(stored, nested(3), "4.27") < 6 * calls(stored, nested(1), "4.27")


def test_a_key_of_an_old_channel_may_have_any_member():
    channel = Struct("MovieSceneFloatChannel", Times=[Struct("Time", Value=1)], Values=[Struct("Key", Frame=1)])
    assert stored(channel, "4.27") == {"Keys": [{"Frame": 1}]}


def test_a_name_is_no_longer_than_the_engine_allows():
    assert stored(Name("a" * 1024)) == "a" * 1024
    with pytest.raises(ReadError, match="longer than the 1024 characters"):
        stored(Name("a" * 1025))


def test_a_length_that_leads_outside_the_file_is_damage():
    payloads, trailed = with_bulk_data()
    trailed = trailed.replace(struct.pack("<q", len(trailed) - 28), struct.pack("<q", -100), 1)
    for damaged in (
        payloads.replace(struct.pack(">Q", 36), b"\xff" * 8),
        trailed.replace(struct.pack("<Q", 28) + TAG, struct.pack("<Q", len(trailed) + 100) + TAG),
    ):
        with pytest.raises(ReadError, match="bytes have been added to it or taken out"):
            survey_stream(io.BytesIO(damaged), "Asset.uasset")


@pytest.mark.parametrize("stored", [{f"Slot{number}": number for number in range(100)}, {"Note": "x" * 50_000}])
def test_an_object_that_is_written_at_each_use_repeats_only_so_often(monkeypatch, stored):
    def times_written(limit):
        monkeypatch.setattr(limits, "REPEATED_VALUES", limit)
        shared = Obj("Shared", f"{ENGINE}AnimNotify_PlaySound", stored)
        events = [Struct("AnimNotifyEvent", Notify=shared)] * 20
        montage = holding(data_asset("/Game/Data", f"{ENGINE}AnimMontage", Notifies=events), shared)
        return sum(f"{next(iter(stored))} = " in line for line in item_lines(contents(montage).items))

    assert (times_written(100_000), times_written(1000)) == (20, 1)


def test_notifies_do_not_each_go_through_every_track():
    def montage(size):
        lists = {"Notifies": [Struct("Notify", TrackIndex=1)] * size, "AnimNotifyTracks": [Struct("Track")] * size}
        return data_asset("/Game/Data", f"{ENGINE}AnimMontage", **lists)

    assert calls(contents, montage(300)) < 11 * calls(contents, montage(30))


def test_an_object_that_is_hashed_cannot_hold_itself():
    font = Obj("Font", f"{ENGINE}Font")
    font.properties["Characters"] = font
    with pytest.raises(ReadError, match="form a loop"):
        contents(data(font, Font=font))


def test_parts_of_an_animation_that_are_listed_again_are_written_once():
    asset = widget_animation()
    for item in asset.objects[0].walk():
        for name in item.properties.keys() & {"Animations", "ObjectBindings", "Sections"}:
            item.properties[name] *= 3
    assert text(asset) == text(widget_animation())


def test_a_material_may_loop_and_stand_nowhere():
    add, first, second = map(expression, ("Add_0", "Reroute_0", "Reroute_1"))
    add.properties |= {"A": wire(add), "B": wire(first), "MaterialExpressionEditorX": 1e308}
    first.properties["Input"], second.properties["Input"] = wire(second), wire(first)
    [drawn] = contents(material("/Game/Data", [add, first, second], True, Metallic=scalar_input(add))).graphs
    assert {node.name: node.position for node in drawn.blocks} == {"Result": (0, 0), "Add_0": (0, 0)}


def test_a_tree_past_the_nesting_limit_is_shown_as_its_objects():
    nodes = [Obj(f"Node_{number}", "/Script/AIModule.BTComposite_Sequence") for number in range(400)]
    for node, child in zip(nodes, [*nodes[1:], nodes[0]], strict=True):
        node.properties |= {"Children": [Struct("Child", ChildComposite=child)] * 2}
    tree = holding(data_asset("/Game/Data", "/Script/AIModule.BehaviorTree", RootNode=nodes[0]), *nodes)
    assert "object BTComposite_Sequence Node_399" in text(tree)


@pytest.mark.parametrize("number", [math.nan, math.inf, 1e308])
def test_an_actor_out_of_all_range_has_changed_by_no_distance(number):
    [change], _ = compare_contents(*(contents(world("/Game/Data", actor("A", "A", (x, 0, 0)))) for x in (0, number)))
    assert (change.new, change.distance) == (f"(X={number}, Y=0, Z=0)", None)


def test_an_actor_that_is_attached_to_itself_or_to_nonsense_has_no_place():
    looped, spun = actor("A", "A", (1, 0, 0)), actor("B", "B", root={"RelativeRotation": rotator(math.inf, 0, 0)})
    looped.children[0].properties["AttachParent"] = looped.children[0]
    rider = actor("C", "C", root={"AttachParent": spun.children[0]})
    actors = contents(world("/Game/Data", looped, spun, rider)).items[1].children
    assert [item.position for item in actors] == [None, (0, 0, 0), None]


def test_a_damaged_object_is_decoded_once():
    def level(riders):
        cart = actor("Cart", "Cart", root={"Long": [1] * 5000, "Bad": Raw("Guid", [bytes(17)])})
        attached = (actor(f"A{n}", "A", root={"AttachParent": cart.children[0]}) for n in range(riders))
        return world("/Game/Data", cart, *attached)

    assert calls(contents, level(10)) < 2 * calls(contents, level(1))


def test_a_graph_of_a_plugin_names_the_far_end_of_each_wire():
    asset = data(graph("Graph", *chain(call("A"), call("B"))))
    assert 'Inputs["execute"] = K2Node_CallFunction_0.then' in text(asset)


@pytest.mark.parametrize("name", ["A" + "[0]" * 2000, f"A[{'1' * 5000}]"], ids=["many", "long"])
def test_a_field_with_endless_indices_is_compared_whole(name):
    assert list(compare_fields([Field(name, "1")], [Field(name, "2")])) == [(name, "1", "2")]


def test_many_edits_to_a_long_list_are_paired_within_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "ALIGNMENT_STEPS", 5000)
    old = [(str(number),) for number in range(1000)]
    new = [element if place % 2 else ("edited", *element) for place, element in enumerate(old)]
    assert align(old, new) == ([(place, place) for place in range(0, 1000, 2)], False)
    assert calls(align, old, new) < 100 * len(old)


def test_a_run_of_else_does_not_grow_the_condition():
    [hero] = read_header("#if A\n" + "#else\n" * 5000 + CLASS % "")
    assert hero.condition == "!(A)"


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        (f"#if {'A' * 2001}\n" + CLASS % "", "conditions around a declaration are over 2,000 characters"),
        (CLASS % f"UPROPERTY() {'A' * 2001} First, Second;", "cannot be parsed"),
    ],
    ids=["condition", "type"],
)
def test_what_each_member_repeats_has_a_limit(header, cause):
    with pytest.raises(ReadError, match=cause):
        read_header(header)


def test_an_endless_word_is_passed_over():
    assert read_header("UCLASS DECLARE_DYNAMIC_" + "DELEGATE" * 100_000) == []
    assert read_redirects("+ClassRedirects=" + "a" * 1_000_000) == []


def test_wildcards_stop_lengthening_a_name():
    line = f'+PackageRedirects=(OldName="/Game",NewName="/Game/{"a" * 999}",MatchSubstring=true)\n'
    assert len(Redirects(read_redirects(line * 100)).path("/Game/Hall")) < limits.REDIRECTED_NAME_CHARACTERS + 1100
