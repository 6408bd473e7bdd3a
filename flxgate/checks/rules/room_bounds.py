"""A room, or one of its boxes, with no volume."""

from collections.abc import Iterator
from typing import Any

from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding, Parts, parts_named
from flxgate.checks.room_problems import (
    Problem,
    on_shapes,
)
from flxgate.checks.rule import Rule
from flxgate.project.config import ERROR
from flxgate.rooms.grid import Box, Room


def check(evidence: Evidence) -> Iterator[Finding]:
    return on_shapes(evidence, _without_volume)


def _without_volume(room: Room, data: dict[str, Any]) -> Iterator[Problem]:
    if not room.boxes:
        yield Problem("boxes", "The room has no bounding box. Add one")
    for index, box in enumerate(room.boxes):
        if flat := [axis for axis, length in zip("XYZ", box.size, strict=True) if length <= 0]:
            field, what = (f"boxes[{index}]",) * 2 if "boxes" in data else ("second_point", "The room")
            message = (
                f"{what} runs from {box.low} to {box.high}, so it has no volume. "
                f"The second corner is exclusive: raise it above the first in {' and '.join(flat)}"
            )
            yield Problem(field, message, parts=parts_of(box))


def parts_of(box: Box) -> Parts:
    spans = zip("XYZ", box.low, box.high, strict=True)
    return parts_named(*(f"{axis} from {low:.10g} to {high:.10g}" for axis, low, high in spans if high <= low))


RULE = Rule(
    "room-bounds",
    ERROR,
    why="A room or one of its boxes has no volume.",
    mend="Make its corners differ on every axis.",
    check=check,
)
