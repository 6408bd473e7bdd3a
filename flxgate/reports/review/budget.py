"""How much one page may hold, if it is to open quickly."""

from collections.abc import Iterable

from flxgate.comparison.model import AssetChange, GraphPair

MOST_NODES_OF_A_GRAPH = 1000
_MOST_NODES = 6000
_MOST_LINES = 6000
# How many unchanged nodes a graph keeps around its changes: the first of these at which all the graphs fit.
_SURROUNDINGS = (1000, 400, 200, 100, 50, 25)


class Budget:
    """What a page still has room for. A node counts once for each version that it is drawn in."""

    def __init__(self, assets: Iterable[AssetChange] = ()) -> None:
        self.nodes, self.lines = _MOST_NODES, _MOST_LINES
        self.has_left_out = False
        edits = [pair for asset in assets if asset.drawable for pair in asset.drawable.graphs if _is_edit(pair)]
        for surroundings in _SURROUNDINGS:
            self._surroundings = surroundings
            if sum(3 * min(self.nodes_for(pair), _size(pair)) for pair in edits) <= self.nodes:
                break

    def nodes_for(self, pair: GraphPair) -> int:
        return min(len(pair.changes) + self._surroundings if _is_edit(pair) else _size(pair), MOST_NODES_OF_A_GRAPH)


def _is_edit(pair: GraphPair) -> bool:
    return bool(pair.before and pair.after and pair.changes)


def _size(pair: GraphPair) -> int:
    return max(len(graph.nodes) for graph in (pair.before, pair.after) if graph)
