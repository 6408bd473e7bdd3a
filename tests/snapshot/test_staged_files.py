"""`flxgate check` judges exactly what a commit would hold, however git is asked to make it."""

import pytest

from tests.support.assets import greeter, room, texture
from tests.support.fixtures import built_once
from tests.support.project import BLUEPRINTS, Project, rules_of

SOURCE = "Content/BP_Greeter.uasset"
GRAPH = f"{BLUEPRINTS}/BP_Greeter/EventGraph.txt"


def gated(project, folder=""):
    project.add(greeter(), folder=folder)
    project.add(room("/Game/DA"), folder=folder)
    assert project.flxgate("init", "--git-hook").status == 0
    project.git("add", "-A")
    project.git("commit", "-m", "First")
    return project


@built_once
def gate(repository):
    gated(repository)


def assert_refused(run, rule="stale-export"):
    assert run.status == 1
    assert f"[{rule}]" in run.text


def assert_gate_works(project, folder=""):
    source = project.add(greeter(greeting="Bye"), folder=folder)
    project.git("add", source)
    assert_refused(project.try_git("commit", "-m", "Stale"))
    project.export("--stage")
    project.git("commit", "-m", "Fresh")
    assert project.git("status", "--porcelain") == ""
    assert '"Bye"' in project.git("show", f"HEAD:{folder}{GRAPH}")


def test_a_first_commit_is_judged(repository):
    repository.add(greeter())
    repository.flxgate("init", "--git-hook")
    repository.git("add", "Content", "Game.uproject")
    assert_refused(repository.try_git("commit", "-m", "First"), "missing-export")


def test_an_export_that_is_on_disk_but_not_staged_is_stale(gate):
    gate.git("add", gate.add(greeter(greeting="Bye")))
    gate.export()
    assert_refused(gate.try_git("commit", "-m", "Stale"))
    assert gate.findings() == []


def test_unstaged_work_does_not_block_a_good_commit(gate):
    gate.add(greeter(greeting="Bye"))
    gate.write("Content/Untracked.uasset", b"garbage")
    gate.git("add", gate.write("notes.md", "text"))
    gate.git("commit", "-m", "Notes")


def test_partial_staging_gets_the_exports_of_what_is_staged(gate):
    gate.git("add", gate.add(greeter(greeting="Staged")))
    gate.add(greeter(greeting="Later"))
    assert SOURCE in gate.export("--stage").out.partition("not staged")[2]
    gate.git("commit", "-m", "Part")
    assert '"Staged"' in gate.git("show", f"HEAD:{GRAPH}")
    assert '"Later"' in gate.read(GRAPH)


def test_commit_all(gate):
    gate.add(greeter(greeting="Bye"))
    assert_refused(gate.try_git("commit", "-am", "Stale"))
    gate.export()
    gate.git("commit", "-am", "Fresh")


def test_commit_of_named_paths_says_that_staged_exports_are_left_out(gate):
    gate.git("add", gate.add(greeter(greeting="Bye")))
    gate.export("--stage")
    run = gate.try_git("commit", "-m", "Stale", SOURCE)
    assert_refused(run)
    assert "leaves out other files, even staged ones" in run.text
    gate.git("commit", "-m", "Fresh", SOURCE, GRAPH)


@pytest.mark.parametrize(
    ("command", "rule"),
    [
        (["rm", SOURCE], "orphan-export"),
        (["rm", GRAPH], "missing-export"),
        (["mv", SOURCE, "Content/BP_Renamed.uasset"], "orphan-export"),
    ],
)
def test_deletions_and_renames(gate, command, rule):
    gate.git(*command)
    assert_refused(gate.try_git("commit", "-m", "Stale"), rule)
    gate.export("--stage")
    gate.git("commit", "--allow-empty", "-m", "Fresh")
    assert gate.git("status", "--porcelain") == ""


def test_amending_with_nothing_staged_still_judges_everything(gate):
    gate.add(greeter(greeting="Bye"))
    gate.commit_all()
    assert_refused(gate.try_git("commit", "--amend", "-m", "Reworded"))


def test_a_clean_merge_of_two_good_branches_can_be_stale(gate):
    gate.git("checkout", "-b", "sizes")
    gate.write("Config/DefaultGame.ini", "[/Script/ProceduralDungeon.ProceduralDungeonSettings]\nDoorOffset=0.5\n")
    gate.export_and_commit()
    gate.git("checkout", "main")
    gate.add(room("/Game/DA_New"))
    gate.export_and_commit()

    assert_refused(gate.try_git("merge", "sizes", "-m", "Merge"))
    gate.export("--stage")
    gate.git("commit", "-m", "Merge")


def test_an_unresolved_conflict_is_unreadable(gate):
    for branch in ("one", "two"):
        gate.git("checkout", "-b", branch, "main")
        gate.add(greeter(greeting=branch))
        gate.export_and_commit()
    assert gate.try_git("merge", "one").status == 1
    assert rules_of(gate.index_findings()) == ["unreadable"] * 2

    gate.git("add", "-A")
    assert_refused(gate.try_git("commit", "-m", "With markers"))
    gate.export("--stage")
    gate.git("commit", "-m", "Merge")


def test_intent_to_add_is_not_part_of_the_commit(gate):
    gate.git("add", "-N", gate.add(greeter("/Game/BP_Draft")))
    assert gate.index_findings() == []


def test_a_linked_worktree_whose_hook_changes_folder(repository, tmp_path):
    (repository / "Game.uproject").unlink()
    repository.write("Game/Game.uproject", "{}")
    gated(repository, "Game/")
    repository.edit(".git/hooks/pre-commit", "\n", "\ncd Game\n")
    repository.git("worktree", "add", tmp_path / "linked")
    assert_gate_works(Project(tmp_path / "linked"), "Game/")


@pytest.mark.parametrize(
    "command",
    [
        ["update-index", "--index-version", "4"],
        ["update-index", "--split-index"],
        ["config", "diff.relative", "true"],
        ["config", "core.quotePath", "true"],
    ],
)
def test_index_formats_and_settings(gate, command):
    gate.git(*command)
    assert_gate_works(gate)


def test_sha_256(project):
    project.git("init", "--object-format=sha256")
    assert_gate_works(gated(project))


@pytest.mark.parametrize("has_attributes", [True, False])
def test_autocrlf(gate, tmp_path, has_attributes):
    if not has_attributes:
        gate.git("rm", ".gitattributes")
        gate.commit_all()
    clone = gate.clone(tmp_path / "clone", "-c", "core.autocrlf=true", "-c", "core.safecrlf=true")
    assert ("\r\n" in clone.read(GRAPH)) != has_attributes
    assert clone.exported_findings() == clone.index_findings() == []
    assert clone.git("status", "--porcelain") == ""


@pytest.mark.parametrize("options", [[], ["--sparse-index"]])
def test_a_sparse_checkout_neither_hides_nor_loses_what_is_off_the_disk(gate, options):
    gate.git("sparse-checkout", "set", *options, "Saved")
    assert not (gate / SOURCE).exists()
    assert gate.exported_findings() == gate.index_findings() == []
    assert (gate / GRAPH).exists()

    gate.git("sparse-checkout", "set", *options, "Content")
    assert_gate_works(gate)


def test_a_project_in_an_awkward_subfolder(repository):
    folder = "Spél [1]/游戏 два/"
    (repository / "Game.uproject").unlink()
    repository.write(f"{folder}Game.uproject", "{}")
    repository.write(".gitignore", "Saved/\nIntermediate/\n")
    assert_gate_works(gated(repository, folder), folder)
    assert Project(repository / folder / "Content").index_findings() == []


def test_check_changes_neither_the_working_tree_nor_the_index(gate):
    gate.git("add", gate.add(greeter(greeting="Bye")))
    gate.add(texture("/Game/Rock", "/Game/Absent"))
    (gate / "Content/DA.uasset").touch()
    before = gate.files(), (gate / ".git/index").read_bytes()
    for arguments in ([], ["--all"], ["--since", "HEAD"]):
        assert gate.flxgate("check", *arguments).status == 1
    assert (gate.files(), (gate / ".git/index").read_bytes()) == before


def test_ignored_exports_are_one_error_for_each_folder(repository):
    repository.write(".gitignore", "Saved/*\nIntermediate/*\n")
    repository.add(greeter())
    repository.add(room("/Game/DA"))
    repository.export_and_commit()
    assert rules_of(repository.findings()) == rules_of(repository.index_findings()) == ["ignored-export"] * 2
    assert repository.flxgate("export", "--stage").status == 1

    repository.git("add", "-f", "Saved", "Intermediate")
    assert repository.findings() == repository.index_findings() == []
