"""`flxgate uses`"""

import json
import shutil

import pytest

from tests.support.assets import asset_at, blueprint, call, chain, class_of, custom_event, event, function, texture
from tests.support.cpp import WEAPON_H, add_module, add_redirects, armed_assets
from tests.support.objects import Import
from tests.support.project import CHECKOUT, Project


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("uses"))
    project.write("Game.uproject", "{}")
    project.write("Config/DefaultGame.ini", "[UI]\nIcon=/Game/Art/Icon.Icon\n")
    project.write("Source/Game/Game.cpp", 'Load(FString::Printf(TEXT("/Game/Art/%s"), *Name));')
    add_module(project)
    fire = texture("/Game/Flame", "/Game/Art/Icon")
    fire.searchable_names = {
        Import("/Script/GameplayTags.GameplayTag"): ["State.Hot"],
        asset_at("/Game/Loot"): ["Sword"],
    }
    opener = blueprint(
        "/Game/BP_Opener", *chain(custom_event("Go"), call("Open", owner=class_of("/Game/BP_Door"), guid="12" * 16))
    )
    door = blueprint("/Game/BP_Door", functions=[function("Open")])
    for asset in (*armed_assets(), fire, texture("/Game/Art/Icon"), door, opener):
        project.add(asset)
    project.export()
    return project


def uses(project, name):
    run = project.flxgate("uses", name, "--format", "json")
    assert run.status == 0, run.text
    return json.loads(run.out)["uses"]


@pytest.mark.parametrize(
    ("names", "users"),
    [
        (["Icon", "/Game/Art/Icon", "Content/Art/Icon.uasset", "Texture2D'/Game/Art/Icon.Icon'"], "DefaultGame Flame"),
        (["Weapon", "AWeapon", "/Script/Game.Weapon"], "BP_Hero BP_Rifle DA_Pistol"),
        (["Fire", "weapon.fire", "AWeapon::Fire", "/Script/Game.Weapon:Fire"], "BP_Hero"),
        (["Damage", "Weapon.Damage", "BP_Rifle.Damage", "FAmmo", "Ammo.Count"], "Range"),
        (["EMode::Burst", "OnEmpty"], "BP_Rifle"),
        (["Weapon.Range"], "BP_Rifle Range"),  # The level only has that name, and so may use it.
        (["EMode.Single"], "DA_Pistol"),
        (["Open", "BP_Door.Open", "BP_Door", "BP_Door_C", "/Game/BP_Door.BP_Door_C:Open"], "BP_Opener"),
        (["State.Hot", "State", "Sword", "Loot.Sword"], "Flame"),
        (["Item.Fire", "BP_Hero.Open", "State.Ho", "Other.Sword", "/Script/Other.Weapon", "(", "a.b.c"], ""),
    ],
)
def test_each_way_to_name_something(game, names, users):
    for name in names:
        found = {use["source"].rpartition("/")[2].partition(".")[0] for use in uses(game, name)}
        assert (name, found) == (name, set(users.split()))


def test_a_use_is_at_its_line_in_an_export(game):
    (use,) = uses(game, "Weapon.Fire")
    assert list(use) == ["source", "path", "line", "how", "target", "pins"]
    assert (use["source"], use["how"], use["target"]) == ("Content/BP_Hero.uasset", "calls", "Weapon.Fire")
    assert "Fire" in game.read(use["path"]).split("\n")[use["line"] - 1]


def test_a_use_under_a_redirected_name_counts(project):
    add_module(project)
    project.edit(WEAPON_H, "Fire", "Shoot")
    add_redirects(project, '+FunctionRedirects=(OldName="Weapon.Fire",NewName="Shoot")')
    project.add(armed_assets()[1])
    assert [use["target"] for use in uses(project, "Shoot")] == ["Weapon.Shoot"]


def test_the_engines_names_are_matched_by_spelling(project):
    project.add(blueprint("/Game/BP_Quiet"))
    project.add(blueprint("/Game/BP_Loud", call("PrintString", owner=Import("/Script/Engine.KismetSystemLibrary"))))
    project.export()
    assert [(use["source"], use["line"]) for use in uses(project, "PrintString")] == [("Content/BP_Loud.uasset", 1)]


def test_it_says_where_a_path_is_built(game):
    assert "built at run time in Source/Game/Game.cpp:1" in game.flxgate("uses", "Icon").out
    assert "Game.cpp" not in game.flxgate("uses", "Flame").out


def test_it_fails_if_a_file_was_not_searched(lfs_repository, tmp_path):
    lfs_repository.add(texture("/Game/Rock"))
    lfs_repository.commit_all()
    run = lfs_repository.clone_pointers(tmp_path / "clone").flxgate("uses", "Rock", "--format", "json")
    assert (run.status, json.loads(run.out)) == (1, {"uses": []})
    assert "Content/Rock.uasset" in run.err


def test_an_engine_event_of_one_blueprint_and_a_mistyped_folder(project):
    for name in ("BP_One", "BP_Two"):
        project.add(blueprint(f"/Game/{name}", event("ReceiveBeginPlay")))
    [use] = uses(project, "BP_One.BeginPlay")
    assert (use["path"], use["line"], use["how"]) == ("Content/BP_One.uasset", None, "implements")
    assert project.flxgate("uses", "Contnet/UI").status == 2


@pytest.mark.parametrize("name", ["PrintString", "BP_Gate.KeysNeeded"])
def test_a_dump_uses_the_engines_functions_and_its_own_members(tmp_path, name):
    examples = Project(shutil.copytree(CHECKOUT / "examples", tmp_path / "examples"))
    assert "Content/Blueprints/BP_Gate.t3d" in {use["source"] for use in uses(examples, name)}
    assert ("Nothing here declares" in examples.flxgate("uses", name).out) == (name == "PrintString")


@pytest.mark.parametrize("command", ["deps", "why", "facts", "log"])
def test_a_command_that_reads_only_packages_says_so_of_a_dump(project, command):
    project.add(blueprint("/Game/BP_Dumped"), "dump")
    project.git("init")
    run = project.flxgate(command, "BP_Dumped")
    assert (run.status, "Content/BP_Dumped.t3d is a dump" in run.err) == (2, True)
