"""Which nodes, pins and wires of a graph its changes concern."""

from collections.abc import Iterator

from flxgate.comparison.graph_pairs import match
from flxgate.comparison.model import Action, Aspect, Change, GraphPair
from flxgate.graphs.model import Graph, Node, Port, Role

Wire = tuple[Port, Port]
"""From an output to an input."""


def wires_of(nodes: list[Node]) -> list[Wire]:
    ends = ((port, far) for node in nodes for port in node.ports for far in port.wires if isinstance(far, Port))
    return list(dict.fromkeys((port, far) if port.is_output else (far, port) for port, far in ends))


class Marks:
    """Covers both versions. A reroute or a get that was only made anew is no change, and so has no mark."""

    def __init__(self, pair: GraphPair) -> None:
        self.nodes: dict[Node, Action] = {}
        self.ports: dict[Port, Action] = {}
        self.wires: dict[Wire, Action] = {}
        self.parts: dict[Node, int] = {}
        """The place of each node's changes among those of the graph."""
        self.remarks: dict[Node, list[Change]] = {}
        """A node's changes that are not those of a pin."""
        self.twins: dict[Port, Port] = {}
        """Each pin's other version."""
        self.counterparts = pair.counterparts
        for node in _nodes(pair.after):
            if other := self.counterparts.get(node):
                match(other.ports, node.ports, lambda port: (port.is_output, port.key.lower()), self.twins)
        for part, (node, changes) in enumerate(pair.changes.items()):
            self._mark_node(node, changes, part)
        for graph, action in ((pair.after, Action.ADDED), (pair.before, Action.REMOVED)):
            self._mark_wires(_nodes(graph), action)

    def _mark_node(self, node: Node, changes: list[Change], part: int) -> None:
        action = changes[0].action
        self.nodes[node], self.parts[node] = action, part
        if action is not Action.CHANGED:
            return
        old = self.counterparts[node]
        self.nodes[old], self.parts[old] = action, part
        of_pins = {change.field for change in changes if change.aspect is Aspect.PIN}
        of_values = {change.field for change in changes if change.aspect is not Aspect.PIN}
        shown = set(of_pins)
        for version, lone in ((node, Action.ADDED), (old, Action.REMOVED)):
            for port in version.ports:
                twin = self.twins.get(port)
                if twin is None:
                    self.ports[port] = lone
                elif port.is_output == port.is_exec and (names := of_values & {port.name, twin.name}):
                    self.ports[port] = Action.CHANGED
                    shown |= names
        self.remarks[node] = [change for change in changes if change.field not in shown]

    def _mark_wires(self, nodes: list[Node], action: Action) -> None:
        ends = {port for node in nodes for port in node.ports if port in self.ports or self.nodes.get(node) is action}
        passed = {node for port in ends for node in port.passed}
        self.nodes.update((node, action) for node in passed if node not in self.counterparts)
        for wire in wires_of(nodes):
            if any(port in ends or port.node in passed for port in wire) and not self._is_in_both(wire):
                self.wires[wire] = action

    def _is_in_both(self, wire: Wire) -> bool:
        source, target = (self.twins.get(port) for port in wire)
        if source is None or target is None:
            return False
        # An output can feed any number of inputs, so it is the end with fewer wires that is searched.
        return source in target.wires if len(target.wires) < len(source.wires) else target in source.wires

    def lost_ports(self, node: Node) -> Iterator[Port]:
        """The pins that the older version of a changed node had, and this one has not."""
        if self.nodes.get(node) is Action.CHANGED and node.role is Role.BLOCK:
            yield from (port for port in self.counterparts[node].ports if self.ports.get(port) is Action.REMOVED)


def _nodes(graph: Graph | None) -> list[Node]:
    return graph.nodes if graph else []
