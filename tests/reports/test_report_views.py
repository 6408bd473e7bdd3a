"""How the report's counts, address and focus follow what the reader chooses, in a real browser."""

import re

import pytest

from flxgate.checks.registry import RULES
from tests.reports.report_pages import report_of
from tests.support.assets import texture
from tests.support.cpp import WEAPON_H, add_module, armed_assets
from tests.support.project import ROOMS, Project
from tests.support.studio import studio_door, studio_room

pytestmark = pytest.mark.xdist_group("browser")

LONG_NAME = "Room_TheGreatHallOfTheMountainKingWithItsBalconiesAndStairs"


def outside(count):
    return [studio_door(20 + number, 0, 0, "North") for number in range(count)]


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("views") / "project")
    project.write("Game.uproject", "{}")
    project.write(".flxgate.yaml", "rules:\n  unreadable: warning\n")
    for number in range(60):
        project.write(f"Content/Props/SM_{number:02}.uasset", "not a package")
    doors = [*outside(11), *[studio_door(4, 0, 0, "North")] * 2]
    project.write(f"{ROOMS}/{LONG_NAME}.json", studio_room(room_name="Hall", doors=doors))
    project.git("init")
    project.commit_all()
    project.write(f"{ROOMS}/Zoo.json", studio_room(room_name="Zoo", doors=outside(2)))
    return report_of(project)


def rows(page, table):
    return {name: counts for name, *counts in page.locator(f"#by-{table} tbody tr:not([hidden])").evaluate_all(ROWS)}


ROWS = "rows => rows.map(row => [...row.cells].map(cell => (cell.querySelector('a') ?? cell).textContent))"
VIEW = """() => [
    [...document.querySelectorAll("#controls :is(input, select)")].map(control => control.value),
    document.querySelector("#status").textContent,
    [...document.querySelectorAll(".finding, .room .plan")].filter(part => part.checkVisibility()).map(part => part.id),
    document.querySelector(".target")?.id,
]"""


def test_the_counts_follow_the_filters_and_are_whole(open_report, report, screen):
    page = open_report(report, viewport=screen)
    rule = next(iter(rows(page, "rule")))
    assert rows(page, "rule")[rule] == ["2", "13", ""]
    assert page.evaluate(
        "[...document.querySelectorAll('html, #counts .scrolls')].every(e => e.scrollWidth <= e.clientWidth)"
    )

    page.locator("#age").select_option("old")
    assert rows(page, "rule")[rule] == ["", "11", ""]
    assert rows(page, "asset")[f"{LONG_NAME}.json"] == ["", "12", ""]
    page.locator("#by-rule a", has_text=rule).click()
    assert rows(page, "asset") == {f"{LONG_NAME}.json": ["", "11", ""]}
    assert page.locator("#by-asset th").first.inner_text() == "Asset (1)"
    assert page.locator(".room a.badge").all_inner_texts() == ["0 of 2 findings", "11 of 12 findings"]

    page.locator("#search").fill("sm_0")
    assert rows(page, "rule") == {"unreadable": ["", "", "10"]}
    assert "10 warnings of 60" in page.locator(".group:not([hidden]) > summary").inner_text()


def test_the_address_holds_the_whole_view(open_report, report, screen):
    page = open_report(report, viewport=screen)

    def is_same_elsewhere():
        other = page.context.browser.new_page(viewport=screen)
        other.goto(page.url)
        seen = other.evaluate(VIEW)
        other.close()
        return seen == page.evaluate(VIEW)

    page.locator("#search").fill("props & =")
    assert is_same_elsewhere()
    page.locator("#search").fill("content")
    page.locator("#severity").select_option("warning")
    page.locator("#age").select_option("old")
    page.locator("#by-rule a", has_text="unreadable").click()
    page.locator(".more", has_text="10 left").click()
    assert page.locator(".finding:visible").count() == 60
    assert is_same_elsewhere()

    page.locator("#clear").click()
    page.locator("#new summary").first.click()
    page.wait_for_url(re.compile("open="))
    assert page.locator(".finding:visible").count() == 0
    assert is_same_elsewhere()

    page.locator("#by-asset a", has_text="Zoo").click()
    page.get_by_role("link", name="Room: Zoo").first.click()
    assert is_same_elsewhere()
    page.go_back()
    page.locator(".target").wait_for(state="detached")
    assert "only Zoo.json" in page.locator("#status").inner_text()

    page.goto(f"{report.as_uri()}#rule=gone&severity=dire&open=x.-1&more=x&at=%")
    page.locator("#clear").wait_for(state="hidden")


def test_the_focus_follows_a_choice(open_report, report, screen):
    page = open_report(report, viewport=screen)

    def after_choosing(control):
        control.press("Enter")
        focused = page.locator(":focus")
        assert 0 <= focused.bounding_box()["y"] + 1 < screen["height"]
        return focused.inner_text()

    assert after_choosing(page.locator("#by-rule a", has_text="unreadable")).startswith("unreadable")
    assert "SM_50" in after_choosing(page.locator(".more", has_text="10 left"))
    assert "Fold all" in after_choosing(page.locator("#clear"))
    assert after_choosing(page.get_by_role("link", name="Room: Zoo").first).startswith("Zoo")
    assert "Zoo.json" in after_choosing(page.locator(".room td a").first)


def test_a_folded_group_says_how_to_mend_it(open_report, report, screen):
    group = open_report(report, viewport=screen).locator(".group:not([open])", has_text="door-duplicate")
    assert f"To mend it: {RULES['door-duplicate'].mend}" in group.inner_text()


def test_a_redirect_is_copied_from_its_box(open_report, repository, screen):
    add_module(repository)
    for asset in armed_assets():
        repository.add(asset)
    repository.export_and_commit()
    repository.edit(WEAPON_H, "void Fire", "void Shoot")
    page = open_report(report_of(repository), viewport=screen)
    assert page.locator(".paste").evaluate("box => box.scrollWidth <= box.clientWidth")
    page.get_by_role("button", name="Copy").click()
    page.get_by_role("button", name="Copied").wait_for()
    # A field of one line has a space for each line's end.
    page.locator("#search").press("ControlOrMeta+v")
    assert re.fullmatch(r'.*\+FunctionRedirects=\(OldName=".*Fire",NewName=".*Shoot"\)', page.input_value("#search"))


def test_every_file_that_needs_a_lost_asset_is_named(open_report, project, screen):
    for number in range(14):
        project.add(texture(f"/Game/T_{number}", "/Game/Gone"))
    page = open_report(report_of(project), viewport=screen)
    for fold in page.locator(".offenders summary").all():
        fold.click()
    assert len(set(re.findall(r"T_\d+", page.locator("#findings").inner_text()))) == 14
