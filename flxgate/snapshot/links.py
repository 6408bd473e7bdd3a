"""Tells symbolic links, which a repository can hold, from Windows junctions, which only a clone's owner can make."""

import os
from pathlib import Path

_JUNCTION_TAG = 0xA0000003  # IO_REPARSE_TAG_MOUNT_POINT, which `stat` has only on Windows.


def is_junction(path: Path) -> bool:
    try:
        return getattr(os.lstat(path), "st_reparse_tag", 0) == _JUNCTION_TAG
    except OSError:
        return False


def is_behind_link(root: Path, path: str) -> bool:
    """Whether a path leads elsewhere than it says. A junction is a folder like any other, as it is to git."""
    real = os.path.realpath(root / path).lower()
    if real == str(root / path).lower():
        return False
    expected = Path(os.path.realpath(root))
    for name in path.split("/"):
        expected /= name
        if is_junction(expected):
            expected = Path(os.path.realpath(expected))
        elif name == ".." or os.path.islink(expected):
            return True
    return real != str(expected).lower()
