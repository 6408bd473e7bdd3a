"""Tables, curves, structs, enums, input, trees and data assets."""

import random

import pytest

from tests.support.assets import asset_at, data_asset, enum, user_struct
from tests.support.objects import Enum, Guid, Import, Map, Name, Native, Obj, Raw, Single, Struct, new_guid, vector
from tests.support.other_assets import holding, rich_key, table, weapons
from tests.support.package_writer import ENGINES, i32

AI = "/Script/AIModule."
MEMBER = f"Hp_3_{'A' * 32}"


@pytest.mark.parametrize("engine", ENGINES)
def test_a_table_is_its_rows_in_every_release(body, engine):
    assert body(weapons(), engine=engine).endswith("\n\nrow Sword\n  Damage = 10\n\nrow Axe\n  Damage = 14\n")


def test_cells_have_the_labels_of_blueprint_structs_and_enums(project, body):
    project.add(user_struct("/Game/S_Foe", {MEMBER: "Max Health"}))
    project.add(enum("/Game/E_Rank", "Grunt", "Boss"))
    rows = {"Rat": {MEMBER: 0, "Rank": Enum("E_Rank", "NewEnumerator1")}}
    assert "row Rat\n  Max Health = 0\n  Rank = Boss\n" in body(table("/Game/DT", rows, "/Game/S_Foe.S_Foe"))


def test_rows_that_cannot_be_decoded_are_said_to_be_so(project, body):
    asset = weapons()
    asset.objects[0].class_data = [b"more"]
    assert "not decoded: data of DataTable, " in body(asset)
    assert project.exported_findings() == []


def test_a_curve_table_has_keys_by_time(body):
    asset = data_asset("/Game/CT", "/Script/Engine.CurveTable")
    keys = [Native("SimpleCurveKey", "ff", {"Time": time, "Value": value}) for time, value in ((1, 0.1), (2, 5))]
    asset.objects[0].class_data = [1, b"\1", Name("Xp"), Struct("", Keys=keys, DefaultValue=Single(3.4028234e38))]
    assert body(asset) == "row Xp\n  Keys[at 1] = 0.1\n  Keys[at 2] = 5\n"


def test_a_string_table_is_sorted_and_keeps_its_notes(body):
    asset = data_asset("/Game/ST", "/Script/Engine.StringTable")
    asset.objects[0].class_data = ["UI", 2, "quit", "Bye\nnow", "Play", "Go", 1, "Play", 1, Name("Comment"), "verb"]
    assert body(asset).endswith('row Play\n  Text = "Go"\n  Notes.Comment = "verb"\n\nrow quit\n  Text = "Bye\\nnow"\n')


def test_a_curve_shows_only_the_tangents_that_were_set(body):
    keys = [rich_key(0, 1, 2, 0, tangent=7), rich_key(0.5, 2, 2, 1, tangent=3)]
    asset = data_asset("/Game/C", "/Script/Engine.CurveFloat", FloatCurve=Struct("RichCurve", Keys=keys))
    assert body(asset) == "channel Value\n  Keys[at 0] = 1, cubic\n  Keys[at 0.5] = 2, cubic, user tangents 3 3\n"


def test_a_struct_has_types_and_typed_defaults(body):
    asset = user_struct("/Game/S_Foe", {MEMBER: "Max Health"})
    struct, data = asset.objects[0], asset.objects[0].children[0]
    data.properties["VariablesDescriptions"][0].members |= {"Category": Name("int"), "ToolTip": "At the start"}
    struct.class_data = [None, 0, bytes(12), Struct("", **{MEMBER: 100})]
    assert body(asset) == 'member Int Max Health\n  Default = 100\n  ToolTip = "At the start"\n'


def test_an_enum_is_its_entries(body, form):
    assert (
        body(enum("/Game/E", "Low", "High"), form=form) == "entry Low (NewEnumerator0)\nentry High (NewEnumerator1)\n"
    )


@pytest.mark.parametrize("is_nested", [False, True])
def test_a_mapping_is_its_key_and_action_whatever_its_modifiers_are_called(body, is_nested):
    negate = Obj(f"InputModifierNegate_{int(is_nested)}", "/Script/EnhancedInput.InputModifierNegate", {"bX": False})
    key, action = Struct("Key", KeyName=Name("S")), asset_at("/Game/IA_Move")
    mappings = [Struct("EnhancedActionKeyMapping", Triggers=[], Modifiers=[negate], Action=action, Key=key)]
    stored = {"DefaultKeyMappings": Struct("Data", Mappings=mappings)} if is_nested else {"Mappings": mappings}
    asset = holding(data_asset("/Game/IMC", "/Script/EnhancedInput.InputMappingContext", **stored), negate)
    assert body(asset) == "mapping S -> /Game/IA_Move\n  Modifiers[] = new InputModifierNegate\n    bX = false\n"


def editor_graph(kind, *instances):
    boxes = [Obj(f"Box_{each.name}", f"{AI}GraphNode", {"NodeInstance": each, "NodePosX": 5}) for each in instances]
    return Obj("Graph", AI + kind, {"Nodes": boxes}, boxes)


def test_a_behavior_tree_is_a_tree_with_its_unwired_nodes_after_it(body):
    wait, spare = (Obj(f"Wait_{time}", f"{AI}BTTask_Wait", {"WaitTime": time}) for time in (1, 9))
    key = Struct("BlackboardKeySelector", SelectedKeyName=Name("Foe"))
    check = Obj("Check", f"{AI}BTDecorator_Blackboard", {"BlackboardKey": key, "CachedDescription": "is set"})
    root = Obj("Root", f"{AI}BTComposite_Selector", {"NodeName": "Guard"})
    children = [Struct("Child", ChildTask=wait, Decorators=[check]), Struct("Child", ChildComposite=root)]
    root.properties["Children"] = children
    asset = data_asset("/Game/BT", f"{AI}BehaviorTree", RootNode=root)
    assert body(holding(asset, root, wait, spare, check, editor_graph("BehaviorTreeGraph", root, wait, spare))) == (
        'composite Selector "Guard"\n  task Wait\n    WaitTime = 1\n    decorator Blackboard\n'
        "      BlackboardKey = key Foe\n  composite Selector, as above\n\nnode Wait\n  not connected\n  WaitTime = 9\n"
    )


def test_a_blackboard_is_its_keys(body):
    kind = Obj("Type_3", f"{AI}BlackboardKeyType_Object", {"BaseClass": Import("/Script/Engine.Pawn")})
    keys = [Struct("BlackboardEntry", EntryName=Name("Foe"), KeyType=kind, bInstanceSynced=False)]
    asset = holding(data_asset("/Game/BB", f"{AI}BlackboardData", Keys=keys), kind)
    assert body(asset) == "key Object Foe\n  BaseClass = /Script/Engine.Pawn\n"


def test_a_query_has_tests_under_generators(body):
    grid = Obj("Grid", f"{AI}EnvQueryGenerator_SimpleGrid", {"Size": 500})
    near, off = (Obj(name, f"{AI}EnvQueryTest_{name}", {"TestOrder": 1}) for name in ("Distance", "Trace"))
    option = Obj("Option", f"{AI}EnvQueryOption", {"Generator": grid, "Tests": [near]})
    graph = editor_graph("EnvironmentQueryGraph", option, near, off)
    asset = holding(data_asset("/Game/EQ", f"{AI}EnvQuery", Options=[option]), option, grid, near, off, graph)
    assert body(asset) == "generator SimpleGrid\n  Size = 500\n  test Distance\n\ntest Trace\n  not connected\n"


def test_inserting_an_element_changes_no_other_line(body):
    def loot(*names):
        drops = [Struct("Drop", Name=Name(name), Place=vector(0, 0, len(name))) for name in names]
        return body(data_asset("/Game/Loot", "/Script/Game.Loot", Drops=drops))

    assert loot("Gem", "Coin") == '  Drops["Gem"]\n    Place = (X=0, Y=0, Z=3)\n' + loot("Coin")


def test_a_resave_changes_no_text(body):
    def saved(engine, keys, number):
        effect = Obj(f"Burn_{number}", "/Script/Game.Burn", {"Rate": Native("Vector2D", "rr", {"X": number, "Y": 0})})
        thumbnail = Obj("Thumbnail", "/Script/UnrealEd.SceneThumbnailInfo", {"OrbitYaw": number})
        costs = Map([(Name(key), len(key)) for key in keys])
        asset = data_asset("/Game/Spell", "/Script/Game.Spell", Effect=effect, Costs=costs, ThumbnailInfo=thumbnail)
        return body(holding(asset, effect, thumbnail), engine=engine, shuffle=random.Random(engine).shuffle)

    text = saved("4.27", ["Mana", "Blood"], 0.1)
    assert text == saved("5.5", ["Blood", "Mana"], 0.10000000149011612)
    assert text == '  Costs["Blood"] = 5\n  Costs["Mana"] = 4\n  Effect = new Burn\n  Effect.Rate = (X=0.1, Y=0)\n'


def test_a_long_chain_of_subobjects_is_all_there(body):
    lines = [Obj(f"Line_{number}", "/Script/Game.Line", {"Text": f"<{number}>"}) for number in range(300)]
    for line, following in zip(lines, [*lines[1:], lines[0]], strict=True):
        line.properties["Next"] = following
    text = body(holding(data_asset("/Game/Talk", "/Script/Game.Dialogue", First=lines[0]), *lines))
    assert all(text.count(f'"<{number}>"') == 1 for number in range(300))


def test_the_projects_own_property_is_not_taken_for_the_engines_noise(body):
    guid = new_guid()
    assert guid in body(data_asset("/Game/Save", "/Script/Game.Save", StateId=Guid(guid)))
    assert "Map.Nodes = 3" in body(data_asset("/Game/Save", "/Script/Game.Save", Map=Struct("Graph", Nodes=3)))


def test_what_is_not_decoded_has_a_size_and_shows_an_edit(body):
    def mesh(number):
        asset = data_asset("/Game/Rock", "/Script/Engine.SkeletalMesh", Odd=Raw("Unknown", [i32(number, -7)]))
        asset.objects[0].class_data = [number]
        return body(asset, padding=100 + number).replace("\n\n", "\n").splitlines()

    assert [line.partition(", hash")[0] for line in mesh(1)] == [
        "  Odd = <Unknown, not decoded: 8 bytes",
        "not decoded: data of SkeletalMesh, 4 bytes",
        "not decoded: bulk data, 101 bytes",
    ]
    assert not set(mesh(1)) & set(mesh(2))


def test_a_layout_that_a_view_does_not_expect_gets_the_general_one(body):
    assert body(data_asset("/Game/BB", f"{AI}BlackboardData", Keys=5)) == "  Keys = 5\n"


@pytest.mark.parametrize("engine", ["4.27", "5.5", "5.8"])
def test_an_enum_has_its_entries_descriptions(body, engine):
    gaits = enum("/Game/E_Gait", "Walk", "Run")
    gaits.metadata = {"BlueprintType": "true", "NewEnumerator1.ToolTip": "Tiring", "Bitflags": ""}
    assert body(gaits, engine=engine) == (
        '  Bitflags = true\n\nentry Walk (NewEnumerator0)\nentry Run (NewEnumerator1)\n  Description = "Tiring"\n'
    )
