"""The report's plans of geometry that does not fit its room, in a real browser."""

import csv

import pytest

from tests.reports.report_pages import PHONE, assert_legible, labels, middle, report_of, shape
from tests.support.project import ROOMS
from tests.support.studio import studio_door, studio_room, xyz
from tests.support.usd import GEOMETRY, HALL, block, hall_shell, layer, prims

pytest.importorskip("pxr")
pytestmark = pytest.mark.xdist_group("browser")

NAMED = {
    "pillar-in-doorway": "Pillar",
    "walled-up": "WallEast",
    "overhang": "300 cm too far South",
    "mirrored": "mirrored in Y",
    "turned": "turned 90 degrees",
    "too-big": "100 times too big",
    "leaked-markers": "_Bounds_Room_Hall",
}


@pytest.fixture
def page_with(open_report, project):
    def opened(meshes, *move, room=HALL, screen=PHONE):
        project.write(f"{ROOMS}/Hall.json", room)
        project.write(f"{GEOMETRY}/Hall.usda", layer(prims(meshes, *move)))
        page = open_report(report_of(project), viewport=screen)
        assert_legible(page)
        assert page.evaluate("[...document.querySelectorAll('html, .pane')].every(e => e.scrollWidth <= e.clientWidth)")
        return page

    return opened


def measured(figure, selector, frame=".cell", width=2000):
    """A shape's left, bottom, right and top, in centimetres from the bottom left of a frame of known width."""
    (x0, _, x1, y1), (left, top, right, bottom) = shape(figure, frame), shape(figure, selector)
    lengths = (left - x0, y1 - bottom, right - x0, y1 - top)
    return pytest.approx([length * width / (x1 - x0) for length in lengths], abs=width / 70)


def test_every_failing_case_of_the_corpus_is_marked_and_differs_from_good(open_report, corpus, project):
    cases = csv.DictReader((corpus / "geometry/expected.tsv").read_text("utf-8").splitlines(), delimiter="\t")
    assert {case["case"] for case in cases if case["rule"] != "-"} == set(NAMED)
    project.write(f"{ROOMS}/Room_Hall.json", (corpus / "geometry/Room_Hall.json").read_bytes())
    pictures = set()
    for case in ("good", *NAMED):
        project.write(f"{GEOMETRY}/Room_Hall.usd", (corpus / "geometry" / case / "Room_Hall.usd").read_bytes())
        page = open_report(report_of(project))
        assert_legible(page)
        pictures.add(page.locator(".room .plan").first.inner_html())
        if case == "good":
            assert page.locator(".fault").count() == 0
        for part in () if case == "good" else (".finding", ".room"):
            figure = page.locator(f"{part} figure").first
            assert NAMED[case] in figure.locator(".label.fault").all_text_contents(), case
            assert NAMED[case] in figure.locator(".plan").get_attribute("aria-label"), case
    assert len(pictures) == 1 + len(NAMED)


def test_an_overhang_is_outlined_named_and_measured(page_with):
    figure = page_with(hall_shell() | {"Balcony": block((-800, 0, 300), (-450, 400, 320))}).locator(".finding figure")
    assert labels(figure)[2:] == ["Balcony", "300 cm too far South"]
    assert measured(figure, ".object") == [500, -300, 900, 50]
    assert shape(figure, ".measure")[1::2] == pytest.approx(
        [shape(figure, kind)[3] for kind in (".cell", ".object")], abs=1
    )
    assert figure.locator("figcaption").inner_text() == "floor z=0"


@pytest.mark.parametrize(
    ("low", "high", "from_above", "in_the_opening", "left_clear"),
    [
        ((2400, 50, 0), (2500, 200, 100), [550, 2900, 700, 3000], [370, 0, 520, 100], [0, 100, 640, 400]),
        # Someone who faces East has North on the left.
        ((1100, 1450, 300), (1400, 1490, 340), [1950, 1600, 1990, 1900], [0, 300, 220, 340], [0, 0, 640, 300]),
    ],
    ids=["a crate under the cut", "a beam over it"],
)
def test_what_blocks_a_doorway_is_shown_from_above_and_from_the_front(
    page_with, low, high, from_above, in_the_opening, left_clear
):
    plan, front = page_with(hall_shell() | {"Thing": block(low, high)}).locator(".finding figure").all()
    assert "Thing" in set(labels(plan)) & set(labels(front))
    assert measured(plan, ".object") == from_above
    assert measured(plan, ".opening") == [180, 1180, 2020, 3020]
    assert measured(front, ".covered", ".doorway", 640) == in_the_opening
    assert measured(front, ".clear", ".doorway", 640) == left_clear


def test_only_the_parts_at_fault_of_one_large_mesh_are_outlined(page_with):
    (points, counts, indices), (more_points, _, _) = hall_shell()["Floor"], block((2400, 600, 0), (2800, 800, 100))
    joined = (points + more_points, counts * 2, indices + [index + 8 for index in indices])
    figure = page_with(hall_shell() | {"Floor": joined}).locator(".finding figure")
    assert measured(figure, ".object") == [1100, 2900, 1300, 3300]


def test_a_far_object_is_pointed_to_and_does_not_shrink_the_room(page_with):
    figure = page_with(hall_shell() | {"Stray": block((0, -90_500, 0), (100, -90_400, 100))}).locator(".finding figure")
    assert labels(figure)[2:] == ["Stray", "900 m too far West"]
    left, top, _, bottom = shape(figure, ".cell")
    x, y = middle(shape(figure, ".far"))
    assert 0 < x < left
    assert top < y < bottom
    assert bottom - top > 250


def test_an_object_that_is_too_high_is_shown_from_the_side(page_with):
    _, side = (
        page_with(hall_shell() | {"Spire": block((900, 400, 0), (1000, 500, 900))}).locator(".finding figure").all()
    )
    assert labels(side)[:2] == ["Spire", "500 cm above the top"]
    assert measured(side, ".object") == [900, 0, 1000, 900]


@pytest.mark.parametrize(
    ("move", "words", "lies"),
    [
        (lambda x, y, z: (x / 50, -y / 50, z / 50), "2 times too big", [-500, -500, 3500, 5540]),
        (lambda x, y, z: (x / 1e4, -y / 1e4, z / 1e4), "100 times too small", [495, 495, 515, 525]),
        (lambda x, y, z: (x / 100, y / 100, z / 100), "mirrored in Y", [-1000, 0, 1000, 3020]),
        (lambda x, y, z: (y / 100, x / 100, z / 100), "turned 90 degrees", [-2020, 0, 1000, 2000]),
        (lambda x, y, z: (x / 100, z / 100, y / 100), "turned on its side", [100, 0, 520, 3020]),
    ],
)
def test_geometry_that_is_all_wrong_is_drawn_where_it_lies(page_with, move, words, lies):
    page = page_with(hall_shell(), move)
    figure = page.locator(".finding figure").first
    assert words in labels(figure)
    assert measured(figure, ".misplaced") == lies
    assert ("opening 1" in labels(figure)) == ("times" not in words)
    assert page.locator(".finding figure").count() == 1 + ("side" in words)


def test_a_large_room_is_to_scale_and_a_fault_is_on_its_own_floor(page_with):
    boxes = [{"min": xyz(0, 0, 0), "max": xyz(16, 8, 2)}, {"min": xyz(0, 8, 0), "max": xyz(8, 16, 2)}]
    room = studio_room(room_name="Hall", boxes=boxes, doors=[studio_door(15, 3, 1, "North")])
    meshes = {
        "Wall": block((-500, -500, 0), (15_500, -460, 800)),
        "Post": block((15_450, 2900, 400), (15_490, 2950, 700)),
        "Ledge": block((7000, 10_000, 0), (9500, 12_000, 50)),
    }
    page = page_with(meshes, room=room)
    post, ledge = (page.locator(".finding", has_text=name).locator("figure").first for name in ("Post", "Ledge"))
    assert [figure.locator("figcaption").inner_text() for figure in (post, ledge)] == ["floor z=1", "floor z=0"]
    assert measured(page.locator(".room figure").first, ".cell", width=16_000) == [0, 0, 16_000, 16_000]
    assert measured(ledge, ".object", width=16_000) == [10_500, 7500, 12_500, 10_000]
    assert labels(ledge) == ["Ledge", "20 m outside"]
    assert post.locator(".ring").count() == 1


def test_many_objects_with_hostile_names_stay_legible_text(page_with):
    strays = {f"<b>{'Long' * 12}{n}": block((-700 - n, 100 * n, 0), (-450, 100 * n + 50, 50)) for n in range(15)}
    page = page_with(hall_shell() | strays)
    assert labels(page.locator(".finding"))[2:4] == ["<b>LongLongLongL…ongLongLongLong14", "214 cm too far South"]
    assert page.locator(".finding b").count() == 0


def test_every_object_at_fault_is_named(page_with, screen):
    strays = {f"Stray{n}": block((-700 - n, 100 * n, 0), (-450, 100 * n + 50, 50)) for n in range(15)}
    crates = {f"Crate{n}": block((2400, 40 * n - 300, 0), (2500, 40 * n - 270, 300)) for n in range(14)}
    page = page_with(hall_shell() | strays | crates, screen=screen)
    for count in (15, 14):
        page.get_by_text(f"All {count} objects").click()
    assert set(page.locator(".offenders code:visible").all_inner_texts()) == {*strays, *crates}
    assert "Stray0: 200 cm too far South" in page.locator(".offenders li").all_inner_texts()


def test_geometry_that_was_not_measured_is_no_pass(open_report, project):
    project.write(f"{ROOMS}/Hall.json", HALL)
    project.write(f"{GEOMETRY}/Nobodys.usda", layer(prims(hall_shell())))
    assert open_report(report_of(project)).title() == "Game: not all checked - flxgate"
