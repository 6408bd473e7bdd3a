"""Lays out comment boxes, and the bubbles over nodes."""

from flxgate.comparison.model import Action
from flxgate.graphs.model import Node
from flxgate.reports.review.lettering import width_of, wrapped
from flxgate.reports.review.palette import comment_colour
from flxgate.reports.review.shapes import TAG_HEIGHT, Box, Label, Panel, Rect, Stroke
from flxgate.reports.review.space import Space

_HEADING, _HEADING_LINE, _WIDEST_HEADING = 15, 19, 1200
_MOST_HEADING_LINES = 40
_BUBBLE, _BUBBLE_LINE, _NARROWEST_BUBBLE = 11, 14, 260


def comment_box(node: Node, rect: Rect, space: Space, mark: Action | None, *, is_contested: bool) -> Box:
    """It grows upwards if its heading would cover something."""
    box = Box("comment", max(rect.width, 80), rect.height, 3, rect.x, rect.y, colour=comment_colour(node))
    if mark:
        box.set_mark(mark, is_contested=is_contested)
    most_lines = min(max(rect.height // _HEADING_LINE, 4), _MOST_HEADING_LINES)
    lines = wrapped(node.note, _HEADING, min(box.width - 20, _WIDEST_HEADING), most_lines, True)
    box.labels = [Label(10, 14 + n * _HEADING_LINE, line, _HEADING, "heading", True) for n, line in enumerate(lines)]
    bar, above = max(len(lines), 1) * _HEADING_LINE + 9, TAG_HEIGHT * bool(mark)
    width = max((label.width + 12 for label in [*box.labels, box.tag] if label), default=1)
    box.y = space.take(Rect(box.x, box.y - above, width, bar + above), only_up=True).y + above
    box.height = max(rect.bottom - box.y, bar)
    box.panels.append(Panel(Rect(0, 0, box.width, bar), "bar"))
    return box


def bubble(text: str, owner: Box, space: Space) -> tuple[Box, Stroke]:
    """With the line that ties it to its node."""
    lines = wrapped(text, _BUBBLE, max(owner.width, _NARROWEST_BUBBLE), 3)
    width = max((width_of(line, _BUBBLE) for line in lines), default=0) + 12
    box = Box("bubble", width, len(lines) * _BUBBLE_LINE + 6, 4, owner.x, description=text)
    box.labels = [Label(6, 10 + n * _BUBBLE_LINE, line, _BUBBLE) for n, line in enumerate(lines)]
    box.y = owner.footprint.y - box.height - 6
    space.settle(box)
    return box, Stroke(f"M{box.x + 10} {box.rect.centre[1]}L{owner.x + 10} {owner.y + 8}", "leader")
