"""Git LFS pointers, and the local store that holds their content."""

import os
import re
from functools import cached_property
from typing import NamedTuple

from flxgate.snapshot.git import Git

LARGEST_POINTER = 1024

_POINTER = re.compile(
    rb"(?:\xef\xbb\xbf)?version https://git-lfs\S+\r?\n(?:ext-.*\n)*oid sha256:([0-9a-f]{64})\r?\nsize (\d+)\s*"
)
_LONGEST_PATTERN_LIST = 6000


class Pointer(NamedTuple):
    oid: str
    size: int


def read_pointer(data: bytes) -> Pointer | None:
    match = _POINTER.fullmatch(data)
    return Pointer(match[1].decode(), int(match[2])) if match else None


class LfsStore:
    def __init__(self, git: Git) -> None:
        self._git = git

    @cached_property
    def _objects(self) -> str:
        storage = self._git.line("config", "--path", "lfs.storage") or "lfs"
        return str(self._git.common_dir / storage / "objects")

    def file(self, oid: str) -> str:
        return f"{self._objects}/{oid[:2]}/{oid[2:4]}/{oid}"

    def has(self, oid: str, size: int) -> bool:
        try:
            return os.stat(self.file(oid)).st_size == size
        except OSError:
            return False

    def fetch(self, paths: list[str]) -> None:
        """Downloads these files' content into the store, and leaves the working tree alone."""
        batches: list[str] = []
        for pattern in map(fetch_pattern, paths):
            if batches and len(batches[-1]) < _LONGEST_PATTERN_LIST:
                batches[-1] += f",{pattern}"
            else:
                batches.append(pattern)
        for batch in batches:
            self._git.run("lfs", "fetch", f"--include={batch}", "--exclude=")


def fetch_pattern(path: str) -> str:
    """Git LFS takes patterns with commas between them, and cannot escape a comma."""
    return re.sub(r"[,\[\]*\\\"$`!%#]", "?", path)
