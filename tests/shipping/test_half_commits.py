"""Commits that work only on their author's machine."""

import pytest

from tests.support.assets import asset_at, redirector, texture
from tests.support.package_writer import to_package
from tests.support.shipping import ACTORS, add_actors, map_with
from tests.support.verdicts import brief

ERROR, WARNING = [("misplaced-package", "error")], [("misplaced-package", "warning")]


def severities(findings):
    return [(item["rule"], item["severity"]) for item in findings]


@pytest.mark.parametrize(("staged", "severity"), [(0, "error"), (1, "error"), (4, "warning"), (5, None)])
def test_a_new_map_without_its_actors(game, staged, severity):
    game.commit()
    files = add_actors(game, 5)
    add_actors(game, 2, f"{ACTORS}/Inner")
    game.git("add", game.add(map_with("/Game/Maps/Town", f"{ACTORS}/A/B0/HASH0")), *files[:staged])
    found = game.index_findings()
    assert severities(found) == ([("missing-reference", severity)] if severity else [])
    if severity:
        assert f"{5 - staged} of the 5 files" in found[0]["message"]
        assert "Lamp4. Run `git add :/Content/__ExternalActors__/Maps/Town`" in found[0]["message"]


def test_a_clone_misses_the_actor_that_the_map_imports(game, tmp_path):
    game.commit()
    add_actors(game, 2)
    game.git("add", game.add(map_with("/Game/Maps/Town", f"{ACTORS}/A/B0/HASH0")))
    game.git("commit", "-m", "Half")
    found = game.clone_pointers(tmp_path / "clone").findings("--since", "HEAD~", "--fetch-lfs")
    assert severities(found) == [("missing-reference", "error")]


def test_an_old_maps_actors_may_be_left_for_later(game):
    add_actors(game, 1)
    game.add(map_with("/Game/Maps/Town"))
    game.add(texture("/Game/Sky"))
    game.commit()
    add_actors(game, 5)
    game.git("add", game.add(map_with("/Game/Maps/Town", "/Game/Sky")))
    assert game.index_findings() == []


def test_a_rename_without_its_redirector(game):
    game.add(texture("/Game/Rock"))
    game.add(texture("/Game/Sand"))
    game.commit()
    game.add(texture("/Game/Sand", "/Game/Rock"))
    old = game.add(redirector("/Game/Rock", asset_at("/Game/Stone")))
    game.git("add", game.add(texture("/Game/Stone")))
    [finding] = game.index_findings()
    assert (finding["severity"], finding["path"]) == ("error", "Content/Stone.uasset")
    assert f"both copies. Run `git add :/{old}`" in finding["message"]
    assert game.verdict() == []


@pytest.mark.parametrize(("needs", "found"), [(["/Game/Rock"], ERROR), ([], WARNING)])
def test_a_package_is_copied_over_another(game, needs, found):
    for asset in (texture("/Game/Rock"), texture("/Game/Sand"), texture("/Game/Cliff", *needs)):
        game.add(asset)
    game.commit()
    game.write("Content/Rock.uasset", to_package(texture("/Game/Sand")))
    assert game.verdict() == found
    assert "It holds Sand, and no Rock" in game.message


def test_a_copy_in_another_folder_or_another_case_is_the_asset_of_its_name(game):
    game.commit()
    game.write("Content/Old/ROCK.uasset", to_package(texture("/Game/Rock")))
    assert game.verdict() == []


@pytest.mark.parametrize("path", ["Content/rock.uasset", "content/Rock.uasset", "Content/Rock.umap"])
def test_two_paths_name_one_package(game, path):
    game.add(texture("/Game/Rock"))
    game.commit()
    game.write(path, to_package(texture("/Game/Rock"), padding=10))
    assert game.verdict() == ERROR
    assert game.found[0]["path"] == path


@pytest.mark.parametrize(
    ("steps", "is_needed", "found"), [(["A"], True, ERROR), (["A", "B"], True, ERROR), (["A"], False, WARNING)]
)
def test_a_redirector_leads_to_itself(game, steps, is_needed, found):
    game.add(texture("/Game/A"))
    game.add(texture("/Game/Cliff", *(["/Game/A"] if is_needed else [])))
    game.commit()
    for name, following in zip(steps, [*steps[1:], "a"], strict=True):
        game.add(redirector(f"/Game/{name}", asset_at(f"/Game/{following}")))
    assert game.verdict() == found


def without_lfs(project, *arguments):
    project.git("-c", "filter.lfs.process=", "-c", "filter.lfs.clean=", "-c", "filter.lfs.required=false", *arguments)


def test_a_package_is_committed_raw(game, tmp_path):
    game.commit()
    for name in ("Rock", "Sand"):
        without_lfs(game, "add", game.add(texture(f"/Game/{name}"), padding=2000))
    [finding] = game.index_findings()
    assert (finding["rule"], finding["severity"], len(finding["places"])) == ("not-in-lfs", "error", 2)
    without_lfs(game, "commit", "-m", "Raw")
    clone = game.clone_pointers(tmp_path / "clone")
    assert severities(clone.findings("--since", "HEAD~", "--fetch-lfs")) == [("not-in-lfs", "error")]
    assert severities(game.findings()) == [("not-in-lfs", "warning")]
    game.write(".gitattributes", game.read(".gitattributes") + "*.txt text\n")
    game.git("add", ".gitattributes")
    assert brief(game.index_findings(), "error") == []
    game.git("add", "--renormalize", ".")
    assert game.index_findings() == []


def test_packages_are_sent_to_lfs_and_left_raw(repository, program):
    program("git-lfs")
    repository.add(texture("/Game/Rock"), padding=2000)
    repository.export_and_commit()
    repository.use_lfs()
    repository.git("add", ".gitattributes")
    assert severities(repository.index_findings()) == [("not-in-lfs", "error")]


def test_init_proposes_the_engines_version_where_nothing_gives_it(repository):
    repository.add(texture("/Game/Rock"))
    assert 'add `engine: "5.5"` to .flxgate.yaml' in repository.flxgate("init", "--git-hook").out
    repository.write("Game.uproject", '{"EngineAssociation": "5.4"}')
    assert "engine-version" not in repository.flxgate("init", "--git-hook").out
