"""Plans of a room's cells and doors. North is up. A long run of plain cells is drawn as one."""

import math
from bisect import bisect_right
from collections.abc import Collection, Iterable, Sequence

from flxgate.geometry.verdicts import Misfit, Verdict
from flxgate.reports.drawing import LETTER_WIDTH, Drawing, Spot
from flxgate.reports.geometry_drawing import draw_built_floors, draw_misfit
from flxgate.reports.plan_parts import Doors, doors_on, floor_areas, mark_doors, number_doors, wall_lines
from flxgate.rooms.faults import Fault
from flxgate.rooms.grid import Place, Room
from flxgate.rooms.plan_axes import ShownCell, floor_title, floors_of, shown_cells

_MOST_CELLS = 14
# How many more rows, and columns, a large room keeps for its corners.
_CORNERS = 4
_CELL = 52
_GAP = 26
# Room for a door, its number, and the numbers of the rows and columns.
_MARGIN = 36
_NUMBERS = 20


class _Axis:
    """Gives each shown cell the same length on the page, and each run of cells a shorter one."""

    def __init__(self, cells: list[ShownCell]) -> None:
        self.cells = cells
        self.lines = [0]
        for cell in cells:
            self.lines.append(self.lines[-1] + (_GAP if cell.is_gap else _CELL))
        self.length = self.lines[-1]
        self._starts = [cell.start for cell in cells]

    def shows(self, coordinate: float) -> bool:
        cell = self.cells[max(bisect_right(self._starts, coordinate) - 1, 0)]
        return cell.start <= coordinate < cell.start + 1 and not cell.is_gap

    def at(self, coordinate: float) -> float:
        """`coordinate` is in cells, with whole numbers on the grid lines."""
        position = max(bisect_right(self._starts, coordinate) - 1, 0)
        cell, (start, end) = self.cells[position], self.lines[position : position + 2]
        return start + (end - start) * (coordinate - cell.start) / cell.span


def draw_floors(
    room: Room,
    footprint: Sequence[Sequence[float]] = (),
    *,
    highlighted: Collection[int] = (),
    faults: Iterable[Fault] = (),
    verdicts: Sequence[Verdict] = (),
    anchor: str = "",
) -> list[Drawing]:
    """For the `plan` macro of plan.html, with plan.css. `highlighted` holds positions in `room.doors`.

    A room that has geometry is drawn to scale. With an `anchor`, a faulty door's id is that and its position.
    """
    by_door: dict[int, Fault] = {}
    for fault in faults:
        if fault.better or fault.door not in by_door:
            by_door[fault.door] = fault
    doors = Doors(by_door, highlighted, anchor=anchor)
    places = [door.place for door in room.doors]
    floors = floors_of(room, places)
    # Geometry that is all in the wrong place would hide the rest, so it has a plan of its own.
    built = [drawing for item in verdicts if item.misplaced for drawing in draw_misfit(Misfit(room, item))]
    verdicts = [item for item in verdicts if not item.misplaced]
    if room.solid_boxes and (footprint or verdicts):
        built += draw_built_floors(room, floors, footprint, verdicts, doors._replace(anchor=""))
        # At that scale a faulty door may be a speck, or off the page, so its floor is drawn by cells as well.
        faulty = {int(places[index].cell.z) for index in by_door}
        floors = [(low, high) for low, high in floors if low in faulty]
    places += [place for fault in by_door.values() for place in _suggested(fault)]
    return built + [_draw(room, low, high, places, doors) for low, high in floors]


def draw_fault(fault: Fault) -> list[Drawing]:
    """The door's floor, and any other that it could move to."""
    own = [fault.room.doors[fault.door].place, *_suggested(fault)]
    doors = Doors({fault.door: fault}, chosen=fault.door)
    return [_draw(fault.room, z, z, own, doors) for z in dict.fromkeys(int(place.cell.z) for place in own)]


def _suggested(fault: Fault) -> list[Place]:
    return [place for place in (fault.better, fault.unturned) if place]


def _shown(room: Room, axis: int, places: list[Place], floor: int) -> list[ShownCell]:
    """Every one of the floor's places gets a cell of its own, or two if it lies between them."""
    here = [place.cell[axis] for place in places if int(place.cell.z) == floor]
    ends = [end for box in room.solid_boxes for end in (box.low[axis], box.high[axis] - 1) if end != int(end)]
    wanted = list(dict.fromkeys(whole(number) for number in here + ends for whole in (math.floor, math.ceil)))
    cells = shown_cells(room, axis, wanted, max(_MOST_CELLS, len(wanted) + _CORNERS), keeps_wanted=True)
    if len(cells) > _MOST_CELLS:
        return shown_cells(room, axis, wanted, len(wanted) + _CORNERS, keeps_wanted=True)
    return cells


def _draw(room: Room, floor: int, top: int, places: list[Place], doors: Doors) -> Drawing:
    up, across = (_Axis(_shown(room, axis, places, floor)) for axis in (0, 1))
    left = _MARGIN + round(LETTER_WIDTH * max(len(str(cell.start)) for cell in up.cells)) + 4
    right, bottom = left + across.length, _MARGIN + up.length
    drawing = Drawing(floor_title(floor, top), right + _MARGIN, bottom + _MARGIN + _NUMBERS)

    def to_page(x: float, y: float) -> Spot:
        return left + across.at(y), bottom - up.at(x)

    drawing.rectangles("cell", floor_areas(room, floor, to_page))
    rows = [((left, bottom - line), (right, bottom - line)) for line in up.lines]
    columns = [((left + line, _MARGIN), (left + line, bottom)) for line in across.lines]
    drawing.lines("grid", rows + columns)
    for axis, lines in ((up, rows), (across, columns)):
        drawing.rectangles("many", ((lines[n][0], lines[n + 1][1]) for n, cell in enumerate(axis.cells) if cell.is_gap))
    drawing.walls(wall_lines(room, floor, to_page))

    for cell in up.cells:
        drawing.text(((left - _MARGIN) / 2, bottom - up.at(cell.start + cell.span / 2)), _number(cell))
    for position, cell in enumerate(across.cells):
        is_raised = position % 2 and len(_number(cell)) * LETTER_WIDTH > _CELL
        height = drawing.height - _NUMBERS / 2 - 14 * is_raised
        drawing.text((left + across.at(cell.start + cell.span / 2), height), _number(cell))
    drawing.compass()
    cells = {index: room.doors[index].place.cell for index in doors_on(room, floor)}
    shown = [index for index, cell in cells.items() if up.shows(cell.x) and across.shows(cell.y)]
    number_doors(drawing, mark_doors(drawing, room, floor, shown, to_page, doors))
    return drawing


def _number(cell: ShownCell) -> str:
    return "…" if cell.is_gap else str(cell.start)
