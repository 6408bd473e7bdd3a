"""Reads one source in full. This is the work that the cache saves and the workers share."""

from typing import Any, NamedTuple

from flxgate.analysis.assets import ProjectLibrary, one_file
from flxgate.analysis.catalogue import Catalogue
from flxgate.analysis.results import BLUEPRINT, BlueprintResult, Failure, Job, Outcome, Result, RoomResult, failure
from flxgate.analysis.room_settings import RoomSettings
from flxgate.blueprints.export import export_blueprint
from flxgate.blueprints.model import Blueprint, read_blueprint, read_selections
from flxgate.blueprints.symbols import read_symbols
from flxgate.errors import DependencyError, ReadError, UnsupportedError
from flxgate.rooms.comparison import room_differences
from flxgate.rooms.document import read_document, write_document
from flxgate.rooms.export import RoomExport, export_room
from flxgate.rooms.level import LevelLink, read_level_link
from flxgate.rooms.recognition import is_room
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.ledger import text_digest
from flxgate.unreal.inheritance import lineage_of
from flxgate.unreal.library import Library
from flxgate.unreal.model import Asset


class JobContext(NamedTuple):
    snapshot: Snapshot
    catalogue: Catalogue
    room_settings: RoomSettings


def run_job(context: JobContext, job: Job) -> Outcome:
    with ProjectLibrary(context.snapshot, context.catalogue, job.files[0]) as library:
        reader = _SourceReader(context, job, library)
        result = None
        try:
            with one_file():
                result = reader.read()
        except DependencyError as error:
            reader.failures.append(failure(error.path, error.cause))
        except ReadError as error:
            reader.failures.append(failure(job.files[0], reader.explained(error)))
        lookups = [(reference, referrer, path) for (reference, referrer), path in library.lookups.items()]
        return Outcome(result, reader.texts, lookups, reader.failures)


def room_in(asset: Asset, name: str, source: str, settings: RoomSettings, library: Library) -> RoomExport | None:
    if asset.is_selection or not is_room(lineage := lineage_of(asset, library), settings.classes):
        return None
    if problem := settings.failure:
        raise DependencyError(problem.path, ReadError(problem.message, problem.line))
    return export_room(name, source, lineage, settings.sizes, library)


class _SourceReader:
    def __init__(self, context: JobContext, job: Job, library: ProjectLibrary) -> None:
        self.settings = context.room_settings
        self.source = context.catalogue.project.relative(job.source)
        survey = context.catalogue.surveys.get(job.source)
        self.is_surveyed_as_blueprint = survey is not None and survey.kind == BLUEPRINT
        self.job = job
        self.library = library
        self.texts: dict[str, str] = {}
        self.failures: list[Failure] = []
        self.asset: Asset | None = None

    def read(self) -> Result:
        self.asset = asset = self.library.load(self.job.files[0])
        if self.job.original:
            return Result(differences=self._differences(asset))
        if asset.is_selection:
            blueprint = read_selections([self.library.load_dependency(path) for path in self.job.files])
        else:
            blueprint = read_blueprint(asset)
        if blueprint:
            return Result(blueprint=self._blueprint(blueprint))
        if self.is_surveyed_as_blueprint:
            raise ReadError("its header tells of a Blueprint, but none of its objects is one")
        room = self._room_export(asset)
        return Result(room=self._room(room)) if room else Result()

    def explained(self, error: ReadError) -> ReadError:
        if self.asset and self.asset.predates_4_20 and not isinstance(error, UnsupportedError):
            return UnsupportedError(f"it was saved before Unreal 4.20 ({error}). Resave it in a current editor")
        return error

    def _blueprint(self, blueprint: Blueprint) -> BlueprintResult:
        export = export_blueprint(blueprint, self.source, self.library)
        self.texts = export.files
        digests = {file: text_digest(text) for file, text in export.files.items()}
        return BlueprintResult(digests=digests, symbols=read_symbols(blueprint, export))

    def _room_export(self, asset: Asset) -> RoomExport | None:
        return room_in(asset, self.job.name, self.source, self.settings, self.library)

    def _room(self, room: RoomExport) -> RoomResult:
        try:
            level = read_level_link(room.level, self.library)
        except DependencyError as error:  # The JSON does not depend on the level, so it is still checked.
            self.failures.append(failure(error.path, error.cause))
            level = LevelLink(level=error.path, data=None)
        return RoomResult(document=read_document(write_document(room.data)), door_types=room.door_types, level=level)

    def _differences(self, dump: Asset) -> list[str]:
        from flxgate.blueprints.comparison import differences

        original = self.library.load_dependency(self.job.original)
        if dumped := read_blueprint(dump):
            try:
                saved = read_blueprint(original)
            except ReadError as error:
                raise DependencyError(self.job.original, error) from None
            return differences(dumped, saved) if saved else []
        rooms: list[Any] = [room.data for room in map(self._room_export, (dump, original)) if room]
        return room_differences(*rooms) if len(rooms) == 2 else []
