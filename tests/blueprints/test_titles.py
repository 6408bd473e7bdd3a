"""A node's name does not depend on the editor that saved it, and tells what the node is."""

import pytest

from flxgate.errors import UnsupportedError
from tests.support.assets import (
    BOOL,
    REAL,
    blueprint,
    call,
    custom_event,
    exec_in,
    exec_out,
    graph,
    member,
    node,
    output,
)
from tests.support.blueprint_views import export_of, export_of_bytes
from tests.support.objects import Import, Name, Pin, Struct, Type

ENGINE, GAME = Import("/Script/Engine.KismetMathLibrary"), Import("/Script/Game.Door")


def block(item, form="package"):
    text = export_of(blueprint("/Game/BP", item), form).graphs[0][1].text
    return [line for line in text.splitlines() if line != "// never runs"]


@pytest.mark.parametrize(
    ("make", "titles", "name"),
    [
        (lambda t: call("FindRareThing", owner=ENGINE, title=t), ["Find Rare Thing", ""], "FindRareThing"),
        (lambda t: call("OpenAtOnce", owner=GAME, title=t), ["Open at Once", "OpenAtOnce"], "OpenAtOnce"),
        (lambda t: call("Add_IntInt", owner=ENGINE, title=t), ["integer + integer", "int + int"], "int_plus_int"),
        (lambda t: call("Conv_Rare", owner=ENGINE, title=t), ["ToText (rare)", "To Text (Rare)"], "To_Text_Rare"),
        (lambda t: custom_event("OnOpened", title=t), ["On Opened", "OnOpened"], "OnOpened"),
        (
            lambda t: node("BreakStruct", StructType=Import("/Script/Game.DoorState"), title=t),
            ["Break DoorState", "Break Door State"],
            "Break_DoorState",
        ),
        (
            lambda t: node("ComponentBoundEvent", DelegatePropertyName="OnHit", ComponentPropertyName="Box", title=t),
            ["On Hit (Box)", "OnHit (Box)"],
            "OnHit_Box",
        ),
    ],
)
def test_every_editors_title_gives_one_name(make, titles, name):
    assert [block(make(title)) for title in titles] == [[f"node {name}"]] * 2


def test_a_projects_function_is_named_where_its_title_hides_it():
    assert block(call("K2_Open", owner=GAME, title="Swing Open")) == ["node Swing_Open", "// function K2_Open"]
    override = node("Event", exec_out(), EventReference=member("K2_Opened", GAME), title="Event Swung")
    assert block(override) == ["node Event_Swung", "// function K2_Opened"]
    assert block(call("K2_Rare", owner=ENGINE, title="Do It")) == ["node Do_It"]


def test_a_projects_function_does_not_take_the_title_of_its_namesake_in_the_engine():
    assert block(call("Abs", owner=GAME)) == ["node Abs"]


def test_pins_keep_one_spelling():
    def pins(kind, hit_label, size_label):
        return call("Use", Pin("Hit_bBlocking", BOOL, friendly=hit_label), Pin("UISize", kind, friendly=size_label))

    old, new = block(pins(Type("float"), "Hit B Blocking", "")), block(pins(REAL, "Hit Blocking", "UI Size"))
    assert old == new == ["node Use", "input Bool Hit_Blocking = <default>", "input Real UISize = <default>"]


@pytest.mark.parametrize(
    "kinds",
    [("GetSubsystem", "GetEngineSubsystem"), ("CallFunction", "Message"), ("CallFunction", "/Script/Game.K2Node_Safe")],
)
def test_nodes_with_one_title_show_their_class(kinds, form):
    first, second = (
        block(node(kind, output("Result"), CustomClass=GAME, FunctionReference=member("Open")), form) for kind in kinds
    )
    assert first[0] == second[0]
    assert f"// class K2Node_{kinds[1].rpartition('_')[2]}" in set(second) - set(first)


@pytest.mark.parametrize(("key", "name"), [("One", "1"), ("Add", "Num_plus"), ("LeftShift", "Left_Shift")])
def test_a_key_has_the_editors_name(key, name, form):
    assert block(node("InputKey", InputKey=Struct("Key", KeyName=Name(key))), form) == [f"node {name}"]


def test_hidden_values_and_orphaned_pins_show(form):
    pins = (exec_in(), Pin("Secret", REAL, default="2", hidden=True), Pin("Old", REAL, default="1", orphaned=True))
    assert block(node("Sum", *pins), form)[1:3] == ["// hidden Secret = 2.0", "// orphaned: Old"]


def test_a_dump_with_pin_objects_is_too_old():
    text = 'Begin Object Class=K2Node_Self Name="A"\nBegin Object Class=EdGraphPin Name="B"\nEnd Object\nEnd Object\n'
    with pytest.raises(UnsupportedError, match=r"before Unreal 4\.13"):
        export_of_bytes(text.encode(), "Graph.t3d")


IDLE, LAYERS = Import("/Game/Idle.Idle", "AnimSequence"), Import("/Game/ALI_Arms.ALI_Arms_C")


@pytest.mark.parametrize(
    ("kind", "settings", "titles", "name"),
    [
        ("SequencePlayer", {"Sequence": IDLE}, ["Play Idle (Sync group A)", "Sequence Player"], "Sequence_Player_Idle"),
        ("SequenceEvaluator", {"Sequence": IDLE}, ["Evaluate Idle", "Sequence Evaluator"], "Sequence_Evaluator_Idle"),
        ("BlendSpacePlayer", {}, ["Blend Space Player", "Blendspace Player '(None)'"], "Blendspace_Player"),
        ("LinkedAnimGraph", {"InstanceClass": LAYERS}, ["Linked Anim Graph - ALI_Arms", "ALI_Arms"], "ALI_Arms"),
        ("LinkedAnimLayer", {"Layer": Name("Aim")}, ["Linked Anim Layer: Aim - Self", "Self - Aim"], "Self_Aim"),
    ],
)
def test_an_animation_node_has_one_name_in_every_release(kind, settings, titles, name):
    for title in titles:
        item = node(f"/Script/AnimGraph.AnimGraphNode_{kind}", title=title, Node=Struct("AnimNode", **settings))
        assert block(item)[0] == f"node {name}"


def test_a_player_whose_animation_is_a_pin_is_named_for_that():
    pin = Pin("Sequence", Type("object"), default_object=Import("/Game/Run.Run", "AnimSequence"))
    item = node("/Script/AnimGraph.AnimGraphNode_SequencePlayer", pin, Node=Struct("AnimNode", Sequence=IDLE))
    assert block(item)[0] == "node Sequence_Player_Run"


@pytest.mark.parametrize("label", ["X", "B X"])
def test_a_part_of_a_split_input_is_named_for_that_input(form, label):
    whole = Pin("B", Type("struct"), hidden=True)
    item = call("Scale", whole, Pin("B_X", REAL, default="2", friendly=label, parent=whole), pure=True)
    assert block(item, form)[1:] == ["input Real B_X = 2.0"]


def test_a_state_keeps_the_slash_in_its_name(form):
    inside = graph("Walk/Run")
    state = node("/Script/AnimGraph.AnimStateNode", BoundGraph=inside)
    state.children.append(inside)
    assert block(state, form)[0] == "node Walk_Run"
