"""Files that git holds as blobs, as the index and every commit do."""

from collections.abc import Collection, Iterable
from typing import BinaryIO

from flxgate.errors import ReadError
from flxgate.snapshot.base import Snapshot, SymbolicLinkError
from flxgate.snapshot.blobs import Blobs
from flxgate.snapshot.git import Git
from flxgate.snapshot.trees import list_tree, tree_of

SUBMODULE_MODE = "160000"
_LINK_MODE = "120000"


class StoredFiles(Snapshot):
    """A snapshot whose files are read from git, whatever is on the disk."""

    git: Git

    def __init__(self, git: Git, entries: dict[str, str]) -> None:
        """Each entry is "mode id stage", as `git ls-files --stage` writes it."""
        super().__init__(git.root, git)
        self._blobs = Blobs(git)
        self._entries = entries
        self.submodules = [path for path, entry in entries.items() if entry >= SUBMODULE_MODE]  # The highest mode.
        for path in self.submodules:
            del entries[path]

    @property
    def paths(self) -> Collection[str]:
        return self._entries

    def stamp(self, path: str) -> str:
        return self._entries[path]

    def prepare(self, paths: Iterable[str]) -> None:
        self._blobs.fetch_absent(self._entries[path].split()[1] for path in paths)

    def open_raw(self, path: str) -> BinaryIO:
        return open_entry(self._entries[path], self._blobs)

    def fetch_lfs(self, paths: list[str]) -> None:
        """Git LFS fetches what a tree holds. These files may be in no commit, or in many, so they are given one."""
        paths = [path for path in paths if path in self._entries]
        self.prepare(paths)
        absent = {f"{number}.lfs": self._entries[path] for number, path in enumerate(filter(self.is_absent, paths))}
        if self.lfs and absent:
            self.lfs.fetch(list(absent), tree_of(self.git, absent))


class Commit(StoredFiles):
    """The files of one commit."""

    def __init__(self, git: Git, revision: str) -> None:
        super().__init__(git, list_tree(git, revision))
        self._revision = revision

    def fetch_lfs(self, paths: list[str]) -> None:
        if self.lfs:
            self.lfs.fetch(paths, self._revision)


def open_entry(entry: str, blobs: Blobs) -> BinaryIO:
    mode, blob_id, stage = entry.split()
    if stage != "0":
        raise ReadError("it has an unresolved merge conflict", mend="Resolve it, then `git add` it")
    if mode == _LINK_MODE:
        raise SymbolicLinkError
    return blobs.open(blob_id)
