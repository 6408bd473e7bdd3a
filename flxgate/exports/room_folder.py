"""The folder of room JSON, which a studio's own tools may also write to."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from flxgate.exports.folder import Difference, Export, FolderInventory, Orphan
from flxgate.exports.naming import allot_names
from flxgate.index import readers
from flxgate.index.project_index import ProjectIndex
from flxgate.project.export_folders import ROOMS
from flxgate.project.export_names import folded
from flxgate.project.paths import file_stem
from flxgate.rooms.comparison import recorded_source, same_value, updated
from flxgate.rooms.document import RoomDocument, write_document
from flxgate.rooms.facts import RoomFacts

_OWN_SOURCE_LINE = re.compile(r'^  "source": ".*\.(uasset|t3d|copy)"$', re.IGNORECASE | re.MULTILINE)


class RoomEntry(NamedTuple):
    """A room, known from its asset, its JSON or both."""

    path: str
    """Of its JSON, whether or not that exists."""
    committed: RoomDocument | None
    source: str = ""
    asset: RoomFacts | None = None
    is_current: bool = True


def _has_two_sound_forms(entry: RoomEntry) -> bool:
    if entry.asset is None or entry.committed is None:
        return False
    return not (entry.asset.document.violations or entry.committed.violations)


class RoomInventory(FolderInventory):
    """The rooms' JSON. It is compared by value, and a studio's own fields in it are kept."""

    folder = ROOMS
    label = "Room"

    def __init__(self, index: ProjectIndex) -> None:
        super().__init__(index)
        self.entries: list[RoomEntry] = []
        self._wanted: dict[str, dict[str, Any]] = {}
        self._documents = index.store.read(readers.ROOM_FILE, (*self.files, *index.project.other_room_files))
        self.failures |= index.store.take_failures(readers.ROOM_FILE)
        recorded = {path: recorded_source(self._documents[path].data) for path in self.files if path in self._documents}
        sources = {path: index.project.from_root(source) for path, source in recorded.items() if source}
        self.recorded = {source: file_stem(path) for path, source in sources.items()}
        self.names, is_kept = allot_names(self, index.unread)
        for source in self.names:
            if room := index.readings[source].facts.room:
                self._add(source, room)
        for path in (*self._unclaimed, *index.project.other_room_files):
            if path in sources and not is_kept(folded(file_stem(path))):
                self.orphans.append(Orphan(path, sources[path]))
            elif path in self._documents:
                self.entries.append(RoomEntry(path, self._documents[path], sources.get(path, "")))

    @cached_property
    def data(self) -> dict[str, Any]:
        """Each room that fits the schema, by the path of its JSON. An asset wins over its file."""
        rooms: dict[str, Any] = {}
        for entry in self.entries:
            if not self.is_committed and _has_two_sound_forms(entry):
                # Nothing will bring this file up to date, and its own fields must still count.
                rooms[entry.path] = self._wanted[entry.path]
            # A studio's own fields stay in, as one may refer to the room's geometry.
            for document in (entry.committed if entry.is_current else None, entry.asset and entry.asset.document):
                if document and not document.violations:
                    rooms[entry.path] = rooms.get(entry.path, {}) | document.data
        return rooms

    def path_of(self, source: str, file: str) -> str:
        return f"{self.root}/{self.names[source]}{ROOMS.suffix}"

    def name_at(self, path: str) -> str:
        return file_stem(path)

    def texts(self, exports: list[Export]) -> Iterator[tuple[Export, str]]:
        return ((export, write_document(self._wanted[export.path])) for export in exports)

    def difference(self, export: Export, text: str) -> Difference:
        from flxgate.exports.diffs import unified_diff

        # A studio's tabs and line breaks are no difference.
        tidied = write_document(self._documents[export.path].data)
        diff, line = unified_diff(tidied, text)
        return Difference(diff, line if tidied == self.text_if_readable(export.path) else 1)

    def _add(self, source: str, room: RoomFacts) -> None:
        path, exists = self._claim(self.path_of(source, ""))
        document = self._documents.get(path)
        self._wanted[path] = updated(document.data if document else None, room.document.data)
        is_current = document is not None and same_value(document.data, self._wanted[path])
        if not self.is_committed:
            # A file stays only if a studio's tool wrote it, as it may hold fields that nothing else does.
            if document and recorded_source(document.data):
                self.orphans.append(Orphan(path, source))
                document, is_current = None, False
            self.entries.append(RoomEntry(path, document, source, room, is_current))
            return
        self.entries.append(RoomEntry(path, document, source, room, is_current))
        if path not in self.failures or self._is_damaged_export(path):
            self.exports.append(Export(path, source, "", exists, is_current))

    def _is_damaged_export(self, path: str) -> bool:
        """A studio's damaged file may hold fields that nothing else does, so only flxgate's own is replaced."""
        text = self.text_if_readable(path)
        return text is not None and ('"room_name"' not in text or bool(_OWN_SOURCE_LINE.search(text)))
