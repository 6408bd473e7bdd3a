"""What graph.html writes as SVG. `x` runs across the page and `y` down it, in the editor's own units."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from flxgate.comparison.model import Action
from flxgate.comparison.words import SIGNS
from flxgate.graphs.model import Node
from flxgate.reports.review.lettering import width_of

TAG_HEIGHT = 16
_TAG_SIZE = 11


class Rect(NamedTuple):
    """An upright rectangle."""

    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def sides(self) -> tuple[int, int, int, int]:
        return self.x, self.y, self.right, self.bottom

    @property
    def centre(self) -> tuple[int, int]:
        return self.x + self.width // 2, self.y + self.height // 2

    def grown(self, margin: int) -> "Rect":
        return Rect(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)


def hull(rects: Iterable[Rect]) -> Rect:
    lefts, tops, rights, bottoms = zip(*(rect.sides for rect in rects), strict=True)
    return Rect(min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops))


class Label(NamedTuple):
    """One line of text. `x` is its left end and `y` its middle."""

    x: int
    y: int
    text: str
    size: int
    style: str = ""
    is_bold: bool = False

    @property
    def width(self) -> int:
        return width_of(self.text, self.size, self.is_bold)


class Panel(NamedTuple):
    """A filled rectangle, such as a title bar or the field around a value."""

    rect: Rect
    style: str
    radius: int = 3


class Stroke(NamedTuple):
    """An SVG path, such as a pin or a wire."""

    path: str
    style: str
    mark: Action | None = None


@dataclass(slots=True)
class Box:
    """A node, a comment box or an actor. What it holds is measured from its own top left corner."""

    style: str
    width: int
    height: int
    radius: int = 7
    x: int = 0
    y: int = 0
    description: str = ""
    """Its tooltip, and what a screen reader calls it."""
    mark: Action | None = None
    tag: Label | None = None
    """Says its mark in a word, just above it."""
    part: int | None = None
    """The number of its entry in the list of changes beside the drawing."""
    subject: Node | str | None = None
    """The node that it shows, or the id of the actor."""
    id: str = ""
    link: str = ""
    """The id of the box that a click on it leads to."""
    colour: str = ""
    panels: list[Panel] = field(default_factory=list)
    strokes: list[Stroke] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)

    @property
    def rect(self) -> Rect:
        return Rect(self.x, self.y, self.width, self.height)

    @property
    def footprint(self) -> Rect:
        """With its tag."""
        if self.tag is None:
            return self.rect
        return Rect(self.x, self.y - TAG_HEIGHT, max(self.width, self.tag.width + 10), self.height + TAG_HEIGHT)

    def set_mark(self, mark: Action, *, is_contested: bool = False) -> None:
        """A contested part is one that the other side of a conflict changed too."""
        self.mark = mark
        text = f"{SIGNS[mark]} {mark}" + (" ! both sides" if is_contested else "")
        self.tag = Label(5, -TAG_HEIGHT // 2 - 1, text, _TAG_SIZE, is_bold=True)


class Scene(NamedTuple):
    """One drawing, in the order in which it is painted."""

    name: str
    """`before`, `both` or `after`."""
    backdrops: list[Box]
    wires: list[Stroke]
    boxes: list[Box]

    @property
    def focus(self) -> Rect:
        """What changed, or else everything."""
        marked = [box.footprint for box in self.boxes if box.mark]
        # Of a comment box it is the heading that matters, and the rest may be far larger than the screen.
        marked += [
            Rect(*box.footprint[:2], min(box.width, 400), min(box.height, 80)) for box in self.backdrops if box.mark
        ]
        every = [box.footprint for box in (*self.boxes, *self.backdrops)]
        return hull(marked or every or [Rect(0, 0, 0, 0)]).grown(40)
