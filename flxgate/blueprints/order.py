"""The order in which a graph's blocks are written."""

from flxgate.blueprints.model import Graph, Node
from flxgate.blueprints.wiring import Wiring


def reading_order(graph: Graph, wiring: Wiring) -> list[Node]:
    """Only starters go by position. Stored order settles the rest, so that tidying a graph changes nothing."""
    blocks = [node for node in graph.nodes if node.has_block]
    sources = {node: _neighbours(node, wiring, follow_exec=False) for node in blocks}
    targets = {node: _neighbours(node, wiring, follow_exec=True) for node in blocks}
    starters = sorted(filter(_is_starter, blocks), key=lambda node: node.properties.integer("NodePosY"))
    led_to = {other for node in blocks for other in (*sources[node], *targets[node])}
    loose_ends = [node for node in blocks if node not in led_to]

    order: list[Node] = []
    visited: set[Node] = set()
    pending = [(node, False) for node in reversed([*starters, *loose_ends, *blocks])]
    while pending:
        node, sources_are_written = pending.pop()
        if sources_are_written:
            order.append(node)
            pending += [(target, False) for target in reversed(targets[node])]
        elif node not in visited:
            visited.add(node)
            pending.append((node, True))
            pending += [(source, False) for source in reversed(sources[node])]
    return order + [node for node in graph.nodes if node.is_comment]


def _is_starter(node: Node) -> bool:
    return {pin.is_output for pin in node.pins if pin.is_exec} == {True}


def _neighbours(node: Node, wiring: Wiring, *, follow_exec: bool) -> list[Node]:
    pins = (pin for pin in node.pins if pin.links and pin.is_output == pin.is_exec == follow_exec)
    return [end.node for pin in pins for end in wiring.ends(pin) if end.node]
