"""What nothing reaches. People will delete it, so doubt counts as use."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from flxgate.errors import Failure
from flxgate.index import readers
from flxgate.index.records import Part
from flxgate.names.resolver import Resolver
from flxgate.phrases import counted, first_few
from flxgate.project.paths import file_stem, folder_of, is_generated, is_map, is_package
from flxgate.shipping.cook import Cook
from flxgate.unreal.paths import object_name
from flxgate.unreal.symbols import How, Sort
from flxgate.uses.assets import failures_of
from flxgate.walks import reached_from

# Scripts, data and shaders can name an asset too. C++ and ini files are read more exactly.
_OTHER_TEXT = tuple(".py .json .csv .xml .lua .as .js .ts .cs .usf .ush .bat .sh .ps1 .uproject .uplugin".split())
# These are large, and hold no strings that anyone typed.
_ART = re.compile(
    r"/Script/Engine\.(?:Texture\w*+|\w+Mesh|SoundWave|AnimSequence|MapBuildDataRegistry|FontFace)|/Script/Niagara\."
)
# The engine finds an asset of such a class by itself.
_FOUND_BY_CLASS = ("gameplaycuenotify", "primaryassetlabel", "gamefeaturedata", "subsystem", "functionaltest")


class Unused(NamedTuple):
    """The answer of `flxgate unused`."""

    sizes: dict[str, int]
    not_seen: list[str]
    failures: list[Failure]


def find_unused(resolvers: list[Resolver]) -> Unused:
    unused = Unused({}, [], [])
    for resolver in resolvers:
        index, search = resolver.index, _Search(resolver)
        used = reached_from(search.roots(), search.edges)
        unused.sizes.update((path, search.cook.loads.size(path)) for path in index.project.packages if path not in used)
        unused.not_seen.extend(search.not_seen())
        unused.failures.extend(failures_of(None, index))
    unused.not_seen.append(
        "Assets that code finds by class or by a short name, and those that only other branches use."
    )
    return unused


class _Search:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._index = index = resolver.index
        self.cook = Cook(resolver)
        self._by_location = sorted((path.lower(), path) for path in self.cook.packages)
        self._open_ended: set[str] = set()
        """The files that build a path which could be any."""
        typed_in = (
            path for path, item in index.surveys.items() if is_package(path) and not _ART.match(item.class_path)
        )
        self._mentions = index.store.read(readers.MENTIONS, typed_in)

    def roots(self) -> Iterator[str]:
        index, cook, project = self._index, self.cook, self._index.project
        yield from (*project.dumps, *project.unjudged, *cook.chosen, *self._in_plugins())
        scans = [scan for settings in cook.settings.values() for scan in settings.scans]
        for path in project.packages:
            # A package that was not read may be of any class, and a localised one stands in for its namesake.
            is_kept = is_map(path) or path not in index.surveys or "/l10n/" in path.lower()
            if (
                is_kept
                or cook.is_for_the_editor(path)
                or self._is_found_by_class(path)
                or any(cook.is_scanned(path, scan) for scan in scans)
            ):
                yield path
        for file, symbols in self._resolver.declarations.strings.items():
            for reference in (item for item in symbols.references if item.sort is Sort.PACKAGE):
                yield from self._named(reference.name, file, is_partial=reference.how is How.BUILD_PATH)
        targets = [(item.new.package, item.file) for item in self._resolver.redirects.written if not item.is_wildcard]
        for file, symbols in self._resolver.declarations.strings.items():
            targets += ((item.new.package, file) for item in symbols.redirects)
        yield from filter(None, (index.catalogue.resolve(package, file) for package, file in targets if package))
        for file, mentioned in index.store.read(readers.MENTIONS, self._other_text()).items():
            yield from (path for name in mentioned for path in self._named(name, file))

    def edges(self, path: str) -> Iterable[str]:
        yield from self.cook.loads.of_any_kind(path)
        survey = self.cook.loads.survey(path)
        known = {name.lower() for name in survey.imports + survey.soft_imports} if survey else set()
        for name in self._mentions.get(path, ()):
            if name not in known and object_name(name) != file_stem(path).lower():
                yield from self._named(name, path, is_partial=name.endswith(("/", "_")))

    def not_seen(self) -> Iterator[str]:
        if count := len(list(self._in_plugins())):
            yield f"The plugins' {counted(count, 'packages')}, which may be there for their users."
        if self._open_ended:
            yield f"A path that could be any is built in {first_few(sorted(self._open_ended), 3)}."

    def _named(self, name: str, file: str, *, is_partial: bool = False) -> Iterator[str]:
        """The package of that name. If there is none, or it is part of a path, all whose paths start so."""
        catalogue = self._index.catalogue
        if not is_partial and (found := catalogue.resolve(name, file) if name else None):
            yield found
            return
        start = catalogue.mounts.start_of(name.partition(".")[0], catalogue.mounts.home(file))
        if start and name.count("/") == 2 and name.endswith("/"):
            self._open_ended.add(file)
        elif start:
            place = bisect_left(self._by_location, (start,))
            while place < len(self._by_location) and self._by_location[place][0].startswith(start):
                yield self._by_location[place][1]
                place += 1

    def _in_plugins(self) -> Iterator[str]:
        project = self._index.project
        folders = tuple(f"{folder_of(path)}Content/" for path in project.plugins)
        return (path for path in project.packages if path.startswith(folders))

    def _is_found_by_class(self, path: str) -> bool:
        survey = self._index.surveys[path]
        if survey.part is Part.REDIRECTOR or (_ART.match(survey.class_path) and not survey.parent):
            return False
        names = map(str.lower, self.cook.ancestry.names(survey.parent or survey.class_path, path))
        return any(name.startswith(_FOUND_BY_CLASS) or name.endswith(_FOUND_BY_CLASS) for name in names)

    def _other_text(self) -> list[str]:
        project = self._index.project
        inside = (
            path
            for path in self._index.snapshot.paths
            if path.lower().endswith(_OTHER_TEXT) and path.startswith(project.folder)
        )
        exports = tuple(f"{folder}/" for folder in project.export_folders.values())
        return sorted(
            path
            for path in inside
            if not (
                is_generated(project.relative(path).lower()) or path.startswith(exports) or "flxgate" in file_stem(path)
            )
        )
