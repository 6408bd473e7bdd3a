"""The outlines of objects that are at fault, for the report's plans."""

import numpy as np

from flxgate.geometry.solid import Solid
from flxgate.geometry.triangulation import Array
from flxgate.geometry.verdicts import Outline, Polygon

# More than a message names, and as many as a plan has room to label.
MOST_OUTLINES = 12
# Off the axes, so that a box's furthest point in each direction is a corner.
_ANGLES = np.linspace(0, 2 * np.pi, 24, endpoint=False) + 0.01


def outline_of(solid: Solid, parts: list[Array], cell_length: float) -> Outline:
    """`parts` holds one object's triangles that are at fault, in groups that lie apart.

    An object larger than a cell may be the whole room as one mesh, so only those parts of it are outlined.
    """
    name = solid.names[solid.mesh_of[parts[0][0]]]
    whole = solid.named(name)
    is_small = (solid.highs[:2, whole].max(axis=1) - solid.lows[:2, whole].min(axis=1)).max() <= cell_length
    return outline_around(name, [solid.triangles[part] for part in ([whole] if is_small else parts)])


def outline_around(name: str, groups: list[Array]) -> Outline:
    corners = [triangles.reshape(-1, 3) for triangles in groups]
    return Outline(
        name,
        from_above=[_convex_hull(points[:, 0], points[:, 1]) for points in corners],
        from_south=[_convex_hull(points[:, 2], points[:, 1]) for points in corners],
    )


def _convex_hull(ups: Array, rights: Array) -> Polygon:
    """Near enough for a drawing: the furthest point in each of a ring of directions."""
    ups, rights = np.ascontiguousarray(ups), np.ascontiguousarray(rights)
    # Squared up first, or a long, thin wall would lose its corners.
    up, right = ((values - values.min()) / (np.ptp(values) or 1) for values in (ups, rights))
    furthest = (int((up * float(np.cos(angle)) + right * float(np.sin(angle))).argmax()) for angle in _ANGLES)
    return list(dict.fromkeys((round(float(ups[n]), 2), round(float(rights[n]), 2)) for n in furthest))
