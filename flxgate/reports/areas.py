"""Tells what a new rectangle of a drawing would cover."""

from collections.abc import Iterator
from itertools import product
from typing import Generic, TypeVar

Length = TypeVar("Length", int, float)
Area = tuple[Length, Length, Length, Length]
"""Left, top, right and bottom."""


class Areas(Generic[Length]):
    """Rectangles, kept by the squares of a coarse grid, so that each is tested only against its neighbours."""

    def __init__(self, square: int) -> None:
        self._square = square
        self._by_square: dict[tuple[int, int], list[Area[Length]]] = {}

    def add(self, area: Area[Length]) -> None:
        for square in self._squares(area):
            self._by_square.setdefault(square, []).append(area)

    def under(self, area: Area[Length]) -> Area[Length] | None:
        """One of those that it overlaps."""
        left, top, right, bottom = area
        for square in self._squares(area):
            for x0, y0, x1, y1 in self._by_square.get(square, ()):
                if left < x1 and x0 < right and top < y1 and y0 < bottom:
                    return x0, y0, x1, y1
        return None

    def _squares(self, area: Area[Length]) -> Iterator[tuple[int, int]]:
        left, top, right, bottom = (int(side // self._square) for side in area)
        return product(range(left, right + 1), range(top, bottom + 1))
