"""The table of what a project's files refer to, from where and how.

It is read in four parts, by what each costs: what every check has at hand, packages, strings, and stored values.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from flxgate.grouping import grouped
from flxgate.index import readers
from flxgate.index.project_index import ProjectIndex
from flxgate.index.records import Part, Survey
from flxgate.project.paths import is_package
from flxgate.unreal.paths import object_name, package_name
from flxgate.unreal.symbols import TYPES, How, Reference, Sort, path_reference


class Row(NamedTuple):
    """One reference, and the file that holds it."""

    source: str
    reference: Reference


def word_of(reference: Reference) -> str:
    """The name as a package's table of names would have it, in lower case."""
    return (object_name(reference.name) if reference.sort in TYPES else reference.name).lower()


class References:
    """The references of the files that are judged, in one version of a project."""

    def __init__(self, index: ProjectIndex, users: Collection[str] | None = None) -> None:
        """With `users`, the references to packages are only those of these files."""
        self._index = index
        self._only_users = users
        self._named: dict[str, set[str]] = {}

    def at_hand(self, source: str) -> list[Reference]:
        """Those that a package's header and a Blueprint's nodes give, but for the ones to packages."""
        index = self._index
        found = list(reading.symbols.references) if (reading := index.readings.get(source)) else []
        if (survey := index.surveys.get(source)) and survey.references and source not in self._unjudged:
            on_nodes = {reference[:4] for reference in found if reference.sort in (Sort.TAG, Sort.ROW)}
            found += (reference for reference in survey.references if reference[:4] not in on_nodes)
        if source in index.cook_settings:
            found += (item for file, item in self.starts if file == source and item.sort in TYPES)
        cues = (item for item in found if item.sort is Sort.TAG and item.name.lower().startswith("gameplaycue."))
        return [*found, *(item._replace(sort=Sort.CUE, how=How.PLAY) for item in cues)]

    @cached_property
    def sources_at_hand(self) -> set[str]:
        naming = (path for path, survey in self._index.surveys.items() if survey.references)
        return {*self._index.readings, *naming, *self._index.cook_settings}

    @cached_property
    def all_at_hand(self) -> list[Row]:
        return self.at_hand_in(self.sources_at_hand)

    @cached_property
    def starts(self) -> list[Row]:
        """The maps and the classes that the config starts the game with."""
        return [
            Row(file, path_reference(entry.path, How.START, entry.line))
            for file, settings in self._index.cook_settings.items()
            if not self._index.project.excludes(file)
            for entry in settings.starts
        ]

    def at_hand_in(self, sources: Iterable[str]) -> list[Row]:
        return [Row(source, reference) for source in sorted(sources) for reference in self.at_hand(source)]

    def to_packages(self, pick: Callable[[set[str], str], set[str]]) -> Iterator[Row]:
        """There may be millions, so rows are made only for the packages that are wanted.

        `pick` chooses among packages, and is told the Content folder that `/Game` means to their users.
        """
        for home, surveys in self._by_home.items():
            if home not in self._named:
                imports = (survey.imports + survey.soft_imports for survey in surveys.values())
                self._named[home] = set(chain.from_iterable(imports))
            wanted = pick(self._named[home], home)
            if not wanted:
                continue
            for path, survey in surveys.items():
                if not (wanted.isdisjoint(survey.imports) and wanted.isdisjoint(survey.soft_imports)):
                    for package in sorted(wanted.intersection(survey.imports + survey.soft_imports)):
                        yield Row(path, Reference(Sort.PACKAGE, _how_used(package, survey), package))

    def in_strings(self, paths: Collection[str] | None = None) -> Iterator[Row]:
        """Of C++ literals and ini values, in some files or in all."""
        project = self._index.project
        files = (path for path in project.code_and_config if paths is None or path in paths)
        for path, symbols in self._index.store.read(readers.STRINGS, sorted(files)).items():
            if not project.excludes(path):
                yield from (Row(path, reference) for reference in symbols.references)

    @property
    def unread_strings(self) -> Collection[str]:
        """The C++ and ini files that were asked about, and could not be read."""
        return self._index.store.failures_of(readers.STRINGS).keys()

    def in_values(self, words: Collection[str], paths: Collection[str]) -> Iterator[Row]:
        """Those that have one of some words. Of the packages, only the ones that hold such a word are decoded."""
        files = sorted(self.may_hold(words, paths) - self._unjudged)
        for path, symbols in self._index.store.read(readers.VALUES, files).items():
            yield from (Row(path, reference) for reference in symbols.references if word_of(reference) in words)

    def may_hold(self, words: Collection[str], paths: Collection[str]) -> set[str]:
        """A dump has no table of names, so any may."""
        return {*self.holding(words, paths), *(path for path in paths if not is_package(path))}

    def holding(self, words: Collection[str], paths: Collection[str]) -> list[str]:
        """The packages whose table of names has one of some words."""
        packages = (path for path in sorted(paths) if is_package(path))
        wanted = set(map(readers.name_hash, words))
        tables = self._index.store.read(readers.NAMES, packages)
        return [
            path
            for path, hashes in tables.items()
            if any(hashes[start : start + 4] in wanted for start in range(0, len(hashes), 4))
        ]

    def naming(self, is_wanted: Callable[[Reference], bool]) -> set[str]:
        """The packages whose headers have such a reference, and those that are built on them."""
        surveys = self._index.surveys.items()
        return self.built_on(path for path, survey in surveys if any(map(is_wanted, survey.references)))

    def users_of(self, file: str) -> set[str]:
        """The assets that name its package, in any way."""
        return set(self._users.get(file, ()))

    def built_on(self, files: Iterable[str]) -> set[str]:
        """Some assets, and those that may hold an object, a struct or a row of what they define."""
        surveys, follow = self._index.surveys, self._index.catalogue.resolve
        found = set(files)
        pending = [path for path in found if path in surveys and _defines_a_type(surveys[path])]
        expanded = set(pending)
        while pending:
            path = pending.pop()
            for user in self._users.get(path, ()):
                found.add(user)
                survey = surveys[user]
                # What only calls a class, or places one, does not pass it on to its own users.
                passes_on = surveys[path].part is not Part.ASSET or survey.part is not Part.ASSET
                if user not in expanded and (passes_on or (survey.parent and follow(survey.parent, user) == path)):
                    expanded.add(user)
                    pending += [user] if _defines_a_type(survey) else []
        return found - self._unjudged

    @cached_property
    def _unjudged(self) -> set[str]:
        return self._index.copies | self._index.catalogue.unjudged

    @cached_property
    def _users(self) -> dict[str | None, set[str]]:
        """By file, the assets that name its package."""
        users: dict[str | None, set[str]] = {}
        for surveys in self._by_home.values():
            by_package = grouped(
                (package, path) for path, survey in surveys.items() for package in survey.imports + survey.soft_imports
            )
            for package, paths in by_package.items():
                users.setdefault(self._index.catalogue.resolve(package, paths[0]), set()).update(paths)
        return users

    @cached_property
    def _by_home(self) -> dict[str, dict[str, Survey]]:
        catalogue = self._index.catalogue
        homes: dict[str, dict[str, Survey]] = {}
        folders: dict[str, dict[str, Survey]] = {}
        surveys = catalogue.surveys
        if self._only_users is not None:
            surveys = {path: surveys[path] for path in self._only_users if path in surveys}
        for path, survey in surveys.items():
            if (folder := path.rpartition("/")[0]) not in folders:
                folders[folder] = homes.setdefault(catalogue.mounts.home(path), {})
            folders[folder][path] = survey
        for path in self._unjudged:
            folders.get(path.rpartition("/")[0], {}).pop(path, None)
        return homes


def _defines_a_type(survey: Survey) -> bool:
    return bool(survey.parent) or survey.part is not Part.ASSET


def _how_used(package: str, survey: Survey) -> How:
    if package in survey.editor_imports and package not in survey.imports:
        return How.IN_EDITOR
    if survey.name or package not in survey.imports:
        return How.SOFT  # A dump does not tell soft references from hard ones.
    return How.DERIVE if survey.sure_folder and package == package_name(survey.parent) else How.IMPORT
