"""Gathers what a project's ini files and C++ headers say."""

from collections.abc import Callable
from typing import TypeVar

from flxgate import limits
from flxgate.errors import Failure, ReadError
from flxgate.index.code import Code
from flxgate.project.paths import file_stem
from flxgate.project.project import Project
from flxgate.rooms import settings
from flxgate.rooms.settings import RoomSettings, Sizes
from flxgate.snapshot.base import Snapshot, refuse_conflicts
from flxgate.snapshot.cache import Cache, Memo
from flxgate.unreal.redirect_lines import read_redirects
from flxgate.unreal.redirects import Redirect, Redirects

T = TypeVar("T")


class ProjectSettings:
    """A project's redirects, room settings and C++ names."""

    def __init__(self, project: Project, snapshot: Snapshot, cache: Cache) -> None:
        self._project = project
        self._snapshot = snapshot
        self._cache = cache
        self.failures: dict[str, Failure] = {}
        """The ini files whose redirects or room classes could not be read."""
        self.code = Code(project, snapshot, cache)
        self.redirects = self._read_redirects()
        self.rooms = self._read_room_settings()

    def _read_redirects(self) -> Redirects:
        # The engine takes them from its own config and from each plugin's, but not from DefaultGame.ini.
        own = f"{self._project.folder}config/".lower()
        ends = ("engine.ini", *(f"{file_stem(plugin).lower()}.ini" for plugin in self._project.plugins))
        paths = [p for p in self._project.ini_files if p.lower().endswith(ends) or not p.lower().startswith(own)]
        by_file = self._read_each(paths, "redirects", list[Redirect], read_redirects)
        return Redirects(redirect._replace(file=path) for path in by_file for redirect in by_file[path])

    def _read_room_settings(self) -> RoomSettings:
        project = self._project
        sizes, failure = Sizes(), None
        if path := project.ini_file("DefaultGame.ini"):
            try:
                sizes = self._read(path, "sizes", Sizes, _read_sizes)
            except ReadError as error:
                failure = error.of(path)
        parents = dict(self.code.parents)
        paths = [path for name in ("DefaultEngine.ini", "DefaultEditor.ini") if (path := project.ini_file(name))]
        for more in self._read_each(paths, "room-classes", dict[str, str], _read_class_parents).values():
            parents |= more
        return RoomSettings(sizes, settings.room_classes(parents, project.config.settings.room_classes), failure)

    def _read_each(self, paths: list[str], table: str, value_type: type[T], parse: Callable[[str], T]) -> dict[str, T]:
        values = {}
        for path in paths:
            try:
                values[path] = self._read(path, table, value_type, parse)
            except ReadError as error:
                if not error.pointer:
                    self.failures[path] = error.of(path)
        return values

    def _read(self, path: str, table: str, value_type: type[T], parse: Callable[[str], T]) -> T:
        def read(path: str) -> T:
            # These files often have comments in a local code page, and nothing here needs those.
            return parse(self._snapshot.read_text(path, limits.SETTINGS_FILE_BYTES, errors="replace"))

        return Memo(self._cache, table, value_type).recall(self._snapshot, path, read)


def _read_sizes(text: str) -> Sizes:
    from flxgate.rooms.ini_settings import read_sizes

    return read_sizes(refuse_conflicts(text))


def _read_class_parents(text: str) -> dict[str, str]:
    from flxgate.rooms.ini_settings import class_parents_in_ini

    return class_parents_in_ini(text)
