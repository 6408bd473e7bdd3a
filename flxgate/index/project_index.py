"""All that is known of one project's files in one snapshot."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import filterfalse

from flxgate.errors import Failure, ParentLoopError
from flxgate.index import readers
from flxgate.index.catalogue import Catalogue
from flxgate.index.export_groups import ExportGroups
from flxgate.index.records import Inspection, Outcome, Part, Reading, Source, Survey
from flxgate.index.settings import read_cook_settings, read_redirects, read_room_settings
from flxgate.index.source_cache import SourceCache
from flxgate.index.sources import list_sources
from flxgate.index.store import Store
from flxgate.project.export_names import folded
from flxgate.project.paths import file_stem
from flxgate.project.project import Project
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.cache import Cache
from flxgate.unreal.cook_settings import CookSettings
from flxgate.unreal.symbols import Symbols
from flxgate.workers import run_all

_SECONDS_PER_SOURCE = 0.008


class ProjectIndex:
    """Creating one surveys every file and reads every source, taking from the cache whatever it can."""

    def __init__(
        self,
        project: Project,
        snapshot: Snapshot,
        cache: Cache,
        inspections: tuple[Inspection, ...],
        at_hand: Mapping[str, Survey] | None = None,
        alike: Catalogue | None = None,
    ) -> None:
        """`alike` is the catalogue of a version that has the very same files, and `at_hand` then has no others."""
        self.project = project
        self.snapshot = snapshot
        self.cache = cache
        self._inspections = inspections
        self.store = Store(snapshot, cache)
        if at_hand:
            own = at_hand if alike else {path: at_hand[path] for path in project.sources if path in at_hand}
            self.surveys = dict(own)
            self.surveys |= self.store.read(readers.SURVEY, filterfalse(at_hand.__contains__, project.sources))
        else:
            self.surveys = self.store.read(readers.SURVEY, project.sources)
        self.failures = self.store.take_failures(readers.SURVEY)
        """Of the packages and dumps."""
        self._drop_unrelated()
        redirects = read_redirects(project, self.store)
        self.room_settings = read_room_settings(project, self.store, redirects)
        self.catalogue = Catalogue(project, self.surveys, redirects, snapshot.untracked)
        if alike:
            self.catalogue.by_location = alike.by_location
        self.groups = ExportGroups(self.catalogue)
        sources = list_sources(self.catalogue, self.room_settings.classes, self.groups)
        self.sources = {source.path: source for source in sources}
        self._refuse_parent_loops()
        self.readings: dict[str, Reading] = {}
        self.dependencies: dict[str, set[str]] = {}
        """By source, the files that reading it needed, its own among them."""
        self._texts: dict[str, dict[str, dict[str, str]]] = {}
        self._known = SourceCache(cache, snapshot, self.catalogue, self.room_settings)
        self._read([source for source in self.sources.values() if source.path not in self.failures])
        self.unjudged_readings = self._read_unjudged() if project.unjudged else {}

    def with_other_packages(self, snapshot: Snapshot, paths: Iterable[str]) -> "ProjectIndex":
        """The project as a snapshot has it that differs only in what some packages hold."""
        surveys = self.surveys.copy()
        for path in (*paths, *self.project.unjudged):
            surveys.pop(path, None)
        return ProjectIndex(self.project, snapshot, self.cache, self._inspections, surveys, self.catalogue)

    @cached_property
    def cook_settings(self) -> dict[str, CookSettings]:
        return read_cook_settings(self.project, self.store)

    @cached_property
    def unread(self) -> set[str]:
        """Sources, and files that may be sources, which were not read."""
        return {*self.failures, *self.sources}.difference(self.readings)

    @cached_property
    def unread_names(self) -> set[str]:
        """Folded, as an export's name is for comparing."""
        named = {source.path: source.name for source in self.sources.values() if not source.original}
        return {folded(named.get(path) or file_stem(path)) for path in self.unread}

    @cached_property
    def absent(self) -> set[str]:
        """The files that are only LFS pointers here."""
        return {path for path, failure in self.failures.items() if failure.pointer}

    @property
    def unread_on_demand(self) -> dict[str, Failure]:
        """The C++ and settings files, and the assets' values, that were wanted so far and could not be read."""
        failures = self.store.failures
        if failure := self.project.described.failure:
            failures[failure.path] = failure
        others = failures.keys() - self.failures.keys() - self.catalogue.unjudged
        return {path: failures[path] for path in sorted(others) if not self.project.excludes(path)}

    @cached_property
    def copies(self) -> set[str]:
        """The dumps that stand beside their packages, and would only repeat their findings."""
        return {path for source in self.sources.values() if source.original for path in source.files}

    def is_redirector(self, path: str) -> bool:
        return path in self.surveys and self.surveys[path].part is Part.REDIRECTOR

    def with_every_reference(self, paths: Iterable[str]) -> dict[str, Symbols]:
        """Reads some sources again, for the references that their cached readings leave out."""
        sources = [self.sources[path] for path in paths if path in self.readings]
        outcomes = list(zip(sources, self._outcomes(sources, is_whole=True), strict=True))
        # The cache may know a source whose content is not here.
        unread = (failure for _, (outcome, _) in outcomes for failure in outcome.failures if not outcome.reading)
        self.store.failures_of(readers.VALUES).update((failure.path, failure) for failure in unread)
        return {source.path: outcome.reading.symbols for source, (outcome, _) in outcomes if outcome.reading}

    def texts(self, sources: Iterable[str]) -> dict[str, dict[str, dict[str, str]]]:
        """By source, the text of its exports. The cache keeps only their digests, so this may read them again."""
        self._run([self.sources[source] for source in sorted(set(sources) - self._texts.keys())])
        return self._texts

    def _drop_unrelated(self) -> None:
        surveys, project = self.surveys, self.project
        unrelated = {path for path in project.dumps if path in surveys and surveys[path].part is Part.UNRELATED}
        project.dumps = [path for path in project.dumps if path not in unrelated]
        for path in unrelated:
            del surveys[path]

    def _refuse_parent_loops(self) -> None:
        surveys = ((path, self.surveys[path]) for path in self.sources if path in self.surveys)
        parents = {path: self.catalogue.follow(survey.parent, path) for path, survey in surveys if "/" in survey.parent}
        settled: set[str] = set()
        for start in parents:
            chain: dict[str, int] = {}
            path: str | None = start
            while path is not None and path in parents and path not in settled and path not in chain:
                chain[path] = len(chain)
                path = parents[path]
            if path in chain:
                first = min(list(chain)[chain[path] :])
                self.failures[first] = ParentLoopError().of(first)
            settled.update(chain)

    def _read(self, sources: list[Source]) -> None:
        pending = []
        for source in sources:
            if outcome := self._known.get(source):
                self._accept(source, outcome)
            else:
                pending.append(source)
        # The largest go first, so that no worker is left with one of them when the others have finished.
        self._run(sorted(pending, key=self._rough_size, reverse=True))
        # Whatever the cache knew, so that everything which follows goes in one order.
        self.readings = dict(sorted(self.readings.items()))

    def _rough_size(self, source: Source) -> int:
        survey = self.surveys.get(source.path)
        return len(survey.imports) + len(survey.references) if survey else 0

    def _read_unjudged(self) -> dict[str, Reading]:
        """Reads the excluded Blueprints, and another project's, that this project's derive from or use."""
        readings: dict[str, Reading] = {}
        asked: set[str] = set()
        wanted = [(name, path) for path, reading in self.readings.items() for name in _classes_in(reading)]
        while fresh := sorted(
            self.catalogue.unjudged.intersection(self.catalogue.follow(*pair) for pair in wanted) - asked
        ):
            asked.update(fresh)
            surveys, failures = self.store.read(readers.SURVEY, fresh), self.store.take_failures(readers.SURVEY)
            self.surveys |= surveys
            self.failures |= {path: failure for path, failure in failures.items() if failure.pointer}
            for path in (path for path, survey in surveys.items() if survey.sure_folder):
                source = Source(path, file_stem(path), (path,))
                outcome = self._known.get(source) or next(self._outcomes([source]))[0]
                self.failures |= {failure.path: failure for failure in outcome.failures if failure.pointer}
                if outcome.reading:
                    readings[path] = outcome.reading
                    wanted += [(name, path) for name in _classes_in(outcome.reading)]
        return readings

    def _run(self, sources: list[Source]) -> None:
        for source, (outcome, texts) in zip(sources, self._outcomes(sources), strict=True):
            self._accept(source, outcome)
            self._texts[source.path] = texts

    def _outcomes(
        self, sources: list[Source], *, is_whole: bool = False
    ) -> Iterator[tuple[Outcome, dict[str, dict[str, str]]]]:
        if not sources:
            return
        from flxgate.index.source_reader import Context, read_source

        context = Context(self.snapshot, self.catalogue, self.room_settings, self._inspections, is_whole)
        for source, answer in zip(sources, run_all(read_source, context, sources, _SECONDS_PER_SOURCE), strict=True):
            if not is_whole:
                self._known.put(source, answer[0])
            yield answer

    def _accept(self, source: Source, outcome: Outcome) -> None:
        if outcome.reading is not None:
            self.readings[source.path] = outcome.reading
        for failure in outcome.failures:
            self.failures.setdefault(failure.path, failure)
        needed = (*(lookup.found for lookup in outcome.lookups), *(failure.path for failure in outcome.failures))
        self.dependencies[source.path] = {path for path in (*source.files, source.original, *needed) if path}


def _classes_in(reading: Reading) -> set[str]:
    types, references, *_ = reading.symbols
    paths = (*(parent for item in types for parent in item.parents), *(item.owner for item in references))
    linked = reading.facts.wiring.classes if reading.facts.wiring else ()
    return {path for path in (*paths, *linked) if path.startswith("/")}
