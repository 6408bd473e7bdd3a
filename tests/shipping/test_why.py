"""Whether an asset ships, and through what."""

import json

import pytest

from tests.support.assets import asset_at, blueprint, data_asset, texture
from tests.support.cpp import add_module
from tests.support.objects import Import, Soft
from tests.support.shipping import GAME_INI, add_actors, cook_map, map_with, packaging, scan, start_with

HALL, WALL, BRICK = "Content/Hall.umap", "Content/Wall.uasset", "Content/Art/Brick.uasset"


@pytest.fixture
def hall(project):
    """The one map that is cooked needs a brick, by a long way and a short one."""
    packaging(project, cook_map("/Game/Hall"))
    for asset in (
        map_with("/Game/Hall", "/Game/Arch", "/Game/Wall"),
        texture("/Game/Arch", "/Game/Wall"),
        data_asset("/Game/Wall", "/Script/Engine.Texture2D", Later=Soft("/Game/Art/Brick.Brick")),
        texture("/Game/Art/Brick"),
        texture("/Game/Spare/Tile"),
    ):
        project.add(asset)
    return project


def asked(project, *arguments):
    return json.loads(project.flxgate("why", *arguments, "--format", "json").out)


def test_it_gives_the_root_and_the_shortest_chain(hall):
    root = f"MapsToCook at {GAME_INI}:2"
    answer = {"asset": BRICK, "ships": "yes", "root": root, "chain": [HALL, WALL, BRICK], "reasons": []}
    assert asked(hall, "Brick") == answer
    assert hall.flxgate("why", "Brick").out.splitlines()[:4] == [
        f"Brick ships, through {root}.",
        f"  {HALL}",
        f"  needs {WALL}, through its property Needs",
        f"  needs {BRICK}, through its property Later",
    ]


def test_the_chain_from_another_asset(hall):
    assert asked(hall, "Brick", "--from", "Arch")["chain"] == ["Content/Arch.uasset", WALL, BRICK]
    assert "Tile does not need it" in hall.flxgate("why", "Brick", "--from", "Tile").out


@pytest.mark.parametrize(
    ("lines", "ships", "words"),
    [
        ([cook_map("/Game/Hall")], "no", "No map or folder"),
        ([], "yes", "the cook of everything"),
        ([cook_map("/Game/Hall"), "bCookAll=True"], "yes", "bCookAll"),
        (['+DirectoriesToAlwaysCook=(Path="Spare")'], "yes", "DirectoriesToAlwaysCook"),
        (['+DirectoriesToNeverCook=(Path="/Game/Spare")'], "no", "DirectoriesToNeverCook"),
        ([scan("/Script/Engine.Texture2D", "/Game/Spare", "AlwaysCook")], "yes", "primary asset type Item"),
        ([cook_map("/Game/Hall"), scan("/Script/Engine.Texture2D", "/Game/Spare", "Unknown")], "no", "No map"),
    ],
)
def test_what_the_settings_take(hall, lines, ships, words):
    packaging(hall, *lines)
    assert asked(hall, "Tile")["ships"] == ships
    assert words in hall.flxgate("why", "Tile").out


def test_the_default_map_is_a_root_and_brings_its_actors(hall):
    hall.add(map_with("/Game/Maps/Town"))
    (lamp,) = add_actors(hall, 1, Light=asset_at("/Game/Spare/Tile"))
    start_with(hall, EditorStartupMap="/Game/Maps/Town.Town")
    assert asked(hall, "Tile")["ships"] == "no"
    start_with(hall, GameDefaultMap="/Game/Maps/Town.Town")
    assert asked(hall, "Tile")["chain"] == ["Content/Maps/Town.umap", lamp, "Content/Spare/Tile.uasset"]


def test_an_editor_utility_does_not_ship(project):
    project.add(blueprint("/Game/Tool", parent=Import("/Script/Blutility.EditorUtilityObject")))
    assert "for the editor alone" in project.flxgate("why", "Tool").out


def test_it_cannot_tell_past_a_package_that_was_not_read(hall):
    hall.write(WALL, b"damaged")
    run = hall.flxgate("why", "Tile")
    assert (run.status, asked(hall, "Tile")["ships"]) == (1, "unknown")
    assert f"{WALL} may refer to it" in run.out


def test_it_cannot_tell_where_code_adds_to_the_cook(hall):
    add_module(hall)
    hall.write("Source/Game/Assets.cpp", "void UAssets::ModifyCook(TArray<FName>& Packages) {}")
    assert asked(hall, "Tile")["reasons"] == ["Source/Game/Assets.cpp may add to the cook."]
    assert asked(hall, "Brick")["ships"] == "yes"
