"""What the export folders of plain text have in common."""

import re
from typing import BinaryIO

import msgspec

from flxgate import limits
from flxgate.exports.folder import Export, FolderInventory
from flxgate.index.project_index import ProjectIndex
from flxgate.index.store import Reader
from flxgate.snapshot.base import CONFLICT_MARKER, read_text
from flxgate.snapshot.ledger import text_digest

_SECONDS_EACH = 0.00002
_OPENING = re.compile(
    r"source (.*(?:\.(?:uasset|umap|t3d|copy)|/))$(?:\nformat (\d{1,6})$)?", re.IGNORECASE | re.MULTILINE
)


class Committed(msgspec.Struct, frozen=True, array_like=True):
    """What is remembered of a file in an export folder."""

    digest: str
    source: str
    """The source that its first line names, if any."""
    format: int
    """The format that it says it is in, or 0 if it says nothing."""


def read_committed(stream: BinaryIO, _: str, *, names_its_source: bool = True) -> Committed:
    text = read_text(stream, limits.TEXT_FILE_BYTES, "replace")
    opening = _OPENING.match(text) if names_its_source else None
    if opening is None:
        return Committed(text_digest(text), "", 0)
    # A merge may have put its markers between the two lines.
    return Committed(text_digest(text), opening[1], int(opening[2] or (0 if CONFLICT_MARKER.search(text) else 1)))


class TextInventory(FolderInventory):
    """A folder whose exports are compared by their text."""

    def __init__(self, index: ProjectIndex) -> None:
        super().__init__(index)
        reader = Reader(f"{self.folder.key}-exports", Committed, self.read, _SECONDS_EACH)
        self.committed = index.store.read(reader, self.files)
        self.failures |= index.store.take_failures(reader)

    @staticmethod
    def read(stream: BinaryIO, path: str) -> Committed:
        return read_committed(stream, path)

    def _add_exports(self) -> None:
        if not self.is_committed:
            return
        for source in self.names:
            for file, digest in self.digests[source].items():
                path, exists = self._claim(self.path_of(source, file))
                if path not in self.failures:
                    is_current = exists and self.committed[path].digest == digest
                    self.exports.append(Export(path, source, file, exists, is_current))
