"""A git hook that needs no runner, and so stashes nothing that the editor has open."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from flxgate.adoption.hook_scripts import (
    HOOK_TYPES,
    hooks_folder,
    is_huskys,
    is_runnable,
    lasting_script,
    read_script,
    require_own_folder,
    runner_of,
)
from flxgate.adoption.kept_hook import keep_hook
from flxgate.adoption.setup_scripts import RUN_THE_SCRIPT, SHELL_SCRIPT
from flxgate.snapshot.git import Git
from flxgate.snapshot.writer import replace_file

# A GUI client activates no virtual environment, so the Python is named in full, in the clone's config.
_PYTHON, _ARGUMENTS = '"$(git config flxgate.python || echo python)"', "-P -m flxgate.hooks.plain"
COMMAND = f"{_PYTHON} {_ARGUMENTS}"
_MARK = b"# Added by `flxgate init`"
# Only a failure asks whether flxgate could start at all, so a commit that passes pays nothing for it.
_LINES = f"""\
{_MARK.decode()}, which each clone runs once.
flxgate_python={_PYTHON}
command -v "$flxgate_python" >/dev/null && "$flxgate_python" {_ARGUMENTS} || {{
  flxgate_status=$?
  "$flxgate_python" -P -c 'import flxgate' 2>/dev/null && exit $flxgate_status
  echo "flxgate cannot check this commit: its Python has moved, or no longer has flxgate." >&2
  [ -f {SHELL_SCRIPT} ] && echo "{RUN_THE_SCRIPT}" >&2 && exit 1
  echo 'Install flxgate, run `flxgate init`, then commit again.' >&2
  exit 1
}}
""".encode()
_LINES_OF_ANY_RELEASE = re.compile(
    re.escape(_MARK)
    + rb'.*\n(?:"\$\(git config flxgate\.python .* \|\| exit \$\?|flxgate_python=.*\n.*\{\r?\n(?:  .*\n)*\})\r?\n'
)
# On Windows, pre-commit can start a script only if its first line names a program on the PATH.
SHEBANG = b"#!/usr/bin/env sh\n"
_FIXED_SHEBANG = b"#!/bin/sh\n"
_SHELL_SHEBANG = re.compile(rb"#!.*[/ ](?:ba|da|z)?sh(?:\.exe)?(?:[ \t].*)?\r?\n")
_FORWARDING_MARK = b"# Runs the hook that was here before `flxgate init`.\n"


def has_plain_hook(hook: Path) -> bool:
    return any(_MARK in read_script(script) for script in (hook, lasting_script(hook)))


def install_plain_hooks(git: Git, hook_types: tuple[str, ...] = HOOK_TYPES) -> Iterator[str]:
    require_own_folder(git)
    for hook in (hooks_folder(git) / name for name in hook_types):
        script = lasting_script(hook)
        if script != hook and _MARK in read_script(hook):
            replace_file(hook, _LINES_OF_ANY_RELEASE.sub(b"", read_script(hook)))
        old = read_script(script)
        if is_huskys(hook):
            # Husky gives its scripts to `sh`, so they need no first line and no run bit.
            new = _with_lines(old)
        elif _is_ours(script) or _is_running_shell_script(script):
            new = _with_lines(_portable(read_script(script)))
        else:
            new = SHEBANG + _LINES + forwarding(git, script, hook.name)
        needs_run_bit = not (is_runnable(hook) and (is_huskys(hook) or is_runnable(script)))
        if new.replace(b"\r\n", b"\n") != read_script(script).replace(b"\r\n", b"\n") or needs_run_bit:
            replace_file(script, new)
            for file in filter(Path.exists, (hook, script)):
                file.chmod(file.stat().st_mode | 0o111)
            yield f"Installed the plain {hook.name} hook, in {os.path.relpath(script, git.root)}."


def make_way_for_runner(git: Git, hook: Path) -> None:
    """A runner renames the hook that it finds, so that is replaced by a script that works under any name."""
    is_team_hook = os.path.lexists(hook) and not runner_of(hook)
    if is_team_hook and _FORWARDING_MARK not in read_script(hook):
        replace_file(hook, SHEBANG + forwarding(git, hook, hook.name))
        hook.chmod(0o755)


def _is_ours(script: Path) -> bool:
    return not script.is_symlink() and any(mark in read_script(script) for mark in (_MARK, _FORWARDING_MARK))


def _is_running_shell_script(script: Path) -> bool:
    """A link's target may serve other hooks too, and a script with no run bit must stay switched off."""
    return not script.is_symlink() and is_runnable(script) and bool(_SHELL_SHEBANG.match(read_script(script)))


def _with_lines(text: bytes) -> bytes:
    if _LINES_OF_ANY_RELEASE.search(text):
        return _LINES_OF_ANY_RELEASE.sub(lambda _: _LINES, text)
    # First, because the script may end with `exec` or `exit`.
    start = shebang.end() if (shebang := _SHELL_SHEBANG.match(text)) else 0
    return text[:start] + _LINES + text[start:]


def _portable(text: bytes) -> bytes:
    return SHEBANG + text.removeprefix(_FIXED_SHEBANG) if text.startswith(_FIXED_SHEBANG) else text


def forwarding(git: Git, script: Path, hook_type: str) -> bytes:
    return _FORWARDING_MARK + keep_hook(git, script, hook_type) if os.path.lexists(script) else b""
