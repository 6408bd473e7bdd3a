"""How far geometry passes a room's bounds."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from flxgate.geometry.outlines import MOST_OUTLINES, outline_of
from flxgate.geometry.solid import Solid, clipped
from flxgate.geometry.triangulation import Array
from flxgate.geometry.verdicts import Overhang, Point
from flxgate.rooms.grid import Box, Holes, Vector, hull

# In centimetres: the rounding error of 32-bit coordinates in a large room.
_ROUNDING = 0.1
_SIDES = (("South", "North"), ("West", "East"), ("bottom", "top"))
_PRECISION = 0.25
_MOST_PARTS = 8


def outside(
    solid: Solid, boxes: list[Box], margin: float, among: Array | None = None, region: Box | None = None
) -> Array:
    """The triangles that leave the boxes. Corners are no test: all three may be inside an L while an edge is not."""
    is_out = np.zeros(len(solid.triangles), bool)
    for _, triangles in _beyond(solid, boxes, margin, among, region, without=is_out):
        is_out[triangles] = True
    return np.flatnonzero(is_out)


def _beyond(
    solid: Solid,
    boxes: list[Box],
    margin: float,
    among: Array | None,
    region: Box | None = None,
    without: Array | None = None,
) -> Iterator[tuple[Box, Array]]:
    """Each piece of the space outside the boxes that a triangle reaches into, with those triangles.

    Boxes that cross can leave millions of pieces, so a piece is cut further only while it has triangles in it.
    `without` is true for those that are of no more interest, and the caller may add to it as it goes.
    """
    holes = Holes([box.grown(Vector(*[margin + _ROUNDING] * 3)) for box in boxes])
    region = region or solid.extent.grown(Vector(1, 1, 1))
    first = holes.cut(region)
    pending = [(piece, among) for piece in reversed([region] if first is None else first)]
    while pending:
        box, among = pending.pop()
        if among is not None and without is not None:
            among = among[~without[among]]
        near = solid.touching(box, among)
        if not len(near):
            continue
        if holes.cut(box) is None:
            yield box, near
        else:
            box = _narrowed(box, solid, near)
            pieces = holes.cut(box)
            pending += [(piece, near) for piece in reversed([box] if pieces is None else pieces)]


def _narrowed(box: Box, solid: Solid, triangles: Array) -> Box:
    """To the part that these triangles can reach, which one hole may well cover."""
    low = np.maximum(box.low, solid.lows[:, triangles].min(axis=1).astype(float) - 1)
    high = np.minimum(box.high, solid.highs[:, triangles].max(axis=1).astype(float) + 1)
    return Box(Vector(*low.tolist()), Vector(*high.tolist()))


def overhangs(solid: Solid, boxes: list[Box], margin: float, cell_length: float) -> list[Overhang]:
    """Each object that reaches outside the boxes, the furthest first."""
    triangles = outside(solid, boxes, margin)
    around = hull(boxes)
    depths = _inner_depths(solid, triangles, boxes, margin)
    found = [
        _overhang(solid, name, triangles[own], around, margin, depths.get(name))
        for name, own in solid.by_object(triangles).items()
    ]
    found.sort(key=lambda overhang: (-overhang.over, overhang.object))
    for position, overhang in enumerate(found[:MOST_OUTLINES]):
        own = solid.named(overhang.object, triangles)
        parts = [part for _, part in islice(_beyond(solid, boxes, margin, own), _MOST_PARTS + 1)]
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
    if overhang.side == "inner":
        for box, deepest in _beyond(solid, boxes, overhang.over - 1, triangles):
            if polygon := clipped(solid.triangles[deepest[0]].astype(float), box):
                furthest = np.mean(polygon, axis=0)
                break
    nearest = min((np.clip(furthest, *box) for box in boxes), key=lambda point: float(np.linalg.norm(point - furthest)))
    return Vector(*nearest.tolist()), Vector(*furthest.tolist())


def _inner_depths(solid: Solid, triangles: Array, boxes: list[Box], margin: float) -> dict[str, int]:
    """How far each object reaches into what the box around the room holds and the room does not, as an L's notch.

    That is the largest margin which it still exceeds there. One bisection serves all objects, and parts where they do.
    """
    region = hull(boxes).grown(Vector(margin, margin, margin))
    depths: dict[str, int] = {}
    pending = [(margin, max(region.size), outside(solid, boxes, margin, triangles, region))]
    while pending:
        low, high, group = pending.pop()
        if high - low <= _PRECISION:
            depths |= dict.fromkeys(solid.by_object(group), round(low))
        elif len(group):
            middle = (low + high) / 2
            deeper = outside(solid, boxes, middle, group, region)
            is_shallower = ~np.isin(solid.object_of(group), solid.object_of(deeper))
            pending += [(low, middle, group[is_shallower]), (middle, high, deeper)]
    return depths


def _overhang(solid: Solid, name: str, triangles: Array, around: Box, margin: float, depth: int | None) -> Overhang:
    excess = np.array(
        [around.low - solid.lows[:, triangles].min(axis=1), solid.highs[:, triangles].max(axis=1) - around.high]
    )
    sizes = {} if depth is None else {"inner": depth}
    for end, axis in np.argwhere(excess > margin + _ROUNDING).tolist():
        side, outward = _SIDES[axis][end], 1 if end else -1
        corners = solid.triangles[triangles].astype(float)
        lengths = _size_past(corners, outward * (corners[..., axis] - around[end][axis]) - margin)
        sizes[side] = round(float(excess[end, axis]))
        sizes |= {f"{side} in {'XYZ'[other]}": round(lengths[other]) for other in range(3) if other != axis}
    if excess.max() <= margin:
        return Overhang(name, depth or round(margin), "inner", sizes)
    end, axis = divmod(int(excess.argmax()), 3)
    return Overhang(name, round(float(excess.max())), _SIDES[axis][end], sizes)


def _size_past(corners: Array, heights: Array) -> list[float]:
    """The size of the triangles' part that is past a plane, given how far past it each corner is."""
    following, following_heights = corners[:, [1, 2, 0]], heights[:, [1, 2, 0]]
    crosses = (heights > 0) != (following_heights > 0)
    shares = heights[crosses] / (heights[crosses] - following_heights[crosses])
    crossings = corners[crosses] + (following[crosses] - corners[crosses]) * shares[:, None]
    return list(np.ptp(np.concatenate([corners[heights > 0], crossings]), axis=0).tolist())
