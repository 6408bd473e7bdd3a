"""A coarse map of where geometry stands on each floor, for the report's plans."""

import numpy as np

from flxgate.geometry.solid import Solid
from flxgate.geometry.triangulation import Array
from flxgate.geometry.verdicts import Rectangle
from flxgate.rooms.grid import Box, Room, Vector, hull

_PIXELS = 120
_MOST_FLOORS = 64
# A plan is a horizontal slice through the walls, at this share of a cell's height: above floors and below lintels.
_CUT = 0.35


def footprint(solid: Solid, room: Room) -> list[list[float]]:
    """Blocks of pixels, as (low x, low y, high x, high y, floor) in cells."""
    cells = hull(room.solid_boxes).grown(Vector(1, 1, 0))
    area = room.extent(cells)
    pixel = max(area.size[:2]) / _PIXELS
    blocks = []
    for floor in range(int(cells.low.z), int(min(cells.high.z, cells.low.z + _MOST_FLOORS))):
        filled = _cut(solid, (floor + _CUT) * room.unit.z, area, pixel)
        blocks += [[*block, floor] for block in rectangles_of(filled, cells.low[:2], pixel / np.array(room.unit[:2]))]
    return blocks


def misplaced_walls(solid: Solid, floor_height: float) -> list[Rectangle]:
    """A cut through the geometry's own lowest floor, wherever that lies, in centimetres."""
    area = solid.extent
    pixel = max(*area.size[:2], 1e-6) / (_PIXELS - 1)
    filled = _cut(solid, area.low.z + _CUT * min(floor_height, area.size.z), area, pixel)
    return rectangles_of(filled, area.low[:2], np.array([pixel, pixel]))


def rectangles_of(filled: Array, origin: tuple[float, float], pixel: Array) -> list[Rectangle]:
    """Covers a picture's filled pixels. Runs that are alike in one row and the next become one rectangle."""
    rows, columns = np.nonzero(np.diff(filled.astype(np.int8), axis=1, prepend=0, append=0))
    first_rows: dict[tuple[int, int, int], int] = {}
    for row, start, end in zip(rows[::2].tolist(), columns[::2].tolist(), columns[1::2].tolist(), strict=True):
        first_rows[row + 1, start, end] = first_rows.pop((row, start, end), row)
    corners = np.array([(first, start, after, end) for (after, start, end), first in first_rows.items()])
    placed = corners.reshape(-1, 2, 2) * pixel + origin
    return [(x0, y0, x1, y1) for (x0, y0), (x1, y1) in placed.round(3).tolist()]


def _cut(solid: Solid, height: float, area: Box, pixel: float) -> Array:
    triangles = solid.triangles[(solid.lows[2] < height) & (solid.highs[2] >= height)]
    starts, ends = triangles, triangles[:, [1, 2, 0]]
    crosses = (starts[..., 2] < height) != (ends[..., 2] < height)
    starts, ends = starts[crosses], ends[crosses]  # Each triangle has two edges that cross the slice.
    points = starts + (ends - starts) * ((height - starts[:, 2]) / (ends[:, 2] - starts[:, 2]))[:, None]
    # Rounded and nudged, so that a wall on the line between two pixels stays on one side of it.
    segments = ((points[:, :2] - area.low[:2]) / pixel).reshape(-1, 2, 2).round(1) + 0.01

    filled = np.zeros((_PIXELS, _PIXELS), bool)
    is_long = np.abs(segments[:, 1] - segments[:, 0]).max(axis=1, initial=0) > 1
    long = np.unique(segments[is_long], axis=0)
    samples = (long[:, 0] + (long[:, 1] - long[:, 0]) * share for share in np.linspace(0, 1, 2 * _PIXELS))
    for spots in (segments[:, 0], *samples):
        inside = spots[((spots >= 0) & (spots < _PIXELS)).all(axis=1)].astype(int)
        filled[inside[:, 0], inside[:, 1]] = True
    return filled
