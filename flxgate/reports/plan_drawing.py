"""Lays one floor of a room out as shapes, for the HTML report to write as SVG. North is up."""

from collections.abc import Sequence
from typing import NamedTuple

from flxgate.checks.findings import Fault
from flxgate.reports.plan_axes import ShownCell, floor_title, floors_of, shown_cells
from flxgate.rooms.grid import STEPS, Place, Room, Vector

_MOST_CELLS = 14
_CELL = 40
_MARGIN = 40
# A plan with geometry on it is drawn about this large, so that a pillar shows.
_GEOMETRY_PLAN = 380
_ANGLES = {"North": 0, "East": 90, "South": 180, "West": 270}

Rectangle = tuple[float, float, float, float]


class Mark(NamedTuple):
    x: float
    y: float
    angle: int
    kind: str
    """`door`, `bad` or `better`."""
    label: str
    title: str


class Drawing(NamedTuple):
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

    def at(self, coordinate: float) -> float:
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


def draw_floors(room: Room, footprint: Sequence[Sequence[float]] = ()) -> list[Drawing]:
    floors = floors_of(room, (door.place for door in room.doors))
    return [_draw(room, low, high, None, footprint) for low, high in floors]


def draw_fault(fault: Fault) -> list[Drawing]:
    floors = dict.fromkeys(int(place.cell.z) for place in fault.places)
    return [_draw(fault.room, floor, floor, fault, ()) for floor in floors]


def _draw(room: Room, z: int, top: int, fault: Fault | None, footprint: Sequence[Sequence[float]]) -> Drawing:
    places = [*(fault.places if fault else ()), *(door.place for door in room.doors)]
    rows, columns = (shown_cells(room, axis, places, _MOST_CELLS) for axis in range(2))
    cell_length = max(_CELL, _GEOMETRY_PLAN // max(len(rows), len(columns))) if footprint else _CELL
    down, across = _Axis(rows, cell_length, is_reversed=True), _Axis(columns, cell_length, is_reversed=False)

    def rectangle(x0: float, y0: float, x1: float, y1: float) -> Rectangle:
        return across.at(y0), down.at(x1), round(across.at(y1) - across.at(y0), 1), round(down.at(x0) - down.at(x1), 1)

    drawing = Drawing(floor_title(z, top), across.length, down.length, [], [], [], [], [])
    for x in down.cells:
        for y in across.cells:
            if room.contains(Vector(x.start, y.start, z)):
                drawing.cells.append(
                    (rectangle(x.start, y.start, x.start + x.span, y.start + y.span), x.is_gap or y.is_gap)
                )
    for direction, step in STEPS.items():
        for low, high in room.walls(direction):
            if low.z <= z < high.z:
                x0, x1 = (high.x, high.x) if step.x > 0 else (low.x, low.x) if step.x < 0 else (low.x, high.x)
                y0, y1 = (high.y, high.y) if step.y > 0 else (low.y, low.y) if step.y < 0 else (low.y, high.y)
                drawing.walls.append((across.at(y0), down.at(x0), across.at(y1), down.at(x1)))

    def mark(place: Place, kind: str, label: str, title: str) -> None:
        if place.cell.z == z:
            x, y, _ = place.cell.plus(Vector(0.5, 0.5, 0)).plus(STEPS[place.direction], 0.5)
            drawing.marks.append(Mark(across.at(y), down.at(x), _ANGLES[place.direction], kind, label, title))

    for index, door in enumerate(room.doors):
        is_bad = not room.is_valid(door.place) or (fault is not None and fault.door == index)
        mark(door.place, "bad" if is_bad else "door", str(index), f"doors[{index}]: {door.place}, {door.type}")
    if fault and fault.better:
        mark(fault.better, "better", "", f"Nearest valid place: {fault.better}")

    drawing.numbers.extend((11, down.middle(cell), _number(cell)) for cell in down.cells)
    drawing.numbers.extend((across.middle(cell), down.length - 9, _number(cell)) for cell in across.cells)
    for x0, y0, x1, y1, floor in footprint:
        if z <= floor <= top:
            drawing.footprint.append(rectangle(x0, y0, x1, y1))
    return drawing


def _number(cell: ShownCell) -> str:
    return "…" if cell.is_gap else str(cell.start)
