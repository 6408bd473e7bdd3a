"""What stands in a door's opening, and how much of it is left clear."""

import numpy as np

from flxgate.geometry.solid import Solid
from flxgate.geometry.triangulation import Array
from flxgate.geometry.verdicts import Blockage
from flxgate.rooms.grid import STEPS, Box, Door, Room, Vector

# How far the passage extends to each side of the wall, in centimetres. It is deeper than the door, because a wall
# exactly as thick as the door has no face inside the door's own box.
_REACH = 60.0
# An opening that fits exactly must not be blocked by rounding.
_INSET = 1.0
_MOST_CLIPPED = 2000
_MOST_STEPS = 1000


def passage(room: Room, door: Door, margin: float) -> Box:
    """The space that must be empty. A door larger than its cell needs only the cell's part of it."""
    step, opening = STEPS[door.place.direction], room.door_extent(door)
    cell = room.extent(Box(door.place.cell, door.place.cell.plus(Vector(1, 1, 1))))
    through = 0 if step.x else 1
    low, high = (
        [pick(*pair) for pair in zip(a, b, strict=True)]
        for pick, a, b in ((max, opening.low, cell.low), (min, opening.high, cell.high))
    )
    low, high = [number + _INSET for number in low], [number - _INSET for number in high]
    inward = max(_REACH, door.size.x / 2)
    wall, outward = room.door_base(door)[through], max(inward, margin + _INSET)
    low[through], high[through] = sorted((wall - inward * step[through], wall + outward * step[through]))
    return Box(Vector(*low), Vector(*high))


def blockage(solid: Solid, room: Room, index: int, margin: float) -> Blockage | None:
    door = room.doors[index]
    box = passage(room, door, margin)
    triangles = solid.touching(box) if box.has_volume else np.empty(0, int)
    if not len(triangles):
        return None
    axes = [1 if STEPS[door.place.direction].x else 0, 2]
    low, size = np.array(box.low)[axes], np.array(box.size)[axes]
    covered = np.clip(_shadows(solid, triangles, box)[:, :, axes] - low, 0, size)
    width, height = size + 2 * _INSET
    clear = _largest_gap(covered + _INSET * np.where(covered >= size, 2, covered > 0), np.array([width, height]))
    return Blockage(door=index, objects=solid.objects(triangles), opening=(round(width), round(height)), clear=clear)


def _shadows(solid: Solid, triangles: Array, box: Box) -> Array:
    """The extent of each triangle's part inside the box. Only the largest are clipped to it, to save time."""
    extents = np.stack([solid.lows[:, triangles].T, solid.highs[:, triangles].T], axis=1).astype(float)
    for position in np.argsort(-np.ptp(extents, axis=1).max(axis=1))[:_MOST_CLIPPED]:
        if polygon := _clipped(solid.triangles[triangles[position]].astype(float), box):
            extents[position] = np.min(polygon, axis=0), np.max(polygon, axis=0)
    return extents


def _clipped(triangle: Array, box: Box) -> list[Array]:
    polygon = list(triangle)
    for axis in range(3):
        for limit, sign in ((box.low[axis], 1), (box.high[axis], -1)):
            kept = []
            for start, end in zip(polygon, polygon[1:] + polygon[:1], strict=True):
                before, after = sign * (start[axis] - limit), sign * (end[axis] - limit)
                kept += [start] * int(before >= 0)
                if before * after < 0:
                    kept.append(start + (end - start) * before / (before - after))
            polygon = kept
    return polygon


def _largest_gap(rectangles: Array, size: Array) -> tuple[float, float]:
    """The width and height of the largest gap among the rectangles, which are indexed by rectangle, corner, axis."""
    step = max(1.0, float(size.max()) / _MOST_STEPS)
    steps = np.rint(rectangles / step).astype(int)
    ends = np.maximum(np.rint(size / step).astype(int), 1)
    steps[:, 0] = np.minimum(steps[:, 0], ends - 1)
    steps[:, 1] = np.maximum(steps[:, 1], steps[:, 0] + 1)  # A face seen edge on still divides the opening.
    xs, ys = (np.unique([0, ends[axis], *np.unique(steps[..., axis])]) for axis in range(2))
    columns, rows = np.searchsorted(xs, steps[..., 0]), np.searchsorted(ys, steps[..., 1])
    changes = np.zeros((len(ys), len(xs)), int)
    for row, column, sign in ((0, 0, 1), (0, 1, -1), (1, 0, -1), (1, 1, 1)):
        np.add.at(changes, (rows[:, row], columns[:, column]), sign)
    is_free = changes.cumsum(axis=0).cumsum(axis=1)[:-1, :-1] == 0

    # For each cell, the tallest free column that ends there, and how far that can spread to each side.
    best = (0, 0)
    heights, lefts, rights = np.zeros(len(xs) - 1, int), np.zeros(len(xs) - 1, int), np.full(len(xs) - 1, xs[-1])
    for free, row_height in zip(is_free, np.diff(ys), strict=True):
        heights = np.where(free, heights + row_height, 0)
        lefts = np.where(free, np.maximum(lefts, np.maximum.accumulate(np.where(free, 0, xs[1:]))), 0)
        run_ends = np.minimum.accumulate(np.where(free, xs[-1], xs[:-1])[::-1])[::-1]
        rights = np.where(free, np.minimum(rights, run_ends), xs[-1])
        at = int((heights * (rights - lefts)).argmax())
        best = max(best, (int(rights[at] - lefts[at]), int(heights[at])), key=lambda pair: pair[0] * pair[1])
    return round(best[0] * step), round(best[1] * step)
