"""Lays one floor of a room out as shapes, for the HTML report to write as SVG. North is up."""

from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from flxgate.rooms.faults import Fault
from flxgate.rooms.grid import STEPS, Place, Room, Vector
from flxgate.rooms.plan_axes import ShownCell, coordinates, door_coordinates, floor_title, floors_of, shown_cells

_MOST_CELLS = 14
_CELL = 40
_MARGIN = 40
# A plan with geometry on it is drawn about this large, so that a pillar shows.
_GEOMETRY_PLAN = 380
_ANGLES = {"North": 0, "East": 90, "South": 180, "West": 270}

Rectangle = tuple[float, float, float, float]


class Mark(NamedTuple):
    """A door, or a place for one. `x` runs across the page and `y` down it."""

    x: float
    y: float
    angle: int
    kind: str
    """`door`, `bad` or `better`."""
    label: str
    title: str
    is_highlighted: bool = False


class Drawing(NamedTuple):
    """The shapes of one floor, in pixels."""

    title: str
    width: int
    height: int
    cells: list[tuple[Rectangle, bool]]
    """Each with whether it stands for many."""
    walls: list[Rectangle]
    """Each from one end to the other."""
    marks: list[Mark]
    numbers: list[tuple[float, float, str]]
    footprint: list[Rectangle]


class _Axis:
    """Gives each shown cell, or run of cells, the same length on the page."""

    def __init__(self, cells: list[ShownCell], cell_length: int, *, is_reversed: bool) -> None:
        self.cells = cells
        self._cell_length = cell_length
        self.length = cell_length * len(cells) + 2 * _MARGIN
        self._is_reversed = is_reversed
        self.at = cache(self._at)

    def _at(self, coordinate: float) -> float:
        """`coordinate` is in cells, with whole numbers on the grid lines."""
        position = next(
            (n for n, cell in enumerate(self.cells) if coordinate < cell.start + cell.span), len(self.cells) - 1
        )
        cell = self.cells[position]
        steps = position + (coordinate - cell.start) / cell.span
        offset = min(max(_MARGIN + self._cell_length * steps, 0), self.length)
        return round(self.length - offset if self._is_reversed else offset, 1)

    def middle(self, cell: ShownCell) -> float:
        return self.at(cell.start + cell.span / 2)


def draw_floors(
    room: Room, footprint: Sequence[Sequence[float]] = (), *, highlighted: Collection[int] = ()
) -> list[Drawing]:
    """For the `plan` macro of plan.html, with plan.css. `highlighted` holds positions in `room.doors`."""
    floors = floors_of(room, (door.place for door in room.doors))
    return [_draw(room, low, high, None, footprint, highlighted) for low, high in floors]


def draw_fault(fault: Fault) -> list[Drawing]:
    floors = dict.fromkeys(int(place.cell.z) for place in fault.places)
    return [_draw(fault.room, floor, floor, fault, (), ()) for floor in floors]


def _draw(
    room: Room,
    z: int,
    top: int,
    fault: Fault | None,
    footprint: Sequence[Sequence[float]],
    highlighted: Collection[int],
) -> Drawing:
    if fault:
        wanted = [coordinates(fault.places, axis) + door_coordinates(room, axis, _MOST_CELLS) for axis in (0, 1)]
    else:
        wanted = [coordinates((door.place for door in room.doors), axis) for axis in (0, 1)]
    rows, columns = (shown_cells(room, axis, wanted[axis], _MOST_CELLS) for axis in (0, 1))
    cell_length = max(_CELL, _GEOMETRY_PLAN // max(len(rows), len(columns))) if footprint else _CELL
    down, across = _Axis(rows, cell_length, is_reversed=True), _Axis(columns, cell_length, is_reversed=False)

    def rectangle(x0: float, y0: float, x1: float, y1: float) -> Rectangle:
        return across.at(y0), down.at(x1), round(across.at(y1) - across.at(y0), 1), round(down.at(x0) - down.at(x1), 1)

    drawing = Drawing(floor_title(z, top), across.length, down.length, [], [], [], [], [])
    spanning = room.box_index.spanning
    by_column = [(y, spanning(2, z) & spanning(1, y.start)) for y in columns]
    for x in rows:
        in_row = spanning(0, x.start)
        drawing.cells.extend(
            (rectangle(x.start, y.start, x.start + x.span, y.start + y.span), x.is_gap or y.is_gap)
            for y, in_column in by_column
            if in_row & in_column
        )
    drawing.walls.extend((across.at(y0), down.at(x0), across.at(y1), down.at(x1)) for x0, y0, x1, y1 in _walls(room, z))

    marks = [
        mark._replace(kind="bad")
        if fault and fault.door == index
        else mark._replace(is_highlighted=index in highlighted)
        for index, mark in _doors(room, z)
    ]
    if fault and fault.better and fault.better.cell.z == z:
        marks.append(_mark(fault.better, "better", "", f"Nearest valid place: {fault.better}"))
    drawing.marks.extend(Mark(across.at(mark.x), down.at(mark.y), *mark[2:]) for mark in marks)

    drawing.numbers.extend((11, down.middle(cell), _number(cell)) for cell in down.cells)
    drawing.numbers.extend((across.middle(cell), down.length - 9, _number(cell)) for cell in across.cells)
    for x0, y0, x1, y1, floor in footprint:
        if z <= floor <= top:
            drawing.footprint.append(rectangle(x0, y0, x1, y1))
    return drawing


# Each misplaced door has a plan of its own, so what those plans share is worked out once.
@lru_cache(maxsize=128)
def _walls(room: Room, z: int) -> list[Rectangle]:
    """Each from one end to the other, in cells."""
    lines = []
    for direction, step in STEPS.items():
        for low, high in room.walls[direction]:
            if low.z <= z < high.z:
                x0, x1 = (high.x, high.x) if step.x > 0 else (low.x, low.x) if step.x < 0 else (low.x, high.x)
                y0, y1 = (high.y, high.y) if step.y > 0 else (low.y, low.y) if step.y < 0 else (low.y, high.y)
                lines.append((x0, y0, x1, y1))
    return lines


@lru_cache(maxsize=128)
def _doors(room: Room, z: int) -> list[tuple[int, Mark]]:
    marks = []
    for index in room.doors_by_floor.get(z, ()):
        door = room.doors[index]
        kind = "door" if room.is_valid(door.place) else "bad"
        marks.append((index, _mark(door.place, kind, str(index), f"doors[{index}]: {door.place}, {door.type}")))
    return marks


def _mark(place: Place, kind: str, label: str, title: str) -> Mark:
    """Its position is still in cells."""
    north, east, _ = place.cell.plus(Vector(0.5, 0.5, 0)).plus(STEPS[place.direction], 0.5)
    return Mark(east, north, _ANGLES[place.direction], kind, label, title)


def _number(cell: ShownCell) -> str:
    return "…" if cell.is_gap else str(cell.start)
