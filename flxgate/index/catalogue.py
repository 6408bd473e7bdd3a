"""Finds the file that a reference to an asset means."""

from collections.abc import Mapping, Set
from functools import cached_property
from itertools import filterfalse

from flxgate.grouping import grouped
from flxgate.index.records import Part, Survey
from flxgate.limits import NESTING
from flxgate.project.mounts import Mounts
from flxgate.project.paths import (
    file_stem,
    folders_above,
    is_dump,
    is_package,
    location_of,
)
from flxgate.project.project import Project
from flxgate.unreal.paths import is_engine_package, object_name, package_name
from flxgate.unreal.redirects import Redirects

_DEFINITION_RANKS = {Part.DEFINITION: 0, Part.REDIRECTOR: 1}


class Catalogue:
    """A project's packages and dumps, by the names that assets know them by."""

    def __init__(
        self, project: Project, surveys: Mapping[str, Survey], redirects: Redirects, untracked: Set[str]
    ) -> None:
        """A file with no survey is one that could not be read."""
        self.project = project
        self.surveys = surveys
        self.redirects = redirects
        self.untracked = untracked
        self.unjudged = set(project.unjudged)
        self.mounts = Mounts(project)

    @cached_property
    def by_location(self) -> dict[str, str]:
        """Files by their path in lower case with no suffix. A package wins over a dump."""
        unjudged = self.project.unjudged
        packages = [path for path in unjudged if not is_dump(path)]
        paths = (*unjudged, *self.project.dumps, *packages, *self.project.packages)
        return {location_of(path): path for path in paths}

    @cached_property
    def by_name(self) -> dict[str, list[str]]:
        return grouped((file_stem(path).lower(), path) for path in self.project.packages)

    @cached_property
    def dumps_by_name(self) -> dict[str, list[str]]:
        named: dict[str, list[str]] = {}
        for path in (*self.project.dumps, *filter(is_dump, self.project.unjudged)):
            survey = self._survey(path)
            if survey is None or survey.part is not Part.COPIED_NODES:
                named.setdefault((survey.name if survey else file_stem(path)).lower(), []).append(path)
        return named

    def resolve(self, reference: str, referrer: str) -> str | None:
        """A reference is an object path, or the bare name of an enum or a struct."""
        reference = self.redirects.path(reference)
        package = package_name(reference)
        if not package:
            return self.nearest(self._best_definitions(reference), referrer)
        location = self.mounts.possible_location(package, self.mounts.home(referrer)).lower()
        if location in self.by_location:
            return self.by_location[location]
        if is_engine_package(package):
            return None
        dumps = self.dumps_by_name.get(object_name(package).lower(), [])
        claiming = [path for path in dumps if self._package_of(path) == package.lower()]
        return self.nearest(claiming or [path for path in dumps if not self._package_of(path)], referrer)

    def follow(self, reference: str, referrer: str) -> str | None:
        """As `resolve`, and on through any redirectors."""
        for _ in range(NESTING):
            path = self.resolve(reference, referrer)
            survey = self.surveys.get(path) if path else None
            if path is None or survey is None or survey.part is not Part.REDIRECTOR:
                return path
            reference, referrer = survey.parent, path
        return None

    def _package_of(self, dump: str) -> str:
        return survey.package.lower() if (survey := self._survey(dump)) else ""

    def _survey(self, path: str) -> Survey | None:
        """Files that are not judged are surveyed only as they are needed, which must not change what a name means."""
        return None if path in self.unjudged else self.surveys.get(path)

    @cached_property
    def _definitions(self) -> dict[str, list[str]]:
        """By name, the enums and structs, and the redirectors that may stand for one."""
        found = (
            pair for pair in self.surveys.items() if pair[1].part in _DEFINITION_RANKS and pair[0] not in self.unjudged
        )
        return grouped(((survey.name or file_stem(path)).lower(), path) for path, survey in found)

    @cached_property
    def _unsurveyed(self) -> dict[str, list[str]]:
        """By name, the files that could be anything. A clone without its art has tens of thousands."""
        paths = (*filterfalse(self.surveys.__contains__, self.project.sources), *self.project.unjudged)
        return grouped((file_stem(path).lower(), path) for path in paths)

    def _best_definitions(self, name: str) -> list[str]:
        def rank(path: str) -> tuple[bool, int]:
            survey = self._survey(path)
            return is_dump(path), _DEFINITION_RANKS[survey.part] if survey else 2

        paths = self._definitions.get(name.lower(), [])
        if not any(is_package(path) for path in paths):  # One would outrank all of these.
            paths = paths + self._unsurveyed.get(name.lower(), [])
        best = min(map(rank, paths), default=None)
        return [path for path in paths if rank(path) == best]

    def nearest(self, paths: list[str], referrer: str) -> str | None:
        """The one that shares the most folders with the referrer. None if that leaves a tie."""

        def shared(path: str) -> int:
            return max(len(folder) for folder in folders_above(path) if referrer.startswith(folder))

        # A copy that was never added must not change what a committed file exports.
        if referrer not in self.untracked:
            paths = [path for path in paths if path not in self.untracked] or paths
        ranked = sorted(paths, key=shared, reverse=True)
        return ranked[0] if ranked and (len(ranked) == 1 or shared(ranked[0]) > shared(ranked[1])) else None
