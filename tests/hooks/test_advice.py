"""What the plain hook says when flxgate cannot run."""

import sys

import pytest

from tests.support.adoption import init, write_script
from tests.support.assets import greeter
from tests.support.fixtures import built_once

SCRIPT = "Double-click flxgate-setup.cmd"


@built_once
def game(repository):
    repository.add(greeter())
    init(repository, "--git-hook", "--setup-script", "flxgate.whl")


def refusal(game):
    game.git("add", "-A")
    run = game.try_git("commit", "-m", "Change")
    assert run.status == 1
    return run.text


def test_a_python_that_has_moved(game):
    game.git("config", "flxgate.python", game / "gone/python3")
    assert SCRIPT in (text := refusal(game))
    assert "not found" not in text
    (game / "flxgate-setup.sh").unlink()
    assert "run `flxgate init`" in refusal(game)


def test_a_python_that_has_lost_flxgate(game):
    write_script(game, ".git/python", f'#!/bin/sh\nexec "{sys.executable}" -I -S "$@"\n')
    game.git("config", "flxgate.python", game / ".git/python")
    assert SCRIPT in refusal(game)


@pytest.mark.parametrize("config", ["format: 999\n", "a-later-key: 1\n"])
def test_a_repository_that_needs_a_newer_flxgate(game, config):
    game.write(".flxgate.yaml", config)
    assert SCRIPT in refusal(game)


def test_an_ordinary_refusal_gives_no_such_advice(game):
    game.add(greeter(greeting="Bye"))
    assert "[stale-export]" in (text := refusal(game))
    assert SCRIPT not in text
