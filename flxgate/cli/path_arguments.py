"""Paths as users type them. No Windows shell expands a wildcard, so that is done here, alike on every system."""

import glob
import os
from pathlib import Path

from flxgate.errors import FatalError
from flxgate.phrases import first_few
from flxgate.project.paths import has_wildcard, with_slashes


def expanded(folder: Path, typed: str) -> list[str]:
    """The paths that an argument stands for. One with no wildcard stands for itself, whether or not it exists."""
    if os.path.lexists(folder / typed):
        return [typed]
    path = with_slashes(typed)
    if not has_wildcard(path):
        return [path]
    # On Windows, brackets are ordinary letters of a name.
    matches = glob.glob(path.replace("[", "[[]"), root_dir=folder, recursive=True)
    if not matches:
        raise FatalError(f"{typed}: no file or folder matches that")
    return sorted(Path(match).as_posix() for match in matches)


def expanded_to_one(folder: Path, typed: str) -> str:
    return only_match(typed, expanded(folder, typed))


def only_match(typed: str, matches: list[str]) -> str:
    if len(matches) > 1:
        raise FatalError(f"{typed} matches {first_few(matches, 3)}. Name one of them")
    return matches[0]
