"""The packaged game will lack something."""

import dataclasses

import pytest

from tests.support.assets import (
    asset_at,
    blueprint,
    call,
    chain,
    class_of,
    custom_event,
    data_asset,
    graph,
    redirector,
    texture,
)
from tests.support.cpp import add_module
from tests.support.names import CODE, WEAPON_CLASS
from tests.support.objects import Import, Pin, Soft, Type
from tests.support.shipping import ENGINE_INI, GAME_INI, cook_map, map_with, packaging, scan, start_with

ERROR, WARNING = [("not-cooked", "error")], [("not-cooked", "warning")]
NEVER, GRID = '+DirectoriesToNeverCook=(Path="/Game/Debug")', "/Game/Debug/Grid"


@pytest.mark.parametrize(
    "line", [NEVER, '+directoriestonevercook = (Path="debug/")', NEVER.replace("/Game/Debug", "Debug")]
)
def test_a_folder_that_the_game_needs_is_never_cooked(game, line):
    for asset in (
        texture(GRID),
        texture("/Game/Debug/Other", GRID),
        texture("/Game/Debugging"),
        texture("/Game/Wall", GRID, "/Game/Debugging"),
    ):
        game.add(asset)
    game.commit()
    packaging(game, line)
    assert game.verdict() == ERROR
    assert f"DirectoriesToNeverCook at {GAME_INI}:2" in game.message
    assert "Needed by Content/Wall.uasset," in game.message


@pytest.mark.parametrize(
    ("user", "found"),
    [
        (texture("/Game/Wall", GRID), ERROR),
        (dataclasses.replace(texture("/Game/Wall", GRID), editor_only=(GRID,)), []),
        (data_asset("/Game/Wall", "/Script/Engine.Texture2D", Later=Soft(f"{GRID}.Grid")), []),
        (blueprint("/Game/Tool", parent=Import("/Script/Blutility.EditorUtilityObject"), Uses=asset_at(GRID)), []),
        (blueprint("/Game/BP", Uses=asset_at("/Game/Debug/Macros")), []),
    ],
)
def test_an_asset_begins_to_need_what_is_never_cooked(game, user, found):
    packaging(game, NEVER)
    game.add(texture(GRID))
    game.add(blueprint("/Game/Debug/Macros", macros=[graph("Twice")]))
    game.commit()
    game.add(user)
    assert game.verdict() == found


def test_it_counts_only_once_the_asset_ships(game):
    packaging(game, NEVER, cook_map("/Game/Hall"))
    for asset in (
        map_with("/Game/Hall"),
        texture(GRID),
        texture("/Game/Wall", GRID),
        texture("/Game/House", "/Game/Wall"),
    ):
        game.add(asset)
    game.commit()
    game.add(map_with("/Game/Hall", "/Game/House"))
    assert game.verdict() == ERROR
    assert "ships through MapsToCook" in game.message


def test_a_change_that_leads_to_nothing_uncooked_fetches_only_what_it_refers_to(game):
    packaging(game, NEVER)
    for asset in (texture(GRID), texture("/Game/Brick"), texture("/Game/Tree")):
        game.add(asset)
    game.commit()
    game.add(texture("/Game/Wall", "/Game/Brick"))
    assert (game.verdict(), game.fetched_in_ci) == ([], ["Content/Brick.uasset", "Content/Wall.uasset"])


@pytest.mark.parametrize(("rule", "found"), [("NeverCook", ERROR), ("Unknown", []), ("DevelopmentCook", [])])
def test_a_primary_assets_rule(game, rule, found):
    add_module(game)
    game.add(data_asset("/Game/Cheats/Gun", WEAPON_CLASS.path))
    game.add(texture("/Game/Cheats/Icon"))
    game.add(texture("/Game/Shop", "/Game/Cheats/Gun", "/Game/Cheats/Icon"))
    game.commit()
    game.write(GAME_INI, scan("/Script/Game.Item", "/Game/Cheats", rule))
    assert game.verdict() == found
    assert [item["path"] for item in game.found] == ["Content/Cheats/Gun.uasset"] * len(found)


@pytest.mark.parametrize(
    ("key", "path", "found"),
    [
        ("GameDefaultMap", "/Game/Hall.Hall", []),
        ("GameDefaultMap", "/Game/Hal.Hal", [("missing-reference", "error")]),
        ("GameDefaultMap", "/Engine/Maps/Entry", []),
        ("EditorStartupMap", "/Game/Hal.Hal", []),
        ("GlobalDefaultGameMode", "/Game/OldMode.OldMode_C", ERROR),
        ("GlobalDefaultGameMode", "None", []),
        ("GameInstanceClass", "/Script/Game.Wepon", [("missing-code", "error")]),
    ],
)
def test_what_the_game_starts_with(game, key, path, found):
    add_module(game)
    for asset in (map_with("/Game/Hall"), blueprint("/Game/Mode"), redirector("/Game/OldMode", class_of("/Game/Mode"))):
        game.add(asset)
    game.commit()
    start_with(game, **{key: path})
    assert game.verdict() == found
    assert [(item["path"], item["line"]) for item in game.found] == [(ENGINE_INI, 2)] * len(found)
    assert [(item["severity"], item["new"]) for item in game.findings()] == [("warning", False)] * len(found)


def test_the_default_game_mode_is_renamed_or_deleted(game):
    start_with(game, GlobalDefaultGameMode="/Game/Mode.Mode_C")
    game.add(blueprint("/Game/Mode"))
    game.commit()
    game.add(blueprint("/Game/Rules"))
    game.add(redirector("/Game/Mode", class_of("/Game/Rules")))
    assert game.verdict() == ERROR
    assert "Write /Game/Rules.Rules_C here" in game.message
    (game / "Content/Mode.uasset").unlink()
    assert game.verdict() == [("missing-reference", "error")]


def opener(name):
    step = call(
        "OpenLevel", Pin("LevelName", Type("name"), default=name), owner=Import("/Script/Engine.GameplayStatics")
    )
    return blueprint("/Game/Menu", *chain(custom_event("Go"), step))


@pytest.mark.parametrize("in_code", [False, True])
@pytest.mark.parametrize(("more", "found"), [("", WARNING), (cook_map("/Game/Maps/Arena"), []), ("bCookAll=True", [])])
def test_the_first_listed_map_drops_one_that_is_opened_by_name(game, in_code, more, found):
    game.write(CODE, 'UGameplayStatics::OpenLevel(this, TEXT("Arena"));' if in_code else "")
    for asset in (
        map_with("/Game/Hall", "/Game/Menu"),
        map_with("/Game/Maps/Arena"),
        opener("" if in_code else "arena"),
    ):
        game.add(asset)
    game.commit()
    packaging(game, cook_map("/Game/Hall"), more)
    assert game.verdict() == found
    assert not found or "Content/Maps/Arena.umap is not cooked" in game.message


def test_a_blueprint_begins_to_open_a_map_that_is_not_cooked(game):
    packaging(game, cook_map("/Game/Hall"))
    for asset in (map_with("/Game/Hall", "/Game/Menu"), map_with("/Game/Arena"), opener("Hall")):
        game.add(asset)
    game.commit()
    game.add(opener("/Game/Arena"))
    assert game.verdict() == WARNING
