"""Finds which graph, and which node, of one version is which of another."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import TypeVar

from flxgate.comparison.model import GraphPair
from flxgate.graphs.model import Graph, Node, Port
from flxgate.grouping import grouped

T = TypeVar("T", Graph, Node, Port)


def pair_graphs(old: list[Graph], new: list[Graph], stand_ins: Mapping[Node, Node]) -> list[GraphPair]:
    """The pairs share one map of counterparts, as collapsing some nodes moves them to another graph."""
    graphs: dict[Graph, Graph] = {}
    for key in (lambda graph: (graph.id, graph.name), lambda graph: graph.id or None, lambda graph: graph.name.lower()):
        match(old, new, key, graphs)
    _match_by_shared_nodes([g for g in old if g not in graphs], [g for g in new if g not in graphs], graphs)

    nodes = dict(stand_ins)
    for graph in old:
        if graph in graphs:
            # A pasted node can keep the GUID of one that is there already.
            match(graph.nodes, graphs[graph].nodes, lambda node: (node.guid, node.class_path, node.position), nodes)
            match(graph.nodes, graphs[graph].nodes, lambda node: node.guid, nodes)
    every_old, every_new = ([node for graph in side for node in graph.nodes] for side in (old, new))
    match(every_old, every_new, lambda node: node.guid, nodes)
    pairs = [GraphPair(graphs.get(graph), graph, nodes, {}) for graph in new]
    return pairs + [GraphPair(graph, None, nodes, {}) for graph in old if graph not in graphs]


def match(old: Iterable[T], new: Iterable[T], key: Callable[[T], Hashable], matched: dict[T, T]) -> None:
    """Pairs, in order, those that are not paired yet and have the same key. `matched` goes both ways."""
    waiting = grouped((key(item), item) for item in reversed([item for item in old if item not in matched]))
    waiting.pop(None, None)
    for item in new:
        if item not in matched and (others := waiting.get(key(item))):
            matched[item] = other = others.pop()
            matched[other] = item


def _match_by_shared_nodes(old: list[Graph], new: list[Graph], matched: dict[Graph, Graph]) -> None:
    holders = {node.guid: graph for graph in old for node in graph.nodes}
    shared = Counter((holders[node.guid], graph) for graph in new for node in graph.nodes if node.guid in holders)
    for (before, after), count in shared.most_common():
        if before not in matched and after not in matched and 2 * count > max(len(before.nodes), len(after.nodes)):
            matched[before], matched[after] = after, before
