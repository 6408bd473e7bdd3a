"""Room JSON that a studio wrote, alone and beside its asset."""

import json

import pytest
from jsonschema import Draft202012Validator

from flxgate.rooms.document import schema_file
from tests.support.assets import door, room
from tests.support.objects import Struct, cells
from tests.support.project import ROOMS, rules_of
from tests.support.studio import studio_door, studio_room, xyz

FILE = f"{ROOMS}/DA.json"
INI = "[/Script/ProceduralDungeon.ProceduralDungeonSettings]\nRoomUnit=(X=1000,Y=1000,Z=400)\n"


def hall(*doors):
    return room("/Game/DA", FirstPoint=cells(-1, -1, 0), SecondPoint=cells(5, 2, 3), Doors=list(doors))


def test_the_schema_is_valid_and_describes_every_field():
    schema = json.loads(schema_file().read_bytes())
    Draft202012Validator.check_schema(schema)
    holders = (schema, *(schema["$defs"][name] for name in ("point", "box", "door")))
    assert all(field["description"] for holder in holders for field in holder["properties"].values())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_studios_file_is_valid_and_never_deleted(project, encoding):
    data = studio_room(author="Level design", source="DA.uasset").encode(encoding)
    project.write(FILE, data)
    assert project.exported_findings() == []
    assert (project / FILE).read_bytes() == data


def test_the_config_names_further_files(project):
    project.write("Design/Hall.json", studio_room(doors=[]))
    project.write("Design/package.json", "{}")
    assert project.findings() == []
    project.write(".flxgate.yaml", "rooms: {json: [Design/H*.json]}")
    assert rules_of(project.findings()) == ["room-no-doors"]


@pytest.mark.parametrize(
    ("old", "new", "rule", "line", "words"),
    [
        ('"North"', '"Nort"', "room-schema", 21, 'doors[0].direction is "Nort", not one of North, East, South'),
        ('"North"', '"EDoorDirection::WEST"', "room-schema", 21, 'Did you mean "West"?'),
        ('"x": 4', '"x": NaN', "room-schema", 17, "doors[0].position.x is NaN"),
        ('"x": 4', '"x": 1e999', "room-schema", 17, "doors[0].position.x is out of range"),
        ('"x": 4', '"x": "4"', "room-schema", 17, "must be a number"),
        ('"x": 4', '"x": true', "room-schema", 17, "must be a number"),
        ('"x": 4', '"x": 3,\n"x": 4', "room-schema", 18, "doors[0].position.x is given twice"),
        ('"x": 4', '"X": 4', "room-schema", 16, 'doors[0].position has no "x". Rename "X"'),
        ('"door_size"', '"doorsize"', "room-schema", 1, 'has no "door_size". Rename "doorsize"'),
        ('"x": 1000.0', '"x": 0', "room-schema", 26, "room_unit.x is out of range"),
        ('"x": 4', '"x": 4,', "unreadable", 17, "not valid JSON"),
        ('"x": 4', '\n<<<<<<< HEAD\n"x": 4', "unreadable", 18, "conflict markers"),
        ('"x": 4', '"x": 3.5', "grid-alignment", 16, "doors[0].position is (3.5, 0, 0)"),
        ('"x": 5', '"x": 5.25', "grid-alignment", 4, "first_point is (5.25, -1, 3)"),
        ('"x": 1000.0', '"x": 500', "grid-alignment", 25, "the project's RoomUnit is (1000, 1000, 400)"),
        ('"x": 5', '"x": -1', "room-bounds", 9, "no volume"),
        ('"x": 4', '"x": 5', "door-off-boundary", 15, "to (4, 1, 2). The nearest valid place is (4, 0, 0) North."),
        ('"x": 4', '"x": -1', "door-off-boundary", 15, "is (-1, 0, 0) South or, still facing North, (4, 0, 0)."),
    ],
)  # fmt: skip
def test_a_fault_is_one_finding_with_its_line_and_cause(project, old, new, rule, line, words):
    project.write("Config/DefaultGame.ini", INI)
    project.write(FILE, studio_room().replace(old, new, 1))
    [finding] = project.findings()
    assert (finding["rule"], finding["path"], finding["line"]) == (rule, FILE, line)
    assert words in finding["message"]


@pytest.mark.parametrize("text", ["[]", "null", '{"doors": 1}', '{"room_name": {"a": [[], {}]}}'])
def test_json_that_is_no_room_breaks_the_schema(project, text):
    project.write(FILE, text)
    assert set(rules_of(project.findings())) == {"room-schema"}


def test_a_studios_file_that_says_the_same_as_its_asset_is_left_alone(project):
    project.add(hall(door(4, 0, 0, "North")))
    project.write(FILE, studio_room(author="Level design", level="/Game/Maps/Hall", door_offset=0.0))
    before = project.read(FILE)
    assert project.exported_findings() == []
    assert project.read(FILE) == before


def test_a_stale_studio_file_is_updated_and_keeps_its_own_fields(project):
    source = project.add(hall(door(2, 1, 1, "East"), door(4, 0, 0, "North")))
    project.write(FILE, studio_room(author="Level design", doors=[studio_door(4, 0, 0, "North", locked=True)]))
    assert rules_of(project.findings()) == ["stale-export"]

    assert project.exported_findings() == []
    doors = [studio_door(2, 1, 1, "East"), studio_door(4, 0, 0, "North", locked=True)]
    assert project.room("DA") == json.loads(studio_room(author="Level design", doors=doors))
    (project / source).unlink()
    assert project.exported_findings() == []
    assert (project / FILE).exists()


def test_a_damaged_file_is_replaced_only_if_it_is_flxgates_own(project):
    project.add(hall(door(4, 0, 0, "North")))
    project.export()
    project.edit(FILE, '"doors"', "<<<<<<< HEAD\n")
    [finding] = project.findings()
    assert (finding["rule"], "`flxgate export` writes it anew" in finding["message"]) == ("unreadable", True)
    assert project.exported_findings() == []

    damaged = studio_room(author="Level design")[:-1]
    project.write(FILE, damaged)
    assert project.findings()[0]["message"].endswith("Correct it, or restore it from git.")
    assert project.flxgate("export").status == 1
    assert project.read(FILE) == damaged


def test_a_studios_file_without_boxes_is_judged_by_its_assets(project):
    boxes = [Struct("BoxMinAndMax", Min=cells(0, 0, 0), Max=cells(*high)) for high in ((3, 1, 1), (1, 3, 1))]
    project.add(room("/Game/DA", plugin_version=3, BoundingBoxes=boxes, Doors=[door(1, 0, 0, "East")]))
    project.write(
        FILE, studio_room(first_point=xyz(0, 0, 0), second_point=xyz(3, 3, 1), doors=[studio_door(1, 0, 0, "East")])
    )
    assert project.findings() == []


def test_a_door_finding_draws_the_floor(project):
    project.write(
        FILE,
        studio_room(
            first_point=xyz(0, 0, 0),
            second_point=xyz(2, 2, 1),
            doors=[studio_door(0, 0, 0, "North"), studio_door(0, 1, 0, "East")],
        ),
    )
    assert """\
    floor z=0, North (+x) is up
        +-o-+---+
    x=1 | .   . |
        + X     +
      0 | .   . >
        +---+---+
     y=   0   1
    X this door   o nearest valid place
""" in project.flxgate("check", "--all").out  # fmt: skip
    assert "    +-o-+---+\nx=1 | .   . |\n    + X     +\n" in project.flxgate("show", FILE).out


@pytest.mark.parametrize(
    "changes",
    [
        {"boxes": [], "doors": []},
        {"boxes": []},
        {"second_point": xyz(5, -1, 3)},
        {"second_point": xyz(4.5, 0.25, 2.5), "doors": [studio_door(0.5, -0.5, -0.5, "West")]},
        {"second_point": xyz(-(2**31), 2**31, -(2**31)), "doors": [studio_door(2**31, 0, 9, "East")]},
    ],
)
def test_a_room_of_any_shape_can_be_drawn(project, changes):
    project.write(FILE, studio_room(**changes))
    assert project.flxgate("check", "--all", "--html", "report.html").status == 1
    assert project.flxgate("show", FILE).out.startswith("room DA\n")


def test_a_room_a_million_cells_wide_is_judged_and_drawn_small(project):
    million = 1_000_000
    project.write(
        FILE,
        studio_room(
            first_point=xyz(0, 0, 0),
            second_point=xyz(million, million, million),
            doors=[studio_door(999_990, 7, 5, "North")],
        ),
    )
    run = project.flxgate("check", "--all", "--html", "report.html")
    assert "The nearest valid place is (999990, 0, 5) West or, still facing North, (999999, 7, 5)" in run.out
    assert len(run.out) < 2000
    assert len(project.flxgate("show", FILE).out) < 5000
    assert len(project.read("report.html")) < 50_000
