"""The references between a project's packages, as edges from file to file."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property

from flxgate.errors import Failure
from flxgate.grouping import grouped
from flxgate.index import readers
from flxgate.index.catalogue import Catalogue
from flxgate.index.project_index import ProjectIndex
from flxgate.index.records import Part, Survey
from flxgate.index.store import Store
from flxgate.project.paths import is_map, is_package, location_of

_EXTERNAL = re.compile(r"(.*?)__External(?:Actors|Objects)__/(.+)/\w/\w\w/\w++\.uasset", re.IGNORECASE)


def map_of_external(path: str) -> str:
    """For the file of an actor that is kept apart from its map, that map's location. Else empty."""
    match = _EXTERNAL.fullmatch(path) if "__" in path else None
    return (match[1] + match[2]).lower() if match else ""


class Loads:
    """One version of a project."""

    def __init__(self, catalogue: Catalogue, store: Store, failures: Mapping[str, Failure]) -> None:
        """A package that has neither a survey in the catalogue nor a failure is surveyed when it is reached."""
        self.catalogue = catalogue
        self.store = store
        self._failures = failures
        self._files: dict[tuple[str, str], str | None] = {}

    @classmethod
    def of(cls, index: ProjectIndex) -> "Loads":
        return cls(index.catalogue, index.store, index.failures)

    def survey(self, path: str) -> Survey | None:
        if path in self.catalogue.surveys or path in self._failures or not is_package(path):
            return self.catalogue.surveys.get(path)
        return self.store.read_one(readers.SURVEY, path) if path in self.store.snapshot.paths else None

    def size(self, path: str) -> int:
        """On disk, which an LFS pointer also gives."""
        if survey := self.survey(path):
            return survey.size
        failure = self._failures.get(path) or self.store.failures_of(readers.SURVEY).get(path)
        return failure.pointer.size if failure and failure.pointer else 0

    def hard(self, path: str) -> list[str]:
        """What the game loads with it."""
        survey = self.survey(path)
        if survey is None:
            return []
        # A redirector is only ever loaded for what it leads to.
        left_out = () if survey.part is Part.REDIRECTOR else survey.editor_imports
        return self._to_files([name for name in survey.imports if name not in left_out], path)

    def in_game(self, path: str) -> list[str]:
        """Also what the game may load later, and a map's actors that are in files of their own."""
        survey = self.survey(path)
        soft = [name for name in survey.soft_imports if name not in survey.editor_imports] if survey else []
        return [*self.hard(path), *self._to_files(soft, path), *self.externals(path)]

    def of_any_kind(self, path: str) -> list[str]:
        """Also what only the editor follows."""
        survey = self.survey(path)
        return [*self._to_files(survey.imports + survey.soft_imports if survey else (), path), *self.externals(path)]

    def externals(self, path: str) -> list[str]:
        return self._externals.get(location_of(path), []) if is_map(path) else []

    def holders(self, path: str) -> dict[str, list[str]]:
        """By each file that it refers to, what in it holds the reference, in words."""
        by_package = self.store.read_one(readers.HOLDERS, path) or {}
        return {file: words for name, words in by_package.items() if (file := self.catalogue.resolve(name, path))}

    def _to_files(self, packages: Iterable[str], source: str) -> list[str]:
        catalogue = self.catalogue
        home, files = catalogue.mounts.home(source), []
        for package in packages:
            if (package, home) not in self._files:
                self._files[package, home] = catalogue.resolve(package, source)
            if (file := self._files[package, home]) and file != source:
                files.append(file)
        return files

    @cached_property
    def _externals(self) -> dict[str, list[str]]:
        paths = (*self.catalogue.project.packages, *self.catalogue.project.unjudged)
        return grouped((location, path) for path in paths if (location := map_of_external(path)))
