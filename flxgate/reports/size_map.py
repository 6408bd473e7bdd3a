"""Draws what an asset loads as nested boxes, each as large as its share."""

from collections.abc import Iterator
from typing import NamedTuple

from flxgate.phrases import size_in_words
from flxgate.project.paths import file_stem
from flxgate.reports.deps import heaviest_first, held_by, notes, summary
from flxgate.reports.page import render_page
from flxgate.reports.uses import unread_lines
from flxgate.uses.deps import Deps
from flxgate.walks import chain_to

_MOST_ROWS = 2000
# What is a smaller share of the whole than this is drawn together.
_SMALLEST_SHARE = 0.003


class Box(NamedTuple):
    """A place in the map, in hundredths of its width and height."""

    left: float = 0
    top: float = 0
    width: float = 100
    height: float = 100


class Tile(NamedTuple):
    """A package, or several small ones."""

    name: str
    title: str
    size: int


def size_map_page(deps: Deps) -> str:
    weight, smallest = deps.weight, deps.weight.total * _SMALLEST_SHARE
    by_branch: dict[str, list[Tile]] = {}
    for path, size in weight.sizes.items():
        branch = chain_to(path, weight.before)[:2][-1]
        by_branch.setdefault(branch, []).append(Tile(file_stem(path), path, size))
    totals = [Tile(file_stem(branch), branch, sum(tile.size for tile in tiles)) for branch, tiles in by_branch.items()]
    groups = [
        (group, box, list(_laid_out(_gathered(by_branch.get(group.title, [group]), smallest), box)))
        for group, box in _laid_out(_gathered(totals, smallest), Box())
    ]
    packages = heaviest_first(deps)
    return render_page(
        "size_map.html",
        deps=deps,
        name=file_stem(weight.asset),
        summary=summary(deps),
        notes=notes(deps),
        unread=list(unread_lines(deps.failures)),
        groups=groups,
        packages=packages[:_MOST_ROWS],
        left_out=max(0, len(packages) - _MOST_ROWS),
        held_by=lambda path: held_by(deps, path),
        size=size_in_words,
    )


def _gathered(tiles: list[Tile], smallest: float) -> list[Tile]:
    small = [tile for tile in tiles if tile.size < smallest]
    if len(small) > 1:
        words = f"{len(small)} smaller"
        tiles = [
            *(tile for tile in tiles if tile.size >= smallest),
            Tile(words, words, sum(tile.size for tile in small)),
        ]
    return sorted((tile for tile in tiles if tile.size), key=lambda tile: -tile.size)


def _laid_out(tiles: list[Tile], box: Box) -> Iterator[tuple[Tile, Box]]:
    """It parts the tiles into two halves of like size, across the box's longer side, until each is alone."""
    if len(tiles) < 2:
        yield from ((tile, box) for tile in tiles)
        return
    total, count, first = sum(tile.size for tile in tiles), 1, tiles[0].size
    while count < len(tiles) - 1 and first + tiles[count].size <= total / 2:
        first, count = first + tiles[count].size, count + 1
    if box.width * 1.5 >= box.height:  # The map is wider than it is tall.
        width = box.width * first / total
        halves = box._replace(width=width), box._replace(left=box.left + width, width=box.width - width)
    else:
        height = box.height * first / total
        halves = box._replace(height=height), box._replace(top=box.top + height, height=box.height - height)
    yield from _laid_out(tiles[:count], halves[0])
    yield from _laid_out(tiles[count:], halves[1])
