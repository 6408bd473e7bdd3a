"""Finds each box of a drawing a place where it covers no other."""

import heapq

from flxgate.reports.areas import Areas
from flxgate.reports.review.shapes import Box, Rect

_SQUARE = 256
_MOST_TRIES = 60


class Space:
    """The places that are taken. A search costs the same however many there are."""

    def __init__(self) -> None:
        self._taken = Areas[int](_SQUARE)
        self._span: tuple[int, int] | None = None
        """The top and the bottom of all that is taken."""

    def settle(self, box: Box, gap: int = 4) -> None:
        """Leaves the box where it is if that is free, and otherwise moves it as little as it can."""
        wanted = box.footprint
        found = self.take(wanted, gap)
        box.x += found.x - wanted.x
        box.y += found.y - wanted.y

    def take(self, wanted: Rect, gap: int = 4, *, only_up: bool = False) -> Rect:
        found = self._search(wanted, gap, only_up)
        if found is None:
            top, bottom = self._span or (0, 0)
            found = wanted._replace(y=top - gap - wanted.height if only_up else bottom + gap)
        self.reserve(found)
        return found

    def reserve(self, rect: Rect) -> None:
        """For what cannot move, whether or not its place is free."""
        top, bottom = self._span or (rect.y, rect.bottom)
        self._span = min(top, rect.y), max(bottom, rect.bottom)
        self._taken.add(rect.sides)

    def is_free(self, rect: Rect) -> bool:
        return self._taken.under(rect.sides) is None

    def _search(self, wanted: Rect, gap: int, only_up: bool) -> Rect | None:
        waiting, seen = [(0, wanted)], {wanted}
        for _ in range(_MOST_TRIES):
            if not waiting:
                break
            _, rect = heapq.heappop(waiting)
            obstacle = self._taken.under(rect.sides)
            if obstacle is None:
                return rect
            x, y, width, height = rect
            x0, y0, x1, y1 = obstacle
            above = (x, y0 - gap - height)
            others = [(x, y1 + gap), (x1 + gap, y), (x0 - gap - width, y)]
            for left, top in [above] if only_up else [above, *others]:
                if (moved := Rect(left, top, width, height)) not in seen:
                    seen.add(moved)
                    heapq.heappush(waiting, ((left - wanted.x) ** 2 + (top - wanted.y) ** 2, moved))
        return None
