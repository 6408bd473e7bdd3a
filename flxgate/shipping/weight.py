"""How much an asset loads, and which of its references bring that."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from flxgate.shipping.loads import Loads
from flxgate.walks import Edges, reached_from


class Branch(NamedTuple):
    """One of an asset's own references."""

    path: str
    brings: int
    """The bytes of all that it leads to."""
    saves: int
    """Those of them that nothing else brings."""


class Weight(NamedTuple):
    """An asset, with all that loads with it. Sizes are those on disk."""

    asset: str
    sizes: dict[str, int]
    """By package, its own among them."""
    before: dict[str, str]
    """By package, the one that brings it on a shortest way."""

    @property
    def total(self) -> int:
        return sum(self.sizes.values())


def weigh(asset: str, loads: Loads, edges: Edges) -> Weight:
    before = reached_from([asset], edges)
    return Weight(asset, {path: loads.size(path) for path in before}, before)


def branches(weight: Weight, edges: Edges) -> list[Branch]:
    """Those that would save most come first."""
    own = list(dict.fromkeys(edges(weight.asset)))
    # Blueprints often refer back, and what is reached through the asset itself is no one reference's doing.
    brought = {
        path: reached_from([path], lambda step: () if step == weight.asset else edges(step)).keys() - {weight.asset}
        for path in own
    }
    bringers = Counter(path for paths in brought.values() for path in paths)

    def size(paths: Iterable[str]) -> int:
        return sum(weight.sizes[path] for path in paths)

    found = [
        Branch(path, size(paths), size(item for item in paths if bringers[item] == 1))
        for path, paths in brought.items()
    ]
    return sorted(found, key=lambda item: (-item.saves, -item.brings, item.path))
