"""Compares what two versions of an asset hold."""

from collections.abc import Mapping

from flxgate.comparison.effects import unread_variables, without_echoes
from flxgate.comparison.graphs import compare_graphs
from flxgate.comparison.items import compare_items
from flxgate.comparison.model import Change, Contents, Drawable, GraphPair
from flxgate.comparison.stand_ins import find_remade
from flxgate.graphs.model import Node

_NOTHING = Contents("", "", [], [])


def compare_contents(
    before: Contents | None, after: Contents | None, stand_ins: Mapping[Node, Node] | None = None
) -> tuple[list[Change], Drawable]:
    """Every edit, by strict identity, as a merge needs them.

    A side that is None does not have the asset. `stand_ins` pairs, both ways, nodes whose GUIDs differ.
    """
    old, new = before or _NOTHING, after or _NOTHING
    graphs = compare_graphs(old.graphs, new.graphs, (after or old).node_kind, stand_ins or {})
    return compare_items(old.items, new.items) + _changes_in(graphs), Drawable(before, after, graphs)


def review_contents(before: Contents | None, after: Contents | None) -> tuple[list[Change], Drawable]:
    """As a reviewer needs them: without the edits that alter nothing, and with what follows from the others."""
    old, new = before or _NOTHING, after or _NOTHING
    graphs = compare_graphs(old.graphs, new.graphs, (after or old).node_kind, find_remade(old, new), for_review=True)
    changes = without_echoes(compare_items(old.items, new.items, for_review=True), graphs)
    return [*changes, *unread_variables(old, new), *_changes_in(graphs)], Drawable(before, after, graphs)


def _changes_in(graphs: list[GraphPair]) -> list[Change]:
    return [change for pair in graphs for of_node in pair.changes.values() for change in of_node]
