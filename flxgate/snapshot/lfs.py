"""Git LFS pointers, and the local store that holds their content."""

import os
import re
from functools import cached_property

from flxgate.errors import FatalError, Pointer
from flxgate.snapshot.git import Git

LARGEST_POINTER = 1024

_POINTER = re.compile(
    rb"(?:\xef\xbb\xbf)?version https://git-lfs\S+\r?\n(?:ext-.*\n)*oid sha256:([0-9a-f]{64})\r?\nsize (\d+)\s*"
)
# A server words this as it likes, but gives 404 or 410 for the one object. A remote that is a folder has no codes.
_NOT_ON_REMOTE = re.compile(r"([0-9a-f]{64})[\]\"].*: \[(?:404\]|410\]|0\] remote missing object)")
_LONGEST_PATTERN_LIST = 6000
# Each batch of patterns costs a walk of the whole commit, so past this many files they are asked for by folder.
_MOST_FETCHED_BY_NAME = 2000


def read_pointer(data: bytes) -> Pointer | None:
    match = _POINTER.fullmatch(data)
    return Pointer(match[1].decode(), int(match[2])) if match else None


class LfsStore:
    """The folder, inside the git folder, where Git LFS keeps the content that it has fetched."""

    def __init__(self, git: Git) -> None:
        self._git = git

    @cached_property
    def _objects(self) -> str:
        storage = self._git.line("config", "--path", "lfs.storage") or "lfs"
        return str(self._git.common_dir / storage / "objects")

    def file(self, oid: str) -> str:
        return f"{self._objects}/{oid[:2]}/{oid[2:4]}/{oid}"

    def has(self, pointer: Pointer) -> bool:
        try:
            return os.stat(self.file(pointer.oid)).st_size == pointer.size
        except OSError:
            return False

    def folders(self, starts: set[str]) -> set[str]:
        """The first four digits of each id that it has, or once had, among those that start with these two."""
        outer = (name for name in starts if os.path.isdir(f"{self._objects}/{name}"))
        return {name + inner for name in outer for inner in os.listdir(f"{self._objects}/{name}")}

    def fetch(self, paths: list[str], commit: str = "") -> None:
        """Downloads these files' content, as HEAD or the commit has them, and leaves the working tree alone."""
        if len(paths) > _MOST_FETCHED_BY_NAME:
            kinds = {(fetch_pattern(path[: path.rfind("/") + 1]), path.rpartition(".")[2]) for path in paths}
            patterns = [f"{folder}*.{fetch_pattern(suffix)}" for folder, suffix in sorted(kinds)]
        else:
            patterns = list(map(fetch_pattern, paths))
        batches: list[str] = []
        for pattern in patterns:
            if batches and len(batches[-1]) < _LONGEST_PATTERN_LIST:
                batches[-1] += f",{pattern}"
            else:
                batches.append(pattern)
        source = (self._remote, commit) if commit and paths else ()
        for batch in batches:
            try:
                self._git.download("lfs", "fetch", f"--include={batch}", "--exclude=", *source)
            except FatalError as error:
                # Git LFS has still fetched the rest, so this costs only those files, when they are read.
                if not (lacking := _NOT_ON_REMOTE.findall(str(error))):
                    raise
                self._git.never_pushed.update(lacking)

    @cached_property
    def _remote(self) -> str:
        """The one that `git lfs fetch` would choose, which has to be named once a commit is."""
        branch = self._git.branch
        chosen = self._git.line("config", f"branch.{branch}.remote") or self._git.line("config", "remote.lfsdefault")
        remotes = self._git.line("remote").split()
        return chosen if chosen in remotes else remotes[0] if len(remotes) == 1 else "origin"


def fetch_pattern(path: str) -> str:
    """Git LFS takes patterns with commas between them, and cannot escape a comma."""
    return re.sub(r"[,\[\]*\\\"$`!%#]", "?", path)
