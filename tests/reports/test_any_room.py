"""Any room, with any geometry, makes a sound page."""

import re
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.project import ROOMS, Project
from tests.support.studio import studio_door, studio_room, xyz
from tests.support.usd import GEOMETRY, HALL, block, hall_shell, layer, prims

pytest.importorskip("pxr")

cells = st.integers(-2, 4) | st.sampled_from([0.5, -1.5, 40, -(2**31)])
lengths = st.sampled_from([0, 1, 60, 300, 2450, -520, -900, 1e5, -1e9])
doors = st.builds(studio_door, cells, cells, cells, st.sampled_from(["North", "East", "South", "West"]))
boxes = st.builds(
    lambda low, size: (low, [a + abs(b) for a, b in zip(low, size, strict=True)]), *[st.tuples(*[lengths] * 3)] * 2
)


def assert_sound(page):
    ids = re.findall(r' id="([^"]+)"', page)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'href="#([^"]+)"', page)) <= set(ids)
    assert not re.search(r"\b(nan|inf)\b", page)


@settings(max_examples=10)
@given(st.tuples(*[st.integers(1, 4) | st.just(300)] * 3), st.lists(doors, max_size=20), st.lists(boxes, max_size=3))
def test_every_link_leads_somewhere_and_every_number_is_finite(size, doors, blocks):
    with tempfile.TemporaryDirectory() as folder:
        project = Project(Path(folder))
        room = studio_room(room_name="Hall", first_point=xyz(0, 0, 0), second_point=xyz(*size), doors=doors)
        project.write(f"{ROOMS}/Hall.json", room)
        if blocks:
            project.write(f"{GEOMETRY}/Hall.usda", layer(prims({f"B{n}": block(*box) for n, box in enumerate(blocks)})))
        run = project.flxgate("check", "--all", "--html", "report.html")
        assert run.status != 2, run.err
        assert_sound(project.read("report.html"))


def test_a_tower_with_a_bad_door_on_more_floors_than_are_drawn(project):
    doors = [studio_door(1, 1, floor, "North") for floor in range(70)]
    project.write(f"{ROOMS}/Tower.json", studio_room(first_point=xyz(0, 0, 0), second_point=xyz(3, 3, 70), doors=doors))
    assert project.flxgate("check", "--all", "--html", "report.html").status == 1
    assert_sound(project.read("report.html"))


def test_the_cache_gives_the_same_plans(repository, monkeypatch):
    faults = {"Crate": block((2400, 50, 0), (2500, 200, 100)), "Spire": block((900, 400, 0), (1000, 500, 900))}
    repository.write(f"{ROOMS}/Hall.json", HALL)
    repository.write(f"{GEOMETRY}/Hall.usda", layer(prims(hall_shell() | faults)))
    repository.write(
        f"{GEOMETRY}/Room_Hall.usda", layer(prims(hall_shell(), lambda *point: tuple(n / 100 for n in point)))
    )
    repository.commit_all()
    assert repository.flxgate("check", "--html", "../cold.html").status == 1
    monkeypatch.setattr("flxgate.index.geometry.run_isolated", lambda _, __, pending: [None] * len(pending))
    assert repository.flxgate("check", "--html", "../warm.html").status == 1
    assert repository.read("../warm.html") == repository.read("../cold.html")


def test_a_lattice_with_too_many_walls_to_draw_is_still_measured_and_drawn(project):
    slabs = [
        {
            "min": xyz(*(at * (n == axis) for n in range(3))),
            "max": xyz(*(at + 1 if n == axis else 120 for n in range(3))),
        }
        for at in range(0, 120, 3)
        for axis in range(3)
    ]
    project.write(
        f"{ROOMS}/Hall.json", studio_room(room_name="Hall", boxes=slabs, doors=[studio_door(3, 3, 1, "North")])
    )
    blocks = {"Inside": block((0, 0, 0), (90_000, 90_000, 100)), "Hollow": block((0, 0, 0), (800, 800, 700))}
    project.write(f"{GEOMETRY}/Hall.usda", layer(prims(blocks)))
    run = project.flxgate("check", "--all", "--html", "report.html")
    assert "Hollow passes the inner side of Hall by 300 cm, and the margin is 50 cm. Pull it in" in run.out
    assert "The nearest valid place is (3, 2, 1) North" in run.out
    assert_sound(project.read("report.html"))
    assert len(project.read("report.html")) < 1_000_000
