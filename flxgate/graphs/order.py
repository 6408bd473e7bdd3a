"""The order in which a graph's blocks are written."""

from flxgate.graphs.model import Graph, Node, Role


def reading_order(graph: Graph) -> list[Node]:
    """Only starters go by position. Stored order settles the rest, so that tidying a graph changes nothing."""
    blocks = graph.blocks
    sources = {node: _neighbours(node, follow_exec=False) for node in blocks}
    targets = {node: _neighbours(node, follow_exec=True) for node in blocks}
    starters = sorted(filter(_is_starter, blocks), key=lambda node: node.position[1])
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
    return order + [node for node in graph.nodes if node.role is Role.COMMENT]


def _is_starter(node: Node) -> bool:
    return {port.is_output for port in node.ports if port.is_exec} == {True}


def _neighbours(node: Node, *, follow_exec: bool) -> list[Node]:
    return [link.port.node for port in node.ports if port.is_exec == follow_exec for link in port.links if link.port]
