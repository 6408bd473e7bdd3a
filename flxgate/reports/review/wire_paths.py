"""The paths of wires and arrows."""

import math

from flxgate.reports.review.shapes import Rect

Point = tuple[float, float]


def spline(start: Point, end: Point, leaves: int = 1, arrives: int = 1, *, is_arched: bool = False) -> str:
    """`leaves` and `arrives` are 1 where the wire runs to the right, and -1 where it runs to the left."""
    (x0, y0), (x1, y1) = start, end
    across, down = abs(x1 - x0), abs(y1 - y0)
    is_forward = (x1 - x0) * leaves >= 0 or (x1 - x0) * arrives >= 0
    pull = (min(across, 1000) + min(down, 1000)) // 3 if is_forward else min(across, 200) + min(down, 200) // 2
    lift = min(across // 3, 130) if is_arched and down < across / 4 else 0
    return f"M{x0} {y0}C{x0 + pull * leaves} {y0 - lift} {x1 - pull * arrives} {y1 - lift} {x1} {y1}"


def arrow(start: Point, end: Point, *, has_head: bool = True) -> str:
    (x0, y0), (x1, y1) = start, end
    angle = math.atan2(y1 - y0, x1 - x0)
    barbs = (f"M{x1 - 11 * math.cos(angle + turn):.0f} {y1 - 11 * math.sin(angle + turn):.0f}" for turn in (-0.4, 0.4))
    tip = f"L{x1:.0f} {y1:.0f}"
    head = "".join(barb + tip for barb in barbs) if has_head else ""
    return f"M{x0:.0f} {y0:.0f}{tip}{head}"


def edge_towards(rect: Rect, target: Point) -> Point:
    """Where a line from the rectangle's middle to the target leaves it."""
    x, y = rect.centre
    across, down = target[0] - x, target[1] - y
    share = 1 / max(abs(across) / (rect.width / 2), abs(down) / (rect.height / 2), 1)
    return x + across * share, y + down * share
