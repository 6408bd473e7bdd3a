"""Lays a graph out at the editor's own positions: as it was, as it is, or both at once."""

import math
from collections.abc import Collection

from flxgate.comparison.model import Action, GraphPair
from flxgate.graphs.model import Node, Port, Role
from flxgate.reports.review.comment_box import bubble, comment_box
from flxgate.reports.review.marks import Marks, Wire, wires_of
from flxgate.reports.review.node_box import NodeBox, is_state, is_transition, node_box
from flxgate.reports.review.palette import type_style
from flxgate.reports.review.positions import Offset, drifts, nearest, places_of
from flxgate.reports.review.shapes import Box, Rect, Scene, Stroke
from flxgate.reports.review.space import Space
from flxgate.reports.review.wire_paths import Point, arrow, edge_towards, spline

# The editor's reroute node is wider than its dot.
_KNOT_INSET = 13
_LONGEST_DESCRIPTION = 600


def graph_scenes(pair: GraphPair, most_nodes: int, contested: Collection[int] = ()) -> tuple[list[Scene], int]:
    """The first is the one to open on. With them, how many nodes it leaves out. `contested` holds numbers of parts."""
    marks = Marks(pair)
    old, new = (graph.nodes if graph else [] for graph in (pair.before, pair.after))
    removed = [node for node in old if marks.nodes.get(node) is Action.REMOVED]
    versions = {"both": new + removed} | ({"before": old, "after": new} if pair.before and pair.after else {})
    scenes, places = [], places_of(old) | places_of(new)
    for name, nodes in versions.items():
        drifted = drifts(removed, old, pair.counterparts) if name == "both" else {}
        builder = _Builder(name, marks, contested, drifted, places)
        # In a graph that is new or gone every wire is, and marking them all would only hide their colours.
        scenes.append(builder.build(nearest(nodes, marks.nodes, most_nodes), old, marks_wires=len(versions) > 1))
    return scenes, max(len(versions["both"]) - most_nodes, 0)


class _Builder:
    def __init__(
        self, name: str, marks: Marks, contested: Collection[int], drifted: dict[Node, Offset], places: dict[Node, Rect]
    ) -> None:
        self.scene = Scene(name, [], [], [])
        self.marks, self.contested, self.drifted = marks, contested, drifted
        self.places, self.space = places, Space()
        self.placed: dict[Node, NodeBox] = {}
        self.directions: dict[Node, int] = {}

    def build(self, nodes: list[Node], old_nodes: list[Node], *, marks_wires: bool) -> Scene:
        # What is there now keeps its place, and what was removed makes way for it.
        for are_removed in (False, True):
            group = sorted((node for node in nodes if (node in self.drifted) == are_removed), key=_placing_order)
            for node in group:
                self._add_comment(node) if node.role is Role.COMMENT else self._add_node(node)
        for node, (box, _) in self.placed.items():
            if node.note.strip():
                note, leader = bubble(node.note, box, self.space)
                self.scene.boxes.append(note)
                self.scene.wires.append(leader)
        self.scene.backdrops.sort(key=lambda box: -box.width * box.height)
        self.directions = {node: self._direction(node) for node in self.placed if node.role is Role.REROUTE}
        wires = wires_of([node for node in nodes if node not in self.drifted])
        if self.scene.name == "both":
            wires += [wire for wire in wires_of(old_nodes) if wire in self.marks.wires or self._ends_on_removed(wire)]
        for wire in sorted(wires, key=lambda wire: wire in self.marks.wires):
            self._add_wire(wire, self.marks.wires.get(wire) if marks_wires else None)
        return self.scene

    def _ends_on_removed(self, wire: Wire) -> bool:
        return any(port.node in self.drifted for port in wire)

    def _position(self, node: Node) -> Offset:
        across, down = self.drifted.get(node, (0, 0))
        return self.places[node].x + across, self.places[node].y + down

    def _x(self, node: Node) -> int:
        return self.places[node].x

    def _add_comment(self, node: Node) -> None:
        rect = Rect(*self._position(node), *self.places[node][2:])
        is_contested = self.marks.parts.get(node) in self.contested
        box = comment_box(node, rect, self.space, self.marks.nodes.get(node), is_contested=is_contested)
        self.scene.backdrops.append(self._described(box, node))

    def _add_node(self, node: Node) -> None:
        box, _ = self.placed[node] = node_box(node, self.marks, shows_both=self.scene.name == "both")
        box.x, box.y = self._position(node)
        if node.role is Role.REROUTE:
            box.x += _KNOT_INSET
            box.mark = self.marks.nodes.get(node)
        elif mark := self.marks.nodes.get(node):
            box.set_mark(mark, is_contested=self.marks.parts.get(node) in self.contested)
        if is_transition(node):
            self._put_between_states(node, box)
        self.space.settle(box, 14 if node in self.drifted else 4)
        self.scene.boxes.append(self._described(box, node))

    def _put_between_states(self, node: Node, box: Box) -> None:
        """The editor ignores a transition's stored position. The way back between two states is on the other side."""
        ends = {port.is_output: far for port in node.ports for far in port.wires if isinstance(far, Port)}
        states = [drawn.box.rect for _, far in sorted(ends.items()) if (drawn := self._drawn(far.node))]
        if len(states) == 2:
            (x0, y0), (x1, y1) = edge_towards(states[0], states[1].centre), edge_towards(states[1], states[0].centre)
            length = math.hypot(x1 - x0, y1 - y0) or 1
            box.x = round((x0 + x1) / 2 + 16 * (y1 - y0) / length) - box.width // 2
            box.y = round((y0 + y1) / 2 - 16 * (x1 - x0) / length) - box.height // 2

    def _described(self, box: Box, node: Node) -> Box:
        title = node.title or ("Comment" if node.role is Role.COMMENT else "Reroute")
        lines = [f"{title}, {box.mark}" if box.mark else title, node.state, node.note, *map(str, node.settings)]
        lines += [f"{port.label} = {port.value}" for port in node.ports if port.value[:1] not in ("", "<")]
        box.description = "\n".join(filter(None, lines))[:_LONGEST_DESCRIPTION]
        box.part, box.subject = self.marks.parts.get(node), node
        return box

    def _drawn(self, node: Node) -> NodeBox | None:
        """A removed wire ends on the newer version of a node that is still there."""
        return self.placed.get(node) or self.placed.get(self.marks.counterparts.get(node, node))

    def _direction(self, knot: Node) -> int:
        """The editor turns a reroute round if its wire runs from right to left."""
        pull = 0
        for port in knot.ports:
            places = [self._x(far.node) - self._x(knot) for far in port.wires if isinstance(far, Port)]
            pull += sum(places) // max(len(places), 1) * (1 if port.is_output else -1)
        return -1 if pull < 0 else 1

    def _add_wire(self, wire: Wire, mark: Action | None) -> None:
        source, target = wire
        first, second = self._drawn(source.node), self._drawn(target.node)
        if first is None or second is None:
            return
        if is_state(source.node) or is_state(target.node):
            start, end = first.box.rect, second.box.rect
            points = edge_towards(start, end.centre), edge_towards(end, start.centre)
            path = arrow(*points, has_head=not is_transition(target.node))
            self.scene.wires.append(Stroke(path, "arrow t-plain", mark))
            return
        leaves, arrives = (self.directions.get(port.node, 1) for port in wire)
        # A level wire that was removed would lie under the nodes and wires that took its place.
        is_arched = mark is Action.REMOVED and self.scene.name == "both" and not self._ends_on_removed(wire)
        path = spline(self._pin(first, source), self._pin(second, target), leaves, arrives, is_arched=is_arched)
        self.scene.wires.append(Stroke(path, f"wire {type_style(source)}", mark))

    def _pin(self, drawn: NodeBox, port: Port) -> Point:
        box, pins = drawn
        on_edge = (box.width * port.is_output, box.height // 2)
        x, y = pins.get(port) or pins.get(self.marks.twins.get(port, port), on_edge)
        return box.x + x, box.y + y


def _placing_order(node: Node) -> tuple[int, int, int]:
    """Those that come first are the least likely to be moved."""
    rank = 3 if node.role is Role.COMMENT else 2 if is_transition(node) else int(node.role is not Role.BLOCK)
    # A heading moves upwards, so that of an inner comment box is placed before that of the box around it.
    return (rank, -node.position[1], -node.position[0]) if node.role is Role.COMMENT else (rank, *node.position)
