"""What every export folder has in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import ClassVar, NamedTuple

import msgspec

from flxgate.errors import Failure, ReadError
from flxgate.index.project_index import ProjectIndex
from flxgate.project.export_folders import ExportFolder
from flxgate.project.export_names import folded


class Export(msgspec.Struct, frozen=True):
    """A file that should be in an export folder."""

    path: str
    """As the snapshot spells it, if it is there: on Windows, git keeps the old case of a renamed file."""
    source: str
    file: str
    """Its path inside its source's own place. Empty if the source has just the one file."""
    exists: bool
    is_current: bool


class Orphan(NamedTuple):
    """A file that has the place and form of an export, and that no source gives."""

    path: str
    source: str


class Difference(NamedTuple):
    """How a stale export differs from what it should be."""

    diff: str = ""
    line: int | None = None


class FolderInventory(ABC):
    """One export folder: the files that it should hold, beside those that it does."""

    folder: ClassVar[ExportFolder]
    label: ClassVar[str]
    """What a report calls one of its sources."""

    def __init__(self, index: ProjectIndex) -> None:
        self.index = index
        self.root = index.project.export_folders[self.folder]
        self.files = index.project.exports[self.folder]
        self.is_committed = index.project.config.settings.commits_exports
        """If not, no file is wanted here, and any that flxgate wrote earlier is an orphan."""
        key = self.folder.key
        self.digests = {source: item.exports[key] for source, item in index.readings.items() if key in item.exports}
        """By source, the digest that each of its files should have."""
        self.recorded: dict[str, str] = {}
        """By the source that committed exports say they are from, the name that they go by."""
        self.names: dict[str, str] = {}
        """By source, the name that its exports should go by."""
        self.exports: list[Export] = []
        self.orphans: list[Orphan] = []
        self.failures: dict[str, Failure] = {}
        self._unclaimed = dict.fromkeys(self.files)
        self._spellings: dict[str, str] | None = None

    @abstractmethod
    def path_of(self, source: str, file: str) -> str: ...

    @abstractmethod
    def name_at(self, path: str) -> str:
        """The name that a file in this folder goes by, whether or not it exists."""

    def texts(self, exports: list[Export]) -> Iterator[tuple[Export, str]]:
        """What each should hold, unless its source has become unreadable in the meantime."""
        texts = self.index.texts(export.source for export in exports)
        for export in exports:
            if export.file in (files := texts[export.source].get(self.folder.key, {})):
                yield export, files[export.file]

    def current_digests(self) -> dict[str, str]:
        return {item.path: self.digests[item.source][item.file] for item in self.exports if item.is_current}

    def stale(self) -> list[Export]:
        """Those that are worth a finding each."""
        return [item for item in self.exports if item.exists and not item.is_current and item.path not in self.failures]

    def difference(self, export: Export, text: str) -> Difference:
        from flxgate.exports.diffs import unified_diff

        return Difference(*unified_diff(self.text_if_readable(export.path) or "", text))

    def holds(self, path: str) -> bool:
        return path.lower().startswith(f"{self.root.lower()}/") and path.lower().endswith(self.folder.suffix)

    def text_if_readable(self, path: str) -> str | None:
        try:
            return self.index.snapshot.read_text(path, errors="replace")
        except ReadError:
            return None

    def _claim(self, path: str) -> tuple[str, bool]:
        """The existing file that a wanted one is, without regard to case, and whether there is one."""
        if path not in self._unclaimed:
            if self._spellings is None:
                self._spellings = {folded(existing): existing for existing in self._unclaimed}
            if (existing := self._spellings.get(folded(path))) is None:
                return path, False
            path = existing
        self._unclaimed.pop(path, None)
        return path, True
