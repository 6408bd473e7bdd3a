"""How far geometry passes a room's bounds."""

import numpy as np

from flxgate.geometry.solid import Solid
from flxgate.geometry.triangulation import Array
from flxgate.geometry.verdicts import Overhang
from flxgate.rooms.grid import Box, Vector, hull, subtract

# In centimetres: the rounding error of 32-bit coordinates in a large room.
_ROUNDING = 0.1
_SIDES = (("South", "North"), ("West", "East"), ("bottom", "top"))
_MOST_MEASURED = 50


def outside(solid: Solid, boxes: list[Box], margin: float, among: Array | None = None) -> Array:
    """The triangles that leave the boxes. Corners are no test: all three may be inside an L while an edge is not."""
    allowed = [box.grown(Vector(*[margin + _ROUNDING] * 3)) for box in boxes]
    beyond = subtract([solid.extent.grown(Vector(1, 1, 1))], allowed)
    return np.unique(np.concatenate([np.empty(0, int), *(solid.touching(box, among) for box in beyond)]))


def overhangs(solid: Solid, boxes: list[Box], margin: float) -> list[Overhang]:
    """Each object that reaches outside the boxes, the furthest first."""
    triangles = outside(solid, boxes, margin)
    names = np.array(solid.names)
    _, object_of_mesh = np.unique(names, return_inverse=True)
    objects = object_of_mesh[solid.mesh_of[triangles]]
    order = np.argsort(objects, kind="stable")
    groups = np.split(triangles[order], np.flatnonzero(np.diff(objects[order])) + 1) if len(triangles) else []
    found = [_overhang(solid, group, boxes, margin, is_exact=n < _MOST_MEASURED) for n, group in enumerate(groups)]
    return sorted(found, key=lambda overhang: (-overhang.over, overhang.object))


def _overhang(solid: Solid, triangles: Array, boxes: list[Box], margin: float, *, is_exact: bool) -> Overhang:
    around = hull(boxes)
    excess = np.array(
        [around.low - solid.lows[:, triangles].min(axis=1), solid.highs[:, triangles].max(axis=1) - around.high]
    )
    end, axis = np.unravel_index(excess.argmax(), excess.shape)
    over, side = float(excess.max()), _SIDES[axis][end]
    if over <= margin:
        # It is inside the box around the whole room, as in the notch of an L. Its depth there is the largest margin
        # that it still exceeds, which is found by bisection.
        over, side, high = margin, "inner", max(around.size)
        while is_exact and high - over > 0.25:
            middle = (over + high) / 2
            over, high = (middle, high) if len(outside(solid, boxes, middle, triangles)) else (over, middle)
    return Overhang(object=solid.names[solid.mesh_of[triangles[0]]], over=round(over), side=side)
