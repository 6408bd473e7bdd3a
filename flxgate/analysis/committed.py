"""The exports that a snapshot already holds."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from flxgate import limits
from flxgate.analysis.results import Failure, failure
from flxgate.errors import ReadError
from flxgate.project.export_names import DETAILS, MEMBERS, folded
from flxgate.project.layout import Project
from flxgate.rooms.comparison import recorded_source
from flxgate.rooms.document import RoomDocument, read_document
from flxgate.snapshot.base import Snapshot, refuse_conflicts
from flxgate.snapshot.cache import Cache, FileMemo
from flxgate.snapshot.ledger import text_digest

_SOURCE_LINE = re.compile(r"source (.*(?:\.(?:uasset|umap|t3d|copy)|/))$", re.IGNORECASE | re.MULTILINE)
_GRAPH_LINE = re.compile(r"|node [^\s.]+|input \S+ \S+ = .+|return .+|goto(?:-if \S+)? \S+|//.*")
_DETAILS_LINE = re.compile(r"|\S+ = [0-9A-F]{32}")


class CommittedText(NamedTuple):
    digest: str
    source: str = ""
    parent: str = ""
    labels_from: Sequence[str] = ()


class Committed:
    def __init__(self, project: Project, snapshot: Snapshot, cache: Cache) -> None:
        self._project = project
        self._snapshot = snapshot
        self.failures: dict[str, Failure] = {}
        self.texts: dict[str, CommittedText] = {}
        self.rooms: dict[str, RoomDocument] = {}
        memo = FileMemo(snapshot, cache, "exports")
        for path in project.blueprint_exports:
            try:
                self.texts[path] = CommittedText(*memo.recall(path, self._summarise))
            except ReadError as error:
                self.failures[path] = failure(path, error)
        for path in (*project.room_exports, *project.other_room_files):
            try:
                self.rooms[path] = memo.recall(path, self._read_room)
            except ReadError as error:
                self.failures[path] = failure(path, error)

    def text(self, path: str) -> str:
        return self._snapshot.read_text(path, errors="replace")

    def text_if_readable(self, path: str) -> str | None:
        try:
            return self.text(path)
        except ReadError:
            return None

    def blueprint_folders(self) -> dict[str, str]:
        """The name of each folder that flxgate wrote, by the source that it records."""
        prefix = self._project.folder
        return {prefix + text.source: path.split("/")[-2] for path, text in self.texts.items() if text.source}

    def room_files(self) -> dict[str, str]:
        """Each room file that flxgate wrote, by the source that it records."""
        sources = (
            (recorded_source(self.rooms[path]["data"]), path)
            for path in self._project.room_exports
            if path in self.rooms
        )
        return {self._project.folder + source: path for source, path in sources if source}

    def is_own_text(self, path: str, known_folders: set[str]) -> bool:
        """Whether a file has both the place and the form of a Blueprint export, and so may be deleted."""
        parts = path[len(self._project.blueprint_folder) + 1 :].split("/")
        if len(parts) == 2 and parts[1] == MEMBERS:
            return bool(self.texts[path].source)
        is_details = len(parts) == 3 and parts[1] == DETAILS
        if not is_details and len(parts) != 2:
            return False
        if (text := self.text_if_readable(path)) is None:
            return False
        lines = text.split("\n")
        if not all(map((_DETAILS_LINE if is_details else _GRAPH_LINE).fullmatch, lines)):
            return False
        if is_details:
            return any(lines) or folded(parts[0]) in known_folders
        # An empty graph, or one of comments alone, could be anybody's notes but for its DETAILS file.
        twin = f"{path.rpartition('/')[0]}/{DETAILS}/{parts[1]}"
        return twin in self.texts or (folded(parts[0]) in known_folders and any(x.startswith("node ") for x in lines))

    def _summarise(self, path: str) -> list[Any]:
        text = self.text(path)
        if path.endswith(f"/{MEMBERS}") and (source := _SOURCE_LINE.match(text)):
            parents, labels = (re.findall(rf"^{word} (.*)", text, re.MULTILINE) for word in ("parent", "labels-from"))
            return [text_digest(text), source[1], "".join(parents[:1]), labels]
        return [text_digest(text)]

    def _read_room(self, path: str) -> RoomDocument:
        return read_document(refuse_conflicts(self._snapshot.read_text(path, limits.SETTINGS_FILE_BYTES)))
