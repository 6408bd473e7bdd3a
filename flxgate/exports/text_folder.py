"""What the export folders of plain text have in common."""

import re
from typing import NamedTuple

from flxgate.errors import ReadError
from flxgate.exports.folder import Export, FolderInventory
from flxgate.index.project_index import ProjectIndex
from flxgate.snapshot.cache import Memo
from flxgate.snapshot.ledger import text_digest

_OPENING = re.compile(
    r"source (.*(?:\.(?:uasset|umap|t3d|copy)|/))$(?:\nformat (\d{1,6})$)?", re.IGNORECASE | re.MULTILINE
)
_CONFLICT = re.compile(r"^<{7} ", re.MULTILINE)


class Committed(NamedTuple):
    """What is remembered of a file in an export folder."""

    digest: str
    source: str
    """The source that its first line names, if any."""
    format: int
    """The format that it says it is in, or 0 if it says nothing."""


class TextInventory(FolderInventory):
    """A folder whose exports are compared by their text."""

    def __init__(self, index: ProjectIndex) -> None:
        super().__init__(index)
        self.committed: dict[str, Committed] = {}
        memo = Memo(index.cache, f"{self.folder.key}-exports", Committed)
        for path in self.files:
            try:
                self.committed[path] = memo.recall(index.snapshot, path, self._read)
            except ReadError as error:
                self.failures[path] = error.of(path)

    def names_its_source(self, path: str) -> bool:
        return True

    def _read(self, path: str) -> Committed:
        text = self.index.snapshot.read_text(path, errors="replace")
        opening = _OPENING.match(text) if self.names_its_source(path) else None
        if opening is None:
            return Committed(text_digest(text), "", 0)
        # A merge may have put its markers between the two lines.
        return Committed(text_digest(text), opening[1], int(opening[2] or (0 if _CONFLICT.search(text) else 1)))

    def _add_exports(self) -> None:
        for source in self.names:
            for file, digest in self.digests[source].items():
                path, exists = self._claim(self.path_of(source, file))
                if path not in self.failures:
                    is_current = exists and self.committed[path].digest == digest
                    self.exports.append(Export(path, source, file, exists, is_current))
