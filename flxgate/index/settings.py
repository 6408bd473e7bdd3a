"""Gathers what a project's ini files and C++ headers say."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple, TypeVar

from flxgate import limits
from flxgate.errors import ReadError
from flxgate.project.project import Project
from flxgate.rooms import settings
from flxgate.rooms.settings import RoomSettings, Sizes
from flxgate.snapshot.base import Snapshot, refuse_conflicts
from flxgate.snapshot.cache import Cache, Memo
from flxgate.unreal.paths import object_name
from flxgate.unreal.redirect_lines import read_redirects
from flxgate.unreal.redirects import Redirect, Redirects

T = TypeVar("T")

_REFLECTED = re.compile(r"\bU(?:PROPERTY|FUNCTION)\b[^;{]*+")
_CLASS = re.compile(r"\bclass\s++(?:\w++\s++)??[UAI](\w++)\s*+(?:final\s*+)?[:{]")


class _Header(NamedTuple):
    parents: dict[str, str]
    words: list[str]


class ProjectSettings:
    """A project's redirects, room settings and C++ names."""

    def __init__(self, project: Project, snapshot: Snapshot, cache: Cache) -> None:
        self._project = project
        self._snapshot = snapshot
        self._cache = cache
        self._headers = list(self._read_each(project.headers, "headers", _Header, _read_header).values())
        self.redirects = self._read_redirects()
        self.rooms = self._read_room_settings()

    def may_declare(self, class_path: str, member: str) -> bool:
        """Whether a C++ class could have the member: its header is not here, or some header has that name."""
        return f"class {object_name(class_path).lower()}" not in self._declared or member.lower() in self._declared

    @cached_property
    def _declared(self) -> set[str]:
        return {word for header in self._headers for word in header.words}

    def _read_redirects(self) -> Redirects:
        # The engine takes them from its own config and from each plugin's, but not from DefaultGame.ini.
        own = f"{self._project.folder}config/".lower()
        paths = [
            p for p in self._project.ini_files if p.lower().endswith("engine.ini") or not p.lower().startswith(own)
        ]
        by_file = self._read_each(paths, "redirects", list[Redirect], read_redirects)
        return Redirects(redirect._replace(file=path) for path in by_file for redirect in by_file[path])

    def _read_room_settings(self) -> RoomSettings:
        project = self._project
        sizes, failure = Sizes(), None
        if path := project.ini_file("DefaultGame.ini"):
            try:
                sizes = self._read(path, "sizes", Sizes, lambda text: settings.read_sizes(refuse_conflicts(text)))
            except ReadError as error:
                failure = error.of(path)
        parents = {name: parent for header in self._headers for name, parent in header.parents.items()}
        paths = [path for name in ("DefaultEngine.ini", "DefaultEditor.ini") if (path := project.ini_file(name))]
        for more in self._read_each(paths, "room-classes", dict[str, str], settings.class_parents_in_ini).values():
            parents |= more
        return RoomSettings(sizes, settings.room_classes(parents, project.config.settings.room_classes), failure)

    def _read_each(self, paths: list[str], table: str, value_type: type[T], parse: Callable[[str], T]) -> dict[str, T]:
        values = {}
        for path in paths:
            with suppress(ReadError):
                values[path] = self._read(path, table, value_type, parse)
        return values

    def _read(self, path: str, table: str, value_type: type[T], parse: Callable[[str], T]) -> T:
        def read(path: str) -> T:
            # These files often have comments in a local code page, and nothing here needs those.
            return parse(self._snapshot.read_text(path, limits.SETTINGS_FILE_BYTES, errors="replace"))

        return Memo(self._cache, table, value_type).recall(self._snapshot, path, read)


def _read_header(text: str) -> _Header:
    words = {word for declaration in _REFLECTED.findall(text) for word in re.findall(r"\w+", declaration.lower())}
    words |= {f"class {name.lower()}" for name in _CLASS.findall(text)}
    return _Header(settings.class_parents_in_header(text), sorted(words))
