"""Compares what two versions of an asset hold."""

from flxgate.comparison.graphs import compare_graphs
from flxgate.comparison.items import compare_items
from flxgate.comparison.model import Change, Contents, Drawable

_NOTHING = Contents("", "", [], [])


def compare_contents(before: Contents | None, after: Contents | None) -> tuple[list[Change], Drawable]:
    """A side that is None does not have the asset."""
    old, new = before or _NOTHING, after or _NOTHING
    graphs = compare_graphs(old.graphs, new.graphs, (after or old).node_kind)
    changes = compare_items(old.items, new.items)
    changes += [change for pair in graphs for of_node in pair.changes.values() for change in of_node]
    return changes, Drawable(before, after, graphs)
