"""Where nodes go that have no place of their own in a drawing, and which nodes a drawing has room for."""

from collections import Counter, deque
from collections.abc import Collection, Iterator, Mapping

from flxgate.graphs.model import Node, Port, Role
from flxgate.reports.review.shapes import Rect, hull

Offset = tuple[int, int]

_COLUMN, _ROW = 260, 190


def places_of(nodes: list[Node]) -> dict[Node, Rect]:
    """The editor's own. A dump that a tool wrote may have none, and is then set out in columns by its wires."""
    places = {node: Rect(*node.position, *node.size) for node in nodes}
    if len(nodes) < 2 or any(node.position != (0, 0) for node in nodes):
        return places
    rows: Counter[int] = Counter()
    columns = _columns([node for node in nodes if node.role is not Role.COMMENT])
    for node in sorted(columns, key=_is_data):
        # The top row is kept for the flow of execution.
        row = max(rows[columns[node]], _is_data(node))
        places[node] = Rect(columns[node] * _COLUMN, row * _ROW, _COLUMN, _ROW)
        rows[columns[node]] = row + 1
    around = hull(places.values()).grown(70)
    return places | {node: around for node in nodes if node.role is Role.COMMENT}


def _columns(nodes: list[Node]) -> dict[Node, int]:
    """Each is one to the right of all that feed it. Those in a loop stop where the loop was entered."""
    columns = dict.fromkeys(nodes, 0)
    unfed = Counter(target for node in nodes for target in _targets(node))
    ready = [node for node in nodes if not unfed[node]]
    for node in ready:
        for target in _targets(node):
            columns[target] = max(columns.get(target, 0), columns[node] + 1)
            unfed[target] -= 1
            if not unfed[target]:
                ready.append(target)
    return columns


def _is_data(node: Node) -> bool:
    return not any(port.is_exec for port in node.ports)


def _targets(node: Node) -> Iterator[Node]:
    return (far.node for port in node.ports if port.is_output for far in port.wires if isinstance(far, Port))


def neighbours(node: Node) -> Iterator[Node]:
    return (far.node for port in node.ports for far in port.wires if isinstance(far, Port))


def nearest(nodes: list[Node], changed: Collection[Node], most: int) -> list[Node]:
    """The changed nodes first, then those that are the fewest wires away from one."""
    if len(nodes) <= most:
        return nodes
    kept = dict.fromkeys([node for node in nodes if node in changed][:most])
    waiting = deque(kept)
    while waiting and len(kept) < most:
        fresh = dict.fromkeys(node for node in neighbours(waiting.popleft()) if node not in kept)
        kept |= fresh
        waiting += fresh
    return list(kept | dict.fromkeys(nodes))[:most]


def drifts(removed: list[Node], old_nodes: list[Node], counterparts: Mapping[Node, Node]) -> dict[Node, Offset]:
    """How far to move each removed node, so that it stays beside the nodes it was wired to if those were dragged."""
    moves = {
        node: (new.position[0] - node.position[0], new.position[1] - node.position[1])
        for node in old_nodes
        if (new := counterparts.get(node))
    }
    usual = _commonest(list(moves.values()), (0, 0))
    unplaced, result = set(removed), {}
    for start in removed:
        if start not in unplaced:
            continue
        unplaced.remove(start)
        cluster = [start]
        for node in cluster:
            fresh = [other for other in dict.fromkeys(neighbours(node)) if other in unplaced]
            unplaced.difference_update(fresh)
            cluster += fresh
        around = [moves[other] for node in cluster for other in neighbours(node) if other in moves]
        result.update(dict.fromkeys(cluster, _commonest(around, usual)))
    return result


def _commonest(moves: list[Offset], otherwise: Offset) -> Offset:
    return Counter(moves).most_common(1)[0][0] if moves else otherwise
