"""The conflict that never happens: `who`, `changed-elsewhere` and `conflicts REF`."""

import json
import os
import time

import pytest

from tests.support.assets import greeter, texture
from tests.support.merges import diverge
from tests.support.objects import Asset

GREETER = "Content/BP_Greeter.uasset"


def commit(project, branch, asset, author="Designer", days_ago=0, start="main"):
    """On a branch, which starts at `start` unless it is there. It then goes back to main."""
    is_new = project.try_git("rev-parse", "--verify", branch).status
    project.git("checkout", *(["-b", branch, start] if is_new else [branch]))
    project.add(asset) if isinstance(asset, Asset) else project.git("rm", asset)
    project.git("add", "Content")
    date = f"{int(time.time()) - days_ago * 86400} +0000"
    by = [f"--author={author} <{author}@example.invalid>"] if author else []
    project.git("commit", "-m", branch, *by, env=os.environ | {"GIT_COMMITTER_DATE": date})
    project.git("checkout", "main")


@pytest.fixture
def team(repository):
    repository.add(greeter())
    repository.add(texture("/Game/Rock"))
    repository.commit_all()
    return repository


def branches(project, *paths):
    run = project.flxgate("who", *paths, "--format", "json")
    assert run.status == 0, run.text
    return [item["branch"] for asset in json.loads(run.out)["assets"] for item in asset["branches"]]


def warnings(project, *scope):
    return [item for item in project.index_findings(*scope) if item["rule"] == "changed-elsewhere"]


def test_who_names_the_branch_the_commit_and_the_author(team):
    commit(team, "topic", greeter(greeting="Hi"))
    assert "No asset is edited here" in team.flxgate("who").out
    team.add(greeter(greeting="Mine"))
    [asset] = json.loads(team.flxgate("who", "--format", "json").out)["assets"]
    [work] = asset["branches"]
    assert (asset["path"], work["branch"], work["author"]) == (GREETER, "topic", "Designer")
    assert (work["commit"], work["date"][:4]) == (team.git("rev-parse", "topic").strip(), time.strftime("%Y"))
    assert branches(team, "bp_greeter") == branches(team, "Content") == branches(team, ".") == ["topic"]
    assert (branches(team, "Rock"), team.flxgate("who", "Typo").status) == ([], 2)


@pytest.mark.parametrize(("theirs", "verb"), [(greeter(greeting="Hi"), "changed"), (GREETER, "deleted")])
def test_the_hook_alone_warns_and_only_of_what_is_staged(team, theirs, verb):
    commit(team, "topic", theirs)
    team.add(greeter(greeting="Mine"))
    assert warnings(team) == []
    team.git("add", "-A")
    [finding] = warnings(team)
    assert (finding["severity"], finding["path"]) == ("warning", GREETER)
    assert f"Designer {verb} it on topic" in team.flxgate("check").out
    assert warnings(team, "--all") == warnings(team, "--since", "HEAD") == []
    team.git("add", team.write(".flxgate.yaml", "rules: {changed-elsewhere: off}"))
    assert warnings(team) == []


@pytest.mark.parametrize("way", [["merge"], ["merge", "--squash"], ["cherry-pick"]])
def test_work_that_has_come_here_is_passed_over(team, way):
    commit(team, "topic", greeter(greeting="Hi"))
    commit(team, "main", texture("/Game/Sand"))
    team.git(*way, "--no-commit", "topic")
    assert warnings(team) == []
    team.commit_all()
    commit(team, "main", greeter(greeting="Later"))
    assert branches(team, GREETER) == []


@pytest.mark.parametrize(("days", "found"), [(20, ["topic"]), (90, [])])
def test_a_branch_that_has_long_been_idle_is_passed_over(team, days, found):
    commit(team, "topic", greeter(greeting="Hi"), days_ago=days)
    assert branches(team, GREETER) == found


def test_a_resave_is_passed_over_where_it_can_be_read(lfs_repository, tmp_path):
    lfs_repository.add(greeter())
    lfs_repository.commit_all()
    commit(lfs_repository, "topic", greeter())
    assert lfs_repository.git("diff", "--name-only", "main", "topic")
    assert branches(lfs_repository, GREETER) == branches(lfs_repository, GREETER) == []
    clone = lfs_repository.clone_pointers(tmp_path / "clone")
    assert (branches(clone, GREETER), clone.fetched()) == (["origin/topic"], [])


def test_ones_own_upstream_copy_is_passed_over_and_a_teammates_push_is_not(team, tmp_path):
    commit(team, "main", greeter(greeting="Draft"), author="")
    clone = team.clone(tmp_path / "clone")
    clone.add(greeter(greeting="Final"))
    clone.git("commit", "--all", "--amend", "--no-edit")
    assert branches(clone, GREETER) == []
    commit(team, "main", greeter(greeting="Theirs"))
    assert branches(clone, GREETER) == []
    clone.git("fetch")
    assert branches(clone, GREETER) == ["origin/main"]


def test_work_on_the_trunk_is_not_told_again_for_each_branch_made_since(team):
    team.git("branch", "mine")
    for number, name in enumerate(("a", "b")):
        commit(team, "main", greeter(greeting=name))
        commit(team, name, texture(f"/Game/T{number}"))
    team.git("checkout", "mine")
    assert branches(team, GREETER) == ["main"]


def test_conflicts_with_a_ref_says_what_the_merge_will_and_changes_nothing(repository):
    def saying(greeting, note):
        return lambda project: (project.add(greeter(greeting=greeting)), project.write("notes.md", note))

    diverge(repository, saying("Hello", "a"), saying("Ours", "b"), saying("Theirs", "c"))
    files = repository.files()
    foreseen, text = (repository.flxgate("conflicts", "topic", *form) for form in (["--format", "json"], []))
    assert (repository.files(), repository.git("status", "--porcelain")) == (files, "")
    assert "1 asset would conflict in a merge of topic" in text.out
    assert ("notes.md" in text.out, "flxgate resolve" in text.out) == (True, False)
    assert "No asset would conflict" in repository.flxgate("conflicts", "HEAD~").out
    assert repository.flxgate("conflicts", "typo").status == 2
    assert repository.try_git("merge", "topic").status == 1
    assert foreseen == repository.flxgate("conflicts", "--format", "json")
    assert warnings(repository) == []
