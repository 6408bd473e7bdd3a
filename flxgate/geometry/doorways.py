"""What stands in a door's opening, and how much of it is left clear."""

import numpy as np

from flxgate.geometry.footprint import rectangles_of
from flxgate.geometry.outlines import MOST_OUTLINES, outline_of
from flxgate.geometry.solid import Solid, clipped
from flxgate.geometry.triangulation import Array
from flxgate.geometry.verdicts import Blockage, Rectangle
from flxgate.rooms.grid import STEPS, Box, Door, Room, Vector

# How far the passage extends to each side of the wall, in centimetres. It is deeper than the door, because a wall
# exactly as thick as the door has no face inside the door's own box.
_REACH = 60.0
# An opening that fits exactly must not be blocked by rounding.
_INSET = 1.0
_MOST_CLIPPED = 2000
_MOST_STEPS = 1000
_PIXELS = 80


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
    opening = size + 2 * _INSET
    covered += _INSET * np.where(covered >= size, 2, covered > 0)
    left, bottom, width, height = _largest_gap(covered, opening)
    objects = {
        name: dict(zip(("width", "height"), map(round, np.ptp(covered[own], axis=(0, 1)).tolist()), strict=True))
        for name, own in solid.by_object(triangles).items()
    }
    names = list(objects)
    return Blockage(
        door=index,
        objects=objects,
        opening=(round(opening[0]), round(opening[1])),
        clear=(width, height),
        clear_corner=(left, bottom),
        covered=_merged(covered, opening),
        outlines=[
            outline_of(solid, [solid.named(name, triangles)], max(room.unit[:2])) for name in names[:MOST_OUTLINES]
        ],
    )


def _shadows(solid: Solid, triangles: Array, box: Box) -> Array:
    """The extent of each triangle's part inside the box. Only the largest are clipped to it, to save time."""
    extents = np.stack([solid.lows[:, triangles].T, solid.highs[:, triangles].T], axis=1).astype(float)
    for position in np.argsort(-np.ptp(extents, axis=1).max(axis=1))[:_MOST_CLIPPED]:
        if polygon := clipped(solid.triangles[triangles[position]].astype(float), box):
            extents[position] = np.min(polygon, axis=0), np.max(polygon, axis=0)
    return extents


def _largest_gap(rectangles: Array, size: Array) -> list[int]:
    """The low corner, width and height of the largest gap. Rectangles are indexed by rectangle, corner and axis."""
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
    best = (0, 0, 0, 0)
    heights, lefts, rights = np.zeros(len(xs) - 1, int), np.zeros(len(xs) - 1, int), np.full(len(xs) - 1, xs[-1])
    for free, row_height, top in zip(is_free, np.diff(ys), ys[1:], strict=True):
        heights = np.where(free, heights + row_height, 0)
        lefts = np.where(free, np.maximum(lefts, np.maximum.accumulate(np.where(free, 0, xs[1:]))), 0)
        run_ends = np.minimum.accumulate(np.where(free, xs[-1], xs[:-1])[::-1])[::-1]
        rights = np.where(free, np.minimum(rights, run_ends), xs[-1])
        at = int((heights * (rights - lefts)).argmax())
        gap = (int(lefts[at]), int(top - heights[at]), int(rights[at] - lefts[at]), int(heights[at]))
        best = max(best, gap, key=lambda rectangle: rectangle[2] * rectangle[3])
    return [round(number * step) for number in best]


def _merged(rectangles: Array, size: Array) -> list[Rectangle]:
    """The same area to the nearest pixel, as a few rectangles however many there were."""
    pixel = size / _PIXELS
    lows = np.minimum(np.rint(rectangles[:, 0] / pixel), _PIXELS - 1)
    highs = np.maximum(np.rint(rectangles[:, 1] / pixel), lows + 1)
    filled = np.zeros((_PIXELS, _PIXELS), bool)
    for x0, y0, x1, y1 in np.unique(np.hstack([lows, highs]).astype(int), axis=0):
        filled[x0:x1, y0:y1] = True
    return rectangles_of(filled, (0, 0), pixel)
