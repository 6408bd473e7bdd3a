"""A room on ProceduralDungeon's grid, and all arithmetic on it.

The Blender add-on carries this file, so it imports only the standard library and runs on Python 3.10.
Cells and corners are in grid steps. Everything else is in Unreal units, on Unreal's axes.
"""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from .box_search import BoxIndex, BoxTree, Rank, box_tree, nearest_box


class Vector(NamedTuple):
    """A point or a size."""

    x: float
    y: float
    z: float

    @property
    def is_whole(self) -> bool:
        return all(number == int(number) for number in self)

    def plus(self, other: Vector, times: float = 1) -> Vector:
        return Vector(self.x + other.x * times, self.y + other.y * times, self.z + other.z * times)

    def scaled(self, other: Vector) -> Vector:
        return Vector(self.x * other.x, self.y * other.y, self.z * other.z)

    def __str__(self) -> str:
        return f"({self.x:.10g}, {self.y:.10g}, {self.z:.10g})"


STEPS = {"North": Vector(1, 0, 0), "East": Vector(0, 1, 0), "South": Vector(-1, 0, 0), "West": Vector(0, -1, 0)}
_ONE = Vector(1, 1, 1)
# Turning a door is a larger change than moving it one cell, and a smaller one than moving it two.
_TURN_COST = 1.5
_FEW_HOLES = 8
_FIRST_CUTS = 16


class Box(NamedTuple):
    """Half open: `low` is inside and `high` is not."""

    low: Vector
    high: Vector

    @property
    def size(self) -> Vector:
        return self.high.plus(self.low, -1)

    @property
    def centre(self) -> Vector:
        return self.low.plus(self.size, 0.5)

    @property
    def has_volume(self) -> bool:
        return min(self.size) > 0

    def contains(self, cell: Vector) -> bool:
        low, high = self
        return low.x <= cell.x < high.x and low.y <= cell.y < high.y and low.z <= cell.z < high.z

    def shifted(self, step: Vector, times: float = 1) -> Box:
        return Box(self.low.plus(step, times), self.high.plus(step, times))

    def grown(self, margin: Vector) -> Box:
        return Box(self.low.plus(margin, -1), self.high.plus(margin))

    def nearest_cell(self, cell: Vector) -> Vector:
        return Vector(*(min(max(cell[axis], self.low[axis]), self.high[axis] - 1) for axis in range(3)))

    def without(self, other: Box) -> list[Box]:
        if any(other.low[axis] >= self.high[axis] or other.high[axis] <= self.low[axis] for axis in range(3)):
            return [self]
        pieces = []
        low, high = self
        for axis in range(3):
            if low[axis] < other.low[axis]:
                pieces.append(Box(low, _with(high, axis, other.low[axis])))
                low = _with(low, axis, other.low[axis])
            if other.high[axis] < high[axis]:
                pieces.append(Box(_with(low, axis, other.high[axis]), high))
                high = _with(high, axis, other.high[axis])
        return pieces


def _with(vector: Vector, axis: int, value: float) -> Vector:
    return Vector._make((*vector[:axis], value, *vector[axis + 1 :]))


def box_around(points: Iterable[Vector]) -> Box:
    axes = list(zip(*points, strict=True))
    return Box(Vector(*map(min, axes)), Vector(*map(max, axes)))


def hull(boxes: Iterable[Box]) -> Box:
    return box_around(corner for box in boxes for corner in box)


class Holes:
    """Boxes to cut out of others."""

    def __init__(self, boxes: Sequence[Box]) -> None:
        self._boxes = boxes
        self._index = BoxIndex(boxes)

    def cut(self, box: Box) -> list[Box] | None:
        """What is left of the box without one of the holes in it, or None if it has none."""
        choice = self._index.overlapping(box)
        if not choice:
            return None
        # Many holes, taken in their order, can each shave off one more sliver. So a large or a middle one goes first.
        if choice.bit_count() > _FEW_HOLES:
            if central := self._index.holding(box.centre):
                choice = self._index.furthest_reaching(central, box)
            else:
                middle = (_lowest_bit(choice) + choice.bit_length() - 1) // 2
                choice = choice >> middle << middle
        return box.without(self._boxes[_lowest_bit(choice)])


def _lowest_bit(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


def subtract(boxes: Iterable[Box], holes: Sequence[Box]) -> Iterator[Box]:
    """The pieces of each box in turn. Holes that cross each other can leave millions, so they come one by one."""
    cut = Holes(holes).cut
    pending = list(boxes)[::-1]
    while pending:
        box = pending.pop()
        if (pieces := cut(box)) is None:
            yield box
        else:
            pending += reversed(pieces)


def _faces(boxes: Sequence[Box], step: Vector) -> tuple[list[Box], list[Box]]:
    """Each box's last layer of cells in one direction, and the cells whose neighbour that way is in some box."""
    behind = [box.shifted(step, -1) for box in boxes]
    faces = (face for box, hole in zip(boxes, behind, strict=True) for face in box.without(hole))
    return list(dict.fromkeys(faces)), behind


class Place(NamedTuple):
    """One side of one cell, where a door can be."""

    cell: Vector
    direction: str

    def __str__(self) -> str:
        return f"{self.cell} {self.direction}"


class Door(NamedTuple):
    """A door, with the sizes that apply to it."""

    place: Place
    type: str
    size: Vector
    """Thickness, width and height."""
    offset: float
    """The sill's height, as a fraction of a cell's."""


class Room:
    """A room's boxes and doors. It remembers what it works out from them, so they must not change."""

    def __init__(self, name: str, type: str, boxes: Sequence[Box], doors: Sequence[Door], unit: Vector) -> None:
        self.name = name
        self.type = type
        self.boxes = boxes
        self.doors = doors
        self.unit = unit
        self.solid_boxes = [box for box in boxes if box.has_volume]

    @cached_property
    def box_index(self) -> BoxIndex:
        return BoxIndex(self.solid_boxes)

    def contains(self, cell: Vector) -> bool:
        return bool(self.box_index.holding(cell))

    def is_valid(self, place: Place) -> bool:
        return self.contains(place.cell) and not self.contains(place.cell.plus(STEPS[place.direction]))

    def walls(self, direction: str, floor: int) -> Iterator[Box]:
        """The cells of a floor in which a door may face that way, as boxes, so that no room is too large."""
        slices = [
            Box(_with(low, 2, max(low.z, floor)), _with(high, 2, min(high.z, floor + 1)))
            for low, high in self.solid_boxes
            if low.z < floor + 1 and floor < high.z
        ]
        return subtract(*_faces(slices, STEPS[direction]))

    @cached_property
    def doors_by_floor(self) -> dict[float, list[int]]:
        """Their positions in `doors`."""
        floors: dict[float, list[int]] = {}
        for index, door in enumerate(self.doors):
            floors.setdefault(door.place.cell.z, []).append(index)
        return floors

    @cached_property
    def free_places(self) -> FreePlaces:
        return FreePlaces(self)

    @cached_property
    def better_places(self) -> dict[Place, Place | None]:
        """For each door that is off the boundary, the nearest valid place that is free."""
        places = (door.place for door in self.doors)
        return {place: self.free_places.nearest(place) for place in places if not self.is_valid(place)}

    def corner_position(self, corner: Vector) -> Vector:
        """A level's origin is the middle of the floor of cell (0, 0, 0)."""
        return corner.plus(Vector(-0.5, -0.5, 0)).scaled(self.unit)

    def extent(self, box: Box) -> Box:
        return Box(self.corner_position(box.low), self.corner_position(box.high))

    def door_base(self, door: Door) -> Vector:
        """The middle of its sill."""
        cell, direction = door.place
        return cell.plus(STEPS[direction], 0.5).plus(Vector(0, 0, door.offset)).scaled(self.unit)

    def door_extent(self, door: Door) -> Box:
        thickness, width, height = door.size
        faces_x = STEPS[door.place.direction].x != 0
        half = Vector(thickness / 2, width / 2, 0) if faces_x else Vector(width / 2, thickness / 2, 0)
        base = self.door_base(door)
        return Box(base.plus(half, -1), base.plus(half).plus(Vector(0, 0, height)))


class FreePlaces:
    """The parts of a room's walls that have no door yet."""

    def __init__(self, room: Room) -> None:
        self._trees: dict[str, BoxTree] = {}
        for number, (direction, step) in enumerate(STEPS.items()):
            faces, covered = _faces(room.solid_boxes, step)
            taken = sorted({door.place.cell for door in room.doors if door.place.direction == direction})
            holes = Holes([*covered, *(Box(cell, cell.plus(_ONE)) for cell in taken)])
            if parts := [part for n, face in enumerate(faces) for part in _rough_pieces(face, (number, n), holes)]:
                self._trees[direction] = box_tree(parts, holes.cut)

    def nearest(self, place: Place, *, may_turn: bool = True) -> Place | None:
        trees = [
            (tree, _TURN_COST * (direction != place.direction))
            for direction, tree in self._trees.items()
            if may_turn or direction == place.direction
        ]
        if (found := nearest_box(place.cell, trees)) is None:
            return None
        return Place(found.box.nearest_cell(place.cell), list(STEPS)[found.first_rank[0]])


def _rough_pieces(face: Box, rank: Rank, holes: Holes) -> list[tuple[Box, Rank]]:
    """A face after the first few cuts, which is most often all of them. A search makes any others that it needs."""
    done, pending = [], deque([(face, rank)])
    for _ in range(_FIRST_CUTS):
        if not pending:
            break
        box, rank = pending.popleft()
        if (pieces := holes.cut(box)) is None:
            done.append((box, rank))
        else:
            pending += [(piece, (*rank, n)) for n, piece in enumerate(pieces)]
    return [*done, *pending]


def to_blender(point: Vector) -> Vector:
    """Blender is in metres and right-handed. Without the flip, East and West would swap."""
    return Vector(point.x / 100, -point.y / 100, point.z / 100)


def room_from_json(data: Any) -> Room:
    """Raises ValueError, naming the field, if the data is not a room."""
    door_size = _vector(data, "door_size")
    door_offset = _number(data, "door_offset") if "door_offset" in data else 0
    if "boxes" in data:
        boxes = [Box(_vector(box, "min"), _vector(box, "max")) for box in _field(data, "boxes", list)]
    else:
        boxes = [box_around([_vector(data, "first_point"), _vector(data, "second_point")])]
    doors = [_door(door, door_size, door_offset) for door in _field(data, "doors", list)]
    return Room(
        _field(data, "room_name", str), _field(data, "room_type", str), boxes, doors, _vector(data, "room_unit")
    )


def _door(data: Any, size: Vector, offset: float) -> Door:
    direction = _field(data, "direction", str)
    if direction not in STEPS:
        raise ValueError(f"the direction {direction!r} is not North, East, South or West")
    return Door(
        Place(_vector(data, "position"), direction),
        _field(data, "type", str),
        _vector(data, "size") if "size" in data else size,
        _number(data, "offset") if "offset" in data else offset,
    )


def _field(data: Any, name: str, kind: Any) -> Any:
    if not isinstance(data, dict) or name not in data:
        raise ValueError(f"the field {name} is missing")
    if not isinstance(data[name], kind) or isinstance(data[name], bool):
        raise ValueError(f"the field {name} holds the wrong type of value")
    return data[name]


def _number(data: Any, name: str) -> float:
    number: float = _field(data, name, (int, float))
    if not -math.inf < number < math.inf or abs(number) > 2**31:
        raise ValueError(f"the field {name} is out of range")
    return int(number) if number == int(number) else number


def _vector(data: Any, name: str) -> Vector:
    point = _field(data, name, dict)
    try:
        return Vector(*(_number(point, axis) for axis in "xyz"))
    except ValueError as error:
        raise ValueError(f"in {name}, {error}") from None
