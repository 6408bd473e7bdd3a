"""All that is known of one project's files in one snapshot."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property

from flxgate.errors import Failure, ParentLoopError
from flxgate.index.catalogue import Catalogue
from flxgate.index.classes import Classes, ResolvedUse
from flxgate.index.contents import ContentIndex
from flxgate.index.export_groups import ExportGroups
from flxgate.index.mentions import MentionIndex
from flxgate.index.native import NativeNames, module_of
from flxgate.index.records import Inspection, Names, Outcome, Part, Reading, Source, Survey
from flxgate.index.references import MissingPackage, missing_packages
from flxgate.index.settings import ProjectSettings
from flxgate.index.source_cache import SourceCache
from flxgate.index.sources import list_sources
from flxgate.index.survey_cache import survey_all
from flxgate.project.export_names import folded
from flxgate.project.paths import file_stem
from flxgate.project.project import Project
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.cache import Cache
from flxgate.unreal.symbols import StoredValue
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
    ) -> None:
        self.project = project
        self.snapshot = snapshot
        self.cache = cache
        self._inspections = inspections
        self.surveys, self.failures = survey_all(project.sources, snapshot, cache, at_hand)
        self._drop_unrelated()
        self.settings = ProjectSettings(project, snapshot, cache)
        self.catalogue = Catalogue(project, self.surveys, self.settings.redirects, snapshot.untracked)
        self.groups = ExportGroups(self.catalogue, snapshot.paths)
        sources = list_sources(self.catalogue, self.settings.rooms.classes, self.groups)
        self.sources = {source.path: source for source in sources}
        self._refuse_parent_loops()
        self.readings: dict[str, Reading] = {}
        self.dependencies: dict[str, set[str]] = {}
        """By source, the files that reading it needed, its own among them."""
        self._texts: dict[str, dict[str, dict[str, str]]] = {}
        self._known = SourceCache(cache, snapshot, self.catalogue, self.settings.rooms)
        self._read([source for source in self.sources.values() if source.path not in self.failures])
        self._unjudged_readings = self._read_unjudged() if project.unjudged else {}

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

    @cached_property
    def classes(self) -> Classes:
        return Classes(self.catalogue, self.readings, self._unjudged_readings)

    @cached_property
    def native(self) -> NativeNames:
        return NativeNames(self.settings.code, self.settings.redirects)

    @cached_property
    def mentions(self) -> MentionIndex:
        return MentionIndex(self.project, self.snapshot, self.cache)

    @cached_property
    def contents(self) -> ContentIndex:
        return ContentIndex(self.catalogue, self.snapshot, self.cache)

    @property
    def unread_on_demand(self) -> dict[str, Failure]:
        """The C++ and settings files, and the assets' values, that were wanted so far and could not be read."""
        failures = (
            self.contents.failures | self.mentions.failures | self.settings.code.failures | self.settings.failures
        )
        if failure := self.project.described.failure:
            failures[failure.path] = failure
        return {p: item for p, item in failures.items() if p not in self.failures and not self.project.excludes(p)}

    @cached_property
    def copies(self) -> set[str]:
        """The dumps that stand beside their packages, and would only repeat their findings."""
        return {path for source in self.sources.values() if source.original for path in source.files}

    @cached_property
    def names(self) -> dict[str, Names]:
        """By each file that is judged."""
        skipped = self.copies | self.catalogue.unjudged
        return {path: survey.names for path, survey in self.surveys.items() if survey.names and path not in skipped}

    @cached_property
    def member_uses(self) -> list[ResolvedUse]:
        return list(self.classes.resolved_uses())

    @cached_property
    def missing_packages(self) -> dict[str, MissingPackage]:
        return missing_packages(self.catalogue, self.catalogue.mounts, self.snapshot.submodules)

    def users_of_code(self, native: NativeNames) -> set[str]:
        """The files that name a module of this, or of an earlier, version of the project's C++."""
        paths = {path for names in self.names.values() for path in (*names.code, *names.soft_modules)}
        own = {path for path in paths if module_of(native.current(path)).lower() in native.code.module_names}
        return {file for file, names in self.names.items() if not own.isdisjoint((*names.code, *names.soft_modules))}

    def stored_values(self, names: Collection[str], files: set[str]) -> dict[str, list[StoredValue]]:
        """The values that have one of the names, in some files and in the assets that are built on them."""
        if not (names and files):
            return {}
        wanted = {name.lower() for name in names}
        candidates = self.contents.built_on(files) - self.catalogue.unjudged - self.copies
        return {
            source: [value for value in contents.values if not wanted.isdisjoint(map(str.lower, value.names))]
            for source, contents in self.contents.naming(names, candidates).items()
        }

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
        self._run(pending)
        # Whatever the cache knew, so that everything which follows goes in one order.
        self.readings = dict(sorted(self.readings.items()))

    def _read_unjudged(self) -> dict[str, Reading]:
        """Reads the excluded Blueprints, and another project's, that this project's derive from or use."""
        readings: dict[str, Reading] = {}
        asked: set[str] = set()
        wanted = [(name, path) for path, reading in self.readings.items() for name in _classes_in(reading)]
        while fresh := sorted(
            self.catalogue.unjudged.intersection(self.catalogue.follow(*pair) for pair in wanted) - asked
        ):
            asked.update(fresh)
            surveys, failures = survey_all(fresh, self.snapshot, self.cache)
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

    def _outcomes(self, sources: list[Source]) -> Iterator[tuple[Outcome, dict[str, dict[str, str]]]]:
        if not sources:
            return
        from flxgate.index.source_reader import Context, read_source

        context = Context(self.snapshot, self.catalogue, self.settings.rooms, self._inspections)
        for source, answer in zip(sources, run_all(read_source, context, sources, _SECONDS_PER_SOURCE), strict=True):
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
    symbols = reading.facts.symbols
    return (
        {name for name in (*symbols.parents, *(use.owner for use in symbols.uses)) if "/" in name} if symbols else set()
    )
