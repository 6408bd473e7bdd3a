"""Reads one source in full. This is the work that the cache saves and the workers share."""

from typing import NamedTuple

from flxgate.errors import DependencyError, ReadError, UnsupportedError
from flxgate.index.catalogue import Catalogue
from flxgate.index.library import ProjectLibrary
from flxgate.index.records import Inspection, Lookup, Outcome, Reading, Remark, Source
from flxgate.index.store import one_file
from flxgate.kinds.kind import Subject, View
from flxgate.kinds.registry import read_view, read_views
from flxgate.project.export_folders import BLUEPRINTS
from flxgate.rooms.settings import RoomSettings
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.ledger import text_digest
from flxgate.unreal.model import Asset


class Context(NamedTuple):
    """What a worker needs to read any of a project's sources."""

    snapshot: Snapshot
    catalogue: Catalogue
    room_settings: RoomSettings
    inspections: tuple[Inspection, ...]
    is_whole: bool = False
    """Whether a reading also lists the references that no other file can break, which are too many to cache."""


def read_source(context: Context, source: Source) -> tuple[Outcome, dict[str, dict[str, str]]]:
    """Also gives the text of its exports, laid out as their digests are."""
    with ProjectLibrary(context.snapshot, context.catalogue, context.room_settings, source.files[0]) as library:
        reader = _SourceReader(context, source, library)
        reading = None
        try:
            with one_file():
                reading = reader.read()
        except DependencyError as error:
            library.report(error.failure)
        except ReadError as error:
            library.report(reader.explained(error).of(source.files[0]))
        lookups = [Lookup(*asked, found) for asked, found in library.lookups.items()]
        return Outcome(reading, lookups, library.has_used_settings, library.failures), reader.texts


class _SourceReader:
    def __init__(self, context: Context, source: Source, library: ProjectLibrary) -> None:
        self.context = context
        self.source = source
        self.library = library
        self.texts: dict[str, dict[str, str]] = {}
        self.asset: Asset | None = None

    def read(self) -> Reading:
        first, *others = self.source.files
        self.asset = self.library.load(first)
        views = read_views(self._subject(self.asset, *map(self.library.load_dependency, others)))
        kind, view = next(views)
        if self.source.original:
            return Reading({}, differences=self._differences(view))
        survey = self.context.catalogue.surveys.get(first)
        if survey and survey.sure_folder and kind.name != survey.kind:
            raise ReadError(f"its header tells of a {survey.kind}, but none of its objects is one")
        in_group = self.source.is_group_exported
        exported = [(kind, view), *(views if in_group else ())]
        texts = {each.folder.key: its.files() for each, its in exported if each.folder and (in_group or not each.group)}
        digests = {key: {file: text_digest(text) for file, text in files.items()} for key, files in texts.items()}
        graphs = view.graphs() if kind.folder is BLUEPRINTS else []
        remarks = (
            Remark(rule, written.site(fault.node), fault.message, fault.subject, fault.parts)
            for written in graphs
            for rule, inspect in self.context.inspections
            for fault in inspect(written.graph)
        )
        reading = Reading(digests, view.facts(), view.symbols(is_whole=self.context.is_whole), tuple(remarks))
        self.texts = texts
        return reading

    def explained(self, error: ReadError) -> ReadError:
        if self.asset and self.asset.predates_4_20 and not isinstance(error, UnsupportedError):
            return UnsupportedError(f"it was saved before Unreal 4.20 ({error})", mend="Resave it in a current editor")
        return error

    def _subject(self, asset: Asset, *companions: Asset) -> Subject:
        path = self.context.catalogue.project.relative(self.source.path)
        return Subject(asset, self.source.name, path, self.library, companions)

    def _differences(self, dump: View) -> tuple[str, ...]:
        original = self.library.load_dependency(self.source.original)
        try:
            _, saved = read_view(self._subject(original))
        except ReadError as error:
            raise DependencyError(error.of(self.source.original)) from None
        return tuple(saved.differences(dump)) if type(saved) is type(dump) else ()
