"""A picture as shapes in pixels, which the `plan` macro of plan.html writes as SVG. `y` runs down the page."""

import math
from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from flxgate.phrases import printable
from flxgate.reports.areas import Area, Areas

Spot = tuple[float, float]


# Labels are set in a font of fixed width, so that their size is known here.
LETTER_WIDTH = 7.3
_LINE_HEIGHT = 15
_LONGEST_LINE = 34
_MARK_RADIUS = 7
_SQUARE = 64
_LARGE = 900
_DISTANCES = (0, 10, 20, 34, 52, 76, 104)
_NEARBY = 36
_DIRECTIONS = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))


class Shape(NamedTuple):
    """An SVG path. Its kind is its class in plan.css."""

    kind: str
    path: str


class Mark(NamedTuple):
    """A symbol of a fixed size, such as a door. Its kind is one that plan.html knows."""

    x: float
    y: float
    angle: int
    kind: str
    title: str
    anchor: str = ""
    """The id by which a link goes to it."""
    on_demand: tuple["Mark", ...] = ()
    """What is shown only once a link has gone to it."""


class Text(NamedTuple):
    """One line of words, centred on a spot."""

    x: float
    y: float
    words: str
    kind: str


class Drawing:
    """One figure. It keeps track of the space that marks and words take, so that no label covers either."""

    def __init__(self, title: str, width: float, height: float) -> None:
        self.title = title
        self.width, self.height = round(width), round(height)
        self.remarks: list[str] = []
        """What it shows to be wrong, for those who cannot see it."""
        self.is_to_scale = False
        self.shapes: list[Shape] = []
        self.marks: list[Mark] = []
        self.texts: list[Text] = []
        self._taken, self._walls = Areas[float](_SQUARE), Areas[float](_SQUARE)

    @property
    def is_large(self) -> bool:
        """Too large for a screen, so it is scrolled and not shrunk."""
        return max(self.width, self.height) > _LARGE

    @property
    def kinds(self) -> set[str]:
        return {shape.kind for shape in self.shapes} | {mark.kind for mark in self.marks}

    def lines(self, kind: str, lines: Iterable[Iterable[Spot]], *, are_closed: bool = False) -> None:
        parts = ("M" + " ".join(f"{_tidy(x)} {_tidy(y)}" for x, y in line) for line in lines)
        if path := "".join(f"{part}z" if are_closed else part for part in parts):
            self.shapes.append(Shape(kind, path))

    def rectangles(self, kind: str, corners: Iterable[tuple[Spot, Spot]]) -> None:
        self.lines(kind, ((a, (b[0], a[1]), b, (a[0], b[1])) for a, b in corners), are_closed=True)

    def mark(self, mark: Mark) -> None:
        self.marks.append(mark._replace(x=_tidy(mark.x), y=_tidy(mark.y)))
        self.reserve((mark.x - _MARK_RADIUS, mark.y - _MARK_RADIUS, mark.x + _MARK_RADIUS, mark.y + _MARK_RADIUS))

    def text(self, spot: Spot, words: str, kind: str = "number") -> None:
        (x, y), half = spot, len(words) * LETTER_WIDTH / 2
        self.texts.append(Text(_tidy(x), _tidy(y), words, kind))
        self.reserve((x - half, y - _LINE_HEIGHT / 2, x + half, y + _LINE_HEIGHT / 2))

    def label(self, spot: Spot, *lines: str, kind: str = "label", towards: Spot = (0, -1)) -> None:
        """Puts words in the nearest free space, with a line back to the spot if that is not beside it."""
        shown = [_shortened(printable(line)) for line in lines]
        half_width, half_height = max(map(len, shown)) * LETTER_WIDTH / 2 + 1, len(shown) * _LINE_HEIGHT / 2
        choices = list(product(_DISTANCES, (towards, *_DIRECTIONS)))
        # Off the walls if that is possible nearby, and else over them.
        for obstacles, tries in (((self._taken, self._walls), choices[:_NEARBY]), ((self._taken,), choices)):
            for distance, (right, down) in tries:
                gap = distance + _MARK_RADIUS + 1
                x = clamp(spot[0] + right * (gap + half_width), half_width, self.width - half_width)
                y = clamp(spot[1] + down * (gap + half_height), half_height, self.height - half_height)
                area = (x - half_width, y - half_height, x + half_width, y + half_height)
                if not any(taken.under(area) for taken in obstacles):
                    self._put_label(spot, area, shown, kind)
                    return

    def _put_label(self, spot: Spot, area: Area[float], lines: list[str], kind: str) -> None:
        left, top, right, bottom = area
        for number, line in enumerate(lines):
            self.text(((left + right) / 2, top + (number + 0.5) * _LINE_HEIGHT), line, kind)
        edge = clamp(spot[0], left, right), clamp(spot[1], top, bottom)
        self.lines("leader", [(spot, edge)] if math.dist(spot, edge) > 2 * _MARK_RADIUS else [])

    def walls(self, lines: Iterable[tuple[Spot, Spot]]) -> None:
        lines = list(lines)
        self.lines("wall", lines)
        if self.is_large:
            return
        for (x0, y0), (x1, y1) in lines:
            self._walls.add((min(x0, x1) - 2, min(y0, y1) - 2, max(x0, x1) + 2, max(y0, y1) + 2))

    def compass(self) -> None:
        self.mark(Mark(self.width - 10, 26, 0, "compass", "North, +X"))
        self.text((self.width - 10, 9), "N")

    def reserve(self, area: Area[float]) -> None:
        self._taken.add(area)


def clamp(number: float, low: float, high: float) -> float:
    return min(max(number, low), high)


def _tidy(pixels: float) -> float:
    """With few digits, as a page may hold tens of thousands."""
    return round(pixels) if abs(pixels - round(pixels)) < 0.25 else round(pixels, 1)


def _shortened(line: str) -> str:
    """Names often differ only at the end, so the middle goes."""
    keep = _LONGEST_LINE // 2
    return line if len(line) <= _LONGEST_LINE else f"{line[: keep - 1]}…{line[-keep:]}"
