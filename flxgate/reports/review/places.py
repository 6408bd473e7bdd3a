"""Makes the boxes of one version's drawings into places that a link can lead to, as from a call to its function."""

from typing import NamedTuple

from flxgate.comparison.model import Contents
from flxgate.graphs.model import Graph, Node, Role
from flxgate.grouping import grouped
from flxgate.reports.review.level_scene import items_of_kind
from flxgate.reports.review.node_box import is_state
from flxgate.reports.review.palette import head_style
from flxgate.reports.review.shapes import Box
from flxgate.reports.review.sheet import Sheet

_Boxes = dict[Node | str, Box]
_AREA = 300
"""About as many pixels as a phone shows of a drawing, each way."""


class Place(NamedTuple):
    """A line of a list of events or actors."""

    name: str
    id: str
    """That of its box. Empty if it is not drawn."""


def link_places(sheet: Sheet, contents: Contents) -> tuple[list[Place], list[Place]]:
    """Gives the sheet's boxes their ids and links. Returns the events and the actors, each by name."""
    scenes = (scene for figure in sheet.figures for scene in figure.scenes)
    boxes = {box.subject: box for scene in scenes for box in (*scene.boxes, *scene.backdrops) if box.subject}
    for number, box in enumerate(boxes.values(), 1):
        box.id = f"at-{number}"
    for graph in contents.graphs:
        start = _mark_start(graph, boxes)
        if start and graph.holder and graph.holder in boxes:
            boxes[graph.holder].link = start.id
    _mark_busiest([box for subject, box in boxes.items() if isinstance(subject, str)])
    _link_calls(boxes)
    events = [
        Place(f"{node.title} (disabled)" if node.is_disabled else node.title, box.id)
        for node, box in boxes.items()
        if isinstance(node, Node) and node.look().is_event and not is_state(node)
    ]
    actors = [
        Place(item.name, boxes[item.id].id if item.id in boxes else "")
        for item in items_of_kind(contents.items, "actor")
    ]
    return _by_name(events), _by_name(actors)


def _mark_start(graph: Graph, boxes: _Boxes) -> Box | None:
    """A graph that is too large to be read at once opens on its entry, its first event, or else its result."""
    drawn = [node for node in graph.nodes if node in boxes]
    if not drawn:
        return None
    sources = {node for node in drawn if node is graph.entry or (look := node.look()).is_event or look.defines}
    for node in sources:
        boxes[node].style += " source"

    def rank(node: Node) -> tuple[bool, bool, bool, bool, int, int]:
        is_wired = any(port.wires for port in node.ports)
        is_result = head_style(node) == "result"
        x, y = node.position
        return node.role is not Role.BLOCK, not is_wired, node not in sources, not is_result, y, x

    start = boxes[min(drawn, key=rank)]
    start.style += " start"
    return start


def _mark_busiest(actors: list[Box]) -> None:
    """A level that is too large to be read at once opens where most of its actors are."""
    areas = grouped(((box.x // _AREA, box.y // _AREA), box) for box in actors)
    if crowd := max(areas.values(), key=len, default=None):
        crowd[len(crowd) // 2].style += " start"


def _link_calls(boxes: _Boxes) -> None:
    nodes = [node for node in boxes if isinstance(node, Node)]
    defined = {name.lower(): node for node in nodes if (name := node.look().defines)}
    for node in nodes:
        if target := defined.get(node.look().calls.lower()):
            boxes[node].link = boxes[target].id


def _by_name(places: list[Place]) -> list[Place]:
    return sorted(places, key=lambda place: place.name.lower())
