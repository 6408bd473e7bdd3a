"""The pages of `diff`, `conflicts` and `show`, in a real browser."""

import re
import sys

import pytest

from flxgate.reports.review import budget
from tests.reports.report_pages import PHONE
from tests.reports.review_pages import SHOWN, diff_page, drawing_faults, is_in_sight, page_of, put, titles, view_of
from tests.support.assets import (
    REAL,
    STRING,
    blueprint,
    call,
    chain,
    comment,
    custom_event,
    door,
    get,
    greeter,
    link,
    node,
    operator,
    output,
    reroute,
    room,
)
from tests.support.merges import diverge
from tests.support.objects import Asset, Import, Pin, Type, cells
from tests.support.other_assets import actor, expression, material, scalar_input, table, weapons, wire, world
from tests.support.project import CHECKOUT, run_process

MARKUP = '</title></text><img src="x" onerror="document.title=1"><script>document.title=1</script>{{7*7}}'
STEPS = {"Jump": 10, "Dash": 11, "Wave": 12}

pytestmark = pytest.mark.xdist_group("browser")


def hero(step="Jump", speed="380", knot_number=5, note="Mind the wall"):
    """Whichever step it takes is in the same place, far from the start."""
    go, walk = put(custom_event("Go"), 1, 0, 0), put(call("Walk", Pin("Speed", REAL, default=speed)), 2, 300, 0)
    turn = put(call("Turn", Pin("Angle", REAL), NodeComment=note), 3, 600, 0)
    pace, knot, times = put(get("Pace"), 4, 100, 200), reroute(), operator("Multiply_DoubleDouble", b="2")
    link(pace["Pace"], put(knot, knot_number, 300, 200)["InputPin"])
    link(knot["OutputPin"], put(times, 6, 400, 200)["A"])
    link(times["ReturnValue"], turn["Angle"])
    flow = chain(go, walk, turn, put(call(step), STEPS[step], 5000, 900))
    return blueprint("/Game/BP_Hero", *flow, pace, knot, times, put(comment("Movement"), 7, -30, -20))


@pytest.fixture
def edit(project):
    return diff_page(project, hero(), hero("Dash", "420", knot_number=8))


def luminance(colour):
    channels = [int(number) / 255 for number in re.findall(r"\d+", colour)[:3]]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def test_each_change_is_marked_by_a_word_and_a_line_style(open_report, edit):
    page = open_report(edit)
    assert page.requested == [edit.as_uri()]
    marked = {action: titles(page, f".node.{action}") for action in ("added", "removed", "changed")}
    assert marked == {"added": ["Dash"], "removed": ["Jump"], "changed": ["Turn", "Walk"]}
    assert set(page.locator(f"{SHOWN} .word").all_text_contents()) == {"+ added", "- removed", "~ changed"}
    dashes = page.locator(f"{SHOWN} .ring").evaluate_all("all => all.map(e => getComputedStyle(e).strokeDasharray)")
    assert len(set(dashes)) == 3
    walk = page.locator(f"{SHOWN} .node.changed", has_text="Walk")
    assert walk.locator("text").all_text_contents() == ["Walk", "~", "Speed", "380.0", "→", "420.0", "~ changed"]
    # The reroute that was made anew changes nothing, so neither it nor its wires are marked.
    counts = [page.locator(f"{SHOWN} {each}").count() for each in (".wire.added", ".wire.removed", ".wire", ".knot")]
    assert counts == [1, 1, 7, 1]
    assert page.locator(".knot.added, .knot.removed").count() == 0
    assert page.locator(f"{SHOWN} .node.added").get_attribute("transform") == "translate(5000 900)"
    assert drawing_faults(page) == []


@pytest.mark.parametrize(("scheme", "screen"), [("light", None), ("dark", None), ("light", PHONE), ("dark", PHONE)])
def test_it_opens_on_the_change_and_steps_through_the_rest(open_report, edit, scheme, screen):
    page = open_report(edit, color_scheme=scheme, viewport=screen)
    page.locator(".canvas[style*=background-size]").wait_for()
    assert is_in_sight(page, '[data-part="0"]')
    assert not is_in_sight(page, ".node.added")
    for number, title in enumerate(["Walk", "Turn", "Dash", "Jump"], 1):
        page.keyboard.press("n")
        assert (titles(page, ".current"), page.locator("output").inner_text()) == ([title], f"Change {number} of 4")
        assert is_in_sight(page, ".current")
    page.get_by_role("button", name="Previous").click()
    assert page.locator("li[aria-current]").inner_text() == "+ node Dash"

    pairs = page.locator("p, h1, h2, h3, button, output, code, .badge, .sign:not(text)").evaluate_all(
        """all => all.map(element => {
            let back = element;
            while (getComputedStyle(back).backgroundColor === "rgba(0, 0, 0, 0)") back = back.parentElement;
            return [getComputedStyle(element).color, getComputedStyle(back).backgroundColor];
        })"""
    )
    for pair in pairs:
        darker, lighter = sorted(map(luminance, pair))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair
    assert (luminance(pairs[0][1]) < 0.1) == (scheme == "dark")
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_the_controls(open_report, edit):
    page = open_report(edit, has_touch=True)
    page.get_by_role("button", name="Before").click()
    assert titles(page, ".node") == ["Go", "Jump", "Turn", "Walk"]
    assert page.locator(f"{SHOWN} .node.removed").get_attribute("transform") == "translate(5000 900)"
    page.keyboard.press("3")
    assert titles(page, ".node") == ["Dash", "Go", "Turn", "Walk"]
    page.locator("li.removed").click()
    assert (titles(page, ".current"), page.locator("[aria-pressed=true]").inner_text()) == (["Jump"], "Both")

    def changes(act):
        """Which way the view's left edge and its width went."""
        old, _, new = view_of(page), act(), view_of(page)
        return tuple((new[n] > old[n] + 1) - (new[n] < old[n] - 1) for n in (0, 2))

    def drag():
        page.mouse.down()
        page.mouse.move(x + 90, y)
        page.mouse.up()

    def wheel():
        old = page.locator(".canvas svg").get_attribute("viewBox")
        page.mouse.wheel(0, 100)
        page.locator(f'.canvas svg:not([viewBox="{old}"])').wait_for()

    def pinch():
        session = page.context.new_cdp_session(page)
        for kind, apart in (("touchStart", 30), ("touchMove", 90), ("touchEnd", 0)):
            points = [{"x": x + side * apart, "y": y, "id": side + 1} for side in (-1, 1) if apart]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    assert changes(page.get_by_role("button", name="Zoom in").click) == (1, -1)
    assert changes(lambda: page.keyboard.press("-")) == (-1, 1)
    canvas = page.get_by_role("group", name="Drawing of EventGraph").bounding_box()
    x, y = canvas["x"] + 200, canvas["y"] + 100
    page.mouse.move(x, y)
    assert changes(drag) == (-1, 0)
    assert changes(lambda: page.keyboard.press("ArrowRight")) == (1, 0)
    assert changes(wheel) == (-1, 1)
    assert changes(pinch) == (1, -1)
    page.keyboard.press("0")
    assert is_in_sight(page, ".node.added")
    assert is_in_sight(page, ".comment")


def test_it_can_be_read_without_the_script(open_report, edit):
    page = open_report(edit, java_script_enabled=False)
    assert page.get_by_role("button").count() == 0
    assert "node Walk: Speed was 380.0, is 420.0" in page.locator(".changes").inner_text()
    assert page.locator(f"{SHOWN} .node.added").bounding_box()["height"] > 40


def test_hostile_and_long_names_stay_text_inside_their_nodes(open_report, project):
    def asset(text):
        step = call(text, Pin(text, STRING, default=text * 9), output("戦士" * 40, Type(MARKUP)), NodeComment=text)
        return blueprint("/Game/BP", put(step, 1, 0, 0), put(comment(text), 2, 0, 0), put(call("W" * 200), 3, 9, 9))

    page = open_report(diff_page(project, asset("\u202e\x07"), asset(MARKUP)))
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)
    assert page.title().startswith("flxgate diff")
    assert MARKUP in page.locator(".changes").inner_text()
    assert "</title></text>" in page.locator(f"{SHOWN} .heading").first.text_content()
    assert not {"\u202e", "\x07"} & set(page.content())
    assert drawing_faults(page) == []

    for before, after in (
        (table("/Game/DT", {MARKUP: {MARKUP: "a"}}), table("/Game/DT", {MARKUP: {MARKUP: MARKUP}})),
        (world("/Game/L", actor("A", "A")), world("/Game/L", actor("A", MARKUP, (900, 0, 0)))),
    ):
        page = open_report(diff_page(project, before, after))
        assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)
        assert "<img" in page.locator("main").inner_text()


def test_a_material(open_report, project):
    def asset(factor):
        source = expression("Constant_0", R=0.5, MaterialExpressionEditorX=-500)
        times = expression("Multiply_0", A=wire(source), ConstB=factor, MaterialExpressionEditorX=-300)
        return material("/Game/M", [source, times], False, Roughness=scalar_input(times))

    page = open_report(diff_page(project, asset(2.0), asset(3.0)))
    assert titles(page, ".changed") == ["Multiply"]
    assert page.locator(f"{SHOWN} :is(.old, .new)").all_text_contents() == ["2", "3"]
    assert (page.locator(f"{SHOWN} .wire").count(), drawing_faults(page)) == (2, [])


def test_a_state_machine_has_arrows_with_the_transition_half_way(open_report, project):
    def state(kind, number, x):
        pins = Pin("In", Type("transition")), output("Out", Type("transition"))
        return put(node(f"/Script/AnimGraph.{kind}", *pins), number, x, 0)

    idle, run = state("AnimStateNode", 1, 0), state("AnimStateNode", 2, 600)
    rule = state("AnimStateTransitionNode", 3, -900)
    link(idle["Out"], rule["In"])
    link(rule["Out"], run["In"])
    page = open_report(page_of(project, "show", project.add(blueprint("/Game/ABP", idle, run, rule))))
    left, right, middle = (each.bounding_box()["x"] for each in page.locator(".state, .transition").all())
    assert left < middle < right
    assert (page.locator(".arrow").count(), page.locator(".pin").count()) == (2, 0)


def test_a_table_shows_its_changed_cells(open_report, project):
    page = open_report(diff_page(project, weapons(10), weapons(12)))
    assert page.locator(".cells tr").count() == 2
    assert page.locator(".cells tr.changed :is(th, td)").all_inner_texts() == ["Sword ~ changed", "10 → 12"]


def test_a_level_is_seen_from_above(open_report, project):
    def asset(x, *more):
        return world("/Game/L", actor("A", "Crate", (x, 0, 0)), actor("B", "Wall", (0, -800, 0)), *more)

    page = open_report(diff_page(project, asset(0), asset(900, actor("C", "Lamp", (0, 700, 0)))))
    was, moved, added = (page.locator(f".actor.{each}").bounding_box() for each in ("was", "changed", "added"))
    assert moved["y"] + 100 < was["y"]
    assert added["x"] > was["x"] + 100
    assert page.locator(".name", has_text="Wall").count() == 1
    assert "actor Crate moved 9 m" in page.locator(".changes").inner_text()
    assert drawing_faults(page) == []


def test_actors_in_files_of_their_own_share_one_drawing(open_report, repository):
    for name, x in (("Lamp", 0), ("Crate", 900)):
        placed = actor(name, name, (x, 0, 0))
        placed.outer = Import("/Game/L.L:PersistentLevel", "Level")
        repository.add(Asset(f"/Game/__ExternalActors__/L/E{x}", [placed]))
    repository.git("add", "-A")
    page = open_report(page_of(repository, "diff", "--staged"))
    assert (page.locator(".canvas").count(), page.locator(".actor.added").count()) == (1, 2)
    assert "/Game/L World" in " ".join(page.locator("h2").first.inner_text().split())


def test_a_room_has_its_plan_before_and_after(open_report, project):
    def asset(y):
        return room("/Game/DA", SecondPoint=cells(1, 3, 1), Doors=[door(0, 0, 0, "South"), door(0, y, 0, "North")])

    page = open_report(diff_page(project, asset(0), asset(2)))
    assert page.locator(".plans h3").all_inner_texts() == ["Before", "After"]
    assert [plan.locator(".highlight").count() for plan in page.locator(".plan").all()] == [1, 1]


def test_a_change_of_many_assets_says_what_was_not_read_and_what_is_left_out(open_report, repository, monkeypatch):
    monkeypatch.setattr(budget, "MOST_NODES_OF_A_GRAPH", 5)
    repository.add(hero(), saved_by=(5, 3))
    repository.commit_all()
    repository.add(hero("Dash"), saved_by=(5, 5))
    repository.add(greeter())
    repository.write("Content/Broken.uasset", "not a package")
    repository.git("add", "-A")
    page = open_report(page_of(repository, "diff", "--staged", status=1))
    assert page.locator("nav .badge").all_inner_texts() == ["modified", "added"]
    notices = " ".join(page.locator(".notice, .left-out").all_inner_texts())
    for words in (
        "1 asset could not be read",
        "Broken.uasset: not read",
        "engine version changed, from Unreal 5.3 to 5.5",
        "Left out: 4 nodes",
    ):
        assert words in notices
    assert titles(page.locator("#asset-1"), ":is(.added, .removed, .changed)") == ["Dash", "Jump", "Turn"]


def test_stepping_reaches_a_drawing_far_down_a_long_page(open_report, repository):
    for speed in ("1", "2"):
        for number in range(24):
            step = put(call("Walk", Pin("Speed", REAL, default=speed)), 1, 0, 0)
            repository.add(blueprint(f"/Game/BP_{number:02}", step))
        repository.commit_all()
    page = open_report(page_of(repository, "diff", "HEAD~", "HEAD"))
    page.keyboard.press("p")
    assert page.locator("output").inner_text() == "Change 24 of 24"
    page.wait_for_function("() => document.querySelector('#asset-24 .current').getBoundingClientRect().y < innerHeight")
    assert page.locator("#asset-24 .current").first.bounding_box()["y"] > 0


def test_a_conflict_has_both_sides_and_their_overlap(open_report, repository):
    base, ours, theirs = hero(), hero(speed="1", note="Duck"), hero("Wave", "2", note="Duck")
    diverge(repository, *(lambda it, asset=asset: it.add(asset) for asset in (base, ours, theirs)), exports=False)
    assert repository.try_git("merge", "topic").status == 1
    page = open_report(page_of(repository, "conflicts"))
    assert [" ".join(text.split()) for text in page.locator(".who").all_inner_texts()] == [
        "ours: main, by Programmer redo this side",
        "theirs: topic, by Designer ✓ keep this side",
    ]
    assert "Both changed node Walk. Keep theirs" in page.locator(".notice").inner_text()
    for side in page.locator(".side").all():
        assert titles(side, ".node:has(.word:text('both sides'))") == ["Walk"]
    assert titles(page, ".added") == ["Wave"]
    [shared] = page.locator("li", has_text="the other side has this").all_inner_texts()
    assert "note was Mind the wall, is Duck" in shared
    assert drawing_faults(page) == []


def test_show_draws_one_version(open_report, project):
    page = open_report(page_of(project, "show", CHECKOUT / "examples/Content/Blueprints/BP_Gate.t3d"))
    assert page.locator("h3").all_inner_texts() == ["EventGraph", "SetBarsHeight"]
    assert (page.locator(".ring").count(), drawing_faults(page)) == (0, [])
    page = open_report(page_of(project, "show", CHECKOUT / "examples/Content/Rooms/DA_Bend.t3d"))
    assert page.locator(".plan .door").count() == 2
    page = open_report(page_of(project, "show", CHECKOUT / "examples/Content/Rooms/DT_Portcullis.t3d"))
    assert "DoorType" in page.locator("pre").inner_text()


@pytest.mark.parametrize("case", ["Blueprint-11", "Blueprint-13", "Material-05", "World-08"])
def test_real_changes_are_legible(open_report, project, corpus, case):
    files = [next((corpus / "changes" / case / side).iterdir()) for side in ("before", "after")]
    page = open_report(page_of(project, "diff", "--files", *files))
    assert page.locator(f"{SHOWN} .ring").count() > 9
    assert drawing_faults(page) == []


def test_the_file(repository):
    source = repository.add(greeter())
    repository.commit_all()
    run = repository.flxgate("diff", "--html", "out/page.html")
    assert (run.status, run.out) == (0, "No asset differs.\n")
    assert "No asset differs." in repository.read("out/page.html")

    assert repository.flxgate("diff", "no-such-branch", "--html", "out/page.html").status == 2
    assert not (repository / "out/page.html").exists()
    for name in ("out", source):
        run = repository.flxgate("diff", "--html", name)
        assert run.status == 2
        assert name in run.err
    assert repository.git("status", "--porcelain").strip() == ""


def test_diff_without_a_page_imports_none_of_this(repository):
    repository.add(greeter())
    repository.commit_all()
    repository.add(greeter(greeting="Bye"))
    run = run_process([sys.executable, "-X", "importtime", "-m", "flxgate", "diff"], repository.root)
    assert "Bye" in run.out
    assert not re.search(r"reports\.review|jinja2", run.err)
