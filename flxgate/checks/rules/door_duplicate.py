"""Two doors in one place."""

from collections.abc import Iterator
from typing import Any

from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding
from flxgate.checks.room_problems import (
    Problem,
    on_shapes,
)
from flxgate.checks.rule import Rule
from flxgate.project.config import ERROR
from flxgate.rooms.faults import Fault
from flxgate.rooms.grid import Place, Room


def check(evidence: Evidence) -> Iterator[Finding]:
    return on_shapes(evidence, _duplicates)


def _duplicates(room: Room, data: dict[str, Any]) -> Iterator[Problem]:
    first: dict[Place, int] = {}
    for index, door in enumerate(room.doors):
        if (earlier := first.setdefault(door.place, index)) != index:
            message = f"doors[{index}] and doors[{earlier}] are both at {door.place}. Remove or move one"
            yield Problem(f"doors[{index}]", message, str(door.place), Fault(room, index))


RULE = Rule(
    "door-duplicate",
    ERROR,
    why="Two doors share a cell and a direction.",
    mend="Remove or move one.",
    check=check,
)
