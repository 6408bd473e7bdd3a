"""What reading a source gives. It is plain data, so that the cache and worker processes can carry it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, TypedDict

from flxgate.errors import ReadError

if TYPE_CHECKING:
    from flxgate.blueprints.symbols import Symbols
    from flxgate.geometry.verdicts import Verdict
    from flxgate.rooms.document import RoomDocument
    from flxgate.rooms.export import DoorType
    from flxgate.rooms.level import LevelLink

BLUEPRINT = "blueprint"
SELECTION = "selection"
"""Copied nodes."""
DATA = "data"
"""It may be a room."""
DEFINITION = "definition"
"""A Blueprint enum or struct."""
REDIRECTOR = "redirector"
UNRELATED = "unrelated"
"""A `.copy` file that is no dump."""
OTHER = ""


class Survey(NamedTuple):
    """What a package's header, or a dump, says about it."""

    kind: str
    class_path: str = ""
    imports: Sequence[str] = ()
    """The packages that it cannot load without, less the engine's."""
    digest: str = ""
    """Of the content, unless it is of no interest."""
    parent: str = ""
    """A Blueprint's parent class, or where a redirector leads."""
    name: str = ""
    package: str = ""
    """The package that a dump says it was made from."""


class Failure(NamedTuple):
    path: str
    rule: str
    message: str
    line: int | None

    @property
    def is_lasting(self) -> bool:
        """Whether the same content always fails this way, unlike a file that is locked or half written."""
        return self.rule != ReadError.rule


def failure(path: str, error: ReadError) -> Failure:
    return Failure(path, error.rule, str(error), error.line)


class Job(NamedTuple):
    source: str
    """A file, or the folder of a Blueprint's copied nodes."""
    name: str
    files: tuple[str, ...]
    original: str = ""
    """For a dump that is no source, the file to compare it with."""


class BlueprintResult(TypedDict):
    digests: dict[str, str]
    """Of each export, by its path in the Blueprint's folder."""
    symbols: Symbols


class RoomResult(TypedDict):
    document: RoomDocument
    door_types: list[DoorType | None]
    level: LevelLink


class Result(TypedDict, total=False):
    blueprint: BlueprintResult
    room: RoomResult
    differences: list[str]


class Measured(TypedDict):
    stamp: str
    layers: list[str]
    verdicts: dict[str, Verdict]
    """By the path of the room's JSON. Empty for a USD file that belongs to no room."""


class Geometry(NamedTuple):
    measured: dict[str, Measured]
    failures: dict[str, Failure]
    """By the USD file that was held up, which is not always the file at fault."""


class Outcome(NamedTuple):
    result: Result | None
    """None if the source, or something that its exports depend on, could not be read."""
    texts: dict[str, str]
    lookups: list[tuple[str, str, str | None]]
    """Each reference that was followed, the file that it was followed from, and the file that it led to."""
    failures: list[Failure]
