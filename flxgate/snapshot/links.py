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


class LinkFinder:
    """As `is_behind_link`, for the folders of many files. It looks at each folder once."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._is_linked = {"": False}

    def is_in_linked_folder(self, path: str) -> bool:
        folder = path.rpartition("/")[0]
        if folder not in self._is_linked:
            self._is_linked[folder] = self._may_be_linked(folder) and is_behind_link(self._root, folder)
        return self._is_linked[folder]

    def _may_be_linked(self, folder: str) -> bool:
        """Resolving a whole path is slow, and only the names below a folder that is known need a look."""
        while folder not in self._is_linked:
            if ".." in folder or "\\" in folder or os.path.islink(f"{self._root}/{folder}"):
                return True
            folder = folder.rpartition("/")[0]
        return self._is_linked[folder]
