"""Compares what two versions of an asset hold."""

from collections.abc import Mapping

from flxgate.comparison.graphs import compare_graphs
from flxgate.comparison.items import compare_items
from flxgate.comparison.model import Change, Contents, Drawable
from flxgate.graphs.model import Node

_NOTHING = Contents("", "", [], [])


def compare_contents(
    before: Contents | None, after: Contents | None, stand_ins: Mapping[Node, Node] | None = None
) -> tuple[list[Change], Drawable]:
    """A side that is None does not have the asset. `stand_ins` pairs, both ways, nodes whose GUIDs differ."""
    old, new = before or _NOTHING, after or _NOTHING
    graphs = compare_graphs(old.graphs, new.graphs, (after or old).node_kind, stand_ins or {})
    changes = compare_items(old.items, new.items)
    changes += [change for pair in graphs for of_node in pair.changes.values() for change in of_node]
    return changes, Drawable(before, after, graphs)
