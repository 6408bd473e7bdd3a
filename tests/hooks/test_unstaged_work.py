"""pre-commit and prek put unstaged edits away while the hooks run. All of them must come back."""

import pytest

from tests.support.adoption import RUNNERS, init, succeed
from tests.support.assets import greeter
from tests.support.project import run_process

CONFIG = """\
repos:
- repo: local
  hooks:
  - {id: fixer, name: fixer, entry: trailing-whitespace-fixer, language: system, files: notes}
  - id: flxgate-export
    name: export
    entry: flxgate-export
    language: system
    args: [%s]  # Ours.
    always_run: true
    pass_filenames: false
"""


@pytest.fixture(params=RUNNERS)
def runner(request):
    return request.param


def start_a_messy_day(project, runner, arguments):
    """A fixer's edit clashes with an unstaged one, and the exports are regenerated but not staged."""
    project.write(".pre-commit-config.yaml", CONFIG % arguments)
    project.write("notes.txt", "")
    project.add(greeter())
    project.add(greeter("/Game/BP_Other"))
    project.export_and_commit()
    succeed(project, runner, "install")
    project.git("add", project.write("notes.txt", "staged  \n"), project.add(greeter(greeting="Bye")))
    project.write("notes.txt", "unstaged  \n")
    project.add(greeter("/Game/BP_Other", "Unstaged"))
    project.export()
    return project.files()


def test_the_export_hook_loses_nothing_beside_a_fixer(repository, runner):
    before = start_a_messy_day(repository, runner, "")
    run = repository.try_git("commit", "-m", "Change")
    assert run.status == 1
    assert "regenerated, but not staged" in run.text
    assert repository.files() == before


def test_a_config_with_stage_loses_nothing_and_is_told_the_step_that_mends_it(repository, runner):
    before = start_a_messy_day(repository, runner, "--stage")
    run = repository.try_git("commit", "-m", "Change")
    assert run.status == 1
    assert run.text.count("Run `flxgate init`") == 1
    assert repository.files() == before

    init(repository)
    assert "args: []" in repository.read(".pre-commit-config.yaml")
    assert "# Ours." in repository.read(".pre-commit-config.yaml")
    repository.write("notes.txt", "clean\n")
    repository.git("add", "-A")
    repository.git("commit", "-m", "Change")


def test_the_plain_hook_stages_before_a_runner_stashes(repository, runner):
    start_a_messy_day(repository, runner, "")
    init(repository, "--git-hook", "--stage")
    before = repository.files()

    assert repository.try_git("commit", "-m", "The fixer stops this").status == 1

    assert repository.files() == before
    assert '"Bye"' in repository.git("diff", "--cached", "Saved")
    assert "Unstaged" not in repository.git("diff", "--cached", "Saved")


def test_the_export_command_refuses_to_stage_under_a_runner(repository):
    repository.add(greeter())
    hook = "{id: own, name: own, entry: flxgate export --stage, language: system, pass_filenames: false}"
    repository.write(".pre-commit-config.yaml", f"repos: [{{repo: local, hooks: [{hook}]}}]")
    assert run_process(["pre-commit", "install"], repository.root).status == 0
    repository.git("add", "-A")
    assert "can lose unstaged work" in repository.try_git("commit", "-m", "First").text
    assert repository.git("ls-files", "Saved") == ""
