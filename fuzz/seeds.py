"""Small sound files for each reader, to be mutated."""

import struct

from fuzz import asset_seeds
from tests.support.assets import (
    ACTOR,
    REAL,
    asset_at,
    blueprint,
    call,
    chain,
    comment,
    custom_event,
    door,
    function,
    get,
    link,
    output,
    reroute,
    room,
    texture,
    variable,
)
from tests.support.cpp import EVERY_FORM, LITERALS
from tests.support.dump_writer import to_clipboard, to_dump
from tests.support.objects import Enum, Map, Pin, Struct, Text, Type, cells, new_guid, vector
from tests.support.other_assets import actor, expression, material, scalar_input, weapons, wire, world
from tests.support.package_writer import ENGINES, TAG, to_package
from tests.support.project import CHECKOUT

_INI = """\
[/Script/ProceduralDungeon.ProceduralDungeonSettings]
RoomUnit=(X=1000.000000,Y=1000.000000,Z=400.000000)
DoorOffset=0.1
DefaultRoomDataClass=/Script/CoreUObject.Class'"/Script/Game.MyRoom"'
+ClassRedirects=(OldName="/Script/Game.Old",NewName="/Script/Game.MyRoom")
UCLASS() class GAME_API UMyRoom final : public URoomData /* a room */
"""
_REDIRECTS = """\
[CoreRedirects]
+PackageRedirects=(OldName="/Game/As...",NewName="/Game/Moved/As...",MatchWildcard=true)
+ClassRedirects=(OldName="Asset_C",NewName="/Game/New.New_C",InstanceOnly=true)
+ObjectRedirects=(OldName="/Game/Asset.Asset",Removed=true)
+EnumRedirects=(OldName="EMood",ValueChanges=(("Sad","Glum"),("Glad","Merry")))
[/Script/Engine.Engine]
+ActiveGameNameRedirects=(OldGameName="Template",NewGameName="/Script/Game")
+ActivePluginRedirects=(OldPluginName="Old",NewPluginName="New")
+TaggedPropertyRedirects=(ClassName="Hero",OldPropertyName="Hp",NewPropertyName="Health")
+K2FieldRedirects=(OldFieldName="Hero.Hit",NewFieldName="Hero.Strike")
+EnumRedirects=(EnumName="EMood",OldEnumEntry="Sad",NewEnumEntry="Glum")
[/Script/GameplayTags.GameplayTagsSettings]
+GameplayTagList=(Tag="State.Hot",DevComment="")
+GameplayTagRedirects=(OldTagName="State.Warm",NewTagName="State.Hot")
"""
_UPROJECT = """\
{"EngineAssociation": "5.4", "AdditionalPluginDirectories": ["../Shared"],
 "Plugins": [{"Name": "Fog", "Enabled": true, "MarketplaceURL": "store"},]}
"""


def _assets():
    start = custom_event("Go", output("Amount"), title="Go", FunctionFlags=0x40)
    use = call(
        "Use", Pin("Value", REAL), Pin("Where", Type("struct", ACTOR), default="(X=1,Y=(2,3))"), NodeComment="Note"
    )
    knot, speed = reroute(), get("Speed", guid=new_guid())
    chain(start, use)
    link(speed["Speed"], knot["InputPin"])
    link(knot["OutputPin"], use["Value"])
    defaults = {
        "Speed": 1.5,
        "Text": Text("Hi"),
        "Map": Map([(1, vector(1, 2, 3))]),
        "List": [Struct("S", A=Enum("E", "B"))],
    }
    variables = [variable("Speed"), variable("Table", Type("name", container="Map", value=REAL))]
    constant = expression("Constant_0", R=0.5)
    product = expression("Multiply_0", A=wire(constant, "R"), ConstB=2.0)
    boxes = [Struct("BoxMinAndMax", Min=cells(0, 0, 0), Max=cells(2, 1, 1))]
    return [
        blueprint(
            "/Game/Asset",
            start,
            use,
            knot,
            speed,
            comment("Hi"),
            functions=[function("F")],
            variables=variables,
            defaults=defaults,
        ),
        room(
            "/Game/Asset", plugin_version=3, BoundingBoxes=boxes, Doors=[door(1, 0, 0, "North", asset_at("/Game/DT"))]
        ),
        room("/Game/Asset", SecondPoint=cells(2, 2, 1), RoomType=Enum("E", "Boss")),
        weapons(),
        world("/Game/Asset", actor("Rock", "Rock"), actor("Tree", "Oak", (1, 2, 3))),
        material("/Game/Asset", [constant, product], True, Roughness=scalar_input(product)),
    ]


def with_bulk_data():
    """A texture with each of the two kinds of compressed payload, and one with the trailer of Unreal 5."""
    plain = to_package(texture("/Game/Asset"))
    blocks = TAG + struct.pack("<4x5q", 1 << 17, 4, 9, 4, 9) + b"data"
    buffer = b"\xb7ucb" + struct.pack(">20xQ", 36) + b"data"
    trailer = struct.pack("<3Q", 0xD1C43B2E80A5F697, 0x29BFCA045138DE76, 28) + TAG
    return [
        plain.removesuffix(TAG) + blocks + buffer + TAG,
        plain.replace(b"\xff" * 8, struct.pack("<q", len(plain)), 1) + trailer,
    ]


def seeds(target):
    if target == "uproject":
        return [_UPROJECT.encode()]
    if target == "cpp":
        return [EVERY_FORM.encode(), LITERALS.encode()]
    assets = _assets()
    if target == "package":
        packages = [to_package(asset, engine) for asset in assets for engine in ENGINES]
        # One release for each of the two forms of a property's tag.
        packages += [to_package(asset, engine) for asset in asset_seeds.assets() for engine in ("4.27", "5.5")]
        return [*packages, *map(asset_seeds.struct_package, ("4.27", "5.5")), *with_bulk_data()]
    if target == "t3d":
        dumps = [
            *map(to_dump, [*assets[:3], *asset_seeds.trees()]),
            to_clipboard(assets[0].objects[0].children[0].children),
        ]
        return [text.encode() for text in dumps] + [
            path.read_bytes() for path in sorted(CHECKOUT.glob("examples/**/*.t3d"))
        ]
    return [_INI.encode(), _INI.encode("utf-16"), _REDIRECTS.encode()]
