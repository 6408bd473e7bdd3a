"""Reads past versions of assets."""

from collections.abc import Iterable
from contextlib import suppress

from flxgate.comparison.model import Contents
from flxgate.comparison.versions import Version
from flxgate.errors import Failure, FatalError, ReadError
from flxgate.index.indexer import Indexer
from flxgate.merges.records import File
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.git import Git
from flxgate.snapshot.stored import StoredFiles

# The two sides of a merge have these in common, and so have successive changes to an asset.
_VERSIONS_KEPT = 8

Past = Contents | Failure | None
"""None if there is no such file."""


class PastReader:
    """Every version takes its labels and settings from today's files, so that no past commit is listed whole."""

    def __init__(self, git: Git, snapshot: Snapshot, indexer: Indexer, files: Iterable[File], fetch_lfs: bool) -> None:
        self._snapshot = snapshot
        self._today = Version(snapshot, indexer)
        self._store = StoredFiles(git, {file.entry: file.entry for file in files if file.entry})
        self._fetch_lfs = fetch_lfs
        # Not an lru_cache, which could not be sent to a spawned worker.
        self._recent: dict[File, Contents | Failure] = {}
        # What cannot be fetched is not read, and a warning is no reason to stop the check.
        with suppress(FatalError):
            self._store.prepare(self._store.paths)
            if fetch_lfs:
                self._store.fetch_lfs(list(self._store.paths))

    def is_asset(self, path: str) -> bool:
        """Not every `.copy` file is."""
        return path not in self._snapshot.paths or self._today.has_asset(path)

    def past(self, file: File) -> Past:
        return self._read(file) if file.entry in self._store.paths else None

    def today(self, path: str) -> Past:
        return self._read(File(path, "")) if path in self._snapshot.paths else None

    def _read(self, file: File) -> Contents | Failure:
        self._recent[file] = self._recent.pop(file) if file in self._recent else self._read_afresh(file)
        if len(self._recent) > _VERSIONS_KEPT:
            del self._recent[next(iter(self._recent))]
        return self._recent[file]

    def _read_afresh(self, file: File) -> Contents | Failure:
        store, key = (self._store, file.entry) if file.entry else (self._snapshot, file.path)
        try:
            contents = self._today.read_stored(store, key, file.path)
            while self._fetch_lfs and isinstance(contents, Failure) and self._today.fetch([contents.path]):
                contents = self._today.read_stored(store, key, file.path)
        except FatalError as error:
            return ReadError(str(error)).of(file.path)
        return contents
