"""Rules on one room's boxes and doors."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from flxgate.checks.findings import Fault
from flxgate.rooms.grid import STEPS, Box, Place, Room, Vector, hull


class Problem(NamedTuple):
    rule: str
    field: str
    """Its path in the room's JSON."""
    message: str
    subject: str = ""
    fault: Fault | None = None


def shape_problems(room: Room, data: dict[str, Any]) -> list[Problem]:
    """Doors are judged only against sound bounds, or every one would be blamed for them."""
    problems = [*_off_grid(room, data), *_without_volume(room, "boxes" in data)]
    has_sound_bounds = all(problem.field.startswith("doors") for problem in problems)
    if has_sound_bounds:
        problems += _off_boundary(room)
    if not room.doors:
        message = "The room has no door, so it cannot join a dungeon. Add one"
        place = room.free_places.nearest(Place(Vector(0, 0, 0), "North")) if has_sound_bounds else None
        problems.append(Problem("room-no-doors", "doors", f"{message}, such as {place}" if place else message))
    return [*problems, *_duplicates(room)]


def _is_whole(point: Vector) -> bool:
    return all(number == int(number) for number in point)


def _off_grid(room: Room, data: dict[str, Any]) -> Iterator[Problem]:
    points = {name: Vector(*(data[name][axis] for axis in "xyz")) for name in ("first_point", "second_point")}
    for index, box in enumerate(room.boxes if "boxes" in data else ()):
        points |= {f"boxes[{index}].min": box.low, f"boxes[{index}].max": box.high}
    points |= {f"doors[{index}].position": door.place.cell for index, door in enumerate(room.doors)}
    for field, point in points.items():
        if not _is_whole(point):
            message = f"{field} is {point}, which is not on whole cells. The nearest is {Vector(*map(round, point))}"
            yield Problem("grid-alignment", field, message, str(point))


def _without_volume(room: Room, has_boxes: bool) -> Iterator[Problem]:
    if not room.boxes:
        yield Problem("room-bounds", "boxes", "The room has no bounding box. Add one")
    for index, box in enumerate(room.boxes):
        if flat := [axis for axis, length in zip("XYZ", box.size, strict=True) if length <= 0]:
            field, what = (f"boxes[{index}]",) * 2 if has_boxes else ("second_point", "The room")
            message = (
                f"{what} runs from {box.low} to {box.high}, so it has no volume. "
                f"The second corner is exclusive: raise it above the first in {' and '.join(flat)}"
            )
            yield Problem("room-bounds", field, message, f"{box.low} {box.high}")


def _off_boundary(room: Room) -> Iterator[Problem]:
    cells = ""
    for index, door in enumerate(room.doors):
        place = door.place
        if not _is_whole(place.cell) or room.is_valid(place):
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
        yield Problem("door-off-boundary", f"doors[{index}]", message, str(place), Fault(room, index, better))


def _cells(boxes: list[Box]) -> str:
    low, high = hull(boxes)
    span = f"{low} to {high.plus(Vector(1, 1, 1), -1)}"
    return f"whose cells run from {span}" if len(boxes) == 1 else f"in none of its {len(boxes)} boxes"


def _duplicates(room: Room) -> Iterator[Problem]:
    first: dict[Place, int] = {}
    for index, door in enumerate(room.doors):
        if (earlier := first.setdefault(door.place, index)) != index:
            message = f"doors[{index}] and doors[{earlier}] are both at {door.place}. Remove or move one"
            yield Problem("door-duplicate", f"doors[{index}]", message, str(door.place), Fault(room, index))
