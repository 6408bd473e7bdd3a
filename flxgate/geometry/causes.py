"""Looks for the one mistake behind many symptoms: the wrong scale, a mirror or a turn."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from flxgate.geometry.bounds import outside
from flxgate.geometry.doorways import passage
from flxgate.geometry.solid import Solid
from flxgate.geometry.verdicts import Blockage, Overhang
from flxgate.rooms.grid import STEPS, Box, Room, Vector, box_around, hull

# The factors by which geometry is off when it was exported in the wrong unit.
_METRIC_FACTORS = (100, 10, 1000, 10_000)
_IMPERIAL_FACTORS = (2.54, 39.37, 30.48, 3.281)
_LEAST_FACTOR = 1.5
# Geometry counts as the room's walls and floor only if it spans this share of the room's length and width.
_FILL = 0.75
# How far to each side of a doorway to look for the wall that frames it, in centimetres.
_JAMB = 60.0

# Where each of the room's axes went in the file, counting from 1, with a minus for a reversed one.
_ORIENTATIONS = {
    (1, -2, 3): "mirrored in Y",
    (2, -1, 3): "turned 90 degrees",
    (-2, 1, 3): "turned 90 degrees",
    (-1, -2, 3): "turned 180 degrees",
    (-1, 2, 3): "mirrored in X",
    (2, 1, 3): "mirrored, with X and Y swapped",
    (-2, -1, 3): "mirrored, with X and Y swapped",
    (1, 3, -2): "turned on its side",
    (1, -3, 2): "turned on its side",
    (1, 3, 2): "mirrored, with Y and Z swapped",
}


class Mistake(NamedTuple):
    """One way to export geometry wrongly: with its axes swapped or reversed about `pivot`, or at the wrong scale.

    To test a guess, it is applied to the room's few boxes, which is far cheaper than undoing it on every triangle.
    """

    axes: tuple[int, int, int] = (1, 2, 3)
    scale: float = 1
    pivot: Vector = Vector(0, 0, 0)

    def point(self, point: Vector) -> Vector:
        moved = [0.0] * 3
        for axis, number in zip(self.axes, point.plus(self.pivot, -1), strict=True):
            moved[abs(axis) - 1] = number * self.scale * (1 if axis > 0 else -1)
        return Vector(*moved).plus(self.pivot)

    def box(self, box: Box) -> Box:
        return box_around(map(self.point, box))


class Causes:
    """Tries each usual export mistake on a room's geometry, to find one that explains why it does not fit."""

    def __init__(self, solid: Solid, room: Room, margin: float) -> None:
        self.solid, self.room, self.margin = solid, room, margin
        self.boxes = [room.extent(box) for box in room.solid_boxes]
        self.around = hull(self.boxes)
        self.doors = [door for door in room.doors if room.is_valid(door.place)]

    def scale(self, is_out_of_bounds: bool) -> float | None:
        """How many times too big the geometry is, or None.

        Geometry may rightly be smaller than its bounds, so it is called too small only by a metric unit's factor.
        """
        factors: list[float] = [1 / factor for factor in _METRIC_FACTORS]
        if is_out_of_bounds:
            measured = float(f"{max(self.solid.extent.size[:2]) / max(self.around.size[:2]):.2g}")
            near = [factor for factor in _IMPERIAL_FACTORS if 0.9 < factor / (measured or 1) < 1.1]
            factors = [*_METRIC_FACTORS, *near, *([measured] if measured >= _LEAST_FACTOR else []), *factors]
        for factor in factors:
            if any(self._fits(Mistake(axes, factor)) for axes in ((1, 2, 3), *_ORIENTATIONS)):
                return factor
        return None

    def orientation(self, overhangs: list[Overhang], blockages: list[Blockage]) -> tuple[str, Mistake] | None:
        """How the geometry is mirrored or turned, if it is, in words and as a mistake.

        Only large faults are explained this way, since mirroring would also move one stray pillar out of a doorway.
        """
        is_far_out = bool(overhangs) and overhangs[0].over > min(self.room.unit[:2]) / 2
        is_walled_up = any(np.prod(item.clear) < np.prod(item.opening) / 2 for item in blockages)
        if is_far_out or is_walled_up:
            for words, mistake in self._mistakes():
                if self._fits(mistake) and self._doors_fit(mistake, must_be_framed=not is_far_out):
                    return words, mistake
        return None

    def _mistakes(self) -> Iterator[tuple[str, Mistake]]:
        for pivot in (Vector(0, 0, 0), self.around.centre._replace(z=0)):
            yield from ((words, Mistake(axes, pivot=pivot)) for axes, words in _ORIENTATIONS.items())

    def _fits(self, mistake: Mistake) -> bool:
        sizes = zip((abs(axis) - 1 for axis in mistake.axes[:2]), self.around.size[:2], strict=True)
        fills = all(self.solid.extent.size[axis] >= _FILL * length * mistake.scale for axis, length in sizes)
        margin = self.margin * mistake.scale
        around = mistake.box(self.around).grown(Vector(*[margin + 1] * 3))
        if not (fills and all(map(around.contains, self.solid.extent))):
            return False
        return not len(outside(self.solid, [mistake.box(box) for box in self.boxes], margin))

    def _doors_fit(self, mistake: Mistake, *, must_be_framed: bool) -> bool:
        for door in self.doors:
            opening = passage(self.room, door, self.margin)
            sideways = Vector(0, _JAMB, 0) if STEPS[door.place.direction].x else Vector(_JAMB, 0, 0)
            is_framed = len(self.solid.touching(mistake.box(opening.grown(sideways)))) > 0
            if len(self.solid.touching(mistake.box(opening))) or (must_be_framed and not is_framed):
                return False
        return True
