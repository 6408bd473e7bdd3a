"""Finding one's way about the page of `show`, in a real browser."""

import pytest

from tests.reports.review_pages import drawing_faults, is_in_sight, page_of, put, titles
from tests.support.assets import (
    STRING,
    blueprint,
    call,
    chain,
    class_of,
    custom_event,
    event,
    exec_in,
    exec_out,
    function,
    graph,
    node,
)
from tests.support.objects import Pin, Struct
from tests.support.other_assets import actor, expression, material, scalar_input, wire, world
from tests.support.project import Project

pytestmark = pytest.mark.xdist_group("browser")


@pytest.fixture(scope="module")
def shown(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("show") / "project")
    project.write("Game.uproject", "{}")
    macro = graph("Twice", node("Tunnel", exec_out(), bCanHaveOutputs=True))
    use = node("MacroInstance", exec_in(), MacroGraphReference=Struct("GraphReference", MacroGraph=macro))
    steps = [event("ReceiveBeginPlay"), call("Rest"), call("Wake"), call("Rest", owner=class_of("/Game/BP_Dog")), use]
    flow = chain(*(put(step, number, 250 * number, 0) for number, step in enumerate(steps, 1)))
    say = call("PrintString", Pin("InString", STRING, default="A long time ago, in a <b>galaxy</b> far away"))
    wake = chain(put(custom_event("Wake"), 10, 9000, 6000), put(say, 11, 9300, 6000))
    rest = function("Rest", put(call("PrintString"), 12, 400, 0))
    return page_of(project, "show", project.add(blueprint("/Game/BP", *flow, *wake, functions=[rest], macros=[macro])))


def marked(page):
    assert is_in_sight(page, ".current")
    return page.locator(".figure:has(.current) h3").inner_text(), *titles(page, ".current")


def test_a_large_graph_opens_on_its_first_event_at_a_size_to_read(open_report, shown, screen):
    page = open_report(shown, viewport=screen)
    page.locator(".canvas[style*=background-size]").first.wait_for()
    assert is_in_sight(page, '.node:has-text("BeginPlay")')
    assert page.locator(".title").first.evaluate("text => text.getScreenCTM().a * 13") >= 9


def test_a_large_material_opens_on_its_result(open_report, project, screen):
    source = expression("Constant_0", R=0.5, MaterialExpressionEditorX=-9000, MaterialExpressionEditorY=-4000)
    times = expression("Multiply_0", A=wire(source), MaterialExpressionEditorX=-6000)
    asset = material("/Game/M", [source, times], False, Roughness=scalar_input(times))
    page = open_report(page_of(project, "show", project.add(asset)), viewport=screen)
    page.locator(".canvas[style*=background-size]").wait_for()
    assert is_in_sight(page, '.node:has-text("Roughness")')


def test_events_are_listed_and_a_call_opens_what_it_calls(open_report, shown, screen):
    page = open_report(shown, viewport=screen)
    events = page.get_by_label("Events").get_by_role("link")
    assert events.all_inner_texts() == ["Event BeginPlay", "Wake"]
    events.last.click()
    assert marked(page) == ("EventGraph", "Wake")
    # The other Rest belongs to another Blueprint.
    assert titles(page, "a > .node") == ["Rest", "Twice", "Wake"]
    for name, place in (("Rest", "Rest"), ("Twice", "Twice"), ("Wake", "EventGraph")):
        page.get_by_role("button", name="Fit all").first.click()
        page.locator(".scene a", has_text=name).click()
        assert marked(page)[0] == place
        assert page.locator(".current.source:focus").count() == 1
        page.go_back()
        page.locator("a > .current").wait_for()
        assert marked(page) == ("EventGraph", name)


def test_nodes_are_found_by_title_or_value(open_report, shown, screen):
    page = open_report(shown, viewport=screen)
    page.keyboard.press("/")
    page.keyboard.type("printstring")
    assert page.locator("output").inner_text() == "2 found"
    for place in ("EventGraph", "Rest"):
        page.keyboard.press("Enter")
        assert marked(page)[0] == place
    page.get_by_label("Search the drawings").fill("galaxy")
    assert "<b>galaxy</b>" in page.locator("#matches").inner_text()
    page.locator("#matches a").click()
    assert (marked(page)[0], page.locator("output").inner_text()) == ("EventGraph", "1 of 1")


def test_every_actor_has_a_name(open_report, project, screen):
    crowd = [actor(f"A{n}", f"Crate{n:03}", (n % 3, n // 3, 0)) for n in range(160)]
    level = world("/Game/L", *crowd, actor("Sky", "Sky", (900_000, 0, 0)))
    page = open_report(page_of(project, "show", project.add(level)), viewport=screen)
    assert (page.locator(".actors a").count(), drawing_faults(page)) == (161, [])
    assert not page.locator(".scene text", has_text="Crate159").is_visible()
    for name in ("Crate159", "Sky"):
        page.locator(".actors a", has_text=name).click()
        assert page.locator(".current text:visible").text_content() == name
        assert is_in_sight(page, ".current")

    page = open_report(page_of(project, "show", project.add(world("/Game/One", crowd[0]))), viewport=screen)
    assert page.locator(".actors").inner_text() == "Crate000 not drawn"
