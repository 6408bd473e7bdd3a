"""The report's plans of doors, in a real browser."""

import pytest

from tests.reports.report_pages import assert_legible, labels, middle, report_of, shape
from tests.support.project import ROOMS
from tests.support.studio import studio_door, studio_room, xyz

DIRECTIONS = ("North", "East", "South", "West")

pytestmark = pytest.mark.xdist_group("browser")


@pytest.fixture
def page_with(open_report, project):
    """Unless it is changed, the room's cells run from (-1, -1, 0) to (4, 1, 2)."""

    def opened(*doors, **changes):
        project.write(f"{ROOMS}/Hall.json", studio_room(doors=[studio_door(*door) for door in doors], **changes))
        return open_report(report_of(project))

    return opened


def cell_at(within, selector):
    """The place of a mark's middle, in cells from the room's South-West corner."""
    (left, _, right, bottom), (x, y) = shape(within, ".cell"), middle(shape(within, selector))
    return pytest.approx(((bottom - y) * 3 / (right - left), (x - left) * 3 / (right - left)), abs=0.2)


def test_each_door_is_on_its_floor_and_side(page_with):
    page = page_with((4, 0, 0, "North"), (2, 1, 1, "East"))
    assert page.locator("figcaption").all_inner_texts() == ["floor z=0", "floor z=1", "floor z=2"]
    assert "60 \N{MULTIPLICATION SIGN} 30 \N{MULTIPLICATION SIGN} 12 m" in page.locator(".room").inner_text()
    assert cell_at(page.locator("figure").nth(0), ".door") == (6.1, 1.5)
    assert cell_at(page.locator("figure").nth(1), ".door") == (3.5, 3.1)


@pytest.mark.parametrize("width", [1, 3], ids=["sound", "faulty"])
def test_the_numbers_of_four_doors_in_one_cell_stay_apart(page_with, width):
    doors = [(width // 2, width // 2, 0, direction) for direction in DIRECTIONS]
    page = page_with(*doors, first_point=xyz(0, 0, 0), second_point=xyz(width, width, 1))
    assert labels(page.locator(".room")) == ["0", "1", "2", "3"]
    assert_legible(page)


def test_the_doors_of_real_rooms_are_legible(open_report, real_project):
    page = open_report(report_of(real_project))
    key = page.locator(".room", has_text="DA_RoomKey")
    assert len(labels(key)) == key.locator("td:first-child").count() > 1
    assert_legible(page)


def test_two_bad_doors_are_told_apart(page_with):
    page = page_with((3, 0, 0, "North"), (0, 0, 0, "South"))
    for index, place in enumerate([(4.8, 1.5), (1.2, 1.5)]):
        finding = page.locator(".finding").nth(index)
        assert cell_at(finding, ".bad") == place
        assert finding.locator(".plan .other").count() == 1
        assert finding.locator(".label.fault").text_content() == str(index)
        assert f"doors[{index}], and the side it faces" in finding.locator(".key").inner_text()


def test_both_of_the_messages_places_are_drawn_and_neither_hides_the_cross(page_with):
    finding = page_with((5, 0, 0, "South")).locator(".finding")
    assert "(4, 0, 0) North or, still facing South, (-1, 0, 0)" in finding.inner_text()
    assert cell_at(finding, ".better") == (6, 1.5)
    assert cell_at(finding, ".second") == (0, 1.5)
    # The door faces the very wall that it should move to. Its cross is the 10 pixels furthest from that.
    assert shape(finding, ".bad")[1] + 10 < shape(finding, ".better")[1]


def test_a_plan_tells_a_screen_reader_what_is_wrong(page_with):
    page = page_with((3, 0, 0, "North"))
    wrong = "floor z=0: doors[0] at (3, 0, 0) North is off the boundary."
    assert page.get_by_role("img", name=f"{wrong} The nearest valid place is (4, 0, 0) North.", exact=True).count() == 1
    assert page.locator(".room").get_by_role("img", name=wrong, exact=True).count() == 1


@pytest.mark.parametrize("cell", [(4, 0.5, 0), (4, 0, 0.5), (4, 0, -0.5), (-1.5, -1.5, 0), (400.5, 0, 0)])
def test_a_door_off_the_grid_is_drawn_as_such(page_with, cell):
    page = page_with((*cell, "North"))
    for part in (page.locator(".finding"), page.locator(".room")):
        assert (part.locator(".plan .off-grid").count(), part.locator(".plan .door").count()) == (1, 0)
        assert "is off the grid" in part.locator(".plan:has(.off-grid)").get_attribute("aria-label")
    assert page.locator(".finding .plan .better").count() == 1
    assert_legible(page)


def test_doors_in_one_place_share_a_mark(page_with):
    page = page_with((4, 0, 0, "North"), (4, 0, 0, "North"))
    assert labels(page.locator(".finding")) == labels(page.locator(".room")) == ["0,1"]
    assert page.locator(".room .plan .door").count() == 0


def test_every_one_of_many_bad_doors_is_on_the_rooms_plan(page_with):
    doors = [(10 + 3 * number, 20 + 7 * number % 100, 0, DIRECTIONS[number % 4]) for number in range(60)]
    page = page_with(*doors, first_point=xyz(0, 0, 0), second_point=xyz(300, 300, 1))
    assert labels(page.locator(".room")) == [str(number) for number in range(60)]
    assert_legible(page)

    page.locator("#search").fill("doors[59]")
    page.locator(".finding:not([hidden]) a").click()
    door = page.locator(".bad.target")
    assert door.text_content().startswith("doors[59]: (187, 33, 0) West")
    assert 0 < door.bounding_box()["y"] < page.viewport_size["height"]
    assert page.locator(".plan .better:visible").all_text_contents() == ["The nearest valid place is (187, 0, 0) West"]
