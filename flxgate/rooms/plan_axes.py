"""Chooses the cells and floors that a plan shows, so that a room of any size is drawn at once."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from flxgate.rooms.grid import Place, Room

GAP = "~"
_MOST_FLOORS = 64


class ShownCell(NamedTuple):
    """One row or column of a plan: a single cell, or a gap that stands for a run of them."""

    start: int
    span: int = 1
    """How many cells it stands for, from `start` up."""

    @property
    def is_gap(self) -> bool:
        return self.span > 1


def shown_cells(room: Room, axis: int, wanted: list[int], most: int, *, keeps_wanted: bool = False) -> list[ShownCell]:
    """Every cell of a small room. Of a large one, those that are wanted and its corners, with gaps between.

    Past `most`, corners come before all but two of the wanted cells, unless `keeps_wanted` is set.
    """
    edges = _edges(room, axis, most)
    everything = [*wanted, *edges] or [0]
    low, high = min(everything), max(everything)
    if high - low < most:
        return [ShownCell(index) for index in range(low, high + 1)]
    kept = sorted(list(dict.fromkeys([low, high, *(wanted if keeps_wanted else wanted[:2]), *edges, *wanted]))[:most])
    cells = [ShownCell(low)]
    for previous, index in pairwise(kept):
        if index - previous > 1:
            cells.append(ShownCell(previous + 1, index - previous - 1))
        cells.append(ShownCell(index))
    return cells


def coordinates(places: Iterable[Place], axis: int) -> list[int]:
    return [int(place.cell[axis]) for place in places]


# Each misplaced door has a plan of its own, so what those plans share is worked out once.
@lru_cache(maxsize=256)
def door_coordinates(room: Room, axis: int, most: int, floor: int | None = None) -> list[int]:
    """Those that `shown_cells` could show, of the doors on one floor or on all."""
    doors = room.doors if floor is None else [room.doors[index] for index in room.doors_by_floor.get(floor, ())]
    return _shortlist(coordinates((door.place for door in doors), axis), most)


@lru_cache(maxsize=16)
def _edges(room: Room, axis: int, most: int) -> list[int]:
    return _shortlist([int(end) for box in room.solid_boxes for end in (box.low[axis], box.high[axis] - 1)], most)


def _shortlist(values: list[int], most: int) -> list[int]:
    """A plan has room for no more than the first `most` distinct values and the two extremes."""
    return [*list(dict.fromkeys(values))[:most], min(values), max(values)] if values else []


def floor_title(low: int, high: int) -> str:
    return f"floor z={low}" if low == high else f"floors z={low} to {high}"


def floors_of(room: Room, marked: Iterable[Place]) -> list[tuple[int, int]]:
    """The lowest and highest floor of each run that looks the same, from the ground up."""
    cuts = {int(end) for box in room.solid_boxes for end in (box.low.z, box.high.z)}
    door_floors = {int(place.cell.z) for place in marked}
    cuts |= {floor + step for floor in door_floors for step in (0, 1)}
    runs = [
        (low, high - 1) for low, high in pairwise(sorted(cuts)) if low in door_floors or room.box_index.spanning(2, low)
    ]
    return sorted(sorted(runs, key=lambda run: run[0] not in door_floors)[:_MOST_FLOORS])
