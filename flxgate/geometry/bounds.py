"""How far geometry passes a room's bounds."""

import numpy as np

from flxgate.geometry.outlines import MOST_OUTLINES, outline_of
from flxgate.geometry.solid import Solid, clipped
from flxgate.geometry.triangulation import Array
from flxgate.geometry.verdicts import Overhang, Point
from flxgate.rooms.grid import Box, Vector, hull, subtract

# In centimetres: the rounding error of 32-bit coordinates in a large room.
_ROUNDING = 0.1
_SIDES = (("South", "North"), ("West", "East"), ("bottom", "top"))
_MOST_MEASURED = 50
_MOST_PARTS = 8


def outside(solid: Solid, boxes: list[Box], margin: float, among: Array | None = None) -> Array:
    """The triangles that leave the boxes. Corners are no test: all three may be inside an L while an edge is not."""
    beyond = _beyond(solid, boxes, margin)
    return np.unique(np.concatenate([np.empty(0, int), *(solid.touching(box, among) for box in beyond)]))


def _beyond(solid: Solid, boxes: list[Box], margin: float) -> list[Box]:
    allowed = [box.grown(Vector(*[margin + _ROUNDING] * 3)) for box in boxes]
    return subtract([solid.extent.grown(Vector(1, 1, 1))], allowed)


def overhangs(solid: Solid, boxes: list[Box], margin: float, cell_length: float) -> list[Overhang]:
    """Each object that reaches outside the boxes, the furthest first."""
    triangles = outside(solid, boxes, margin)
    names = np.array(solid.names)
    _, object_of_mesh = np.unique(names, return_inverse=True)
    objects = object_of_mesh[solid.mesh_of[triangles]]
    order = np.argsort(objects, kind="stable")
    groups = np.split(triangles[order], np.flatnonzero(np.diff(objects[order])) + 1) if len(triangles) else []
    found = [_overhang(solid, group, boxes, margin, is_exact=n < _MOST_MEASURED) for n, group in enumerate(groups)]
    found.sort(key=lambda overhang: (-overhang.over, overhang.object))
    beyond = _beyond(solid, boxes, margin) if found else []
    for position, overhang in enumerate(found[:MOST_OUTLINES]):
        own = solid.named(overhang.object, triangles)
        parts = [part for box in beyond if len(part := solid.touching(box, own))]
        outline = outline_of(solid, parts if len(parts) <= _MOST_PARTS else [own], cell_length)
        found[position] = overhang._replace(span=_span(solid, own, boxes, overhang), outline=outline)
    return found


def _span(solid: Solid, triangles: Array, boxes: list[Box], overhang: Overhang) -> tuple[Point, Point]:
    """The line along which an overhang is measured."""
    corners = solid.triangles[triangles].reshape(-1, 3).astype(float)
    furthest = corners.mean(axis=0)
    for axis, sides in enumerate(_SIDES):
        if overhang.side in sides:
            reach = corners[:, axis] * (1 if overhang.side == sides[1] else -1)
            tip = corners[reach >= reach.max() - _ROUNDING]
            ends = tip.min(axis=0), tip.max(axis=0)
            # The middle of the part of its tip that lies opposite the room.
            furthest = np.clip(np.clip(ends, *hull(boxes)).mean(axis=0), *ends)
    for box in _beyond(solid, boxes, overhang.over - 1) if overhang.side == "inner" else ():
        deepest = solid.triangles[solid.touching(box, triangles)[:1]].astype(float)
        if len(deepest) and (polygon := clipped(deepest[0], box)):
            furthest = np.mean(polygon, axis=0)
    nearest = min((np.clip(furthest, *box) for box in boxes), key=lambda point: float(np.linalg.norm(point - furthest)))
    return Vector(*nearest.tolist()), Vector(*furthest.tolist())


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
