"""A room's floor as a few lines of plain text. North is up."""

from functools import lru_cache

from flxgate.rooms.faults import Fault
from flxgate.rooms.grid import STEPS, Place, Room
from flxgate.rooms.plan_axes import GAP, ShownCell, coordinates, door_coordinates, floor_title, floors_of, shown_cells

_ARROWS = {"North": "^", "East": ">", "South": "v", "West": "<"}
_MOST_CELLS = 12
_BAD, _BETTER = "X", "o"

# By cell, then by direction.
_Marks = dict[tuple[float, float, float], dict[str, str]]
# Cells are at odd rows and columns, their corners at even ones, and their sides between.
_Canvas = list[list[str]]


def draw_fault(fault: Fault) -> list[str]:
    if fault.is_off_grid:  # Text has no place between two cells.
        return []
    room = fault.room
    own = _by_cell(dict(zip(fault.places, (_BAD, _BETTER), strict=False)))
    arrows = _door_arrows(room)
    lines = []
    for floor in dict.fromkeys(int(place.cell.z) for place in fault.places):
        wanted = [coordinates(fault.places, axis) + door_coordinates(room, axis, _MOST_CELLS, floor) for axis in (0, 1)]
        lines += _draw_floor(room, floor, floor, wanted, arrows, own)
    return [*lines, f"{_BAD} this door" + (f"   {_BETTER} nearest valid place" if fault.better else "")]


def draw_room(room: Room) -> list[str]:
    stranded = room.better_places
    marks = {place: _BETTER for place in stranded.values() if place}
    marks |= {door.place: _BAD if door.place in stranded else _ARROWS[door.place.direction] for door in room.doors}
    by_cell = _by_cell(marks)
    lines = []
    for low, high in floors_of(room, marks):
        places = [place for place in marks if place.cell.z == low]
        lines += [*_draw_floor(room, low, high, [coordinates(places, axis) for axis in (0, 1)], by_cell, {}), ""]
    key = f"   {_BAD} a door off the boundary   {_BETTER} its nearest valid place" if stranded else ""
    return [*lines, f"^ > v < doors{key}"]


@lru_cache(maxsize=8)
def _door_arrows(room: Room) -> _Marks:
    return _by_cell({door.place: _ARROWS[door.place.direction] for door in room.doors})


def _by_cell(marks: dict[Place, str]) -> _Marks:
    cells: _Marks = {}
    for (cell, direction), mark in marks.items():
        cells.setdefault(cell, {})[direction] = mark
    return cells


def _draw_floor(room: Room, z: int, top: int, wanted: list[list[int]], marks: _Marks, on_top: _Marks) -> list[str]:
    """`wanted` is the x and the y coordinates to show, most wanted first."""
    rows = shown_cells(room, 0, wanted[0], _MOST_CELLS)[::-1]
    columns = shown_cells(room, 1, wanted[1], _MOST_CELLS)
    width = max(3, *(len(str(cell.start)) + 1 for cell in columns)) | 1
    canvas = [[" ", *[" " * width, " "] * len(columns)] for _ in range(2 * len(rows) + 1)]
    _draw_cells(canvas, room, z, rows, columns)

    single_columns = [(2 * column + 1, y.start) for column, y in enumerate(columns) if not y.is_gap]
    for row, x in enumerate(rows):
        if x.is_gap:
            continue
        for across, y in single_columns:
            if (cell := (x.start, y, z)) in marks or cell in on_top:
                for direction, mark in (marks.get(cell, {}) | on_top.get(cell, {})).items():
                    step = STEPS[direction]
                    _draw_mark(canvas[2 * row + 1 - int(step.x)], across + int(step.y), mark)

    labels = [GAP if cell.is_gap else str(cell.start) for cell in rows]
    margin = max(map(len, labels)) + 2
    lines = [f"{floor_title(z, top)}, North (+x) is up"]
    for number, cells in enumerate(canvas):
        label = f"{'x=' if number == 1 else ''}{labels[number // 2]}" if number % 2 else ""
        lines.append(f"{label:>{margin}} {''.join(cells)}".rstrip())
    numbers = " ".join((GAP if cell.is_gap else str(cell.start)).center(width) for cell in columns)
    return [line for line in (*lines, f"{'y=':>{margin}}  {numbers}".rstrip()) if line]


def _draw_cells(canvas: _Canvas, room: Room, z: int, rows: list[ShownCell], columns: list[ShownCell]) -> None:
    """A cell is in the room if some box spans its floor, its row and its column."""
    spanning, width = room.box_index.spanning, len(canvas[0][1])
    on_floor = spanning(2, z)
    by_column = [(y.is_gap, *(spanning(1, y.start + step) for step in (-1, 0, 1))) for y in columns]
    for row, x in enumerate(rows):
        to_south, in_row, to_north = (on_floor & spanning(0, x.start + step) for step in (-1, 0, 1))
        above, middle, below = canvas[2 * row : 2 * row + 3]
        for column, (is_gap, to_west, in_column, to_east) in enumerate(by_column):
            if not in_row & in_column:
                continue
            across = 2 * column + 1
            middle[across] = (GAP if is_gap or x.is_gap else ".").center(width)
            for line, neighbours in ((above, to_north), (below, to_south)):
                if not neighbours & in_column:
                    line[across - 1 : across + 2] = "+", "-" * width, "+"
            for side, neighbours in ((across - 1, to_west), (across + 1, to_east)):
                if not neighbours & in_row:
                    above[side], middle[side], below[side] = "+", "|", "+"


def _draw_mark(line: list[str], across: int, mark: str) -> None:
    """Two cells share each side, and a misplaced door must show whatever the other cell has there."""
    old = line[across]
    if _BAD not in old:
        line[across] = mark.center(len(old), "-" if "-" in old else " ")
