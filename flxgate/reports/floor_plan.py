"""A room's floor as a few lines of plain text. North is up."""

from collections.abc import Iterable

from flxgate.checks.findings import Fault
from flxgate.reports.plan_axes import GAP, floor_title, floors_of, shown_cells
from flxgate.rooms.grid import STEPS, Place, Room, Vector

_ARROWS = {"North": "^", "East": ">", "South": "v", "West": "<"}
_MOST_CELLS = 12
_BAD, _BETTER = "X", "o"


def draw_fault(fault: Fault) -> list[str]:
    bad = fault.room.doors[fault.door].place
    marks = {door.place: _ARROWS[door.place.direction] for door in fault.room.doors}
    marks |= {fault.better: _BETTER} if fault.better else {}
    marks[bad] = _BAD
    floors = dict.fromkeys(int(place.cell.z) for place in fault.places)
    lines = [line for floor in floors for line in _draw_floor(fault.room, floor, floor, marks, fault.places)]
    return [*lines, f"{_BAD} this door" + (f"   {_BETTER} nearest valid place" if fault.better else "")]


def draw_room(room: Room) -> list[str]:
    stranded = room.better_places()
    marks = {place: _BETTER for place in stranded.values() if place}
    marks |= {door.place: _BAD if door.place in stranded else _ARROWS[door.place.direction] for door in room.doors}
    lines = []
    for low, high in floors_of(room, marks):
        lines += [*_draw_floor(room, low, high, marks, []), ""]
    key = f"   {_BAD} a door off the boundary   {_BETTER} its nearest valid place" if stranded else ""
    return [*lines, f"^ > v < doors{key}"]


def _draw_floor(room: Room, z: int, top: int, marks: dict[Place, str], focus: Iterable[Place]) -> list[str]:
    places = [*focus, *(place for place in marks if place.cell.z == z)]
    rows = shown_cells(room, 0, places, _MOST_CELLS)[::-1]
    columns = shown_cells(room, 1, places, _MOST_CELLS)
    width = max(3, *(len(str(cell.start)) + 1 for cell in columns)) | 1
    canvas = [
        [" " * (width if column % 2 else 1) for column in range(2 * len(columns) + 1)] for _ in range(2 * len(rows) + 1)
    ]

    for row, x in enumerate(rows):
        for column, y in enumerate(columns):
            cell = Vector(x.start, y.start, z)
            is_gap = x.is_gap or y.is_gap
            if room.contains(cell):
                canvas[2 * row + 1][2 * column + 1] = (GAP if is_gap else ".").center(width)
            for direction, step in STEPS.items():
                down, across = 2 * row + 1 - int(step.x), 2 * column + 1 + int(step.y)
                mark = "" if is_gap else marks.get(Place(cell, direction), "")
                _draw_side(canvas, down, across, room.is_valid(Place(cell, direction)), mark)

    labels = [GAP if cell.is_gap else str(cell.start) for cell in rows]
    margin = max(map(len, labels)) + 2
    lines = [f"{floor_title(z, top)}, North (+x) is up"]
    for number, cells in enumerate(canvas):
        label = f"{'x=' if number == 1 else ''}{labels[number // 2]}" if number % 2 else ""
        lines.append(f"{label:>{margin}} {''.join(cells)}".rstrip())
    numbers = " ".join((GAP if cell.is_gap else str(cell.start)).center(width) for cell in columns)
    return [line for line in (*lines, f"{'y=':>{margin}}  {numbers}".rstrip()) if line]


def _draw_side(canvas: list[list[str]], down: int, across: int, is_wall: bool, mark: str) -> None:
    """Two cells share each side, so what one has drawn must survive the other."""
    old = canvas[down][across]
    is_level = down % 2 == 0
    line = ("-" if is_level else "|") if is_wall or "-" in old or "|" in old else " "
    old_mark = old.strip(" -|")
    canvas[down][across] = (_BAD if _BAD in (old_mark, mark) else mark or old_mark).center(len(old), line)
    if is_wall:
        for shift in (-1, 1):
            canvas[down + shift * (not is_level)][across + shift * is_level] = "+"
