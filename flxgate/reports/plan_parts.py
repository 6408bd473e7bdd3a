"""What every plan of a floor shows: its area, its walls, its doors, and where a faulty door could go."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from flxgate.grouping import grouped
from flxgate.phrases import counted, first_few
from flxgate.reports.drawing import Drawing, Mark, Spot
from flxgate.rooms.faults import Fault
from flxgate.rooms.grid import STEPS, Box, Place, Room, Vector

ToPage = Callable[[float, float], Spot]
"""From x and y in cells, with whole numbers on the grid lines."""

_ANGLES = {"North": 0, "East": 90, "South": 180, "West": 270}
# In pixels, out from the wall. A cross stands inside its own cell, clear of whatever is on that side of it.
_INSET = 14
_OUTWARD = {"door": 7, "bad": -_INSET, "other": -_INSET, "off-grid": -_INSET}
# On a plan to scale, a door stands further out, clear of what may be in its opening.
_OUTWARD_TO_SCALE = _OUTWARD | {"door": 17}
_MOST_NAMED = 3
_MOST_WALLS = 2500


class Doors(NamedTuple):
    """What a plan should say of a room's doors, each by its position in the room's list."""

    faults: Mapping[int, Fault]
    highlighted: Collection[int] = ()
    chosen: int | None = None
    """The one that the plan is about. Other faulty doors are then drawn faintly."""
    anchor: str = ""
    """The start of an id for each faulty door, for links to it."""


class Numbering(NamedTuple):
    """A door's numbers, and where they belong."""

    spot: Spot
    towards: Spot
    numbers: str
    kind: str


def door_problem(room: Room, index: int, doors: Doors) -> str:
    """A few words, or none for a sound door."""
    place = room.doors[index].place
    if not place.cell.is_whole:
        return "off the grid"
    if not room.is_valid(place):
        return "off the boundary"
    return "at fault" if index in doors.faults else ""


def doors_on(room: Room, floor: int) -> list[int]:
    """A door between two floors is drawn on one of them."""
    return sorted(index for height, indices in room.doors_by_floor.items() if int(height) == floor for index in indices)


def mark_doors(
    drawing: Drawing, room: Room, floor: int, shown: list[int], to_page: ToPage, doors: Doors
) -> list[Numbering]:
    """Gives their numbers, for `number_doors` to add once all else is drawn."""
    if doors.chosen is not None:
        for mark in _suggestions(doors.faults[doors.chosen], floor, to_page):
            drawing.mark(mark)
            drawing.remarks.append(mark.title)
    by_place = grouped((room.doors[index].place, index) for index in shown)

    numbered, remarks = [], []
    doors_in_cell = Counter(place.cell for place in by_place)
    outward = _OUTWARD_TO_SCALE if drawing.is_to_scale else _OUTWARD
    for place, indices in by_place.items():
        problems = {index: words for index in indices if (words := door_problem(room, index, doors))}
        is_subject = doors.chosen is None or doors.chosen in indices
        kind = "door" if not problems else "other" if not is_subject else "bad" if place.cell.is_whole else "off-grid"
        title = "; ".join(f"doors[{index}]: {place}, {room.doors[index].type}" for index in indices[:_MOST_NAMED])
        mark = _mark(place, kind, title, to_page, outward[kind])
        if any(index in doors.highlighted for index in indices):
            drawing.mark(mark._replace(kind="highlight"))
        linked = [index for index in indices if doors.anchor and index in doors.faults]
        for index in linked:
            advice = (mark._replace(kind="highlight", title=""), *_suggestions(doors.faults[index], floor, to_page))
            drawing.mark(mark._replace(anchor=f"{doors.anchor}{index}", on_demand=advice))
        if not linked:
            drawing.mark(mark)
        numbers = ",".join(map(str, indices[:_MOST_NAMED])) + ("…" if len(indices) > _MOST_NAMED else "")
        numbered.append(_numbering(drawing, mark, STEPS[place.direction], numbers, doors_in_cell[place.cell] > 1))
        remarks += [f"doors[{index}] at {place} is {words}" for index, words in problems.items() if is_subject]
    summary = first_few(remarks, _MOST_NAMED) or counted(len(shown), "doors")
    drawing.remarks.insert(0, summary)
    return numbered


def number_doors(drawing: Drawing, numbered: list[Numbering]) -> None:
    for spot, towards, numbers, kind in numbered:
        drawing.label(spot, numbers, kind=kind, towards=towards)


def _numbering(drawing: Drawing, mark: Mark, step: Vector, numbers: str, shares_its_cell: bool) -> Numbering:
    """Beyond a door's point. Behind a cross or, where the cell has no space for that, beyond the side it faces."""
    right, down = step.y, -step.x
    kind = "label fault" if mark.kind in ("bad", "off-grid") else "label"
    if mark.kind == "door":
        return Numbering((mark.x, mark.y), (right, down), numbers, kind)
    x, y = mark.x + right * _INSET, mark.y + down * _INSET
    half_width, half_height = (2, 11) if right else (11, 2)
    drawing.reserve((x - half_width, y - half_height, x + half_width, y + half_height))
    if shares_its_cell:
        return Numbering((x - 3 * right, y - 3 * down), (right, down), numbers, kind)
    return Numbering((mark.x, mark.y), (-right, -down), numbers, kind)


def _suggestions(fault: Fault, floor: int, to_page: ToPage) -> Iterator[Mark]:
    nearest = "The nearest whole cell is" if fault.is_off_grid else "The nearest valid place is"
    for place, kind, words in ((fault.better, "better", nearest), (fault.unturned, "second", "Without turning, it is")):
        if place and place.cell.z == floor:
            yield _mark(place, kind, f"{words} {place}", to_page)


def _mark(place: Place, kind: str, title: str, to_page: ToPage, outward: int = 0) -> Mark:
    step = STEPS[place.direction]
    x, y = to_page(*place.cell.plus(Vector(0.5, 0.5, 0)).plus(step, 0.5)[:2])
    return Mark(round(x + step.y * outward), round(y - step.x * outward), _ANGLES[place.direction], kind, title)


def wall_lines(room: Room, floor: int, to_page: ToPage) -> Iterator[tuple[Spot, Spot]]:
    for step, (low, high) in _walls(room, floor):
        x0, x1 = (high.x, high.x) if step.x > 0 else (low.x, low.x) if step.x < 0 else (low.x, high.x)
        y0, y1 = (high.y, high.y) if step.y > 0 else (low.y, low.y) if step.y < 0 else (low.y, high.y)
        yield to_page(x0, y0), to_page(x1, y1)


@lru_cache(maxsize=8)
def _walls(room: Room, floor: int) -> list[tuple[Vector, Box]]:
    """None at all for a maze that has too many to draw. Its filled cells still show its shape."""
    every = ((step, wall) for direction, step in STEPS.items() for wall in room.walls(direction, floor))
    walls = list(islice(every, _MOST_WALLS + 1))
    return walls if len(walls) <= _MOST_WALLS else []


def floor_areas(room: Room, floor: int, to_page: ToPage) -> Iterator[tuple[Spot, Spot]]:
    for low, high in room.solid_boxes:
        if low.z < floor + 1 and floor < high.z:
            yield to_page(low.x, low.y), to_page(high.x, high.y)
