"""Going through the pages of `diff` and `conflicts` as a reviewer does, in a real browser."""

import re

import pytest

from tests.reports.review_pages import is_in_sight, page_of, put, swipe, titles, view_of
from tests.support.assets import REAL, blueprint, call, chain, function
from tests.support.merges import diverge
from tests.support.objects import Pin
from tests.support.other_assets import weapons
from tests.support.project import Project

pytestmark = pytest.mark.xdist_group("browser")

_IS_READABLE = """() => {
    const line = document.querySelector("[aria-current]").getBoundingClientRect();
    const points = [line.top + 4, Math.min(line.bottom - 4, line.top + 60)];
    return points.every((y) => document.elementFromPoint(line.left + 20, y)?.closest("[aria-current]"));
}"""


def walker(name, speed, *functions):
    """Its changes are too many for the list beside the drawing to show at once."""
    calls = (
        call(f"Walk{n}", *(Pin(pin, REAL, default=speed) for pin in ("Speed", "Turn", "Lean"))) for n in range(1, 9)
    )
    steps = [put(step, n, 300 * n, 400 * n) for n, step in enumerate(calls, 1)]
    return blueprint(f"/Game/BP_{name}", *chain(*steps), functions=functions)


def new_project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("stepping") / "project")
    project.write("Game.uproject", "{}")
    project.git("init", "-b", "main")
    return project


@pytest.fixture(scope="module")
def commit(tmp_path_factory):
    project = new_project(tmp_path_factory)
    for asset in (*(walker(name, "1") for name in ("Ant", "Bee", "Cat")), weapons(10)):
        project.add(asset)
    project.commit_all()
    rest = function("Rest", *chain(put(call("Sit"), 20, 300, 0), put(call("Sleep"), 21, 4000, 0)))
    for asset in (walker("Ant", "2", rest), walker("Bee", "2"), walker("Cat", "2"), walker("New", "2"), weapons(12)):
        project.add(asset)
    project.commit_all()
    return page_of(project, "diff", "HEAD~", "HEAD")


@pytest.fixture(scope="module")
def conflict(tmp_path_factory):
    def at(speed):
        return lambda project: [project.add(walker(name, speed)) for name in ("Ant", "Bee")]

    project = new_project(tmp_path_factory)
    diverge(project, at("1"), at("2"), at("3"), exports=False)
    assert project.try_git("merge", "topic").status == 1
    return page_of(project, "conflicts")


def press(page, button):
    """Gives what the bar then names, and the node that is marked."""
    page.get_by_role("button", name=button).click()
    return *page.locator(".whereabouts b:visible").all_inner_texts(), *titles(page, ".current")


def test_next_goes_on_from_where_the_reader_is(open_report, commit, screen):
    page = open_report(commit, viewport=screen)
    assert press(page, "Next") == ("BP_Ant", "Walk 1")
    page.locator("#asset-3").evaluate("asset => asset.scrollIntoView()")
    page.locator("#at-asset", has_text="BP_Cat").wait_for()
    assert press(page, "Next") == ("BP_Cat", "Walk 1")
    assert press(page, "Next") == ("BP_Cat", "Walk 2")
    page.get_by_role("link", name="BP_Bee").click()
    assert press(page, "Next") == ("BP_Bee", "Walk 1")
    page.locator("#asset-2 li", has_text=re.compile("Walk.?5")).first.click()
    assert press(page, "Next") == ("BP_Bee", "Walk 6")
    page.locator("#asset-3").evaluate("asset => asset.scrollIntoView()")
    assert press(page, "Previous") == ("BP_Bee", "Walk 8")
    page.locator("#asset-2 .words").evaluate("list => (list.scrollTop = 0)")
    assert press(page, "Next") == ("BP_Bee", "Walk 1")
    # The table is too short, and too near the end, to be sure of reaching the top of the screen.
    page.locator("#assets li", has_text="DataTable").get_by_role("link").click()
    press(page, "Next")
    assert "Sword" in page.locator("[aria-current]").inner_text()


def test_an_asset_or_a_side_can_be_skipped(open_report, conflict, screen):
    page = open_report(conflict, viewport=screen)
    assert press(page, "Next") == ("BP_Ant", "ours", "Walk 1")
    assert press(page, "Skip side") == ("BP_Ant", "theirs", "Walk 1")
    assert press(page, "Skip side") == ("BP_Bee", "ours", "Walk 1")
    page.keyboard.press("Shift+A")
    assert press(page, "Next") == ("BP_Ant", "ours", "Walk 2")
    assert press(page, "Skip asset") == ("BP_Bee", "ours", "Walk 1")
    assert page.evaluate("document.documentElement.scrollWidth") <= screen["width"]


def test_every_step_shows_its_sentence_and_its_node_in_a_new_function_too(open_report, commit, screen):
    page = open_report(commit, viewport=screen)
    count, seen = int(page.locator("output").inner_text().split()[0]), set()
    for key in "n" * count + "p" * 12:
        page.keyboard.press(key)
        assert page.evaluate(_IS_READABLE), page.locator("output").inner_text()
        for title in titles(page, ".current"):
            assert is_in_sight(page, ".current")
            seen.add((page.locator("#at-asset").inner_text(), page.locator("#at-graph").text_content(), title))
    assert {("BP_Ant", "Rest", "Sit"), ("BP_Ant", "Rest", "Sleep"), ("BP_New", "EventGraph", "Walk 8")} <= seen


def test_the_list_of_assets_sums_each_up_and_filters_the_page(open_report, commit, screen):
    page = open_report(commit, viewport=screen)
    assert "8 nodes changed" in page.locator("#assets li", has_text="BP_Bee").inner_text()
    page.get_by_label("Class").select_option(label="Blueprint (4)")
    page.get_by_label("Status").select_option("modified")
    assert page.locator("#asset-filter [role=status]").inner_text() == "3 of 5 assets"
    # These letters are shortcuts too.
    page.get_by_label("Filter the assets").press_sequentially("bp_cat")
    assert (page.locator("#assets li:visible").count(), page.locator("article:visible").count()) == (1, 1)
    assert press(page, "Next") == ("BP_Cat", "Walk 1")
    assert page.locator("output").inner_text() == "Change 1 of 8"
    page.get_by_label("Filter the assets").fill("no such asset")
    press(page, "Skip asset")
    assert page.locator("output").inner_text() == "0 changes"


def test_a_swipe_on_a_drawing_scrolls_the_page_or_pans_sideways(open_report, commit, screen):
    page = open_report(commit, viewport=screen, has_touch=True)
    page.keyboard.press("n")
    view, top = view_of(page), page.evaluate("scrollY")
    swipe(page, -100, 0)
    assert (view_of(page)[0] > view[0], page.evaluate("scrollY")) == (True, top)
    swipe(page, 0, -100)
    page.wait_for_function("top => scrollY > top + 50", arg=top)
