"""`flxgate init` exits with 1, and names the cause, when a commit would not reach flxgate."""

import os
import shutil

import pytest

from tests.support.adoption import RUNNERS, TEAM_CONFIG, assert_gated, init, succeed, write_script
from tests.support.assets import greeter

CONFIG = ".pre-commit-config.yaml"
CHECK = "  - {id: flxgate-check, name: check, language: system, pass_filenames: false, %s}\n"


def cause(project, *options):
    run = project.flxgate("init", *options)
    assert run.status == 1, run.text
    assert "Already set up" not in run.out
    return run.err


@pytest.mark.parametrize("runner", RUNNERS)
@pytest.mark.parametrize(
    "keys",
    [
        "entry: flxgate-check, always_run: true, stages: [manual]",
        "entry: flxgate-check, always_run: true, stages: [pre-commit]",
        "entry: flxgate-check, files: uasset",
        "entry: gone/flxgate-check, always_run: true",
    ],
)
def test_an_entry_that_some_commits_miss(game, runner, keys):
    game.write(CONFIG, TEAM_CONFIG + CHECK % keys)
    succeed(game, runner, "install")
    assert "did not start flxgate" in cause(game)


def test_an_entry_that_the_environment_skips(game, monkeypatch):
    monkeypatch.setenv("SKIP", "flxgate-check")
    assert "Skipped" in cause(game)


@pytest.mark.parametrize("selection", [["team"], ["--skip", "flxgate-check"]])
def test_a_prek_hook_that_was_installed_for_other_entries(game, selection):
    game.write(CONFIG, TEAM_CONFIG)
    succeed(game, "prek", "install", *selection)
    assert "pre-commit" in cause(game)


def test_a_script_that_ends_before_the_check(game):
    init(game, "--git-hook")
    game.edit(".git/hooks/pre-commit", "# Added", "exit 0\n# Added")
    assert ".git/hooks/pre-commit did not start flxgate" in cause(game, "--git-hook")


@pytest.mark.parametrize("options", [[], ["--git-hook"]])
def test_hooks_that_other_repositories_share_are_left_to_their_owner(game, tmp_path, options):
    game.git("config", "core.hooksPath", tmp_path / "shared")
    assert "other repositories may share" in cause(game, *options)
    assert not (tmp_path / "shared").exists()

    for name in ("pre-commit", "pre-merge-commit"):
        write_script(game, f"../shared/{name}", "#!/bin/sh\nexec flxgate check\n")
    init(game, *options)
    assert_gated(game)


@pytest.mark.parametrize("runner", RUNNERS)
def test_making_sure_neither_commits_nor_stashes_nor_runs_the_teams_hooks(game, runner):
    game.write(CONFIG, TEAM_CONFIG + CHECK % "entry: flxgate check, always_run: true")
    game.commit_all()
    succeed(game, runner, "install")
    edited = game / game.add(greeter(greeting="Unstaged"))

    def state():
        return edited.stat().st_mtime_ns, game.git("rev-parse", "HEAD"), game.git("ls-files", "--stage")

    before = state()
    assert "reach flxgate" in init(game)
    assert state() == before
    assert not (game / ".git/team-ran").exists()


@pytest.mark.parametrize("runner", RUNNERS)
def test_a_runner_that_needs_flxgate_on_the_path_beside_the_plain_hook(game, runner, monkeypatch):
    game.write(CONFIG, TEAM_CONFIG + CHECK % "entry: flxgate-check, always_run: true")
    succeed(game, runner, "install")
    init(game, "--git-hook")
    others = (folder for folder in os.get_exec_path() if not shutil.which("flxgate-check", path=folder))
    monkeypatch.setenv("PATH", os.pathsep.join(others))
    assert "flxgate-check, which is not on the PATH" in cause(game, "--clone-only", "--git-hook")
    assert game.try_git("commit", "--allow-empty", "-m", "Any").status == 1
