"""What an asset loads, and how a change makes that grow."""

import dataclasses
import json

import pytest

from tests.support.assets import asset_at, blueprint, class_of, data_asset, redirector, texture, variable
from tests.support.objects import Obj, Soft, Type
from tests.support.shipping import add_actors, casting, map_with

MEGABYTE = 2**20


@pytest.fixture
def heroes(project):
    """The hero casts to a boss. Both need one small texture, and the boss a large one too."""
    project.add(texture("/Game/T_Boss"), padding=3 * MEGABYTE)
    project.add(texture("/Game/T_Shared"), padding=MEGABYTE)
    skins = {"Skin": asset_at("/Game/T_Boss"), "Trim": asset_at("/Game/T_Shared")}
    project.add(casting("/Game/BP_Boss", "/Game/BP_Hero", defaults=skins))
    project.add(casting("/Game/BP_Hero", "/Game/BP_Boss", defaults={"Trim": asset_at("/Game/T_Shared")}))
    return project


def loaded(project, *arguments):
    run = project.flxgate("deps", *arguments, "--format", "json")
    assert run.status == 0, run.text
    return {item["path"]: item["via"] for item in json.loads(run.out)["packages"]}


def test_it_leads_with_the_total_and_what_each_cut_would_save(heroes):
    lines = [" ".join(line.split()) for line in heroes.flxgate("deps", "BP_Hero").out.splitlines()]
    assert lines[0].startswith("BP_Hero loads 4.0 MB")
    assert lines[2:7] == [
        "Cutting saves It brings Reference",
        "3.0 MB 4.0 MB Content/BP_Boss.uasset",
        "through its cast to BP_Boss in EventGraph",
        "0 B 1.0 MB Content/T_Shared.uasset",
        "through its property Trim",
    ]
    assert lines[-1].startswith("Sizes are those on disk")


@pytest.mark.parametrize("name", ["bp_hero", "/Game/BP_Hero.BP_Hero_C", "Content\\BP_Hero.uasset"])
def test_json_has_each_package_with_its_bytes_on_disk_heaviest_first(heroes, name):
    sizes = {f"Content/{path}": len(data) for path, data in heroes.files("Content").items()}
    hero, boss = "Content/BP_Hero.uasset", "Content/BP_Boss.uasset"
    ways = {"Content/T_Boss.uasset": boss, "Content/T_Shared.uasset": hero, boss: hero}
    assert json.loads(heroes.flxgate("deps", name, "--format", "json").out) == {
        "asset": hero,
        "bytes": sum(sizes.values()),
        "packages": [{"path": path, "bytes": sizes[path], "via": via} for path, via in ways.items()],
    }


def test_soft_references_count_when_asked_for_and_the_editors_never(project):
    for name in ("Hard", "Later", "Preview"):
        project.add(texture(f"/Game/{name}"))
    stored = {"A": asset_at("/Game/Hard"), "B": Soft("/Game/Later.Later"), "C": asset_at("/Game/Preview")}
    user = data_asset("/Game/User", "/Script/Engine.Texture2D", **stored)
    project.add(dataclasses.replace(user, editor_only=("/Game/Preview",)))
    assert list(loaded(project, "User")) == ["Content/Hard.uasset"]
    assert sorted(loaded(project, "User", "--soft")) == ["Content/Hard.uasset", "Content/Later.uasset"]


def test_it_goes_through_a_redirector(project):
    for asset in (
        texture("/Game/New"),
        redirector("/Game/Old", asset_at("/Game/New")),
        texture("/Game/A", "/Game/Old"),
    ):
        project.add(asset)
    assert loaded(project, "A")["Content/New.uasset"] == "Content/Old.uasset"


def test_a_maps_actors_in_files_of_their_own(project):
    project.add(texture("/Game/Glow"))
    project.add(map_with("/Game/Maps/Town"))
    files = add_actors(project, 2, Light=asset_at("/Game/Glow"))
    assert "Add --soft for the 2 files" in project.flxgate("deps", "Town").out
    assert sorted(loaded(project, "Town", "--soft")) == ["Content/Glow.uasset", *files]


def test_it_names_what_holds_a_reference(project):
    for name in ("BP_Base", "BP_Pet"):
        project.add(blueprint(f"/Game/{name}"))
    project.add(texture("/Game/Skin"))
    pet = variable("Pet", Type("object", class_of("/Game/BP_Pet")))
    asset = blueprint("/Game/BP", parent=class_of("/Game/BP_Base"), variables=[pet], defaults={"ActorLabel": "BP_C-1"})
    mesh = Obj("Body", "/Script/Engine.StaticMeshComponent", {"Material": asset_at("/Game/Skin")})
    asset.objects[-1].children.append(mesh)
    project.add(asset)
    text = project.flxgate("deps", "BP").out
    for words in ("its parent class", "its variable Pet", "its property Material of Body"):
        assert f"through {words}" in text


def test_a_pointer_gives_its_size_and_makes_the_answer_partial(heroes):
    heroes.write(
        "Content/BP_Boss.uasset", f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 77\n"
    )
    run = heroes.flxgate("deps", "BP_Hero", "--format", "json")
    assert json.loads(run.out)["packages"][-1]["bytes"] == 77
    assert (run.status, "this answer is partial" in run.err) == (1, True)
    assert heroes.flxgate("deps", "T_Boss").status == 0


@pytest.mark.parametrize("command", ["deps", "why", "facts"])
@pytest.mark.parametrize(("name", "words"), [("Nothing", "no package here"), ("BP_*", "could be"), (" ", "the name")])
def test_a_name_that_is_not_one_assets_is_refused(heroes, command, name, words):
    run = heroes.flxgate(command, name)
    assert (run.status, words in run.err) == (2, True)


def test_a_diff_says_when_a_blueprint_loads_much_more(heroes, program, tmp_path):
    program("git-lfs")
    heroes.git("init")
    heroes.use_lfs()
    heroes.add(blueprint("/Game/BP_Light"))
    heroes.add(casting("/Game/BP_Hero", defaults={"Trim": asset_at("/Game/T_Shared")}))
    heroes.add(casting("/Game/BP_Other"))
    heroes.commit_all()
    heroes.add(casting("/Game/BP_Hero", "/Game/BP_Boss", defaults={"Trim": asset_at("/Game/T_Shared")}))
    heroes.add(casting("/Game/BP_Other", "/Game/BP_Light"))
    heroes.commit_all()
    for project, more in ((heroes, ()), (heroes.clone_pointers(tmp_path / "clone"), ("--fetch-lfs",))):
        text = project.flxgate("diff", "HEAD~", "HEAD", *more).out
        assert "now loads 4.0 MB, was 1.0 MB, through its cast to BP_Boss" in text
        assert text.count("now loads") == 1
    assert "now loads 4.0 MB" in heroes.flxgate("diff", "HEAD~", "--format", "markdown").out
    hero, other = json.loads(heroes.flxgate("diff", "HEAD~", "--format", "json").out)["assets"]
    assert (hero["loads"]["through"], "loads" in other) == ("Content/BP_Boss.uasset", False)
