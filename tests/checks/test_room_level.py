"""`room-level` and `room-custom-data`"""

import pytest

from tests.support.assets import ROOM_DATA, blueprint, class_of, level, room
from tests.support.fixtures import built_once
from tests.support.objects import Import, Set
from tests.support.project import ROOMS
from tests.support.verdicts import brief, errors_everywhere

FAULT = [("room-level", f"{ROOMS}/DA.json")]
HALL = "Content/Maps/Hall.umap"


@built_once
def dungeon(repository):
    repository.add(room("/Game/DA"))
    repository.add(level("/Game/Maps/Hall", "/Game/DA"))
    repository.add(level("/Game/Maps/Spare"))
    repository.export_and_commit()


def test_deleting_a_level_fails_only_if_it_is_a_rooms(dungeon):
    dungeon.git("rm", "Content/Maps/Spare.umap")
    assert errors_everywhere(dungeon) == []
    dungeon.git("rm", HALL)
    assert errors_everywhere(dungeon) == FAULT
    assert "is deleted by this change, so the room fails to load in play" in dungeon.flxgate("check").out


def test_a_level_that_went_earlier_is_a_warning(dungeon):
    dungeon.git("rm", HALL)
    dungeon.export_and_commit()
    assert brief(dungeon.findings(), "warning") == FAULT


def test_a_new_room_whose_level_was_never_added(dungeon):
    dungeon.add(room("/Game/DA_New", level="/Game/Maps/New"))
    assert errors_everywhere(dungeon) == [("room-level", f"{ROOMS}/DA_New.json")]
    dungeon.add(level("/Game/Maps/New", "/Game/DA_New"))
    assert "Run `git add :/Content/Maps/New.umap`" in dungeon.flxgate("check").out
    assert errors_everywhere(dungeon) == []


@pytest.mark.parametrize(
    ("hall", "consequence"),
    [
        (level("/Game/Maps/Hall", parent="/Script/Engine.LevelScriptActor"), "is not a RoomLevel, so the room fails"),
        (level("/Game/Maps/Hall"), "points at no room. The room still loads"),
    ],
)
def test_the_message_gives_the_true_consequence(dungeon, hall, consequence):
    dungeon.add(hall)
    [finding] = dungeon.exported_findings()
    assert consequence in finding["message"]


@pytest.mark.parametrize("is_inherited", [False, True])
@pytest.mark.parametrize("entries", [[Import("/Script/Game.Loot")], [Import("/Script/Game.Loot"), None]])
def test_none_in_custom_data(project, entries, is_inherited):
    stored = {"CustomData": Set(entries)}
    project.add(blueprint("/Game/BP_Room", parent=Import(ROOM_DATA), defaults=stored if is_inherited else {}))
    project.add(room("/Game/DA", class_of("/Game/BP_Room").path, **({} if is_inherited else stored)))
    assert brief(project.exported_findings()) == [("room-custom-data", f"{ROOMS}/DA.json")] * (None in entries)
