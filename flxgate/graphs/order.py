"""The order in which a graph's blocks are written."""

from flxgate.graphs.model import Graph, Node, Role


def reading_order(graph: Graph) -> list[Node]:
    """Only starters go by position. Stored order settles the rest, so that tidying a graph changes nothing."""
    blocks = graph.blocks
    sources: dict[Node, list[Node]] = {node: [] for node in blocks}
    targets: dict[Node, list[Node]] = {node: [] for node in blocks}
    led_to: set[Node] = set()
    for node in blocks:
        for port in node.ports:
            for link in port.links:
                if link.port:
                    (targets if port.is_exec else sources)[node].append(link.port.node)
                    led_to.add(link.port.node)
    starters = sorted((node for node in blocks if node.is_starter), key=lambda node: node.position[1])
    loose_ends = [node for node in blocks if node not in led_to]

    order: list[Node] = []
    visited: set[Node] = set()
    pending = [(node, False) for node in reversed([*starters, *loose_ends, *blocks])]
    while pending:
        node, sources_are_written = pending.pop()
        if sources_are_written:
            order.append(node)
            for target in reversed(targets[node]):
                pending.append((target, False))
        elif node not in visited:
            visited.add(node)
            pending.append((node, True))
            for source in reversed(sources[node]):
                pending.append((source, False))
    return order + [node for node in graph.nodes if node.role is Role.COMMENT]
