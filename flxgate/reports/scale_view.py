"""A view of part of a level at one scale, in which the page's up and right are two of Unreal's axes."""

import math
from collections.abc import Iterable

from flxgate.geometry.verdicts import Polygon, Rectangle
from flxgate.reports.drawing import Drawing, Mark, Spot

# In pixels. With its margins, a view fits a phone.
_LONGEST_SIDE = 270
_LEAST_WIDTH = 180
_MARGIN = 66
_FOOT = 20
_EDGE = 34
_TINY = 8


class ScaleView:
    """A drawing, with the way from centimetres to its pixels. A point is given as (up, right)."""

    def __init__(self, title: str, points: Iterable[tuple[float, float]]) -> None:
        """It is as large as will show all the points."""
        low_up, low_right, high_up, high_right = bounds_of(points)
        self.scale = _LONGEST_SIDE / max(high_up - low_up, high_right - low_right, 1e-3)
        width = max((high_right - low_right) * self.scale, _LEAST_WIDTH) + 2 * _MARGIN
        self.drawing = Drawing(title, width, (high_up - low_up) * self.scale + 2 * _MARGIN + _FOOT)
        self.drawing.is_to_scale = True
        self._top, self._middle = high_up, (low_right + high_right) / 2
        self.row_numbers_at = self.at(0, low_right)[0] - _MARGIN + 12
        self.column_numbers_at = self.drawing.height - _FOOT - 12
        self._add_scale_bar()

    def at(self, up: float, right: float) -> Spot:
        return self.drawing.width / 2 + (right - self._middle) * self.scale, _MARGIN + (self._top - up) * self.scale

    def within(self, spot: Spot) -> Spot:
        """The spot itself or, for one off the page, the page's edge in that direction."""
        middle = self.drawing.width / 2, (self.drawing.height - _FOOT) / 2
        x, y = spot[0] - middle[0], spot[1] - middle[1]
        times_too_far = max(abs(x) / (middle[0] - _EDGE), abs(y) / (middle[1] - _EDGE), 1)
        return middle[0] + x / times_too_far, middle[1] + y / times_too_far

    def fill_outside(self, polygons: list[Polygon]) -> None:
        """Drawn before the room, which then covers the part inside it. A backdrop would flood the page."""
        for polygon in polygons:
            left, top, right, bottom = bounds_of(self.at(*point) for point in polygon)
            if right - left < self.drawing.width or bottom - top < self.drawing.height:
                self.polygons("outside", [polygon])

    def polygons(self, kind: str, polygons: list[Polygon]) -> None:
        self.drawing.lines(kind, ([self.at(*point) for point in polygon] for polygon in polygons), are_closed=True)

    def rectangles(self, kind: str, rectangles: Iterable[Rectangle]) -> None:
        self.drawing.rectangles(kind, ((self.at(*corners[:2]), self.at(*corners[2:])) for corners in rectangles))

    def find(self, polygons: list[Polygon], name: str) -> Spot:
        """Gives the middle of a shape. One too small to see gets a ring, and one off the page a stand-in."""
        left, top, right, bottom = bounds_of(self.at(*point) for polygon in polygons for point in polygon)
        middle = self.within(((left + right) / 2, (top + bottom) / 2))
        if right < 0 or bottom < 0 or left > self.drawing.width or top > self.drawing.height:
            self.drawing.mark(Mark(*middle, 0, "far", name))
        elif max(right - left, bottom - top) < _TINY:
            self.drawing.mark(Mark(*middle, 0, "ring", name))
        elif max(right - left, bottom - top) < _MARGIN:
            self.drawing.reserve((left, top, right, bottom))
        return middle

    def arrow(self, start: Spot, end: Spot, kind: str = "measure") -> None:
        length = math.dist(start, end)
        if length < _TINY:
            return
        x, y = ((a - b) / length for a, b in zip(start, end, strict=True))
        tip = (end[0] + 6 * x + 3 * y, end[1] + 6 * y - 3 * x), end, (end[0] + 6 * x - 3 * y, end[1] + 6 * y + 3 * x)
        self.drawing.lines(kind, [(start, end), tip])

    def _add_scale_bar(self) -> None:
        longest = 70 / self.scale
        power = 10.0 ** math.floor(math.log10(longest))
        length = max(step * power for step in (1, 2, 5) if step == 1 or step * power <= longest)
        end, y, words = 4 + length * self.scale, self.drawing.height - 5, distance(length)
        self.drawing.lines("bar", [((4, y - 5), (4, y), (end, y), (end, y - 5))])
        self.drawing.reserve((0, y - 8, end, y + 5))
        self.drawing.text((end + 6 + 3.7 * len(words), y - 3), words)


def bounds_of(points: Iterable[tuple[float, float]]) -> Rectangle:
    firsts, seconds = zip(*points, strict=True)
    return min(firsts), min(seconds), max(firsts), max(seconds)


def distance(centimetres: float) -> str:
    """Centimetres, as in the messages, until they are too many to picture."""
    number, unit = (centimetres, "cm") if centimetres < 1000 else (centimetres / 100, "m")
    return f"{round(number, 1 if number >= 1 else 3):,.10g} {unit}"
