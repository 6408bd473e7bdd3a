"""A corner or door that is not on whole cells, or a unit that is not the project's."""

from collections.abc import Iterator
from typing import Any

from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding, Parts, parts_named
from flxgate.checks.room_problems import (
    Problem,
    corners,
    on_file,
    on_shapes,
)
from flxgate.checks.rule import Rule
from flxgate.project.config import ERROR
from flxgate.rooms.comparison import same_value
from flxgate.rooms.faults import Fault
from flxgate.rooms.grid import Room, Vector


def check(evidence: Evidence) -> Iterator[Finding]:
    yield from on_shapes(evidence, _off_grid)
    yield from _wrong_units(evidence)


def _off_grid(room: Room, data: dict[str, Any]) -> Iterator[Problem]:
    for field, point in corners(room, data).items():
        if not point.is_whole:
            yield _problem(field, point)
    for index, door in enumerate(room.doors):
        if not (cell := door.place.cell).is_whole:
            fault = Fault(room, index, door.place._replace(cell=Vector(*map(round, cell))))
            yield _problem(f"doors[{index}].position", cell)._replace(fault=fault)


def _problem(field: str, point: Vector) -> Problem:
    message = f"{field} is {point}, which is not on whole cells. The nearest is {Vector(*map(round, point))}"
    return Problem(field, message, parts=parts_of(point))


def parts_of(point: Vector) -> Parts:
    return parts_named(*(f"{axis} = {number:.10g}" for axis, number in zip("XYZ", point, strict=True) if number % 1))


def _wrong_units(evidence: Evidence) -> Iterator[Finding]:
    """An asset's unit is right by definition, even one from per-room settings."""
    sizes = evidence.index.room_settings.sizes
    if not sizes.is_configured:
        return
    forms = (room.of_asset or room.of_file for room in evidence.rooms if room.entry.source)
    units = {sizes.unit, *(form.room.unit for form in forms if form and form.room)}
    for entry, _, of_file in evidence.rooms:
        # An export, whether up to date or not, is its asset's business.
        if not (of_file and of_file.room) or (entry.source and (entry.is_current or "source" in of_file.document.data)):
            continue
        unit = of_file.room.unit
        if not any(same_value(list(map(float, unit)), list(map(float, other))) for other in units):
            message = (
                f"room_unit is {unit}, but the project's RoomUnit is {sizes.unit}. Use that, or change the setting"
            )
            yield on_file(Problem("room_unit", message, "unit", parts=parts_named(str(unit))), entry)


RULE = Rule(
    "grid-alignment",
    ERROR,
    why="A corner or door is not on whole cells, or the unit is not the project's.",
    mend="Use whole cells, and the RoomUnit of Config/DefaultGame.ini.",
    check=check,
)
