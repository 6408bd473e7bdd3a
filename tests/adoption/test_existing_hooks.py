"""After `flxgate init`, a commit runs both flxgate and whatever it ran before."""

import os
import shutil

import pytest

from tests.support.adoption import (
    RUNNERS,
    TEAM_CONFIG,
    assert_gated,
    assert_team_hook_runs,
    init,
    succeed,
    write_script,
)
from tests.support.windows import make_symlink, posix_only

HOOK = ".git/hooks/pre-commit"
SHELL = "#!/bin/sh\ntouch .git/team-ran\nexit 0\n"
PYTHON = "#!/usr/bin/env python\nopen('.git/team-ran', 'w').close()\n"
DISPATCHER = '#!/bin/sh\nfor part in "$(dirname "$0")/$(basename "$0").d"/*; do "$part"; done\n'
HOOK_OF_0_1_0 = """\
#!/bin/sh
# Added by `flxgate init`, which each clone runs once.
"$(git config flxgate.python || echo python)" -P -m flxgate check || exit $?
[ ! -x "$0.before-flxgate" ] || exec "$0.before-flxgate" "$@"
"""


@pytest.mark.parametrize("script", [SHELL, PYTHON], ids=["shell", "python"])
def test_the_users_own_hook_still_runs(game, script):
    write_script(game, HOOK, script)
    init(game, "--git-hook")
    assert_team_hook_runs(game)


@pytest.mark.parametrize("options", [[], ["--git-hook"]])
def test_a_linked_dispatcher_keeps_its_name_and_its_neighbours(game, options):
    write_script(game, "Tools/dispatch", DISPATCHER)
    write_script(game, f"{HOOK}.d/team", SHELL)
    make_symlink(game / HOOK, "../../Tools/dispatch")
    init(game, *options)
    assert "nothing was changed" in init(game, *options)
    assert game.read("Tools/dispatch") == DISPATCHER
    assert_team_hook_runs(game)


@posix_only("run bit")
def test_a_hook_that_was_switched_off_stays_off(game):
    game.write(HOOK, SHELL)
    init(game, "--git-hook")
    assert_gated(game)
    assert not (game / ".git/team-ran").exists()


@pytest.mark.parametrize("runner", RUNNERS)
def test_a_chained_hook_survives_a_later_install_of_a_runner(game, runner):
    write_script(game, HOOK, PYTHON)
    init(game, "--git-hook")
    game.write(".pre-commit-config.yaml", TEAM_CONFIG.replace("touch .git/team-ran", "git status"))
    succeed(game, runner, "install")
    # On Windows, pre-commit looks for the file that this line names, and there is no /bin/sh.
    assert game.read(f"{HOOK}.legacy").startswith("#!/usr/bin/env sh\n")
    assert_team_hook_runs(game)


@pytest.mark.parametrize("runner", RUNNERS)
def test_the_plain_hook_survives_the_next_install_of_the_runner_that_was_there(game, runner):
    game.write(".pre-commit-config.yaml", TEAM_CONFIG)
    succeed(game, runner, "install")
    init(game, "--git-hook")
    succeed(game, runner, "install")
    assert_team_hook_runs(game)


@pytest.mark.parametrize("name", [HOOK, f"{HOOK}.legacy"])
def test_a_hook_that_the_first_release_renamed_runs_again(game, name):
    if name != HOOK:
        game.write(".pre-commit-config.yaml", "repos: []\n")
        succeed(game, "pre-commit", "install")
    write_script(game, name, HOOK_OF_0_1_0)
    write_script(game, f"{HOOK}.before-flxgate", DISPATCHER)
    write_script(game, f"{HOOK}.d/team", SHELL)
    init(game)
    assert (game / ".pre-commit-config.yaml").exists() == (name != HOOK)
    assert_team_hook_runs(game)


def test_lines_that_the_first_release_put_in_a_runners_hook_are_moved_to_safety(game):
    game.write(".pre-commit-config.yaml", TEAM_CONFIG)
    succeed(game, "pre-commit", "install")
    game.edit(HOOK, "\n", "\n" + "".join(HOOK_OF_0_1_0.splitlines(keepends=True)[1:3]))
    init(game, "--git-hook")
    succeed(game, "pre-commit", "install")
    assert_team_hook_runs(game)


@pytest.mark.parametrize("options", [[], ["--git-hook"]])
@posix_only("run bit")
def test_a_lost_run_bit_is_put_back(game, options):
    init(game, *options)
    (game / HOOK).chmod(0o644)
    assert "nothing was changed" not in init(game, *options)
    assert_gated(game)


def test_under_husky_the_check_goes_into_the_script_that_is_committed(game):
    def install_as_husky_does():
        game.git("config", "core.hooksPath", ".husky/_")
        game.write(".husky/_/.gitignore", "*")
        game.write(".husky/_/h", 'own=".husky/${0##*/}"\nif [ -f "$own" ]; then sh -e "$own"; fi\n')
        for name in ("pre-commit", "pre-merge-commit"):
            write_script(game, f".husky/_/{name}", '#!/usr/bin/env sh\n. "${0%/*}/h"\n')

    game.write(".husky/pre-commit", "touch .git/team-ran\n")
    game.git("config", "core.hooksPath", ".husky/_")
    assert "npx husky" in game.flxgate("init").err
    install_as_husky_does()
    init(game)
    install_as_husky_does()
    assert_team_hook_runs(game)


def test_under_lefthook_the_check_goes_into_its_config(game, program):
    program("lefthook")
    game.write("lefthook.yml", "pre-commit:\n  commands:\n    team:\n      run: touch .git/team-ran\n")
    succeed(game, "lefthook", "install")
    init(game)
    assert "nothing was changed" in init(game, "--git-hook")
    succeed(game, "lefthook", "install", "--force")
    assert_team_hook_runs(game)
    game.git("rm", "Content/BP_Greeter.uasset")
    assert "[orphan-export]" in game.try_git("commit", "-m", "Only a deletion").text

    game.write("lefthook-local.yml", "pre-commit:\n  commands:\n    flxgate:\n      skip: true\n")
    assert "skips" in game.flxgate("init").err


def test_the_plain_hook_needs_no_virtual_environment_and_imports_nothing_from_the_repository(game):
    game.git("config", "core.hooksPath", "team-hooks")
    game.write("yaml.py", "raise SystemExit(9)")
    init(game)
    bare = os.environ | {"PATH": os.path.dirname(shutil.which("git"))}
    game.git("add", "Content", ".flxgate.yaml")
    assert "missing-export" in game.try_git("commit", "-m", "Stale", env=bare).text
    game.git("add", "-A")
    game.git("commit", "-m", "Fresh", env=bare)
