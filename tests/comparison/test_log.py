"""When did this value change, and who did it?"""

import json
import shutil

import pytest

from tests.support.assets import asset_at, redirector
from tests.support.fixtures import built_once, start_lfs
from tests.support.other_assets import table


def loot(package="/Game/DT_Loot", sword=10, axe=20):
    return table(package, {"Sword": {"Damage": sword, "Weight": 1}, "Axe": {"Damage": axe, "Weight": 2}})


def commit(project, subject, *assets):
    for asset in assets:
        project.add(asset)
    project.git("add", "-A")
    project.git("commit", "-m", subject, f"--author={subject}er <a@example.invalid>")


@built_once
def history(repository):
    """No commit has an export or a config."""
    start_lfs(repository)
    commit(repository, "Add", loot("/Game/Old"))
    commit(repository, "Sharpen", loot("/Game/Old", sword=15))
    commit(repository, "Move", loot(sword=15), redirector("/Game/Old", asset_at("/Game/DT_Loot")))
    commit(repository, "Other", table("/Game/Other", {}))
    commit(repository, "Blunt", loot(sword=15, axe=5))


def log(project, *arguments, status=0):
    run = project.flxgate("log", *arguments, "--format", "json")
    assert run.status == status, run.text
    return json.loads(run.out)["commits"]


def subjects(project, *arguments, **options):
    return [item["subject"] for item in log(project, *arguments, **options)]


def test_it_lists_what_each_commit_did_through_a_rename(history):
    commits = log(history, "dt_loot")
    paths = ["Content/DT_Loot.uasset"] * 2 + ["Content/Old.uasset"] * 2
    assert [(item["subject"], item["path"]) for item in commits] == list(
        zip(["Blunt", "Move", "Sharpen", "Add"], paths, strict=True)
    )
    assert (commits[0]["commit"], commits[0]["author"]) == (history.git("rev-parse", "HEAD").strip(), "Blunter")
    [asset] = json.loads(history.flxgate("diff", "HEAD~", "HEAD", "--format", "json").out)["assets"]
    assert commits[0]["changes"] == asset["changes"]
    assert "renamed from Content/Old.uasset" in history.flxgate("log", "DT_Loot").out
    shutil.rmtree(history / ".git/lfs/objects")
    assert log(history, "DT_Loot")[0] == commits[0]


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("sword", ["Sharpen", "Add"]),
        ("Damage", ["Blunt", "Sharpen", "Add"]),
        ("Axe.Damage", ["Blunt", "Add"]),
        ("Weight", ["Add"]),
        ("Dam", []),
    ],
)
def test_a_name_narrows_it(history, name, found):
    assert subjects(history, "DT_Loot", name) == found


def test_a_deleted_asset_is_named_by_its_file(history):
    history.git("rm", "Content/Other.uasset")
    commit(history, "Delete")
    assert subjects(history, "Content/Other.uasset") == ["Delete", "Other"]
    assert history.flxgate("log", "Content/Never.uasset").status == 2


def test_it_says_which_versions_it_could_not_read_and_can_fetch_them(history, tmp_path):
    clone = history.clone_pointers(tmp_path / "clone")
    run = clone.flxgate("log", "DT_Loot", "Weight")
    assert (run.status, "Not read: 2 commits" in run.out, clone.fetched()) == (1, True, [])
    assert log(clone, "DT_Loot", "--fetch-lfs") == log(history, "DT_Loot")


def test_a_shallow_clone_says_so(history, tmp_path):
    clone = history.clone(tmp_path / "clone", "--depth=1")
    assert "This clone is shallow" in clone.flxgate("log", "DT_Loot").out
