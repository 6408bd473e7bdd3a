"""A git hook that needs no runner, and so stashes nothing that the editor has open."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from flxgate.errors import FatalError
from flxgate.snapshot.git import Git
from flxgate.snapshot.writer import replace_file

HOOK_TYPES = ("pre-commit", "pre-merge-commit")
MARK = b"# Added by `flxgate init`"

# A GUI client activates no virtual environment, so the Python is named in full, in the clone's config.
_CHECK = (
    MARK
    + b""", which each clone runs once.
"$(git config flxgate.python || echo python)" -P -m flxgate check || exit $?
"""
)
_RUN_KEPT = b'[ ! -x "$0.before-flxgate" ] || exec "$0.before-flxgate" "$@"\n'
_SHELL_SCRIPT = re.compile(rb"#!.*\b(?:ba|da|z)?sh\b.*\n")


def hooks_folder(git: Git) -> Path:
    return (git.root / git.line("rev-parse", "--git-path", "hooks")).resolve()


def install_plain_hooks(git: Git) -> Iterator[str]:
    folder = hooks_folder(git)
    if not (folder.is_relative_to(git.root) or folder.is_relative_to(git.common_dir.resolve())):
        raise FatalError(
            f"core.hooksPath is {folder}, which other repositories may share. Call `flxgate check` from it"
        )
    for hook in (folder / name for name in HOOK_TYPES):
        old = hook.read_bytes() if hook.is_file() else b""
        if MARK in old:
            continue
        shebang = _SHELL_SCRIPT.match(old)
        if shebang and not hook.is_symlink() and os.access(hook, os.X_OK):
            # First, because the script may end with `exec` or `exit`.
            replace_file(hook, shebang[0] + _CHECK + old[shebang.end() :])
            yield f"Added the check to the {hook.name} hook."
            continue
        if old:
            kept = hook.with_name(f"{hook.name}.before-flxgate")
            if kept.exists():
                raise FatalError(f"{kept} is in the way. Merge it into {hook.name}, then run this again")
            hook.rename(kept)
        replace_file(hook, b"#!/bin/sh\n" + _CHECK + _RUN_KEPT * bool(old))
        hook.chmod(0o755)
        yield f"Installed the {hook.name} hook." + " It goes on to run the one that was there." * bool(old)
