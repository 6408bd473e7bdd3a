"""Runs the hook managers' own programs."""

import os
import subprocess
from collections.abc import Mapping, Sequence

from flxgate.errors import FatalError
from flxgate.snapshot.git import Git


def run_program(
    git: Git, command: Sequence[str], environment: Mapping[str, str] | None = None
) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command,
        cwd=git.root,
        env={**os.environ, **(environment or {})},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )


def require_success(git: Git, command: Sequence[str]) -> str:
    done = run_program(git, command)
    if done.returncode:
        raise FatalError(f"`{' '.join(command)}` failed:\n{done.stdout}{done.stderr}".rstrip())
    return done.stdout
