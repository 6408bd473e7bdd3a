"""`flxgate resolve` loses nothing, and `flxgate conflicts` names both sides of whatever git was doing."""

import os
import re
import shutil
from pathlib import Path

import pytest

from tests.comparison.test_merges import HERO, hero, merge, nothing
from tests.support.assets import REAL, blueprint, call, chain, custom_event, data_asset
from tests.support.merges import conflicts_of, diverge, dropped
from tests.support.objects import Pin
from tests.support.project import BLUEPRINTS, FLXGATE, run_process

GRAPH = f"{BLUEPRINTS}/BP_Hero/EventGraph.txt"


def state(repository):
    return repository.files(), repository.git("ls-files", "--stage")


def forget_what_the_merge_wrote(repository):
    """As in git 2.30, and in the commands that do not record it."""
    repository.git("update-ref", "-d", "AUTO_MERGE")


def two_steps(form):
    """Gives the change that sets both steps' speed, and may move the file. No other byte differs."""
    steps = [call("Step", Pin("Speed", REAL, default="1")) for _ in range(2)]
    asset = blueprint("/Game/BP_Steps", *chain(custom_event("Go"), *steps))

    def with_speed(speed, folder="Content"):
        def change(project):
            for step in steps:
                next(pin for pin in step.pins if pin.name == "Speed").default = speed
            file = project / project.add(asset, form)
            os.renames(file, project / folder / file.name)

        return change

    return with_speed


@pytest.mark.parametrize("is_typed_into", [True, False])
def test_what_was_typed_into_a_conflicted_export_is_saved(repository, is_typed_into):
    diverge(repository, hero(), hero("Jump"), hero("Fire"))
    merge(repository)
    forget_what_the_merge_wrote(repository)
    if is_typed_into:
        repository.edit(GRAPH, "=======\n", "=======\nAsk Sam about this\n")
    typed = repository.read(GRAPH)
    copies = re.findall("git does not have, as (.*)", repository.flxgate("resolve", HERO, "--keep", "ours").out)
    assert [Path(copy).read_text("utf-8") for copy in copies] == ([typed] if is_typed_into else [])
    assert repository.git("diff", "HEAD") == ""


@pytest.mark.parametrize("style", ["merge", "diff3"])
@pytest.mark.parametrize("is_recorded", [True, False])
def test_a_dump_with_one_hunk_of_two_settled_is_refused(repository, style, is_recorded):
    with_speed = two_steps("dump")
    dump = "Content/BP_Steps.t3d"
    repository.git("config", "merge.conflictStyle", style)
    diverge(repository, with_speed("1"), with_speed("2"), with_speed("3"))
    merge(repository)
    if not is_recorded:
        forget_what_the_merge_wrote(repository)
    untouched = repository.read(dump)
    hunk = re.compile(r"^<{7}[^\n]*\n.*?^={7}\r?\n(.*?)^>{7}[^\n]*\n", re.DOTALL | re.MULTILINE)
    assert len(hunk.findall(untouched)) == 2
    repository.write(dump, hunk.sub(r"\1", untouched, count=1))
    before = state(repository)
    assert "has been edited" in repository.flxgate("resolve", dump, "--keep", "ours").err
    assert state(repository) == before
    repository.write(dump, untouched)
    assert repository.flxgate("resolve", dump, "--keep", "ours").status == 0


def test_a_write_that_fails_leaves_the_asset_whole(repository):
    resource = pytest.importorskip("resource")
    diverge(repository, hero(), hero("Jump"), hero("Fire"))
    merge(repository)
    before = state(repository)
    run = run_process(
        [*FLXGATE, "resolve", HERO, "--keep", "theirs"],
        repository.root,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
    )
    assert (run.status, "which is as it was" in run.err) == (2, True)
    assert state(repository) == before


def test_with_the_lfs_remote_out_of_reach_nothing_is_changed(lfs_repository, tmp_path):
    diverge(lfs_repository, hero(), hero("Jump"), hero("Fire"))
    clone = lfs_repository.clone_pointers(tmp_path / "clone")
    assert clone.try_git("merge", "origin/topic").status == 1
    clone.git("lfs", "install", "--local", "--force")
    shutil.move(lfs_repository.root, tmp_path / "away")
    before = state(clone)
    run = clone.flxgate("resolve", HERO, "--keep", "theirs")
    assert (run.status, "nothing was changed" in run.err) == (2, True)
    assert state(clone) == before


@pytest.mark.parametrize("uses_lfs", [False, True])
def test_the_merge_can_be_aborted_straight_afterwards(repository, request, uses_lfs):
    if uses_lfs:
        request.getfixturevalue("lfs_repository")
    diverge(repository, hero(), hero("Jump"), hero("Fire"))
    before = state(repository)
    merge(repository)
    assert repository.flxgate("resolve", HERO, "--keep", "theirs").status == 0
    repository.git("merge", "--abort")
    assert state(repository) == before


def test_a_side_that_only_the_index_has_is_no_stash_and_is_saved(lfs_repository):
    repository = lfs_repository
    diverge(repository, hero(), nothing, hero("Fire"), exports=False)
    hero("Wave")(repository)
    repository.git("stash")
    hero("Jump")(repository)
    uncommitted = (repository / HERO).read_bytes()
    repository.git("switch", "--merge", "topic")
    text = repository.flxgate("conflicts").out
    assert "theirs: your uncommitted changes\n" in text
    assert "stash" not in text
    [copy] = re.findall("it is saved as (.*)", repository.flxgate("resolve", HERO, "--keep", "ours").out)
    assert Path(copy).read_bytes() == uncommitted


@pytest.mark.parametrize(
    ("command", "theirs", "name", "way_on"),
    [
        ("merge --squash origin/topic", "origin/topic, which you are squashing", "squash", "git commit"),
        ("cherry-pick -n origin/topic", "origin/topic, which you are picking", "cherry-pick", "git commit"),
        ("am -3 ../patch", 'the patch "Designer"', "run of git am", "git am --continue"),
    ],
)
def test_a_side_that_git_keeps_no_head_for(lfs_repository, tmp_path, command, theirs, name, way_on):
    diverge(lfs_repository, hero(), hero("Jump"), hero("Fire"))
    clone = lfs_repository.clone_pointers(tmp_path / "clone")
    clone.git("format-patch", "-1", "origin/topic", f"--output={tmp_path / 'patch'}")
    assert clone.try_git(*command.split()).status != 0
    run = clone.flxgate("conflicts", "--fetch-lfs")
    assert run.status == 0, run.text
    assert re.search(f"ours: main, by Programmer\n.*Jump.*theirs: {theirs}, by Designer\n.*Fire", run.out, re.DOTALL)
    assert f"in this {name}." in run.out
    assert f"finish with `{way_on}`" in clone.flxgate("resolve", HERO, "--keep", "ours").out


def test_one_fetch_brings_every_version_of_every_asset(lfs_repository, tmp_path, monkeypatch):
    def version(value):
        assets = [data_asset(f"/Game/DA_{n}", "/Script/Game.Item", Price=100 * value + n) for n in range(20)]
        return lambda project: [project.add(asset) for asset in assets]

    diverge(lfs_repository, version(1), version(2), version(3), exports=False)
    clone = lfs_repository.clone_pointers(tmp_path / "clone")
    assert clone.try_git("merge", "origin/topic").status == 1
    monkeypatch.setenv("GIT_TRACE", str(tmp_path / "trace"))
    run = clone.flxgate("conflicts", "--fetch-lfs")
    assert (run.status, "20 assets in conflict" in run.out) == (0, True)
    assert (tmp_path / "trace").read_text("utf-8").count("exec: git-lfs fetch") == 1


@pytest.mark.parametrize(("keep", "named"), [("ours", "Content/Theirs/BP_Steps.*"), ("theirs", "Content/BP_Steps.*")])
def test_an_asset_that_each_side_moved_elsewhere_is_one_conflict(repository, form, keep, named):
    with_speed = two_steps(form)
    diverge(repository, with_speed("1"), with_speed("2", "Content/Ours"), with_speed("3", "Content/Theirs"))
    merge(repository)
    [asset] = conflicts_of(repository)
    assert asset["path"].startswith("Content/BP_Steps.")
    assert {(change["old"], change["new"]) for change in asset["theirs"]} == {("1.0", "3.0")}
    text = repository.flxgate("conflicts").out
    assert "theirs: topic, by Designer, where it is Content/Theirs/BP_Steps." in text
    assert "Other files" not in text

    assert "No conflict is left" in repository.flxgate("resolve", named, "--keep", keep).out
    assert repository.git("diff", "topic" if keep == "theirs" else "HEAD") == repository.git("ls-files", "-o") == ""
    [finding] = dropped(repository)
    assert ("is 2.0" if keep == "theirs" else "is 3.0") in finding["message"]
