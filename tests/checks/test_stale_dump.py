"""`stale-dump`, for assets that are no Blueprints."""

import pytest

from tests.support.assets import asset_at, data_asset, room
from tests.support.dump_writer import to_dump
from tests.support.objects import Enum, Fixed, Map, Name, Obj, Raw, Set, Single, Soft, Struct, Text, vector
from tests.support.other_assets import expression, holding, material, scalar_input, weapons

ITEM = "/Script/Game.ItemData"


def messages(project):
    return [finding["message"] for finding in project.exported_findings() if finding["rule"] == "stale-dump"]


def with_dump(project, asset, *lines):
    project.add(asset)
    main = asset.objects[0]
    project.write(
        "Dumps/DA.t3d", "\n".join([f'Begin Object Class={main.kind} Name="{main.name}"', *lines, "End Object"])
    )
    return messages(project)


def drops(*counts):
    return [Struct("Drop", Count=count, Odds=0.5) for count in counts]


# A value in a package, how the editor dumps it, and a dump of another value.
VALUES = {
    "integer": (3, "V=3", "V=4"),
    "zero": (0, "V=0", ""),
    "bool": (False, "V=False", "V=True"),
    "float": (Single(1234.5677), "V=1234.567749", "V=1234.570000"),
    "tiny": (1e-9, "V=0.000000", "V=0.000010"),
    "string": ('A "b"\n', r'V="A \"b\"\n"', r'V="a \"b\"\n"'),
    "text": (Text("Hi"), 'V=NSLOCTEXT("[A1]", "F0", "Hi")', 'V=INVTEXT("Ho")'),
    "enum": (Enum("ERarity", "Rare"), "V=Rare", "V=Common"),
    "moved asset": (asset_at("/Engine/Old/Icon"), "V=\"/Script/Engine.Texture2D'/Engine/Icon.Icon'\"", "V=None"),
    "soft path": (Soft("/Engine/Icon.Icon"), 'V="/Engine/Icon.Icon"', "V=/Engine/Other.Other"),
    "vector": (vector(0, 0, 2), "V=(X=0.000000,Y=0.000000,Z=2.000000)", "V=(X=1.000000,Y=0.000000,Z=2.000000)"),
    "key": (Struct("Key", KeyName=Name("One")), "V=One", "V=Two"),
    "tags": (
        Raw("GameplayTagContainer", [1, Name("A.B")]),
        'V=(GameplayTags=((TagName="A.B")),ParentTags=((TagName="A")))',
        'V=(GameplayTags=((TagName="A.C")))',
    ),
    "struct": (Struct("Stats", Speed=2, Mass=3), "V=(Speed=2,Mass=3,Curve=(Keys=()))", "V=(Speed=2)"),
    "elements": (drops(1, 2), "V(0)=(Count=1)\nV(1)=(Count=2)", "V(0)=(Count=1)\nV(1)=(Count=3)"),
    "length": (drops(1, 2), "V(0)=(Count=1,Odds=0.5)\nV(1)=(Count=2,Odds=0.5)", "V(0)=(Count=1)"),
    "omitted member": (drops(0, 5), "V(0)=()\nV(1)=(Count=5)", "V(0)=()\nV(1)=()"),
    "the class's elements": ([1, 7, 3], "V(1)=7", "V(1)=8"),
    "fixed array": (Fixed({0: 4, 2: 5}), "V(0)=4\nV(2)=5", "V(0)=4\nV(1)=5"),
    "map": (Map([(Name("B"), 2), (Name("A"), 1)]), 'V=(("A", 1),("B", 2),("Usual", 0))', 'V=(("A", 1),("B", 3))'),
    "set": (Set([2, 1]), "V=(1,2)", "V=(1,3)"),
}


@pytest.mark.parametrize(("value", "same", "other"), VALUES.values(), ids=list(VALUES))
def test_a_data_assets_values_are_compared_whatever_their_spelling(project, value, same, other):
    asset = data_asset("/Game/DA", ITEM, V=value)
    assert with_dump(project, asset, same) == []
    [message] = with_dump(project, asset, other)
    assert "V" in message.partition("DA.uasset:")[2]


def test_a_value_that_went_back_to_its_default(project):
    [message] = with_dump(project, data_asset("/Game/DA", ITEM), "Price=5")
    assert "Price is 5 in the dump, but not set in the asset" in message


def test_what_the_engine_works_out_or_flxgate_cannot_decode_is_no_difference(project):
    asset = data_asset("/Game/DA", "/Script/Engine.SoundWave", Held=Raw("Secret", [b"\xfe"]))
    assert with_dump(project, asset, "Held=(A=1)", "CachedSampleRate=44100") == []


@pytest.mark.parametrize(
    "kind",
    [
        ITEM,
        "/Script/EnhancedInput.InputAction",
        "/Script/Engine.CurveFloat",
        "/Script/Engine.MaterialInstanceConstant",
        "/Script/Engine.MaterialParameterCollection",
        "/Script/AIModule.BlackboardData",
    ],
)
def test_any_kind_with_its_subobjects(project, kind):
    def asset(rate):
        effect = Obj("Burn_0", "/Script/Game.Burn", {"Rate": rate})
        return holding(data_asset("/Game/DA", kind, Effect=effect), effect)

    project.add(asset(2))
    project.add(asset(2), "dump")
    assert project.exported_findings() == []
    project.add(asset(3), "dump")
    [message] = messages(project)
    assert "Burn_0.Rate is 3 in the dump, but 2 in the asset" in message


def test_a_dump_holds_no_rows(project):
    project.add(weapons())
    project.add(weapons(), "dump")
    assert messages(project) == []


def test_a_rooms_own_properties(project):
    project.add(room("/Game/DA", Weight=2))
    project.add(room("/Game/DA", Weight=2), "dump")
    assert messages(project) == []
    project.add(room("/Game/DA", Weight=3), "dump")
    assert len(messages(project)) == 1


def test_a_materials_wires(project):
    constant = expression("Constant_0")
    dumped = to_dump(material("/Game/M", [constant], False, Metallic=Struct("", Expression=constant)))
    project.write("Dumps/M.t3d", dumped)
    project.add(material("/Game/M", [constant], False, Metallic=scalar_input(constant), Specular=scalar_input(None)))
    assert messages(project) == []
    project.add(material("/Game/M", [constant], False, Roughness=scalar_input(constant)))
    [message] = messages(project)
    assert "Metallic is MaterialExpressionConstant_0 in the dump" in message
    assert "Roughness is not set in the dump" in message
