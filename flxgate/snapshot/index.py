"""The git index: all that a commit would hold."""

from collections.abc import Collection
from typing import BinaryIO

from flxgate.errors import ReadError
from flxgate.snapshot.base import SYMBOLIC_LINK, Snapshot
from flxgate.snapshot.blobs import Blobs
from flxgate.snapshot.git import Git, split_paths

SUBMODULE_MODE = "160000"
_LINK_MODE = "120000"
# The empty blob under SHA-1 and SHA-256.
_EMPTY_BLOBS = (
    "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391",
    "473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813",
)


class Index(Snapshot):
    name = "index"

    def __init__(self, git: Git) -> None:
        super().__init__(git.root, git)
        self._blobs = Blobs(git)
        listing = git.run("ls-files", "-z", "--stage")
        # Each entry is "mode id stage", which also serves as the file's stamp.
        self._entries = {path: entry for entry, _, path in (row.partition("\t") for row in split_paths(listing))}
        if b"\0" + SUBMODULE_MODE.encode() in b"\0" + listing:
            self.submodules = [path for path, entry in self._entries.items() if entry.startswith(SUBMODULE_MODE)]
        has_empty = any(blob.encode() in listing for blob in _EMPTY_BLOBS)
        for path in (*self.submodules, *(_intended(git) if has_empty else ())):
            self._entries.pop(path, None)

    @property
    def paths(self) -> Collection[str]:
        return self._entries

    def stamp(self, path: str) -> str:
        return self._entries[path]

    def _open_raw(self, path: str) -> BinaryIO:
        return open_entry(self._entries[path], self._blobs)


def open_entry(entry: str, blobs: Blobs) -> BinaryIO:
    mode, blob_id, stage = entry.split()
    if stage != "0":
        raise ReadError("it has an unresolved merge conflict. Resolve it, then `git add` it")
    if mode == _LINK_MODE:
        raise ReadError(SYMBOLIC_LINK)
    return blobs.open(blob_id)


def _intended(git: Git) -> set[str]:
    """What `git add -N` listed as empty, and a commit leaves out."""

    def kept(option: str) -> set[str]:
        command = ("diff-index", "--cached", "-z", "--name-only", "--no-renames", "--diff-filter=d")
        return set(split_paths(git.run(*command, option, git.head, "--")))

    visible = kept("--ita-visible-in-index")
    return visible and visible - kept("--ita-invisible-in-index")
