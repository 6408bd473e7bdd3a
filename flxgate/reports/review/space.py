"""Finds each box of a drawing a place where it covers no other."""

import heapq
from collections import defaultdict
from collections.abc import Iterator

from flxgate.reports.review.shapes import Box, Rect

_CELL = 256
_MOST_TRIES = 60


class Space:
    """The places that are taken. A search costs the same however many there are."""

    def __init__(self) -> None:
        self._cells: defaultdict[tuple[int, int], list[Rect]] = defaultdict(list)
        self._top = self._bottom = 0

    def settle(self, box: Box, gap: int = 4) -> None:
        """Leaves the box where it is if that is free, and otherwise moves it as little as it can."""
        wanted = box.footprint
        found = self.take(wanted, gap)
        box.x += found.x - wanted.x
        box.y += found.y - wanted.y

    def take(self, wanted: Rect, gap: int = 4, *, only_up: bool = False) -> Rect:
        found = self._search(wanted, gap, only_up)
        if found is None:
            found = wanted._replace(y=self._top - gap - wanted.height if only_up else self._bottom + gap)
        self.reserve(found)
        return found

    def reserve(self, rect: Rect) -> None:
        """For what cannot move, whether or not its place is free."""
        self._top = min(self._top, rect.y) if self._cells else rect.y
        self._bottom = max(self._bottom, rect.bottom) if self._cells else rect.bottom
        for cell in _cells_of(rect):
            self._cells[cell].append(rect)

    def is_free(self, rect: Rect) -> bool:
        return self._obstacle(rect) is None

    def _search(self, wanted: Rect, gap: int, only_up: bool) -> Rect | None:
        waiting, seen = [(0, wanted)], {wanted}
        for _ in range(_MOST_TRIES):
            if not waiting:
                break
            _, rect = heapq.heappop(waiting)
            obstacle = self._obstacle(rect)
            if obstacle is None:
                return rect
            x, y, width, height = rect
            above = (x, obstacle.y - gap - height)
            others = [(x, obstacle.bottom + gap), (obstacle.right + gap, y), (obstacle.x - gap - width, y)]
            for left, top in [above] if only_up else [above, *others]:
                if (moved := Rect(left, top, width, height)) not in seen:
                    seen.add(moved)
                    heapq.heappush(waiting, ((left - wanted.x) ** 2 + (top - wanted.y) ** 2, moved))
        return None

    def _obstacle(self, rect: Rect) -> Rect | None:
        near = (other for cell in _cells_of(rect) for other in self._cells.get(cell, ()))
        return next(filter(rect.overlaps, near), None)


def _cells_of(rect: Rect) -> Iterator[tuple[int, int]]:
    for column in range(rect.x // _CELL, rect.right // _CELL + 1):
        for row in range(rect.y // _CELL, rect.bottom // _CELL + 1):
            yield column, row
