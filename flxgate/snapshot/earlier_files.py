"""The files as they were before a change."""

from collections.abc import Collection, Iterable
from typing import BinaryIO

from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.changes import Changes
from flxgate.snapshot.git import Git
from flxgate.snapshot.stored import StoredFiles


class EarlierFiles(Snapshot):
    """A commit, seen through a later snapshot. Only the files that changed are read from git, or read at all."""

    def __init__(self, later: Snapshot, git: Git, changes: Changes) -> None:
        super().__init__(later.root, git)
        self._later = later
        self._commit = changes.base
        self._changed = StoredFiles(git, dict(changes.earlier))
        self.submodules = [path for path in later.submodules if path not in changes.touched] + self._changed.submodules
        self._paths = dict.fromkeys(later.paths)
        for path in (changes.touched | later.untracked).difference(self._changed.paths):
            self._paths.pop(path, None)
        self._paths.update(dict.fromkeys(self._changed.paths))

    @property
    def paths(self) -> Collection[str]:
        return self._paths

    def stamp(self, path: str) -> str:
        return self._holder(path).stamp(path)

    def is_unchanged(self, path: str) -> bool:
        return self._holder(path).is_unchanged(path)

    def open_raw(self, path: str) -> BinaryIO:
        return self._holder(path).open_raw(path)

    def prepare(self, paths: Iterable[str]) -> None:
        self._changed.prepare(path for path in paths if path in self._changed.paths)

    def fetch_lfs(self, paths: list[str]) -> None:
        if self.lfs:
            self.lfs.fetch(paths, self._commit)

    def _holder(self, path: str) -> Snapshot:
        return self._changed if path in self._changed.paths else self._later
