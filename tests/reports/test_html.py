"""The HTML report as a whole, in a real browser: what it says was judged, and how a lead finds things in it."""

import re

import pytest

from tests.reports.report_pages import PHONE, report_of
from tests.support.assets import greeter
from tests.support.project import ROOMS, Project
from tests.support.studio import studio_door, studio_room

MARKUP = '</title><img src="x" onerror="document.title=1"><script>document.title=1</script>{{7*7}}'
BAD_DOOR = studio_door(3, 0, 0, "North")

pytestmark = pytest.mark.xdist_group("browser")


@pytest.fixture
def report(project):
    project.add(greeter())
    project.export()
    project.add(greeter(greeting=MARKUP))
    doors = [BAD_DOOR, studio_door(2, 1, 1, "East") | {"type": MARKUP}]
    project.write(f"{ROOMS}/Hall.json", studio_room(room_name=MARKUP, doors=doors))
    project.write(f"{ROOMS}/Sound.json", studio_room(doors=[studio_door(4, 0, 0, "North", type="DT_IronPortcullis")]))
    return report_of(project)


@pytest.fixture(scope="module")
def long_report(tmp_path_factory):
    """5,000 findings, with the rare rules and the only new finding on the last paths."""
    project = Project(tmp_path_factory.mktemp("long") / "project")
    project.write("Game.uproject", "{}")
    for number in range(4997):
        project.write(f"Content/Props/SM_{number:04}.uasset", "not a package")
    project.write(f"{ROOMS}/Yard.json", studio_room(room_name="Yard", doors=[]))
    project.write(f"{ROOMS}/Vault.json", studio_room(room_name="Vault", doors=[studio_door(4, 0, 0, "North")] * 2))
    project.git("init")
    project.commit_all()
    project.write(f"{ROOMS}/Zoo.json", studio_room(room_name="Zoo", doors=[BAD_DOOR]))
    return report_of(project)


def shown_paths(page):
    return page.evaluate(
        """() => new Promise(setTimeout).then(() => [...document.querySelectorAll(".finding")]
            .filter(card => card.checkVisibility())
            .map(card => card.querySelector(".path").textContent.split(":")[0]))"""
    )


def wait_for_status(page, words):
    page.locator("#status", has_text=words).wait_for()


def luminance(colour):
    channels = [int(number) / 255 for number in re.findall(r"\d+", colour)[:3]]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def test_the_page_is_self_contained_and_names_stay_text(open_report, report):
    page = open_report(report)
    assert page.requested == [report.as_uri()]
    assert page.title() == "Game: failed - flxgate"
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)
    assert MARKUP in page.locator(".room summary").first.inner_text()
    assert "<script>" in page.locator(".diff > .added").inner_text()


def test_the_browser_runs_no_script_but_the_pages_own(open_report, report):
    report.write_text(report.read_text("utf-8").replace("<main>", "<main><script>document.title = 1</script>"), "utf-8")
    page = open_report(report, refusals=1)
    assert page.title() == "Game: failed - flxgate"
    assert page.locator("#search").is_visible()


def test_a_diff_says_which_side_is_which(open_report, report):
    page = open_report(report)
    assert page.locator(".diff .removed").all_inner_texts() == [
        "- the export as it is",
        '-input String In_String = "Hello"',
    ]
    assert page.locator(".sides .added").inner_text() == "+ what the asset now gives"


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_is_readable_on_a_phone_in_either_scheme(open_report, report, scheme):
    page = open_report(report, color_scheme=scheme, viewport=PHONE)
    pairs = page.evaluate(
        """() => [...document.querySelectorAll("p, h1, td, th, span, a, code, small, figcaption, text")]
        .map(element => {
            let back = element;
            while (getComputedStyle(back).backgroundColor === "rgba(0, 0, 0, 0)") back = back.parentElement;
            const ink = getComputedStyle(element)[element.tagName === "text" ? "fill" : "color"];
            return [ink, getComputedStyle(back).backgroundColor];
        })"""
    )
    for pair in pairs:
        darker, lighter = sorted(map(luminance, pair))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair
    assert (luminance(pairs[0][1]) < 0.1) == (scheme == "dark")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_no_table_breaks_a_word_on_a_phone(open_report, report):
    lines_by_word = open_report(report, viewport=PHONE).evaluate(
        r"""() => [...document.querySelectorAll("td, th, td a")].flatMap(cell => [...cell.childNodes])
            .filter(node => node.nodeType === Node.TEXT_NODE)
            .flatMap(node => [...node.data.matchAll(/\w+/g)].map(word => {
                const range = new Range();
                range.setStart(node, word.index);
                range.setEnd(node, word.index + word[0].length);
                return [word[0], range.getClientRects().length];
            }))"""
    )
    assert ["DT_IronPortcullis", 1] in lines_by_word
    assert [word for word, lines in lines_by_word if lines > 1] == []


def test_it_names_the_project_the_commit_and_what_was_judged(open_report, repository):
    repository.write(f"{ROOMS}/Hall.json", studio_room())
    repository.git("add", ".")
    repository.git("commit", "-m", "Add a <b>hall</b>")
    commit = repository.git("rev-parse", "HEAD")[:8]
    repository.git("add", repository.write(f"{ROOMS}/Cell.json", studio_room(room_name="Cell")))
    for arguments, judged in (
        (["--all"], "the whole working tree"),
        (["--no-cache"], "all that the next commit would hold"),
        (["--since", "main"], f"what changed since main ({commit})"),
    ):
        page = open_report(report_of(repository, *arguments))
        assert page.locator("h1").inner_text().split() == ["Game", "✓", "Passed"]
        assert judged in page.locator("#judged").inner_text()
        assert f"{commit} on main: Add a <b>hall</b>" in page.locator("#judged").inner_text()


def test_only_a_check_that_read_everything_looks_like_a_pass(open_report, project):
    page = open_report(report_of(project))
    assert (page.title(), page.locator(".pass").count()) == ("Game: nothing to check - flxgate", 0)

    project.write(f"{ROOMS}/Hall.json", studio_room())
    project.write("Content/Broken.uasset", b"not a package")
    project.write(".flxgate.yaml", "rules:\n  unreadable: warning\n")
    page = open_report(report_of(project))
    assert (page.title(), page.locator(".pass").count()) == ("Game: not all checked - flxgate", 0)
    assert "Files not read: 1 unreadable" in page.locator("header").inner_text()

    project.write(".flxgate.yaml", "<b>nonsense</b>: 1\n")
    assert project.flxgate("check", "--all", "--html", "../report.html").status == 2
    page = open_report(project.root.parent / "report.html")
    assert page.title() == "flxgate: could not run"
    assert "<b>nonsense</b>" in page.locator("main").inner_text()


def test_a_room_links_to_its_own_findings_and_back(open_report, project):
    for name in ("Attic", "Cellar"):
        project.write(f"{ROOMS}/{name}.json", studio_room(room_name=name, doors=[BAD_DOOR]))
    page = open_report(report_of(project))
    page.locator(".room", has_text="Cellar").get_by_role("link", name="1 finding").click()
    wait_for_status(page, "1 of 2 findings: only Cellar")
    assert shown_paths(page) == [f"{ROOMS}/Cellar.json"]
    page.get_by_role("link", name="Room: Cellar").click()
    assert page.locator(".room.target summary b").inner_text() == "Cellar"

    # The other room's door leads to a finding that is filtered out just now.
    page.locator(".room", has_text="Attic").locator("td a").click()
    page.locator(".finding.target", has_text="Attic.json").wait_for()


def test_a_long_report_opens_short_with_every_rule_and_the_new_first(open_report, long_report):
    page = open_report(long_report)
    rows = [row.split() for row in page.locator("#by-rule tbody tr").all_inner_texts()]
    assert rows == [
        ["door-off-boundary", "1", "1"],
        ["unreadable", "4997"],
        ["door-duplicate", "1"],
        ["room-no-doors", "1"],
    ]
    assert page.locator("#by-asset a").first.inner_text() == "Zoo.json"
    assert shown_paths(page) == [f"{ROOMS}/Zoo.json"]
    assert page.locator(".finding").count() == 5000
    assert page.evaluate("document.documentElement.scrollHeight / innerHeight") < 6
    assert long_report.stat().st_size < 3_500_000


@pytest.mark.parametrize("options", [{}, {"viewport": PHONE}], ids=["desk", "phone"])
def test_any_rule_or_asset_of_5000_findings_is_two_actions_away(open_report, long_report, options):
    page = open_report(long_report, **options)
    for rule, count in (("room-no-doors", 1), ("unreadable", 4997), ("door-duplicate", 1)):
        page.locator("#by-rule a", has_text=rule).click()
        wait_for_status(page, f"{count:,} of 5,000 findings: only {rule}")
        assert len(shown_paths(page)) == min(count, 50)
    page.locator("#search").fill("props\\sm_499")
    assert page.locator("#by-asset tbody tr:not([hidden])").count() == 7
    page.locator("#by-asset tr:not([hidden]) a").last.click()
    wait_for_status(page, "1 of 5,000")
    assert shown_paths(page) == ["Content/Props/SM_4996.uasset"]
    assert page.evaluate("document.querySelector('.finding:not([hidden])').getBoundingClientRect().top < innerHeight")


def test_filters_folds_and_more(open_report, long_report):
    page = open_report(long_report)
    page.locator("#age").select_option("old")
    wait_for_status(page, "4,999 of 5,000")
    page.locator("#severity").select_option("warning")
    wait_for_status(page, "0 of 5,000")
    page.locator("#clear").click()
    page.locator("#fold").click()
    assert shown_paths(page) == []
    page.locator("#fold").click()
    assert len(shown_paths(page)) == 53
    page.locator(".more", has_text="4,947 left").click()
    assert len(shown_paths(page)) == 253
    page.locator("#more-assets", has_text="4,900 left").click()
    assert page.locator("#by-asset tbody tr:not([hidden])").count() == 600

    page.goto(f"{long_report.as_uri()}#rule=room-no-doors")
    wait_for_status(page, "only room-no-doors")
    page.go_back()
    page.locator("#clear").wait_for(state="hidden")


def test_the_page_works_without_its_script(open_report, report):
    page = open_report(report, java_script_enabled=False)
    assert not page.locator("#search").is_visible()
    page.locator("#by-rule a", has_text="stale-export").click()
    assert "no longer matches" in page.locator(".finding:target").inner_text()
