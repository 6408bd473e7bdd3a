"""Finds the nodes that never run."""

from collections.abc import Mapping
from enum import Enum, auto

from flxgate.graphs.model import Graph, Node, Port, Role


class Start(Enum):
    """Why a node runs though nothing leads to it."""

    ALWAYS = auto()
    """As an event does, even inside a collapsed graph that nothing calls."""
    WITH_GRAPH = auto()
    """Whenever the node that holds its graph runs, as an animation graph's result does."""


def mark_running(graphs: list[Graph], starts: Mapping[Node, Start]) -> None:
    """Sets `runs` and `is_compiled` on every node of one asset's graphs."""
    flow = kept = _Flow(graphs, starts, set())
    flow.follow()
    only_read = flow.used - flow.entered
    if dropped := {node for node in only_read if any(port.is_exec and not port.is_output for port in node.ports)}:
        kept = _Flow(graphs, starts, dropped - flow.holders)
        kept.follow()
    for graph in graphs:
        for node in graph.nodes:
            node.runs = node.role is Role.COMMENT or (node in flow.used and not node.is_disabled)
            node.is_compiled = node.runs and node in kept.used


class _Flow:
    def __init__(self, graphs: list[Graph], starts: Mapping[Node, Start], dropped: set[Node]) -> None:
        self._dropped = dropped
        self.entered: set[Node] = set()
        """The nodes that execution reaches."""
        self.used: set[Node] = set()
        """The nodes that execution reaches or that are read from, disabled ones too."""
        self._left: set[Port] = set()
        self._to_use: list[Node] = []
        self._to_leave: list[Port] = []
        self._across: dict[Node, Node] = {}
        """Where execution comes out: a collapsed node's at the entry of its graph, and that graph's exit's at it."""
        self._held: dict[Node, list[Node]] = {}
        """The nodes that start when a node is used."""
        self._together: dict[Node, Node] = {}
        """A ring of each collapsed node, its entry and its exit, since to use one is to use all three."""
        for graph in graphs:
            self._add(graph, starts)

    def _add(self, graph: Graph, starts: Mapping[Node, Start]) -> None:
        holder = graph.holder
        if holder and graph.entry and graph.exit:
            self._across |= {holder: graph.entry, graph.exit: holder}
            self._together |= {holder: graph.entry, graph.entry: graph.exit, graph.exit: holder}
        for node in graph.nodes:
            if (start := starts.get(node)) and not node.is_disabled:
                if holder and start is Start.WITH_GRAPH:
                    self._held.setdefault(holder, []).append(node)
                else:
                    self._start(node)
        if graph.is_partial:
            self._follow_loose_wires(graph)

    def _follow_loose_wires(self, graph: Graph) -> None:
        """A node that was not copied may well run."""
        for node in graph.nodes:
            for port in node.ports:
                if any(isinstance(far, str) for far in port.wires):
                    if port.is_exec and not port.is_output:
                        self._enter(port)
                    elif port.is_output and not port.is_exec:
                        self._to_use.append(node)

    def follow(self) -> None:
        while self._to_use or self._to_leave:
            if self._to_use:
                if (node := self._to_use.pop()) not in self.used and node not in self._dropped:
                    self._use(node)
            elif (port := self._to_leave.pop()) not in self._left:
                self._left.add(port)
                for far in port.wires:
                    if isinstance(far, Port):
                        self._enter(far)

    @property
    def holders(self) -> set[Node]:
        """The collapsed nodes, with their graphs' entries and exits."""
        return set(self._together)

    def _start(self, node: Node) -> None:
        self.entered.add(node)
        self._to_use.append(node)
        self._to_leave += _exits(node)

    def _enter(self, port: Port) -> None:
        node = port.node
        other_side = self._across.get(node)
        # Execution passes through a disabled node.
        if other_side is None or node.is_disabled:
            self._start(node)
        if other_side:
            exits = _exits(other_side)
            self._to_use.append(node)
            self._to_leave += [other for other in exits if other.key.lower() == port.key.lower()] or exits

    def _use(self, node: Node) -> None:
        self.used.add(node)
        if not node.is_disabled:
            for port in node.ports:
                if port.wires and not (port.is_output or port.is_exec):
                    self._to_use += [far.node for far in port.wires if isinstance(far, Port)]
        for held in self._held.get(node, ()):
            self._start(held)
        if partner := self._together.get(node):
            self._to_use.append(partner)


def _exits(node: Node) -> list[Port]:
    # A reroute can keep the wildcard type that it was made with.
    return [port for port in node.ports if port.is_output and (port.is_exec or node.role is Role.REROUTE)]
