"""Finds the boxes at or near a point without looking at every box.

The Blender add-on carries this file, so it imports only the standard library and runs on Python 3.10.
"""

from __future__ import annotations

import heapq
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import accumulate
from operator import or_, sub
from typing import Any, NamedTuple

Point = Sequence[float]
Corners = tuple[Point, Point]
Rank = tuple[int, ...]
"""A box's place among others. Its pieces add their own to it."""
Cut = Callable[[Any], Sequence[Corners] | None]
"""Gives what is left of a box without one of the holes in it, or None if it has none."""

# The places in `_starts` of x, -x, y, -y, z and -z alone.
_ALONG_AXES = (9, 18, 3, 6, 1, 2)


class BoxIndex:
    """Says which of many half-open boxes hold a cell or overlap a box.

    Each answer is a set of boxes, as an integer in which bit n stands for the nth box, so `&` intersects two answers.
    """

    def __init__(self, boxes: Sequence[Corners]) -> None:
        self._starts = [_Edges([low[axis] for low, _ in boxes]) for axis in range(3)]
        self._ends = [_Edges([high[axis] for _, high in boxes]) for axis in range(3)]

    def spanning(self, axis: int, coordinate: float) -> int:
        return self._starts[axis].up_to(coordinate) & ~self._ends[axis].up_to(coordinate)

    def holding(self, cell: Point) -> int:
        return self.spanning(0, cell[0]) & self.spanning(1, cell[1]) & self.spanning(2, cell[2])

    def overlapping(self, box: Corners) -> int:
        found = -1
        for starts, ends, low, high in zip(self._starts, self._ends, *box, strict=True):
            found &= starts.below(high) & ~ends.up_to(low)
        return found

    def furthest_reaching(self, among: int, box: Corners) -> int:
        """Narrows a set, one side of the box after another, to those that reach it or else come nearest to it."""
        for starts, ends, low, high in zip(self._starts, self._ends, *box, strict=True):
            among = among & starts.up_to(low) or starts.lowest(among)
            among = among & ~ends.below(high) or ends.highest(among)
        return among


class _Edges:
    """Where each box starts, or ends, on one axis."""

    def __init__(self, positions: list[float]) -> None:
        order = sorted(range(len(positions)), key=positions.__getitem__)
        self._positions = sorted(positions)
        self._boxes_so_far = [0, *accumulate((1 << number for number in order), or_)]

    def below(self, position: float) -> int:
        return self._boxes_so_far[bisect_left(self._positions, position)]

    def up_to(self, position: float) -> int:
        return self._boxes_so_far[bisect_right(self._positions, position)]

    def lowest(self, among: int) -> int:
        count = bisect_left(self._boxes_so_far, True, key=lambda boxes: bool(among & boxes))
        return among & self.up_to(self._positions[count - 1])

    def highest(self, among: int) -> int:
        count = bisect_left(self._boxes_so_far, True, key=lambda boxes: not among & ~boxes)
        return among & ~self.below(self._positions[count - 1])


class _Member(NamedTuple):
    box: Any
    rank: Rank
    starts: list[float]
    """Where its cells start in each direction."""


class BoxTree:
    """A group of ranked boxes, which is divided again and again as a search for the nearest one needs it."""

    def __init__(self, members: Sequence[_Member], cut: Cut) -> None:
        """There is at least one member."""
        self._members, self._cut = members, cut
        self.box, self.first_rank, self._starts = members[0]
        if len(members) > 1:
            self.first_rank = min(member.rank for member in members)
            self._starts = list(map(min, *(member.starts for member in members)))

    def distance(self, cell: list[float]) -> float:
        """No member is fewer steps away, and one box is just that many. The cell is as `_starts` gives it."""
        steps: float = max(map(sub, self._starts, cell))
        return steps

    @cached_property
    def branches(self) -> list[BoxTree] | None:
        """The halves of a group, or what is left of one box once it is cut. None for a box with nothing to cut."""
        if len(self._members) == 1:
            pieces = self._cut(self.box)
            if pieces is None:
                return None
            return [box_tree([(piece, (*self.first_rank, n))], self._cut) for n, piece in enumerate(pieces)]
        widest = max(_ALONG_AXES, key=lambda way: max(item.starts[way] for item in self._members) - self._starts[way])
        members = sorted(self._members, key=lambda member: member.starts[widest])
        half = len(members) // 2
        return [BoxTree(members[:half], self._cut), BoxTree(members[half:], self._cut)]


def _starts(first: Point, last: Point) -> list[float]:
    """The least that a box's cells give for each way to add, subtract or leave out x, y and z.

    With the diagonals, a search passes over a slanting wall at once, though all its cells are equally far away.
    """
    xs, ys, zs = ((0, low, -high) for low, high in zip(first, last, strict=True))
    return [x + y + z for x in xs for y in ys for z in zs]


def box_tree(boxes: Iterable[tuple[Corners, Rank]], cut: Cut) -> BoxTree:
    members = []
    for box, rank in boxes:
        low, (x, y, z) = box
        last = x - 1, y - 1, z - 1
        # A box that is off the grid may be thinner than a cell.
        members.append(_Member(box, rank, _starts(list(map(min, low, last)), last)))
    return BoxTree(members, cut)


def nearest_box(cell: Point, trees: Iterable[tuple[BoxTree, float]]) -> BoxTree | None:
    """The nearest box, or the first in rank of those that tie. Each tree comes with a cost to add."""
    starts = _starts(cell, cell)
    queue = [(tree.distance(starts) + extra, tree.first_rank, extra, tree) for tree, extra in trees]
    heapq.heapify(queue)
    while queue:
        _, _, extra, tree = heapq.heappop(queue)
        if tree.branches is None:
            return tree
        for branch in tree.branches:
            heapq.heappush(queue, (branch.distance(starts) + extra, branch.first_rank, extra, branch))
    return None
