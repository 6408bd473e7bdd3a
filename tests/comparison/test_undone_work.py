"""`merge-dropped-work`, where no merge commit records the two sides."""

import os
import time

import pytest

from tests.comparison.test_merges import HERO, delete, hero
from tests.support.assets import asset_at, blueprint, redirector, texture
from tests.support.merges import diverge, dropped

SAM, ME = "Sam <sam@example.invalid>", "flxgate tests <tests@example.invalid>"


def commit(repository, change, author=ME, days_ago=0):
    change(repository)
    date = f"{int(time.time()) - days_ago * 24 * 3600} +0000"
    repository.git("add", "-A")
    environment = os.environ | {"GIT_AUTHOR_DATE": date, "GIT_COMMITTER_DATE": date}
    repository.git("commit", "--no-verify", "-m", "Work", f"--author={author}", env=environment)


def verdict(repository, change):
    """What the hook says of a change. `--since` has to say the same once it is committed, from any base."""
    change(repository)
    repository.git("add", "-A")
    said = [finding["message"].removeprefix("This change") for finding in dropped(repository)]
    repository.git("commit", "--no-verify", "-m", "Mine")
    mine = f"The commit {repository.git('rev-parse', 'HEAD')[:10]}"
    for base in ("HEAD~", repository.git("rev-list", "--max-parents=0", "HEAD").strip()):
        assert [finding["message"].removeprefix(mine) for finding in dropped(repository, "--since", base)] == said
    return "\n".join(said)


@pytest.mark.parametrize(
    ("work", "mine", "lost"),
    [
        ([hero("Fire")], hero("Jump"), "+ node Fire"),
        ([hero(speed="2")], hero(), "Speed was 1.0, is 2.0"),
        ([hero("Fire", speed="2")], hero("Jump", speed="3"), "+ node Fire"),
        ([hero("Fire"), hero("Fire", speed="2")], hero("Jump", speed="2"), "+ node Fire"),
        ([hero("Fire"), hero("Fire", shuffle=list.reverse)], hero("Jump"), "+ node Fire"),
        ([delete], hero("Jump"), "its deletion"),
        ([hero("Fire")], hero("Fire", "Jump"), None),
        ([hero("Fire", "Wave")], hero("Fire"), None),
        ([hero(speed="2")], hero(speed="3"), None),
        ([hero("Fire")], hero("Fire", fresh=["Fire"]), None),
        ([hero("Jump", shuffle=list.reverse)], delete, None),
        ([hero("Fire")], lambda project: project.add(redirector("/Game/BP_Hero", asset_at("/Game/BP_New"))), None),
        ([hero(speed="2")], lambda project: project.add(blueprint("/Game/BP_Hero")), None),
        ([hero(shuffle=list.reverse)], hero("Jump"), None),
        ([delete], lambda project: project.add(texture("/Game/BP_Hero")), None),
    ],
    ids=[
        "old copy edited",
        "old copy saved",
        "old copy with a third value",
        "the earlier of two",
        "behind a resave",
        "brought back",
        "built upon",
        "partly removed",
        "tuned further",
        "redone",
        "deleted",
        "moved",
        "the node that was edited is deleted",
        "only resaved",
        "name used again",
    ],
)
def test_a_change_that_undoes_all_of_a_recent_commit(repository, work, mine, lost):
    commit(repository, hero())
    for change in work:
        commit(repository, change, SAM)
    said = verdict(repository, mine)
    if lost:
        assert "(by Sam) did to it" in said
        assert lost in said
    else:
        assert said == ""


@pytest.mark.parametrize(
    ("author", "days_ago"),
    [(ME, 0), ("Nickname <tests@example.invalid>", 0), ("Mapped <old@example.invalid>", 0), (SAM, 31)],
)
def test_ones_own_work_and_old_work_may_be_undone(repository, author, days_ago):
    repository.write(".mailmap", f"{ME} <old@example.invalid>\n")
    commit(repository, hero(), days_ago=40)
    commit(repository, hero("Fire"), author, days_ago)
    assert verdict(repository, hero()) == ""


def test_a_revert_is_meant(repository):
    commit(repository, hero())
    commit(repository, hero("Fire"), SAM)
    repository.git("revert", "--no-commit", "HEAD")
    assert dropped(repository) == []
    repository.git("commit", "--no-edit")
    assert dropped(repository, "--since", "HEAD~") == []


def test_putting_the_work_back_ends_the_warning_and_earns_none(repository):
    commit(repository, hero())
    commit(repository, hero("Fire"))
    commit(repository, hero(shuffle=list.reverse), SAM)
    assert len(dropped(repository, "--since", "HEAD~")) == 1
    assert verdict(repository, hero("Fire")) == ""


def test_the_editor_was_open_during_a_pull_of_two_commits(lfs_repository, tmp_path):
    commit(lfs_repository, hero())
    clone = lfs_repository.clone_pointers(tmp_path / "clone")
    clone.git("lfs", "pull")
    commit(lfs_repository, hero("Fire"), SAM)
    commit(lfs_repository, hero("Fire", "Wave"), SAM)
    clone.git("pull")
    clone.git("lfs", "pull")
    said = verdict(clone, hero("Jump"))
    assert "+ node Fire" in said
    assert "+ node Wave" in said

    clone.git("lfs", "push", "--object-id", "origin", clone.git("lfs", "ls-files", "--long").split()[0])
    lfs_repository.git("pull", clone.root, "main")
    runner = lfs_repository.clone_pointers(tmp_path / "runner")
    [finding] = dropped(runner, "--since", "HEAD~", "--fetch-lfs")
    assert "+ node Fire" in finding["message"]
    assert "+ node Wave" in finding["message"]


@pytest.mark.parametrize(
    ("branch", "command", "way_on"),
    [
        ("topic", "rebase main", "rebase --continue"),
        ("main", "merge --squash topic", "commit --no-edit"),
        ("main", "cherry-pick topic", "cherry-pick --continue"),
    ],
)
def test_a_rebase_a_squash_or_a_pick_that_keeps_one_side(repository, branch, command, way_on):
    diverge(repository, hero(), hero("Jump"), hero("Fire"))
    base = repository.git("rev-parse", "main").strip()
    repository.git("checkout", branch)
    assert repository.try_git(*command.split()).status == 1
    repository.flxgate("resolve", HERO, "--keep", "ours")
    [finding] = dropped(repository)
    assert "(by Designer)" in finding["message"]

    repository.git("checkout", "topic", "--", ".")
    [in_hook] = dropped(repository)
    repository.git(*way_on.split(), env=os.environ | {"GIT_EDITOR": "true"})
    [afterwards] = dropped(repository, "--since", base)
    for finding in (in_hook, afterwards):
        assert "(by Programmer)" in finding["message"]
        assert "+ node Jump" in finding["message"]


@pytest.mark.parametrize("left_out", ["blob:none", "tree:0"])
def test_a_partial_clone_that_is_offline_is_still_checked(repository, tmp_path, left_out):
    commit(repository, hero())
    commit(repository, hero("Fire"), SAM)
    repository.git("config", "uploadpack.allowFilter", "true")
    clone = repository.clone(tmp_path / "clone", f"--filter={left_out}")
    clone.git("add", hero("Jump")(clone))
    clone.git("remote", "set-url", "origin", tmp_path / "absent")
    assert dropped(clone) == []
    clone.git("remote", "set-url", "origin", repository.root.as_uri())
    assert len(dropped(clone)) == 1
