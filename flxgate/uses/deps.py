"""What loads with an asset in the game."""

from typing import NamedTuple

from flxgate.errors import Failure
from flxgate.index.project_index import ProjectIndex
from flxgate.shipping.loads import Loads, map_of_external
from flxgate.shipping.weight import Branch, Weight, branches, weigh
from flxgate.uses.assets import failures_of


class Deps(NamedTuple):
    """The answer of `flxgate deps`."""

    weight: Weight
    branches: list[Branch]
    """Without a map's actors that are in files of their own."""
    holders: dict[str, list[str]]
    """By a branch's path, what holds the reference."""
    actors_left_out: int
    is_soft: bool
    failures: list[Failure]


def deps_of(asset: str, index: ProjectIndex, *, is_soft: bool) -> Deps:
    loads = Loads.of(index)
    edges = loads.in_game if is_soft else loads.hard
    weight = weigh(asset, loads, edges)

    own = [
        item
        for item in branches(weight, edges)
        if not map_of_external(item.path) or item.saves > weight.sizes[item.path]
    ]
    actors = sum(path not in weight.sizes for path in loads.externals(asset))
    return Deps(weight, own, loads.holders(asset), actors, is_soft, failures_of(weight.sizes, index))
