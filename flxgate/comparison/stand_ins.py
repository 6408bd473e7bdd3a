"""Finds the nodes that two versions each made for themselves, alike in all but their GUIDs."""

from collections import Counter
from collections.abc import Hashable

from flxgate.comparison.graph_pairs import match
from flxgate.comparison.graphs import plain_names
from flxgate.comparison.model import Contents
from flxgate.graphs.model import Node

_Wire = tuple[str, str, tuple[str, ...], Node | None]
"""A node's own pin, the far pin, the variables that are read on the way, and the far node."""


def find_remade(old: Contents, new: Contents) -> dict[Node, Node]:
    """The nodes that were deleted and made again, or cut and pasted. A wire that then differs shows as a change."""
    return find_stand_ins(None, old, new, is_strict=False)


def find_stand_ins(
    base: Contents | None, first: Contents | None, second: Contents | None, *, is_strict: bool = True
) -> dict[Node, Node]:
    """Pairs them both ways. A title is not enough: each wire must lead to the same node, or to its stand-in.

    Unless it `is_strict`, nodes of the right titles will do at the far ends, if no other node looks the same.
    """
    in_base, in_first, in_second = ({node.guid for node in _nodes(version)} for version in (base, first, second))
    known = in_base | (in_first & in_second)
    own = [[node for node in _nodes(version) if node.guid not in known] for version in (first, second)]
    if not (first and second and all(own)):
        return {}
    titles = {
        node: (graph.name, name) for graph in (*first.graphs, *second.graphs) for node, name in plain_names(graph)
    }
    wires = _wires([*_nodes(first), *_nodes(second)])

    def looks(node: Node) -> Hashable:
        ends = Counter((*wire, far and (far.guid if far.guid in known else titles[far])) for *wire, far in wires[node])
        values = frozenset((port.key, port.value) for port in node.ports if port.value)
        return titles[node], node.role, node.state, node.note, tuple(node.settings), values, frozenset(ends.items())

    pairs: dict[Node, Node] = {}
    match(own[0], own[1], looks, pairs)
    certain: set[Node] = set()
    if not is_strict:
        counts = Counter(map(looks, [*own[0], *own[1]]))
        certain = {node for node in pairs if counts[looks(node)] == 2}

    def neighbours(node: Node) -> set[Node]:
        return {far for *_, far in wires[node] if far and far.guid not in known}

    to_check = list(pairs)
    while to_check:
        node = to_check.pop()
        if (
            node in pairs
            and node not in certain
            and {pairs.get(far) for far in neighbours(node)} != neighbours(pairs[node])
        ):
            other = pairs.pop(node)
            del pairs[other]
            to_check += [*neighbours(node), *neighbours(other)]
    return pairs


def _nodes(version: Contents | None) -> list[Node]:
    return [node for graph in version.graphs for node in graph.nodes] if version else []


def _wires(nodes: list[Node]) -> dict[Node, list[_Wire]]:
    """A link is held at one of its ends, and here at both."""
    wires: dict[Node, list[_Wire]] = {node: [] for node in nodes}
    for node in nodes:
        for port in node.ports:
            for link in port.links:
                gets = tuple(get.name for get in link.gets)
                if link.port:
                    wires[node].append((port.key, link.port.key, gets, link.port.node))
                    wires[link.port.node].append((link.port.key, port.key, gets, node))
                else:
                    wires[node].append((port.key, link.outside, gets, None))
    return wires
