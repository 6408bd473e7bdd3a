"""Plans, to scale, of a room with its geometry, and of each way in which that does not fit. North is up."""

import math
from collections.abc import Iterator, Sequence

from flxgate.geometry.verdicts import Blockage, Misfit, Misplaced, Outline, Overhang, Point, Verdict
from flxgate.phrases import first_few
from flxgate.reports.drawing import LETTER_WIDTH, Drawing, Mark, Spot, clamp
from flxgate.reports.elevations import draw_doorway, draw_from_south, overhang_words
from flxgate.reports.plan_parts import Doors, doors_on, floor_areas, mark_doors, number_doors, wall_lines
from flxgate.reports.scale_view import ScaleView, bounds_of, distance
from flxgate.rooms.grid import STEPS, Room, Vector, hull
from flxgate.rooms.plan_axes import floor_title

_Footprint = Sequence[Sequence[float]]

_MOST_NAMED = 8
# In pixels. A room or a cell that is smaller has no space for its doors or its grid lines.
_LEAST_ROOM = 50
_LEAST_CELL = 5


def draw_misfit(misfit: Misfit, *, with_plan: bool = True) -> list[Drawing]:
    """A plan of each floor that has the fault, and a view from the side where a plan cannot show it."""
    room, verdict = misfit
    if not room.solid_boxes:
        return []
    floors = sorted({_nearest_floor(room, height) for height in _heights(room, verdict)}) if with_plan else []
    drawings = draw_built_floors(room, [(floor, floor) for floor in floors], verdict.footprint, [verdict], Doors({}))
    drawings += [draw_doorway(room, blockage) for blockage in verdict.blockages]
    vertical = [item for item in verdict.overhangs if item.outline and item.side in ("top", "bottom")]
    if vertical or "side" in verdict.orientation or "Z" in verdict.orientation:
        drawings.append(draw_from_south(room, vertical, verdict.misplaced))
    return drawings


def draw_built_floors(
    room: Room, floors: list[tuple[int, int]], footprint: _Footprint, verdicts: Sequence[Verdict], doors: Doors
) -> list[Drawing]:
    """`floors` holds the lowest and the highest floor of each plan. A fault goes on the plan nearest to it."""

    def nearest(height: float) -> tuple[int, int]:
        floor = _nearest_floor(room, height)
        return min(floors, key=lambda run: abs(clamp(floor, *run) - floor))

    def on(run: tuple[int, int], verdict: Verdict) -> Verdict:
        return verdict._replace(
            markers={name: point for name, point in verdict.markers.items() if nearest(point[2]) == run},
            overhangs=[item for item in verdict.overhangs if item.span and nearest(item.span[1][2]) == run],
            blockages=[item for item in verdict.blockages if room.doors[item.door].place.cell.z == run[0]],
            misplaced=verdict.misplaced if run == floors[0] else None,
        )

    return [_Plan(room, run, [on(run, verdict) for verdict in verdicts], doors).draw(footprint) for run in floors]


def _heights(room: Room, verdict: Verdict) -> Iterator[float]:
    yield from (point[2] for point in verdict.markers.values())
    yield from (item.span[1][2] for item in verdict.overhangs if item.span)
    yield from ((room.doors[item.door].place.cell.z + 0.5) * room.unit.z for item in verdict.blockages)
    if verdict.misplaced:
        yield hull(room.solid_boxes).low.z * room.unit.z


def _nearest_floor(room: Room, height: float) -> int:
    floor = math.floor(height / room.unit.z)
    floors = (clamp(floor, box.low.z, box.high.z - 1) for box in room.solid_boxes)
    return int(min(floors, key=lambda other: abs(other - floor)))


class _Plan:
    """One floor, drawn from the ground up: the room, its geometry, what is at fault, and then the words."""

    def __init__(self, room: Room, floors: tuple[int, int], verdicts: list[Verdict], doors: Doors) -> None:
        self.room, self.floors, self.verdicts, self.doors = room, floors, verdicts, doors
        self.cells = hull(room.solid_boxes)
        self.extent = room.extent(self.cells)
        self.view = ScaleView(floor_title(*floors), self._shown_points())
        self.drawing = self.view.drawing
        self._labels: list[tuple[Spot, list[str], str, Spot]] = []

    def _shown_points(self) -> Iterator[tuple[float, float]]:
        """An object that is far off is left out, or the room would be a dot. A wrong scale is shown as it is."""
        yield from (corner[:2] for corner in self.extent)
        reach = max(self.extent.size[:2]) * 0.75
        near = self.extent.grown(Vector(reach, reach, 0))
        points: list[Point] = [self.room.door_base(door) for door in self.room.doors]
        for verdict in self.verdicts:
            points += [*verdict.markers.values(), *(item.span[1] for item in verdict.overhangs if item.span)]
            if verdict.misplaced:
                yield from verdict.misplaced.outline.from_above[0]
        yield from ((x, y) for x, y, _ in points if near.contains(Vector(x, y, near.low.z)))

    def _to_page(self, x: float, y: float) -> Spot:
        return self.view.at(*self.room.corner_position(Vector(x, y, 0))[:2])

    def draw(self, footprint: _Footprint) -> Drawing:
        drawing, (floor, top) = self.drawing, self.floors
        drawing.compass()
        for outline in (item.outline for verdict in self.verdicts for item in verdict.overhangs if item.outline):
            self.view.fill_outside(outline.from_above)
        drawing.rectangles("cell", floor_areas(self.room, floor, self._to_page))
        is_legible = max(self.extent.size[:2]) * self.view.scale >= _LEAST_ROOM
        if is_legible:
            self._add_grid()
        drawing.walls(wall_lines(self.room, floor, self._to_page))
        blocks = (block for block in footprint if floor <= block[4] <= top)
        drawing.rectangles("footprint", ((self._to_page(*b[:2]), self._to_page(*b[2:4])) for b in blocks))
        numbered = []
        if is_legible:
            numbered = mark_doors(drawing, self.room, floor, doors_on(self.room, floor), self._to_page, self.doors)
            self._add_openings()

        for verdict in self.verdicts:
            self._add_faults(verdict)
        number_doors(drawing, numbered)
        for spot, lines, kind, towards in self._labels[: 2 * _MOST_NAMED]:
            drawing.label(spot, *lines, kind=kind, towards=towards)
        return drawing

    def _add_grid(self) -> None:
        (low, high), lines = self.cells, []
        for axis in (0, 1):
            cells = range(math.floor(low[axis]), math.ceil(high[axis]))
            pixels = self.room.unit[axis] * self.view.scale
            longest = LETTER_WIDTH * max(len(str(cells[0])), len(str(cells[-1])))
            if pixels >= _LEAST_CELL:
                for cell in cells:
                    ends = ((cell, low.y), (cell, high.y)) if axis == 0 else ((low.x, cell), (high.x, cell))
                    lines.append([self._to_page(*end) for end in ends])
            for cell in cells[:: math.ceil((22 if axis == 0 else longest + 12) / pixels)]:
                x, y = self._to_page(cell + 0.5, cell + 0.5)
                spot = (
                    (max(self.view.row_numbers_at, longest / 2), y) if axis == 0 else (x, self.view.column_numbers_at)
                )
                self.drawing.text(spot, str(cell))
        self.drawing.lines("grid", lines)

    def _add_openings(self) -> None:
        doors = (self.room.doors[index] for index in self.room.doors_by_floor.get(self.floors[0], ()))
        boxes = (self.room.door_extent(door) for door in doors if self.room.is_valid(door.place))
        self.view.rectangles("opening", ((low.x, low.y, high.x, high.y) for low, high in boxes))

    def _add_faults(self, verdict: Verdict) -> None:
        for overhang in verdict.overhangs:
            self._add_overhang(overhang)
        for blockage in verdict.blockages:
            self._add_blockage(blockage)
        if verdict.misplaced:
            self._add_misplaced(verdict.misplaced, verdict)
        for name, (x, y, _) in verdict.markers.items():
            spot = self.view.within(self.view.at(x, y))
            self.drawing.mark(Mark(*spot, 0, "marker", name))
            self._name(spot, name)
        if verdict.markers:
            self.drawing.remarks.append(f"It holds the markers {first_few(list(verdict.markers), _MOST_NAMED)}")

    def _name(self, spot: Spot, *lines: str, kind: str = "label fault", towards: Spot = (0, -1)) -> None:
        self._labels.append((spot, list(lines), kind, towards))

    def _add_outline(self, outline: Outline) -> Spot:
        self.view.polygons("object", outline.from_above)
        return self.view.find(outline.from_above, outline.name)

    def _add_overhang(self, overhang: Overhang) -> None:
        if overhang.outline and overhang.span:
            self._add_outline(overhang.outline)
            start, end = (self.view.within(self.view.at(x, y)) for x, y, _ in overhang.span)
            if math.dist(end, self.view.at(*overhang.span[1][:2])) > 1:  # Off the page, so the arrow only points.
                left, top, right, bottom = bounds_of(self.view.at(x, y) for x, y, _ in self.extent)
                start = clamp(end[0], left, right), clamp(end[1], top, bottom)
            self.view.arrow(start, end)
            step = STEPS.get(overhang.side, STEPS["North"])
            self._name(end, overhang.object, overhang_words(overhang), towards=(step.y, -step.x))
            self.drawing.remarks.append(f"{overhang.object} is {overhang_words(overhang)}")

    def _add_blockage(self, blockage: Blockage) -> None:
        door = self.room.doors[blockage.door]
        step, (low, high) = STEPS[door.place.direction], self.room.door_extent(door).grown(Vector(60, 60, 0))
        for outline in blockage.outlines:
            self._add_outline(outline)
            # A wall is named where it meets the doorway.
            x0, y0, x1, y1 = bounds_of(outline.from_above[0])
            spot = self.view.at(clamp((x0 + x1) / 2, low.x, high.x), clamp((y0 + y1) / 2, low.y, high.y))
            self._name(spot, outline.name, towards=(-step.y, step.x))
        names = first_few(list(blockage.objects), _MOST_NAMED)
        self.drawing.remarks.append(f"doors[{blockage.door}] is blocked by {names}")

    def _add_misplaced(self, misplaced: Misplaced, verdict: Verdict) -> None:
        view, (low, high) = self.view, self.extent
        view.polygons("misplaced", misplaced.outline.from_above)
        view.rectangles("its-walls", misplaced.walls)
        middle = view.find(misplaced.outline.from_above, misplaced.outline.name)
        if scale := verdict.scale:
            x0, y0, x1, y1 = bounds_of(misplaced.outline.from_above[0])
            words = f"{scale:g} times too big" if scale > 1 else f"{1 / scale:g} times too small"
            self._name(middle, "the geometry", f"{distance(x1 - x0)} by {distance(y1 - y0)}", words)
            size = f"{distance(high.x - low.x)} by {distance(high.y - low.y)}"
            self._name(view.find([[low[:2], high[:2]]], self.room.name), "the room", size, kind="label")
        else:
            words = verdict.orientation
            top = min(view.at(*point)[1] for point in misplaced.outline.from_above[0])
            self._name((middle[0], (top + middle[1]) / 2), "the geometry,", words, towards=(0, 0))
        self.drawing.remarks.append(f"The geometry is {words}")
        for index, (x, y, _) in misplaced.openings[:_MOST_NAMED]:
            spot, door = view.at(x, y), view.at(*self.room.door_base(self.room.doors[index])[:2])
            if math.dist(spot, door) > _LEAST_CELL:
                view.arrow(spot, door, "move")
                self.drawing.mark(Mark(*spot, 0, "ring", f"The opening for doors[{index}]"))
                self._name(spot, f"opening {index}", towards=(0, 1))
