"""Sets the exports that a project should have beside those that it has."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from flxgate.analysis.project import ProjectAnalysis
from flxgate.analysis.results import BLUEPRINT, Geometry, RoomResult
from flxgate.project.export_names import Claim, file_names, folded, untagged
from flxgate.project.layout import PACKAGE_SUFFIXES, file_stem
from flxgate.rooms.comparison import recorded_source, same_value, updated
from flxgate.rooms.document import RoomDocument, write_document

_OWN_SOURCE_LINE = re.compile(r'^  "source": ".*\.(uasset|t3d|copy)"$', re.IGNORECASE | re.MULTILINE)


class Export(NamedTuple):
    path: str
    """As the snapshot spells it, if it is there: on Windows, git keeps the old case of a renamed file."""
    source: str
    file: str
    """Its path inside a Blueprint's folder. Empty for a room."""
    exists: bool
    is_current: bool


class Orphan(NamedTuple):
    path: str
    source: str


class RoomEntry(NamedTuple):
    path: str
    """Of its JSON, whether or not that exists."""
    committed: RoomDocument | None
    source: str = ""
    asset: RoomResult | None = None
    is_current: bool = True


class Plan:
    def __init__(self, analysis: ProjectAnalysis, scope: set[str] | None = None) -> None:
        self.analysis = analysis
        self.scope = scope
        """The files that a change can affect, or None to judge them all."""
        self.project = analysis.project
        self.committed = analysis.committed
        self.exports: list[Export] = []
        self.orphans: list[Orphan] = []
        self.rooms: list[RoomEntry] = []
        self.blueprint_folders: dict[str, str] = {}
        """By source."""
        self.unread = {*analysis.failures, *analysis.jobs} - analysis.results.keys()
        """Sources, and files that may be sources, whose exports stay as they are."""
        self.geometry = Geometry({}, {})
        """Filled in only for a check, since no export depends on it."""
        self._plan_blueprints()
        self._plan_rooms()

    def covers(self, *paths: str) -> bool:
        return self.scope is None or not self.scope.isdisjoint(paths)

    def room_data(self) -> dict[str, Any]:
        """Each room that fits the schema, by the path of its JSON. An asset wins over its file."""
        rooms: dict[str, Any] = {}
        for entry in self.rooms:
            # A studio's own fields stay in, as one may refer to the room's geometry.
            for document in (entry.committed if entry.is_current else None, entry.asset and entry.asset["document"]):
                if document and not document["violations"]:
                    rooms[entry.path] = rooms.get(entry.path, {}) | document["data"]
        return rooms

    def texts(self, exports: list[Export]) -> Iterator[tuple[Export, str]]:
        """What each should hold, unless its source has become unreadable in the meantime."""
        blueprints = self.analysis.texts(export.source for export in exports if export.file)
        for export in exports:
            if not export.file:
                room = self.analysis.results[export.source]["room"]
                yield export, write_document(self._wanted_room(export.path, room))
            elif export.file in blueprints.get(export.source, ()):
                yield export, blueprints[export.source][export.file]

    def _allot(self, kind: str, recorded: dict[str, str]) -> tuple[dict[str, str], set[str]]:
        """Names by source, and the folded names that are kept for sources which were not read."""
        analysis = self.analysis
        names = {source: analysis.jobs[source].name for source, result in analysis.results.items() if kind in result}
        claims = dict(names)
        for source in self.unread:
            job, survey = analysis.jobs.get(source), analysis.surveys.get(source)
            if source in recorded:
                claims[source] = job.name if job else _asset_name(recorded[source], source)
            elif kind == "blueprint" and job and not job.original and survey and survey.kind == BLUEPRINT:
                claims[source] = job.name
        sources = sorted(claims)
        allotted = file_names(
            [Claim(claims[source], self.project.relative(source), self._is_tracked(source)) for source in sources]
        )

        # An unread file may also be the one that was moved here from where an export says it was.
        unread_names = {folded(self._name_of(source)) for source in self.unread}
        kept = {
            folded(name)
            for source, name in recorded.items()
            if source in self.unread
            or (source not in analysis.results and folded(_asset_name(name, source)) in unread_names)
        }
        kept |= {folded(name) for source, name in zip(sources, allotted, strict=True) if source in self.unread}
        kept |= unread_names - {folded(name) for name in recorded.values()}
        return {source: name for source, name in zip(sources, allotted, strict=True) if source in names}, kept

    def _is_tracked(self, source: str) -> bool:
        """Exports depend only on what is committed, so a copy that was never added renames no other's."""
        job = self.analysis.jobs.get(source)
        return not self.analysis.snapshot.untracked.issuperset(job.files if job else [source])

    def _name_of(self, source: str) -> str:
        job = self.analysis.jobs.get(source)
        return job.name if job and not job.original else file_stem(source)

    def _plan_blueprints(self) -> None:
        committed, root = self.committed, self.project.blueprint_folder
        recorded = committed.blueprint_folders()
        for source in list(recorded):
            if source.endswith("/") and any(path.startswith(source) for path in self.analysis.failures):
                self.unread |= {source} - self.analysis.results.keys()
        names, kept = self._allot("blueprint", recorded)
        spellings = _Spellings(self.project.blueprint_exports)
        for source, name in names.items():
            self.blueprint_folders[source] = folder = f"{root}/{name}"
            for file, digest in self.analysis.results[source]["blueprint"]["digests"].items():
                path, exists = spellings.claim(f"{folder}/{file}")
                if path not in committed.failures:
                    is_current = exists and committed.texts[path].digest == digest
                    self.exports.append(Export(path, source, file, exists, is_current))

        owners = {folded(name): source for source, name in (*recorded.items(), *names.items())}
        known, kept = set(owners), kept - {folded(name) for name in names.values()}
        for path in spellings.unclaimed():
            folder = folded(path[len(root) + 1 :].partition("/")[0])
            if folder not in kept and path in committed.texts and committed.is_own_text(path, known):
                self.orphans.append(Orphan(path, owners.get(folder, "")))

    def _plan_rooms(self) -> None:
        committed = self.committed
        recorded = {source: file_stem(path) for source, path in committed.room_files().items()}
        names, kept = self._allot("room", recorded)
        spellings = _Spellings(self.project.room_exports)
        for source, name in names.items():
            room = self.analysis.results[source]["room"]
            path, exists = spellings.claim(f"{self.project.room_folder}/{name}.json")
            document = committed.rooms.get(path)
            is_current = document is not None and same_value(document["data"], self._wanted_room(path, room))
            self.rooms.append(RoomEntry(path, document, source, room, is_current))
            if path not in committed.failures or self._is_damaged_export(path):
                self.exports.append(Export(path, source, "", exists, is_current))

        for path in (*spellings.unclaimed(), *self.project.other_room_files):
            if (document := committed.rooms.get(path)) is None:
                continue
            source = recorded_source(document["data"]) if path in self.project.room_exports else ""
            if source and folded(file_stem(path)) not in kept:
                self.orphans.append(Orphan(path, self.project.folder + source))
            else:
                self.rooms.append(RoomEntry(path, document, source and self.project.folder + source))

    def _wanted_room(self, path: str, room: RoomResult) -> dict[str, object]:
        document = self.committed.rooms.get(path)
        return updated(document["data"] if document else None, room["document"]["data"])

    def _is_damaged_export(self, path: str) -> bool:
        """A studio's damaged file may hold fields that nothing else does, so only flxgate's own is replaced."""
        text = self.committed.text_if_readable(path)
        return text is not None and ('"room_name"' not in text or bool(_OWN_SOURCE_LINE.search(text)))


def _asset_name(name: str, source: str) -> str:
    return file_stem(source) if source.lower().endswith(PACKAGE_SUFFIXES) else untagged(name)


class _Spellings:
    """Matches wanted paths with existing ones, without regard to case."""

    def __init__(self, existing: list[str]) -> None:
        self._left = dict.fromkeys(existing)
        self._folded: dict[str, str] | None = None

    def claim(self, path: str) -> tuple[str, bool]:
        if path not in self._left:
            if self._folded is None:
                self._folded = {folded(existing): existing for existing in self._left}
            if (existing := self._folded.get(folded(path))) is None:
                return path, False
            path = existing
        self._left.pop(path, None)
        return path, True

    def unclaimed(self) -> list[str]:
        return list(self._left)
