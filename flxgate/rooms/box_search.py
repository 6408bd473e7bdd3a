"""Finds the boxes at or near a point without looking at every box.

The Blender add-on carries this file, so it imports only the standard library and runs on Python 3.10.
"""

from __future__ import annotations

import heapq
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate
from operator import or_

Point = Sequence[float]
Corners = tuple[Point, Point]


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


class BoxTree:
    """A group of numbered boxes, which is halved again and again as a search for the nearest one needs it."""

    def __init__(self, rows: Sequence[Sequence[float]]) -> None:
        """Each row is a box's lowest cell, its highest cell and its number: seven values. There is at least one."""
        self._rows = rows
        columns = list(zip(*rows, strict=True))
        self._low = [min(column) for column in columns[:3]]
        self._high = [max(column) for column in columns[3:6]]
        self.first_number = int(min(columns[6]))
        self.is_one_box = len(rows) == 1

    def distance(self, cell: Point) -> float:
        """Steps along the axes to the box around the whole group, so no member is nearer."""
        (x, y, z), low, high = cell, self._low, self._high
        return max(low[0] - x, x - high[0], 0) + max(low[1] - y, y - high[1], 0) + max(low[2] - z, z - high[2], 0)

    @cached_property
    def halves(self) -> tuple[BoxTree, BoxTree]:
        columns = list(zip(*self._rows, strict=True))
        widest = max(range(6), key=lambda column: max(columns[column]) - min(columns[column]))
        rows = sorted(self._rows, key=lambda row: row[widest])
        return BoxTree(rows[: len(rows) // 2]), BoxTree(rows[len(rows) // 2 :])


def box_tree(boxes: Iterable[Corners], first_number: int) -> BoxTree:
    rows = []
    for number, (low, (x, y, z)) in enumerate(boxes, first_number):
        last = x - 1, y - 1, z - 1
        # A box that is off the grid may be thinner than a cell.
        rows.append((*map(min, low, last), *last, number))
    return BoxTree(rows)


def nearest_box(cell: Point, trees: Iterable[tuple[BoxTree, float]]) -> int | None:
    """The number of the nearest box, or the lowest of those that tie. Each tree comes with a cost to add."""
    queue = [(tree.distance(cell) + extra, tree.first_number, extra, tree) for tree, extra in trees]
    heapq.heapify(queue)
    while queue:
        _, number, extra, tree = heapq.heappop(queue)
        if tree.is_one_box:
            return number
        for half in tree.halves:
            heapq.heappush(queue, (half.distance(cell) + extra, half.first_number, extra, half))
    return None
