"""People delete what is listed, so doubt counts as use."""

import dataclasses
import json

import pytest

from tests.support.assets import asset_at, blueprint, call, chain, custom_event, data_asset, redirector, texture
from tests.support.cpp import add_module, add_redirects
from tests.support.objects import Import, Pin, Soft, Type
from tests.support.shipping import GAME_INI, PLUGIN, add_actors, describe, map_with, scan

ICON, ICON_FILE = "/Game/Icons/Icon_Sword", "Content/Icons/Icon_Sword.uasset"


def unused(project, *paths):
    run = project.flxgate("unused", *paths, "--format", "json")
    assert run.status == 0, run.text
    return [item["path"] for item in json.loads(run.out)["unused"]]


def test_what_no_map_reaches_is_listed_by_folder_and_size_and_can_be_deleted(repository):
    for asset in (map_with("/Game/Hall", "/Game/Wall"), texture("/Game/Wall"), texture("/Game/Old/A", "/Game/Old/B")):
        repository.add(asset)
    repository.add(texture("/Game/Old/B", "/Game/Old/A", "/Game/Wall"), padding=100)
    repository.add(redirector("/Game/Moved", asset_at("/Game/Wall")))
    repository.add(texture(ICON), padding=50_000)
    repository.export_and_commit()
    listed = unused(repository)
    assert listed == [ICON_FILE, "Content/Old/B.uasset", "Content/Old/A.uasset", "Content/Moved.uasset"]
    assert unused(repository, "Content/Old", "/Game/Moved") == listed[1:]
    assert repository.flxgate("unused", "Content/Typo").status == 2
    assert "Nothing was found to use 4 packages" in repository.flxgate("unused").out
    repository.git("rm", *listed)
    assert repository.index_findings() == []


def in_code(text):
    return lambda project: (add_module(project), project.write("Source/Game/Load.cpp", f"auto Path = {text};"))


def in_a_map(asset):
    return lambda project: (project.add(asset), project.add(map_with("/Game/Hall", asset.package)))


def in_a_pin(text):
    load = call("Load", Pin("Path", Type("string"), default=text))
    return in_a_map(blueprint("/Game/BP", *chain(custom_event("Go"), load)))


def using_it(parent):
    return lambda project: project.add(blueprint("/Game/BP", parent=Import(parent), defaults={"Icon": asset_at(ICON)}))


USES = {
    "a soft reference": in_a_map(data_asset("/Game/A", "/Script/Engine.Texture2D", Later=Soft(asset_at(ICON).path))),
    "an editor's reference": in_a_map(dataclasses.replace(texture("/Game/A", ICON), editor_only=(ICON,))),
    "a redirector": in_a_map(redirector("/Game/Old", asset_at(ICON))),
    "a core redirect": lambda project: add_redirects(
        project, f'+PackageRedirects=(OldName="/Game/A",NewName="{ICON}")'
    ),
    "an actor's own file": lambda project: (
        project.add(map_with("/Game/Maps/Town")),
        add_actors(project, 1, Icon=asset_at(ICON)),
    ),
    "a gameplay cue": using_it("/Script/GameplayAbilities.GameplayCueNotify_Static"),
    "an editor utility": using_it("/Script/Blutility.EditorUtilityObject"),
    "a scan": lambda project: project.write(GAME_INI, scan("/Script/Engine.Texture2D", "/Game/Icons", "Unknown")),
    "a folder that is cooked": lambda project: project.write(
        GAME_INI, '[/Script/UnrealEd.ProjectPackagingSettings]\n+DirectoriesToAlwaysCook=(Path="Icons")'
    ),
    "a setting": lambda project: project.write(GAME_INI, f"[/Script/Game.Settings]\nIcon={asset_at(ICON).path}"),
    "a literal": in_code(f"TEXT(\"Texture2D'{asset_at(ICON).path}'\")"),
    "a formatted path": in_code('FString::Printf(TEXT("/Game/Icons/Icon_%s"), *Name)'),
    "a path that is joined": in_code('"/Game/Icons/" + Name'),
    "a folder in code": in_code('TEXT("/Game/Icons")'),
    "a path in a pin": in_a_pin(asset_at(ICON).path),
    "the start of a path in a pin": in_a_pin("/Game/Icons/Icon_"),
    "the start of a name in a pin": in_a_pin("/Game/Icons/Icon"),
    "a format in a pin": in_a_pin("/Game/Icons/Icon{0}"),
    "a script": lambda project: project.write("Content/Python/tool.py", f'load("{ICON}")'),
    "a script that builds it": lambda project: project.write("Content/Python/tool.py", 'load(f"/Game/Icons/Icon_{n}")'),
    "a script in UTF-16": lambda project: project.write("Tool.ps1", f'Load "{ICON}"'.encode("utf-16")),
    "an excluded asset": lambda project: (
        project.write(".flxgate.yaml", "exclude: [Store/]"),
        project.add(texture("/Game/Store/A", ICON)),
    ),
    "a plugin's asset": lambda project: (
        describe(project, PLUGIN, CanContainContent=True),
        project.add(texture("/Kit/A", ICON), folder="Plugins/Kit/"),
    ),
}


@pytest.mark.parametrize("use", USES)
def test_what_keeps_an_asset(project, use):
    project.add(texture(ICON))
    spare = project.add(texture("/Game/Spare"))
    assert ICON_FILE in unused(project)
    USES[use](project)
    assert unused(project) == [spare]


def test_actors_whose_map_is_gone_are_unused(project):
    assert add_actors(project, 1) == unused(project)


def test_code_that_could_build_any_path_is_named(project):
    in_code('"/Game/" + Name')(project)
    assert "built in Source/Game/Load.cpp" in project.flxgate("unused").out


def test_with_a_package_unread_the_answer_is_partial(project):
    project.add(texture(ICON))
    project.write("Content/Damaged.uasset", b"damaged")
    run = project.flxgate("unused", "--format", "json")
    answer = json.loads(run.out)
    assert (run.status, [item["path"] for item in answer["unused"]]) == (1, [ICON_FILE])
    assert answer["not_seen"][0].startswith("The answer is partial")
    assert "this answer is partial" in project.flxgate("unused").out
