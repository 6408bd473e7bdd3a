"""Makes sure that a commit reaches flxgate, with no commit, no stash, and none of the team's own hooks run."""

import os
import re
import shlex
import sysconfig
from collections.abc import Sequence
from pathlib import Path

from flxgate.adoption import probe
from flxgate.adoption.hook_scripts import (
    HOOK_TYPES,
    hooks_folder,
    is_lefthooks,
    is_runnable,
    lasting_script,
    read_script,
)
from flxgate.adoption.lefthook import configured_command
from flxgate.adoption.plain_hook import has_plain_hook
from flxgate.adoption.programs import run_program
from flxgate.adoption.runner_config import checking_hook_id, programs_on_path
from flxgate.adoption.runner_hooks import Runner, installed_runner
from flxgate.errors import FatalError
from flxgate.programs import find_program
from flxgate.snapshot.git import Git

# An entry that calls `flxgate check` itself knows no probe, and prints its summary.
_SUMMARY = re.compile(r"^\W*(?:Checked .*: (?:no problems|\d+ errors?)|Nothing to check: )", re.MULTILINE)
_CALL = re.compile(rb"""^(?:(?!#|echo|print).)*\bflxgate[-"', ]+check\b""", re.MULTILINE)


def calls_flxgate_itself(hook: Path) -> bool:
    """Whether the team wrote the call into its own script. Only running that whole script could show more."""
    script = read_script(lasting_script(hook))
    return not has_plain_hook(hook) and bool(_CALL.search(script))


def require_reach(git: Git) -> str:
    """Returns what it has shown."""
    hooks = [hooks_folder(git) / name for name in HOOK_TYPES]
    for hook in hooks:
        if not is_runnable(hook):
            raise FatalError(f"git does not run {hook}, which is missing or has no run bit")
        if runner := installed_runner(git, hook):
            _ask_runner(git, hook, runner)
        elif is_lefthooks(hook):
            _ask(git, _in_gits_shell(configured_command(git, hook.name)), "lefthook's `flxgate` command")
        elif not calls_flxgate_itself(hook):
            _ask_script(git, hook)
    if own := [hook.name for hook in hooks if calls_flxgate_itself(hook)]:
        return f"Your own script for {' and '.join(own)} calls `flxgate check`, so it was neither changed nor run."
    return "Commits and merges reach flxgate."


def _ask_runner(git: Git, hook: Path, runner: Runner) -> None:
    if not runner.command:
        raise FatalError(f"{hook} starts {runner.name}, which is no longer installed")
    if has_plain_hook(hook):
        _ask_script(git, lasting_script(hook))
        # The runner's own entries run too, and one that cannot start stops every commit.
        if absent := [name for name in programs_on_path(git.root, runner.config) if not find_program(name)]:
            raise FatalError(
                f"{runner.name} would stop every commit, as {runner.config} starts {absent[0]}, which is not on the "
                f"PATH. Add {sysconfig.get_path('scripts')} to it, or run `{runner.name} uninstall`"
            )
    elif not calls_flxgate_itself(hook):
        hook_id = checking_hook_id(git.root, runner.config)
        if hook_id is None:
            raise FatalError(f"{runner.config}, which {hook} reads, has no flxgate-check")
        skipped = [option for option in runner.selection if option.startswith("--skip=")]
        chosen = [option for option in runner.selection if option not in skipped]
        if chosen and not {hook_id, f".:{hook_id}", ".", "./"}.intersection(chosen):
            raise FatalError(f"{hook} runs only {', '.join(chosen)}. Run `{runner.name} install` again")
        # With --files nothing is stashed. A name that matches no file is like a commit that only deletes.
        options = [f"--config={runner.config}", f"--hook-stage={hook.name}", "--color=never", "--verbose", *skipped]
        command = [*runner.command, "run", hook_id, *options, "--files", ".flxgate-probe"]
        _ask(git, command, f"{hook_id} in {runner.config}, at the stage {hook.name},")


def _ask_script(git: Git, script: Path) -> None:
    _ask(git, _in_gits_shell(shlex.quote(script.as_posix())), os.path.relpath(script, git.root))


def _in_gits_shell(command: str) -> list[str]:
    """An alias starts in the same shell, folder and PATH as a hook, on Windows too."""
    return [find_program("git") or "git", "-c", f"alias.flxgate-probe=!{command}", "flxgate-probe"]


def _ask(git: Git, command: Sequence[str], name: str) -> None:
    done = run_program(git, command, probe.QUESTION)
    output = (done.stdout + done.stderr).strip()
    if probe.ANSWER in output and not done.returncode:
        raise FatalError(f"{name} lets the commit through when flxgate refuses it")
    if probe.ANSWER not in output and not _SUMMARY.search(output):
        raise FatalError(f"{name} did not start flxgate. " + (f"It said:\n{output}" if output else "It ended first"))
