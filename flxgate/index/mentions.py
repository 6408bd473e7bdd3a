"""What a project's C++ and ini files name in their strings. A file is read only when it is asked about."""

from collections.abc import Iterable
from functools import cached_property

from flxgate import limits
from flxgate.errors import Failure, ReadError
from flxgate.project.project import Project
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.cache import Cache, Memo
from flxgate.unreal.cpp.facts import Mentions
from flxgate.workers import run_all

_SECONDS_EACH = 0.001


class MentionIndex:
    """The assets, classes and tags that code and config name."""

    def __init__(self, project: Project, snapshot: Snapshot, cache: Cache) -> None:
        self._project = project
        self._snapshot = snapshot
        self._known = Memo(cache, "mentions", Mentions)
        self._read: dict[str, Mentions] = {}
        self.failures: dict[str, Failure] = {}
        """Of the files that were asked about so far."""

    @cached_property
    def files(self) -> set[str]:
        return set(self._project.code_and_config)

    @cached_property
    def everywhere(self) -> dict[str, Mentions]:
        return self.of(self.files)

    @cached_property
    def redirected_in_code(self) -> set[str]:
        """In lower case, the names that C++ may redirect when its module starts."""
        return {name.lower() for item in self.everywhere.values() for name in item.redirected}

    def of(self, paths: Iterable[str]) -> dict[str, Mentions]:
        """Passes over any path that is neither C++ nor config."""
        snapshot, wanted = self._snapshot, sorted(self.files.intersection(paths))
        self._read |= self._known.get_all([path for path in wanted if path not in self._read], snapshot.stamp)
        pending = [path for path in wanted if path not in self._read]
        for path, answer in zip(pending, run_all(_read_file, snapshot, pending, _SECONDS_EACH), strict=True):
            if isinstance(answer, Failure):
                self.failures[path], self._read[path] = answer, Mentions()
            else:
                self._read[path] = answer
                self._known.remember(snapshot, path, answer)
        return {path: self._read[path] for path in wanted}


def _read_file(snapshot: Snapshot, path: str) -> Mentions | Failure:
    from flxgate.unreal.cpp.literals import read_literals
    from flxgate.unreal.ini_mentions import read_ini_mentions

    read = read_ini_mentions if path.lower().endswith(".ini") else read_literals
    try:
        return read(snapshot.read_text(path, limits.SETTINGS_FILE_BYTES, errors="replace"))
    except ReadError as error:
        return error.of(path)
