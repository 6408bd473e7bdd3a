"""Decodes whole assets, for the few questions that their headers cannot answer. An ordinary check asks none."""

import re
import zlib
from collections.abc import Callable, Collection, Iterable
from typing import BinaryIO, TypeVar

from flxgate.errors import Failure, ReadError
from flxgate.index.catalogue import Catalogue
from flxgate.index.records import Part
from flxgate.project.paths import PACKAGE_SUFFIXES
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.cache import Cache, Memo
from flxgate.unreal.paths import object_name
from flxgate.unreal.symbols import Contents
from flxgate.workers import run_all

T = TypeVar("T")

_SECONDS_PER_HEADER, _SECONDS_PER_ASSET = 0.001, 0.01
# A package keeps the number at the end of a name apart from the name.
_NUMBER = re.compile(r"_\d++\Z")


class ContentIndex:
    """The stored values and rows of a project's assets."""

    def __init__(self, catalogue: Catalogue, snapshot: Snapshot, cache: Cache) -> None:
        self._catalogue = catalogue
        self._snapshot = snapshot
        self._known_contents = Memo(cache, "contents", Contents)
        self._known_names = Memo(cache, "name-hashes", bytes)
        self.failures: dict[str, Failure] = {}
        """Of the files that were asked about so far."""

    def of(self, paths: Iterable[str]) -> dict[str, Contents]:
        return self._recall(paths, self._known_contents, _decode, _SECONDS_PER_ASSET)

    def naming(self, names: Collection[str], paths: Collection[str]) -> dict[str, Contents]:
        """Of those among some files that may hold one of the names."""
        dumps = [path for path in paths if not path.lower().endswith(PACKAGE_SUFFIXES)]
        return self.of([*self.packages_naming(names, paths), *dumps])

    def packages_naming(self, names: Collection[str], paths: Collection[str]) -> list[str]:
        """A package's header lists every name in it."""
        packages = (path for path in paths if path.lower().endswith(PACKAGE_SUFFIXES))
        hashes = self._recall(packages, self._known_names, _hash_names, _SECONDS_PER_HEADER)
        wanted = set(map(_hash, names))
        return [path for path, held in hashes.items() if any(item in held for item in wanted)]

    def built_on(self, files: Iterable[str]) -> set[str]:
        """Adds every asset that may hold an object or a struct of a type which one of these files defines."""
        catalogue = self._catalogue
        importers: dict[tuple[str, str], list[str]] = {}
        for path, survey in catalogue.surveys.items():
            home = catalogue.mounts.home(path) if survey.imports else ""
            for package in survey.imports:
                importers.setdefault((package, home), []).append(path)
        users: dict[str | None, list[str]] = {}
        for (package, _), paths in importers.items():
            users.setdefault(catalogue.resolve(package, paths[0]), []).extend(paths)
        found = set(files)
        pending = list(found)
        while pending:
            survey = catalogue.surveys[path := pending.pop()]
            if survey.parent or survey.part is not Part.ASSET:
                fresh = set(users.get(path, ())) - found
                found |= fresh
                pending += fresh
        return found

    def _recall(
        self, paths: Iterable[str], known: Memo[T], read: Callable[[BinaryIO, str], T], seconds: float
    ) -> dict[str, T]:
        snapshot = self._snapshot
        found = {path: known.get(path, snapshot.stamp(path)) for path in sorted(paths)}
        pending = [path for path, value in found.items() if value is None]
        for path, answer in zip(pending, run_all(_read_file, (snapshot, read), pending, seconds), strict=True):
            if isinstance(answer, Failure):
                self.failures[path] = answer
            else:
                found[path] = answer
                known.remember(snapshot, path, answer)
        return {path: value for path, value in found.items() if value is not None}


def _read_file(context: tuple[Snapshot, Callable[[BinaryIO, str], T]], path: str) -> T | Failure:
    from flxgate.index.library import one_file

    snapshot, read = context
    try:
        with one_file(), snapshot.open(path) as stream:
            return read(stream, path)
    except ReadError as error:
        return error.of(path)


def _decode(stream: BinaryIO, path: str) -> Contents:
    from flxgate.index.library import read_asset
    from flxgate.unreal.contents import read_contents

    return read_contents(read_asset(stream, path))


def _hash_names(stream: BinaryIO, _: str) -> bytes:
    from flxgate.unreal.package.header import Header

    return b"".join(map(_hash, Header(stream).names))


def _hash(name: str) -> bytes:
    """A chance match costs only the time to decode one asset."""
    return zlib.crc32(_NUMBER.sub("", object_name(name)).lower().encode(errors="replace")).to_bytes(4)
