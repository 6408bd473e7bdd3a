"""The HTML report, in a real browser."""

import re

import pytest

from tests.support.assets import greeter
from tests.support.project import ROOMS
from tests.support.studio import studio_door, studio_room

MARKUP = '</title><img src="x" onerror="document.title=1"><script>document.title=1</script>{{7*7}}'

pytestmark = pytest.mark.xdist_group("browser")


@pytest.fixture(scope="module")
def browser(program):
    executable = program("chromium")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)


@pytest.fixture
def report(project):
    project.add(greeter())
    project.export()
    project.add(greeter(greeting=MARKUP))
    doors = [studio_door(3, 0, 0, "North"), studio_door(2, 1, 1, "East") | {"type": MARKUP}]
    project.write(f"{ROOMS}/Hall.json", studio_room(room_name=MARKUP, doors=doors))
    project.write(f"{ROOMS}/Sound.json", studio_room())
    assert project.flxgate("check", "--all", "--html", "report.html").status == 1
    return (project / "report.html").as_uri()


def luminance(colour):
    channels = [int(number) / 255 for number in re.findall(r"\d+", colour)[:3]]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def test_the_page_is_self_contained_and_names_stay_text(browser, report):
    page = browser.new_page()
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(report)

    assert requests == [report]
    assert page.title() == "flxgate: failed"
    assert page.locator("img, script").count() == 0
    assert page.locator("h2").all_inner_texts() == ["Findings", "Rooms"]
    assert MARKUP in page.locator(".room h3").first.inner_text()
    assert page.locator(".diff .removed").inner_text() == '-input String In_String = "Hello"'
    assert "<script>" in page.locator(".diff .added").inner_text()


def test_plans_put_each_door_on_its_side(browser, report):
    page = browser.new_page()
    page.goto(report)
    hall = page.locator(".room").first
    assert hall.locator("figcaption").all_inner_texts() == ["floor z=0", "floor z=1", "floor z=2"]
    assert "60 \N{MULTIPLICATION SIGN} 30 \N{MULTIPLICATION SIGN} 12 m" in hall.inner_text()

    floor = hall.locator("svg.plan").nth(1)
    cells = [cell.bounding_box() for cell in floor.locator(".cell").all()]
    east = floor.locator(".door").bounding_box()
    assert len(cells) == 18
    assert east["x"] < max(cell["x"] + cell["width"] for cell in cells) < east["x"] + east["width"]
    bad, better = (page.locator(f".finding .plan .{kind}").bounding_box() for kind in ("bad", "better"))
    assert better["y"] < bad["y"]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_is_readable_on_a_narrow_screen_in_either_scheme(browser, report, scheme):
    page = browser.new_page(color_scheme=scheme, viewport={"width": 400, "height": 800})
    page.goto(report)
    pairs = page.evaluate(
        """() => [...document.querySelectorAll("p, h1, h3, td, th, span, a, code, figcaption")].map(element => {
            let back = element;
            while (getComputedStyle(back).backgroundColor === "rgba(0, 0, 0, 0)") back = back.parentElement;
            return [getComputedStyle(element).color, getComputedStyle(back).backgroundColor];
        })"""
    )
    for pair in pairs:
        darker, lighter = sorted(map(luminance, pair))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair
    assert (luminance(pairs[0][1]) < 0.1) == (scheme == "dark")
    assert page.evaluate("document.documentElement.scrollWidth") <= 400
