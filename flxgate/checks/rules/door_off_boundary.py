"""A door that leads nowhere."""

from collections.abc import Iterator

from flxgate.checks.evidence import Evidence, RoomForm
from flxgate.checks.findings import Finding
from flxgate.checks.room_problems import (
    Problem,
    has_sound_bounds,
    on_forms,
)
from flxgate.checks.rule import Rule
from flxgate.exports.room_folder import RoomEntry
from flxgate.project.config import ERROR
from flxgate.rooms.faults import Fault
from flxgate.rooms.grid import STEPS, Box, Room, Vector, hull


def check(evidence: Evidence) -> Iterator[Finding]:
    return on_forms(evidence, _problems)


def _problems(form: RoomForm, entry: RoomEntry) -> Iterator[Problem]:
    data = form.document.data
    # A studio's JSON may lack its asset's boxes, and would then seem to have other faults.
    has_boxes = entry.asset and "boxes" in entry.asset.document.data
    if form.room and has_sound_bounds(form.room, data) and ("boxes" in data or not has_boxes):
        yield from _off_boundary(form.room)


def _off_boundary(room: Room) -> Iterator[Problem]:
    cells = ""
    for index, door in enumerate(room.doors):
        place = door.place
        if not place.cell.is_whole or room.is_valid(place):
            continue
        if room.contains(place.cell):
            cause = f"faces {place.cell.plus(STEPS[place.direction])}, another cell of the room"
        else:
            cells = cells or _cells(room.solid_boxes)
            cause = f"is in a cell outside the room, {cells}"
        better = room.free_places.nearest(place)
        advice = f"The nearest valid place is {better}" if better else "Every valid place has a door, so remove it"
        unturned = room.free_places.nearest(place, may_turn=False)
        if unturned and unturned != better:
            advice += f" or, still facing {place.direction}, {unturned.cell}"
        message = f"doors[{index}] at {place} {cause}. {advice}"
        yield Problem(
            f"doors[{index}]", message, str(place), Fault(room, index, better, unturned if unturned != better else None)
        )


def _cells(boxes: list[Box]) -> str:
    low, high = hull(boxes)
    span = f"{low} to {high.plus(Vector(1, 1, 1), -1)}"
    return f"whose cells run from {span}" if len(boxes) == 1 else f"in none of its {len(boxes)} boxes"


RULE = Rule(
    "door-off-boundary",
    ERROR,
    why="A door's cell is outside the room, or the door faces a cell of the room, so it leads nowhere.",
    mend="Move the door to the place that the message names, or resize the room.",
    check=check,
)
