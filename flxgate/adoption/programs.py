"""Runs the hooks and the hook managers' own programs, with a time limit."""

import os
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from typing import IO

from flxgate.errors import FatalError
from flxgate.snapshot.git import Git

# Long, because a hook manager's first run may download and install its hooks.
_MINUTES = 10


def run_program(
    git: Git, command: Sequence[str], environment: Mapping[str, str] | None = None
) -> subprocess.CompletedProcess[str]:
    # Files, because a pipe stays open for as long as any process that the program left behind.
    with _text_file() as out, _text_file() as err:
        try:
            status = subprocess.call(
                command,
                cwd=git.root,
                env={**os.environ, **(environment or {})},
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=err,
                timeout=_MINUTES * 60,
            )
        except subprocess.TimeoutExpired:
            raise FatalError(
                f"`{' '.join(command)}` did not end within {_MINUTES} minutes.\n{_read(out)}{_read(err)}".rstrip()
            ) from None
        return subprocess.CompletedProcess(command, status, _read(out), _read(err))


def require_success(git: Git, command: Sequence[str]) -> str:
    done = run_program(git, command)
    if done.returncode:
        raise FatalError(f"`{' '.join(command)}` failed:\n{done.stdout}{done.stderr}".rstrip())
    return done.stdout


def _text_file() -> IO[str]:
    return tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace")


def _read(file: IO[str]) -> str:
    file.seek(0)
    return file.read()
