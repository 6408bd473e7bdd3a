"""Rooms of every plugin version, as packages and as dumps."""

import struct

import pytest

from tests.support.assets import (
    INT,
    ROOM_DATA,
    asset_at,
    blueprint,
    class_of,
    data_asset,
    door,
    level,
    redirector,
    room,
    variable,
)
from tests.support.objects import Enum, Import, Single, Struct, cells, vector
from tests.support.project import ROOMS, rules_of
from tests.support.studio import xyz

SETTINGS = "[/Script/ProceduralDungeon.ProceduralDungeonSettings]\n"
DOOR_TYPE = "/Script/ProceduralDungeon.DoorType"
ETERNAL = "/Script/ProjectEternal.EternalRoomData"


def box(low, high):
    return Struct("BoxMinAndMax", Min=cells(*low), Max=cells(*high))


def placed_door(x, y, z, direction):
    stored = door(0, 0, 0, "North")
    stored.members["Transform"] = Struct(
        "RoomTransform", Translation=cells(x, y, z), Rotation=Enum("EDoorDirection", direction)
    )
    return stored


def places(data):
    return [(*item["position"].values(), item["direction"]) for item in data["doors"]]


@pytest.fixture
def exported(project, form):
    def export(*assets):
        for asset in assets:
            project.add(asset, form)
        assert project.exported_findings() == []
        return project.room("DA")

    return export


def test_a_room_that_stores_only_its_level_has_every_default(exported, form):
    assert exported(room("/Game/DA")) == {
        "room_name": "DA",
        "room_type": "",
        "first_point": xyz(0, 0, 0),
        "second_point": xyz(1, 1, 1),
        "doors": [{"position": xyz(0, 0, 0), "direction": "North", "type": "Default"}],
        "room_unit": xyz(1000, 1000, 400),
        "door_size": xyz(40, 640, 400),
        "door_offset": 0,
        "level": "/Game/Maps/Hall.Hall",
        "source": f"Content/DA.{'t3d' if form == 'dump' else 'uasset'}",
    }


def test_growing_a_room_strands_its_implicit_door(project, form):
    project.add(room("/Game/DA", SecondPoint=cells(2, 1, 1)), form)
    assert rules_of(project.exported_findings()) == ["door-off-boundary"]


def test_version_2_has_a_size(exported):
    data = exported(room("/Game/DA", Size=cells(2, 3, 1), Doors=[door(1, 0, 0, "West")]))
    assert (data["second_point"], places(data), "properties" in data) == (xyz(2, 3, 1), [(1, 0, 0, "West")], False)


def test_version_3_has_corners_in_any_order(exported):
    data = exported(
        room("/Game/DA", FirstPoint=cells(5, -1, 3), SecondPoint=cells(-1, 2, 0), Doors=[door(4, 0, 0, "North")])
    )
    assert (data["first_point"], data["second_point"]) == (xyz(-1, -1, 0), xyz(5, 2, 3))


def test_version_3_8_has_boxes_and_dead_corners(exported):
    boxes = [box((0, 0, 0), (3, 1, 1)), box((0, 1, 0), (1, 3, 1))]
    doors = [door(1, 0, 0, "East"), door(0, 1, 0, "North")]
    data = exported(room("/Game/DA", plugin_version=3, SecondPoint=cells(0, 0, 0), BoundingBoxes=boxes, Doors=doors))
    assert data["second_point"] == xyz(3, 3, 1)
    assert data["boxes"] == [{"min": xyz(0, 0, 0), "max": xyz(3, 1, 1)}, {"min": xyz(0, 1, 0), "max": xyz(1, 3, 1)}]


def test_a_migrated_room_of_one_cell_is_not_empty(exported):
    data = exported(room("/Game/DA", plugin_version=3, SecondPoint=cells(0, 0, 0)))
    assert (data["second_point"], "boxes" in data) == (xyz(1, 1, 1), False)


def test_version_3_9_has_transforms_and_dead_positions(exported):
    doors = [placed_door(1, 0, 0, "North"), placed_door(0, 0, 0, "South")]
    data = exported(room("/Game/DA", plugin_version=4, BoundingBoxes=[box((0, 0, 0), (2, 1, 1))], Doors=doors))
    assert places(data) == [(1, 0, 0, "North"), (0, 0, 0, "South")]


@pytest.mark.parametrize(
    ("stored", "rule"),
    [
        ({"plugin_version": 3, "BoundingBoxes": [box((2, 0, 0), (0, 1, 1))]}, "room-bounds"),
        ({"plugin_version": 3, "BoundingBoxes": []}, "room-bounds"),
        ({"SecondPoint": cells(1, 0, 1)}, "room-bounds"),
        ({"Doors": []}, "room-no-doors"),
        ({"Doors": [door(0, 0, 0, "East"), door(0, 0, 0, "East", asset_at("/Game/DT"))]}, "door-duplicate"),
        ({"Doors": [door(0, 0, 0, "NbDirection")]}, "room-schema"),
        ({"level": None}, "room-level"),
    ],
)
def test_each_fault_is_one_finding_before_and_after_export(project, form, stored, rule):
    source = project.add(room("/Game/DA", **stored), form)
    assert [
        (f["rule"], f["path"]) for f in project.findings() if f["rule"] != "missing-export" and f["severity"] == "error"
    ] == [(rule, source)]
    [finding] = [finding for finding in project.exported_findings() if finding["severity"] == "error"]
    assert (finding["rule"], finding["path"]) == (rule, f"{ROOMS}/DA.json")
    assert source in finding["message"]


def test_a_dump_leaves_out_default_members_and_elements(project):
    project.write(
        "DA.t3d",
        f'Begin Object Class={ROOM_DATA} Name="DA"\n   Level="/Game/L.L"\n   Doors(1)=(Direction=South)\n'
        "   Doors(2)=(Position=(Y=1))\n   SecondPoint=(Y=2)\nEnd Object\n",
    )
    assert project.exported_findings() == []
    assert places(project.room("DA")) == [(0, 0, 0, "North"), (0, 0, 0, "South"), (0, 1, 0, "North")]


def test_door_types_and_per_room_settings(project, exported):
    project.write("Config/DefaultGame.ini", f"{SETTINGS}DoorOffset=0.100000\n")
    doors = [door(0, 0, 0, "North", asset_at("/Game/DT_Big")), door(0, 0, 0, "South", asset_at("/Game/DT_Plain"))]
    data = exported(
        data_asset("/Game/DT_Big", DOOR_TYPE, Size=vector(60, 800, 500), Offset=Single(0.25)),
        data_asset("/Game/DT_Plain", DOOR_TYPE),
        data_asset("/Game/Small", "/Script/ProceduralDungeon.DungeonSettings", RoomUnit=vector(500, 500, 300)),
        room("/Game/DA", Doors=doors, SettingsOverrides=asset_at("/Game/Small")),
    )
    assert [{key: item[key] for key in item.keys() - {"position", "direction"}} for item in data["doors"]] == [
        {"type": "DT_Big", "size": xyz(60, 800, 500), "offset": 0.25},
        {"type": "DT_Plain"},
    ]
    assert data["room_unit"] == xyz(500, 500, 300)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_sizes_come_from_the_ini_however_it_was_typed(project, encoding):
    text = f"; Größe\r\n[Other]\r\nDoorOffset=9\r\n{SETTINGS.lower()}"
    text += "roomunit = ( X=500, y=500.0 ) # small\r\n;DoorOffset=1\r\n"
    project.write("Config/DefaultGame.ini", text.encode(encoding))
    project.add(room("/Game/DA"))
    project.export()
    assert (project.room("DA")["room_unit"], project.room("DA")["door_offset"]) == (xyz(500, 500, 400), 0)


@pytest.mark.parametrize("line", ["RoomUnit=(X=1000,5,Y=1000)", "DoorOffset=0,1", "DoorSize=big", "<<<<<<< HEAD"])
def test_an_ini_that_cannot_be_read_holds_the_rooms_up(project, line):
    project.write("Config/DefaultGame.ini", f"{SETTINGS}{line}\n")
    assert project.findings() == []
    project.add(room("/Game/DA"))
    assert [(f["rule"], f["path"], f["line"]) for f in project.findings()] == [
        ("unreadable", "Config/DefaultGame.ini", 2)
    ]


def base_class(height=2):
    defaults = {"SecondPoint": cells(1, 1, height), "Doors": [door(0, 0, 1, "East")], "Danger": 3}
    return blueprint("/Game/BP_Base", parent=Import(ROOM_DATA), variables=[variable("Danger", INT)], defaults=defaults)


def test_defaults_are_inherited_through_blueprints_and_redirectors(project, form):
    project.add(base_class())
    project.add(redirector("/Game/Old/BP_Base", class_of("/Game/BP_Base")))
    project.add(blueprint("/Game/BP_Sub", parent=class_of("/Game/Old/BP_Base"), defaults={"Theme": "Ice"}))
    project.add(room("/Game/DA", class_of("/Game/BP_Sub").path, Theme="Fire"), form)
    project.add(redirector("/Game/DA_Renamed", asset_at("/Game/DA")))
    assert project.exported_findings() == []
    data = project.room("DA")
    assert (data["second_point"], places(data)) == (xyz(1, 1, 2), [(0, 0, 1, "East")])
    assert data["properties"] == {"Danger": 3, "Theme": "Fire"}
    assert list(project.files(ROOMS)) == ["DA.json"]


@pytest.mark.parametrize(
    "change",
    [
        lambda project: project.write("Config/DefaultGame.ini", f"{SETTINGS}DoorOffset=0.5\n"),
        lambda project: project.add(data_asset("/Game/DT", DOOR_TYPE, Offset=Single(0.5))),
        lambda project: project.add(base_class(height=3)),
    ],
)
def test_what_a_room_depends_on_makes_it_stale(repository, change):
    repository.add(base_class())
    repository.add(data_asset("/Game/DT", DOOR_TYPE))
    repository.add(
        room("/Game/DA", class_of("/Game/BP_Base").path, Doors=[door(0, 0, 0, "East", asset_at("/Game/DT"))])
    )
    repository.export_and_commit()
    assert repository.index_findings() == []
    change(repository)
    repository.git("add", "-A")
    assert ("stale-export", f"{ROOMS}/DA.json") in [(f["rule"], f["path"]) for f in repository.index_findings()]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (
            "Source/E/Rooms.h",
            "UCLASS()\nclass E_API UEternalRoomData final\n : public UMid {};"
            "UCLASS() class UMid : public URoomData {};",
        ),
        ("Config/DefaultEditor.ini", f"[/Script/ProceduralDungeonEditor.X]\nDefaultRoomDataClass={ETERNAL}"),
        ("Config/DefaultEngine.ini", f'[CoreRedirects]\n+ClassRedirects=(OldName="{ETERNAL}",NewName="{ROOM_DATA}")'),
        ("Config/DefaultGame.ini", f'[CoreRedirects]\n+ClassRedirects=(OldName="{ETERNAL}",NewName="{ROOM_DATA}")'),
        (".flxgate.yaml", "rooms: {classes: [UEternalRoomData]}"),
    ],
)
def test_a_cpp_subclass_is_known_from_the_project(project, form, path, text):
    project.add(room("/Game/Anything", ETERNAL, RoomType=Enum("ERoomType", "Boss"), Loot=2), form)
    project.export()
    assert not (project / ROOMS).exists()
    project.write(path, text)
    assert project.exported_findings() == []
    assert (project.room("Anything")["room_type"], project.room("Anything")["properties"]) == ("Boss", {"Loot": 2})


def test_a_cpp_subclass_is_known_from_what_it_stores(exported):
    assert exported(room("/Game/DA", "/Script/Game.Chamber", Doors=[door(0, 0, 0, "West")]))["room_name"] == "DA"


def test_nothing_else_is_taken_for_a_room(project, form):
    project.write(
        "Source/G/Lift.h", "// class UHotelRoomData : public URoomData\nUCLASS() class ULift : public UDataAsset {};"
    )
    project.add(room("/Game/DA_RoomA", "/Script/Game.HotelRoomData", Doors=[Struct("HotelDoor", Number=1)]), form)
    project.add(room("/Game/DA_RoomB", "/Script/Game.Lift", Doors=[door(0, 0, 0, "West")]), form)
    project.add(room("/Game/DA_RoomC", "/Script/Other.RoomData"), form)
    project.add(data_asset("/Game/DA_RoomD", "/Script/Game.Kit", Doors=[door(0, 0, 0, "West")]), form)
    project.add(base_class(), form)
    assert project.exported_findings() == []
    assert not (project / ROOMS).exists()


@pytest.mark.parametrize(
    ("details", "words"),
    [
        ({"data": "/Game/DA"}, None),
        ({"data": "/Game/DA_Old"}, None),
        ({"parent": "/Script/Game.SelfBindingLevel"}, None),
        ({"data": "/Game/DA_Other"}, "points back at Content/DA_Other.uasset"),
        ({}, "points at no room"),
    ],
)
def test_a_level_must_point_back_at_its_room(project, form, details, words):
    project.add(room("/Game/DA"), form)
    project.add(room("/Game/DA_Other", level="/Game/Maps/NotHere"))
    project.add(redirector("/Game/DA_Old", asset_at("/Game/DA")))
    project.add(level("/Game/Maps/Hall", **details))
    findings = [finding for finding in project.exported_findings() if finding["severity"] == "error"]
    assert rules_of(findings) == (["room-level"] if words else [])
    assert not words or words in findings[0]["message"]


def test_a_real_room_pointed_at_another_rooms_level(real_project):
    path = "Content/Data/Rooms/DA_RoomB.uasset"
    data = (real_project / path).read_bytes()
    real_project.write(
        path,
        data.replace(b"Maps/Rooms/RoomB", b"Maps/Rooms/RoomC").replace(
            struct.pack("<i", 6) + b"RoomB", struct.pack("<i", 6) + b"RoomC"
        ),
    )
    [finding] = real_project.exported_findings()
    assert finding["rule"] == "room-level"
    assert "/Game/Maps/Rooms/RoomC points back at Content/Data/Rooms/DA_RoomC.uasset" in finding["message"]


@pytest.mark.parametrize(
    ("plug", "socket", "is_socket_used", "count"),
    [
        ({}, {}, False, 0),
        ({"bCompatibleWithItself": False}, {}, True, 1),
        ({"bCompatibleWithItself": False, "Compatibility": [asset_at("/Game/Plug")]}, {}, True, 1),
        ({"bCompatibleWithItself": False, "Compatibility": [asset_at("/Game/Socket")]}, {}, True, 0),
        ({"bCompatibleWithItself": False, "Compatibility": [asset_at("/Game/Socket")]}, {}, False, 1),
        ({"bCompatibleWithItself": False}, {"Compatibility": [asset_at("/Game/Plug")]}, True, 0),
    ],
)
def test_a_door_needs_a_partner(project, form, plug, socket, is_socket_used, count):
    project.add(data_asset("/Game/Plug", DOOR_TYPE, **plug), form)
    project.add(data_asset("/Game/Socket", DOOR_TYPE, **socket), form)
    project.add(room("/Game/DA", Doors=[door(0, 0, 0, "North", asset_at("/Game/Plug"))]), form)
    project.add(
        room("/Game/DB", Doors=[door(0, 0, 0, "North", asset_at("/Game/Socket") if is_socket_used else None)]), form
    )
    assert [(f["rule"], f["severity"]) for f in project.exported_findings()] == [
        ("door-unmatchable", "warning")
    ] * count
