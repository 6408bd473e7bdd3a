"""Grid arithmetic, against worked examples and a walk over every cell."""

import ast
import itertools
import shutil
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flxgate.rooms.box_search import BoxTree
from flxgate.rooms.grid import STEPS, Box, Door, Place, Room, Vector, box_around, subtract, to_blender
from tests.support.project import run_process

UNIT, DOOR_SIZE = Vector(1000, 1000, 400), Vector(40, 640, 400)


def room_of(*boxes, doors=()):
    return Room("Room", "", [Box(Vector(*low), Vector(*high)) for low, high in boxes], list(doors), UNIT)


def door_at(cell, direction, size=DOOR_SIZE, offset=0):
    return Door(Place(Vector(*cell), direction), "Default", size, offset)


def cells_of(boxes):
    ranges = (map(range, box.low, box.high) for box in boxes)
    return {Vector(*cell) for axes in ranges for cell in itertools.product(*axes)}


HALL = room_of(((-1, -1, 0), (5, 2, 3)))
BEND = room_of(((0, 0, 0), (3, 1, 1)), ((0, 1, 0), (1, 3, 1)))


def test_corners_and_centre():
    extent = HALL.extent(HALL.boxes[0])
    assert (*extent, extent.centre) == ((-1500, -1500, 0), (4500, 1500, 1200), (1500, 0, 600))
    assert box_around([Vector(5, -1, 3), Vector(-1, 2, 0)]) == HALL.boxes[0]
    assert sum(len(cells_of(HALL.walls(direction, z))) for direction in STEPS for z in range(3)) == 54
    assert to_blender(Vector(4500, 1500, 40)) == (45, -15, 0.4)


@pytest.mark.parametrize(
    ("cell", "direction", "base", "box"),
    [
        ((4, 0, 0), "North", (4500, 0, 0), ((4480, -320, 0), (4520, 320, 400))),
        ((2, 1, 1), "East", (2000, 1500, 400), ((1680, 1480, 400), (2320, 1520, 800))),
        ((-1, -1, 2), "South", (-1500, -1000, 800), ((-1520, -1320, 800), (-1480, -680, 1200))),
        ((5, 0, 0), "North", (5500, 0, 0), None),
        ((5, 0, 0), "South", (4500, 0, 0), None),
        ((3, 0, 0), "North", (3500, 0, 0), None),
        ((4, 0, 0), "East", (4000, 500, 0), None),
        ((4, 0, 3), "North", (4500, 0, 1200), None),
    ],
)
def test_doors_of_one_box(cell, direction, base, box):
    door = door_at(cell, direction)
    assert HALL.door_base(door) == base
    assert (HALL.door_extent(door) if HALL.is_valid(door.place) else None) == box


def test_a_raised_door():
    door = door_at((4, 0, 0), "North", Vector(40, 400, 240), 0.1)
    assert HALL.door_base(door) == (4500, 0, 40)
    assert HALL.door_extent(door) == ((4480, -200, 40), (4520, 200, 280))


@pytest.mark.parametrize(
    ("cell", "direction", "is_valid"),
    [((1, 0, 0), "East", True), ((0, 1, 0), "North", True), ((0, 0, 0), "East", False), ((2, 2, 0), "North", False)],
)
def test_doors_of_an_l_shape(cell, direction, is_valid):
    assert BEND.is_valid(Place(Vector(*cell), direction)) == is_valid


def test_a_placed_rooms_door_meets_its_partner():
    """The second room is turned to face East and set at cell (6, 0, 0)."""
    x, y, z = room_of(((0, 0, 0), (1, 2, 1))).door_base(door_at((0, 1, 0), "East"))
    assert Vector(-y, x, z).plus(Vector(6, 0, 0).scaled(UNIT)) == HALL.door_base(door_at((4, 0, 0), "North"))


points = st.builds(Vector, *[st.integers(-3, 3)] * 3)
places = st.builds(Place, points, st.sampled_from(list(STEPS)))
boxes = st.builds(lambda low, size: (low, low.plus(size)), points, st.builds(Vector, *[st.integers(-1, 4)] * 3))


@given(st.lists(boxes, min_size=1, max_size=4) | st.lists(boxes, min_size=40), st.lists(places, min_size=1, max_size=4))
def test_the_door_rule_agrees_with_a_walk_over_cells(corners, door_places):
    room = room_of(*corners, doors=[door_at(*place) for place in door_places])
    cells = cells_of(room.boxes)
    valid = {Place(cell, name) for cell in cells for name, step in STEPS.items() if cell.plus(step) not in cells}

    for cell in cells_of([Box(Vector(-4, -4, -3), Vector(8, 8, 4))]):
        assert {name for name in STEPS if room.is_valid(Place(cell, name))} == {n for n in STEPS if (cell, n) in valid}
    assert {
        Place(cell, name) for name in STEPS for z in range(-4, 8) for cell in cells_of(room.walls(name, z))
    } == valid

    def cost(place):
        moved = sum(abs(a - b) for a, b in zip(place.cell, door_places[0].cell, strict=True))
        return moved + 1.5 * (place.direction != door_places[0].direction)

    free = valid - set(door_places)
    nearest = room.free_places.nearest(door_places[0])
    assert nearest is None if not free else nearest in free and cost(nearest) == min(map(cost, free))


@given(st.lists(boxes, max_size=4), st.lists(boxes, max_size=6))
def test_subtracting_gives_the_pieces_of_cutting_each_hole_from_every_box(corners, hole_corners):
    pieces, holes = room_of(*corners).solid_boxes, room_of(*hole_corners).solid_boxes
    found = list(subtract(pieces, holes))
    for hole in holes:
        pieces = [rest for piece in pieces for rest in piece.without(hole)]
    assert found == pieces


@given(st.lists(boxes, min_size=1, max_size=8), places, st.booleans())
def test_of_equally_near_places_the_first_wall_wins(corners, place, may_turn):
    def cost(other):
        return sum(map(abs, other.cell.plus(place.cell, -1))) + 1.5 * (other.direction != place.direction)

    room = room_of(*corners)
    directions = STEPS if may_turn else [place.direction]
    options = []
    for name in directions:
        behind = [box.shifted(STEPS[name], -1) for box in room.solid_boxes]
        faces = [face for box, hole in zip(room.solid_boxes, behind, strict=True) for face in box.without(hole)]
        options += [Place(wall.nearest_cell(place.cell), name) for wall in subtract(faces, behind)]
    assert room.free_places.nearest(place, may_turn=may_turn) == min(options, key=cost, default=None)


def slabs(count):
    """They cross on all three axes, and leave a hollow between every six."""
    for at, axis in itertools.product(range(0, 3 * count, 3), range(3)):
        yield (
            [at * (other == axis) for other in range(3)],
            [at + 1 if other == axis else 3 * count for other in range(3)],
        )


@pytest.mark.parametrize(
    ("corners", "cell", "steps"),
    [
        ([((n, n, n), (n + 600,) * 3) for n in range(512)], (555, 555, 555), 555),
        ([((-n - 1, n - 512, 0), (n + 1, 512 - n, 1)) for n in range(512)], (0, 0, 0), 511),
        (list(slabs(170)), (255, 255, 255), 2),
    ],
    ids=["stairs", "diamond", "lattice"],
)
def test_the_search_does_little_work_in_the_largest_rooms(monkeypatch, corners, cell, steps):
    cuts, looks = [], []
    without, distance = Box.without, BoxTree.distance
    monkeypatch.setattr(Box, "without", lambda *arguments: cuts.append(0) or without(*arguments))
    monkeypatch.setattr(BoxTree, "distance", lambda *arguments: looks.append(0) or distance(*arguments))
    room = room_of(*corners)
    nearest = room.free_places.nearest(Place(Vector(*cell), "North"), may_turn=False)
    assert room.is_valid(nearest)
    assert sum(map(abs, nearest.cell.plus(Vector(*cell), -1))) == steps
    assert len(cuts) < 30_000
    assert len(looks) < 1000


def test_the_add_ons_grid_runs_without_flxgate(project, tmp_path):
    project.flxgate("blender-addon", "-o", "addon.zip")
    shutil.unpack_archive(project / "addon.zip", tmp_path)
    ast.parse((tmp_path / "flxgate_rooms/rooms/box_search.py").read_bytes(), feature_version=(3, 10))
    assert run_process([sys.executable, "-S", "-c", "import rooms.grid"], tmp_path / "flxgate_rooms") == (0, "", "")
