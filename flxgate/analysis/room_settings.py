"""Gathers what a project's ini files, headers and config say about rooms."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, TypeVar

from flxgate import limits
from flxgate.analysis.results import Failure, failure
from flxgate.errors import ReadError
from flxgate.project.layout import Project
from flxgate.rooms import settings
from flxgate.snapshot.base import Snapshot, refuse_conflicts
from flxgate.snapshot.cache import Cache, FileMemo

T = TypeVar("T")


class RoomSettings(NamedTuple):
    sizes: settings.Sizes
    classes: dict[str, bool]
    failure: Failure | None
    """Why the sizes are unknown. It matters only to a project that has rooms."""


def read_room_settings(project: Project, snapshot: Snapshot, cache: Cache) -> RoomSettings:
    memo = FileMemo(snapshot, cache, "room-settings")

    def recall(path: str, read: Callable[[str], T]) -> T:
        # These files often have comments in a local code page, and no setting of ours needs them.
        return memo.recall(path, lambda _: read(snapshot.read_text(path, limits.SETTINGS_FILE_BYTES, errors="replace")))

    sizes, problem = settings.default_sizes(), None
    if game_ini := project.ini_file("DefaultGame.ini"):
        try:
            sizes = recall(game_ini, lambda text: settings.read_sizes(refuse_conflicts(text)))
        except ReadError as error:
            problem = failure(game_ini, error)

    parents: dict[str, str] = {}
    readers = dict.fromkeys(project.headers, settings.class_parents_in_header)
    for name in ("DefaultEngine.ini", "DefaultEditor.ini"):
        if path := project.ini_file(name):
            readers[path] = settings.class_parents_in_ini
    for path, read in readers.items():
        with suppress(ReadError):  # Rooms are then known by what they store.
            parents.update(recall(path, read))
    return RoomSettings(sizes, settings.room_classes(parents, project.config.room_classes), problem)
