"""Commits through pre-commit, prek and the plain hook, with the hooks installed as they are published."""

import pytest

from tests.support.assets import blueprint, call, comment, function, greeter
from tests.support.project import BLUEPRINTS, ROOMS, run_process

MAIN_SCREEN = "Content/Blueprints/Player/HUD/W_MainScreen.uasset"
GRAPH = f"{BLUEPRINTS}/BP_Greeter/EventGraph.txt"
# The rules of Unreal's usual .gitignore that bear on these files.
STOCK_IGNORES = "Binaries/*\nBuild/*\n*_BuiltData.uasset\nSaved/*\nIntermediate/*\nDerivedDataCache/*\n"

# Each worker builds its own environments for the hooks, so they share one.
pytestmark = pytest.mark.xdist_group("hooks")


def set_up(project, published, runner):
    project.write(".gitignore", STOCK_IGNORES)
    if runner != "plain":
        project.write(
            ".pre-commit-config.yaml",
            f"repos:\n- repo: {published.root.as_uri()}\n  rev: {published.git('rev-parse', 'HEAD')}"
            f"  hooks:\n  - id: flxgate-export\n  - id: flxgate-check\n",
        )
        install = run_process([runner, "install", "-t", "pre-commit", "-t", "pre-merge-commit"], project.root)
        assert install.status == 0, install.text
    assert project.flxgate("init", *["--git-hook"] * (runner == "plain")).status == 0
    project.git("add", "-A")
    project.git("commit", "-m", "First")
    return project


@pytest.mark.parametrize(("runner", "uses_lfs"), [("pre-commit", True), ("prek", False), ("plain", True)])
def test_a_real_project_is_refused_until_it_is_exported(real_project, corpus, published, program, runner, uses_lfs):
    real_project.git("init")
    if uses_lfs:
        program("git-lfs")
        real_project.use_lfs()
    set_up(real_project, published, runner)
    assert real_project.git("ls-files", "Saved", "Intermediate").count("\n") == 279

    real_project.git("add", real_project.write(MAIN_SCREEN, (corpus / "history/3/W_MainScreen.uasset").read_bytes()))
    for _ in range(2):
        refused = real_project.try_git("commit", "-m", "Stale")
        assert refused.status == 1
        assert "[stale-export]" in refused.text
    real_project.export("--stage")
    real_project.git("commit", "-m", "Fresh")
    assert real_project.git("status", "--porcelain") == ""


def test_the_entry_that_init_writes_regenerates_and_stops_a_deletion(repository):
    source = repository.add(greeter())
    repository.flxgate("init")
    repository.git("add", "-A")
    repository.git("commit", "-m", "First")
    repository.git("rm", source)
    assert repository.try_git("commit", "-m", "Stale").status == 1
    assert not (repository / GRAPH).exists()
    repository.git("commit", "-am", "Fresh")


@pytest.mark.parametrize("selection", [["--all-files"], ["--from-ref", "HEAD~", "--to-ref", "HEAD"]])
def test_a_run_with_nothing_staged_still_judges(repository, published, selection):
    repository.add(greeter())
    set_up(repository, published, "pre-commit")
    repository.add(greeter(greeting="Bye"))
    repository.commit_all()
    run = run_process(["pre-commit", "run", "flxgate-check", *selection], repository.root)
    assert run.status == 1
    assert "[stale-export]" in run.out


def test_the_usual_fixers_leave_exports_alone(real_project):
    real_project.add(blueprint("/Game/BP_Empty", functions=[function("F", comment("trailing  \n\n"), call("A "))]))
    real_project.export()
    files = [f"{folder}/{path}" for folder in (BLUEPRINTS, ROOMS) for path in real_project.files(folder)]
    for fixer in ("end-of-file-fixer", "trailing-whitespace-fixer"):
        assert run_process([fixer, *files], real_project.root) == (0, "", "")
