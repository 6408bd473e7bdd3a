"""After `flxgate init --git-hook --stage`, a designer just commits."""

import pytest

from tests.support.adoption import assert_gated, init
from tests.support.assets import greeter, room
from tests.support.fixtures import built_once
from tests.support.project import BLUEPRINTS, ROOMS

ASSET = "Content/BP_Greeter.uasset"
GRAPH = f"{BLUEPRINTS}/BP_Greeter/EventGraph.txt"


@built_once
def staging(repository):
    repository.add(greeter())
    repository.add(greeter("/Game/BP_Other"))
    init(repository, "--git-hook", "--stage")
    repository.commit_all()


def committed(project):
    return project.git("show", "--name-only", "--format=").split()


def test_the_exports_are_added_and_none_of_the_unstaged_work(staging):
    staging.git("add", staging.add(greeter(greeting="Bye")), staging.add(room("/Game/DA")))
    staging.add(greeter("/Game/BP_Other", "Unstaged"))
    staging.add(greeter("/Game/BP_Untracked"))

    staging.git("commit", "-m", "Change")

    assert committed(staging) == [ASSET, "Content/DA.uasset", f"{ROOMS}/DA.json", GRAPH]
    assert staging.git("status", "--porcelain") == " M Content/BP_Other.uasset\n?? Content/BP_Untracked.uasset\n"


@pytest.mark.parametrize("how", ["--all", ASSET])
def test_a_temporary_index_leaves_the_real_one_in_step(staging, how):
    staging.add(greeter(greeting="Bye"))
    staging.git("commit", "-m", "Change", how)
    assert '"Bye"' in staging.git("show", f"HEAD:{GRAPH}")
    assert staging.git("status", "--porcelain") == ""

    (staging / ASSET).unlink()
    staging.git("commit", "-m", "Delete", how)
    assert GRAPH not in staging.git("ls-files")
    assert staging.git("status", "--porcelain") == ""


def test_a_commit_of_named_paths_leaves_other_staged_work_staged(staging):
    staging.git("add", staging.add(greeter("/Game/BP_Other", "Later")))
    staging.git("commit", "-m", "Change", staging.add(greeter(greeting="Bye")))
    assert committed(staging) == [ASSET, GRAPH]
    assert staging.git("status", "--porcelain") == "M  Content/BP_Other.uasset\n"


def test_a_partly_staged_asset_is_exported_as_it_is_staged(staging):
    staging.git("add", staging.add(greeter(greeting="Staged")))
    on_disk = (staging / staging.add(greeter(greeting="Unstaged"))).read_bytes()
    staging.git("commit", "-m", "Change")
    assert '"Staged"' in staging.git("show", f"HEAD:{GRAPH}")
    assert '"Unstaged"' in staging.read(GRAPH)
    assert (staging / ASSET).read_bytes() == on_disk


@pytest.mark.parametrize("has_conflict", [False, True])
def test_a_merge_never_goes_in_stale(staging, has_conflict):
    staging.git("checkout", "-b", "topic")
    staging.add(greeter(greeting="Bye"))
    staging.commit_all()
    staging.git("checkout", "main")
    staging.add(greeter(greeting="Ours" if has_conflict else "Hello"))
    staging.commit_all()

    assert staging.try_git("merge", "topic", "-m", "Merge").status == 1
    staging.git("checkout", "topic", "--", ASSET)
    staging.git("commit", "-m", "Merge")

    assert '"Bye"' in staging.git("show", f"HEAD:{GRAPH}")
    assert staging.git("rev-parse", "HEAD^2") == staging.git("rev-parse", "topic")
    assert staging.git("status", "--porcelain") == ""


def test_the_check_still_refuses_what_an_export_cannot_mend(staging):
    staging.write(ASSET, b"garbage")
    assert staging.try_git("commit", "-am", "Broken").text.count("[unreadable]") == 1
    assert committed(staging) != [ASSET]


def test_the_choice_lasts_until_it_is_turned_down(staging):
    assert "nothing was changed" in init(staging)
    init(staging, "--no-stage")
    assert_gated(staging)


def test_it_is_not_offered_for_a_runner(repository):
    run = repository.flxgate("init", "--stage")
    assert run.status == 2
    assert "--git-hook" in run.err
