"""A room with no door."""

from collections.abc import Iterator
from typing import Any

from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding
from flxgate.checks.room_problems import (
    Problem,
    has_sound_bounds,
    on_shapes,
)
from flxgate.checks.rule import Rule
from flxgate.project.config import ERROR
from flxgate.rooms.grid import Place, Room, Vector


def check(evidence: Evidence) -> Iterator[Finding]:
    return on_shapes(evidence, _without_doors)


def _without_doors(room: Room, data: dict[str, Any]) -> Iterator[Problem]:
    if not room.doors:
        message = "The room has no door, so it cannot join a dungeon. Add one"
        place = room.free_places.nearest(Place(Vector(0, 0, 0), "North")) if has_sound_bounds(room, data) else None
        yield Problem("doors", f"{message}, such as {place}" if place else message)


RULE = Rule(
    "room-no-doors",
    ERROR,
    why="A room has no door, so it cannot join a dungeon.",
    mend="Add a door.",
    check=check,
)
