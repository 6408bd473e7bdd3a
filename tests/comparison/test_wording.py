"""`flxgate diff` says what a reviewer needs to know, in the editor's words."""

import copy
import re

import pytest

from flxgate.comparison.assets import asset_change
from flxgate.comparison.contents import compare_contents, review_contents
from flxgate.comparison.model import Action, Change
from flxgate.comparison.versions import contents_of
from flxgate.comparison.words import tally
from flxgate.reports.diff_markdown import diff_markdown
from flxgate.reports.diff_text import diff_text
from tests.comparison.test_properties import subject
from tests.support.assets import (
    BOOL,
    REAL,
    STRING,
    asset_at,
    assign,
    blueprint,
    call,
    chain,
    custom_event,
    data_asset,
    event,
    get,
    greeter,
    link,
    variable,
)
from tests.support.diffs import changes_between
from tests.support.objects import Enum, Guid, Import, Name, Obj, Pin, Struct
from tests.support.other_assets import table

GUID = "AB" * 16


def read(asset):
    return asset and contents_of(subject(asset))


def reviewed(before, after, path="Asset.uasset"):
    return asset_change(None, path, read(before), read(after), False, for_review=True)


def lines(before, after):
    return [line.strip() for line in diff_text([reviewed(before, after)]).splitlines()[2:-2]]


def numbered(*nodes, **details):
    for number, node in enumerate(nodes, 1):
        node.properties["NodeGuid"] = Guid(f"{number:032X}")
    return blueprint("/Game/BP", *nodes, **details)


def say(text):
    return call("PrintString", Pin("InString", STRING, default=text))


def test_a_new_blueprint_shows_its_logic_folded():
    markdown = diff_markdown([reviewed(None, greeter(), path) for path in ("A.uasset", "B.uasset")])
    folded = markdown.split("</summary>")[1]
    assert "<li>In <code>EventGraph &gt; Event BeginPlay</code><ul>" in folded
    assert "node <code>Print String</code>: <code>In String = &quot;Hello&quot;</code>" in folded


def test_changes_stand_under_their_events_by_the_names_in_the_drawing(project):
    def asset(text):
        return numbered(*chain(custom_event("Open"), say("A"), say(text)), *chain(custom_event("Shut"), say(text)))

    assert lines(asset("B"), asset("C")) == [
        "in EventGraph > Open",
        '~ node Print String #2: In String was "B", is "C"',
        "in EventGraph > Shut",
        '~ node Print String: In String was "B", is "C"',
    ]
    change = changes_between(project, asset("B"), asset("C"))[0]
    assert (change["name"], change["field"], change["event"]) == ("PrintString_2", "In_String", "Open")
    assert change["shown"] == {"name": "Print String #2", "field": "In String", "old": '"B"', "new": '"C"'}


def test_a_bools_set_has_the_editors_title():
    assert lines(numbered(), numbered(assign("bIsOpen", BOOL)))[1].startswith("+ node Set Is Open")


def test_a_node_that_many_events_run_names_three():
    def asset(text):
        events, shared = [custom_event(name) for name in "ABCDE"], say(text)
        for each in events:
            chain(each, shared)
        return numbered(*events, shared)

    assert lines(asset("a"), asset("b"))[0] == "in EventGraph > A, B, C and others"


def test_what_is_cut_off_no_longer_runs_and_its_variable_is_no_longer_read():
    def asset(is_wired):
        start, run, pace = custom_event("Go"), call("Run", Pin("Speed", REAL)), get("Pace")
        link(pace["Pace"], run["Speed"])
        if is_wired:
            chain(start, run)
        return numbered(start, run, pace, variables=[variable("Pace", guid=GUID)])

    assert lines(asset(True), asset(False)) == [
        "~ variable Pace: is no longer read in this Blueprint",
        "in EventGraph > Go",
        "~ node Go: now goes nowhere (was Run)",
        "~ node Run: no longer runs",
    ]
    assert lines(asset(False), asset(True))[-1] == "~ node Run: now runs"
    assert len(compare_contents(read(asset(True)), read(asset(False)))[0]) == 1


def remade(*texts):
    start = custom_event("Go")
    start.properties["NodeGuid"] = Guid(GUID)
    return blueprint("/Game/BP", *chain(start, *map(say, texts)))


def test_nodes_that_were_made_again_are_no_change_except_to_a_merge():
    before, after = read(remade("A", "B")), read(remade("A", "B"))
    assert review_contents(before, after)[0] == []
    assert len(compare_contents(before, after)[0]) == 5


@pytest.mark.parametrize("texts", ["ABCX", "BACD", "ABC"])
def test_an_edit_among_nodes_that_were_made_again_shows(texts):
    assert reviewed(remade(*"ABCD"), remade(*texts)).changes


def test_a_placeholder_is_no_change_until_it_is_used():
    def tick(state="Disabled"):
        return event("ReceiveTick", EnabledState=Enum("ENodeEnabledState", state))

    assert lines(numbered(), numbered(tick())) == lines(numbered(tick()), numbered()) == []
    assert lines(numbered(tick()), numbered(*chain(tick("Enabled"), call("Run"))))[1:] == [
        "+ node Event Tick: then Run",
        "+ node Run",
    ]
    assert "disabled" in lines(numbered(tick("Enabled")), numbered(tick()))[-1]


@pytest.mark.parametrize("padding", [0, 12])
@pytest.mark.parametrize("holder", ["asset", "row", "defaults"])
def test_an_element_is_named_by_what_it_holds(holder, padding):
    def asset(chance):
        more = {f"Weight{number}": 1 for number in range(padding)}
        pairs = (("Gem", 50), ("Sword", chance))
        loot = [Struct("Loot", Item=asset_at(f"/Game/{name}"), Chance=odds, **more) for name, odds in pairs]
        if holder == "row":
            return table("/Game/DT", {"Chest": {"Loot": loot}})
        if holder == "defaults":
            return blueprint("/Game/BP", defaults={"Loot": loot})
        return data_asset("/Game/DA", "/Script/Game.Data", Loot=loot)

    [line] = lines(asset(100), asset(5))
    # A Blueprint writes a short element whole.
    assert re.search(r"Loot\[Sword\](: |\.)Chance was 100, is 5$|is \(Item=/Game/Sword, Chance=5\)$", line)


def test_an_array_that_outgrows_its_line_only_gains_an_element():
    def asset(count):
        return blueprint("/Game/BP", defaults={"Acts": [asset_at(f"/Game/{'Long' * 12}{n}") for n in range(count)]})

    assert lines(asset(1), asset(2)) == [f"~ Class Defaults: Acts[1] is now /Game/{'Long' * 12}1"]


def test_a_renamed_row_is_a_rename_if_only_one_is_like_it():
    def rows(*names):
        return table("/Game/DT", {name: {"Damage": 10} for name in names})

    assert lines(rows("Sword"), rows("Blade")) == ["~ row Blade: renamed from Sword"]
    assert [line[0] for line in lines(rows("Sword"), rows("Blade", "Axe"))] == ["+", "+", "-"]


def test_a_renamed_component_is_a_rename_even_beside_an_edit():
    def asset(name, radius):
        shape = Obj(f"{name}_GEN_VARIABLE", "/Script/Engine.SphereComponent", {"SphereRadius": radius})
        stored = {"ComponentTemplate": shape, "InternalVariableName": Name(name), "VariableGuid": Guid(GUID)}
        slot = Obj("Slot", "/Script/Engine.SCS_Node", stored | {"ComponentClass": Import(shape.kind)})
        script = Obj("Script", "/Script/Engine.SimpleConstructionScript", {"RootNodes": [slot]}, [slot])
        return blueprint("/Game/BP", parts=[script, shape], SimpleConstructionScript=script)

    assert lines(asset("Sphere", 1), asset("Reach", 2)) == [
        "~ component Reach: renamed from Sphere",
        "~ component Reach: SphereRadius was 1, is 2",
    ]


def test_the_uses_of_a_renamed_variable_are_not_listed_but_an_edit_to_one_is():
    def asset(name, value="1"):
        run, pace = call("Run", Pin("Speed", REAL)), get(name)
        link(pace[name], run["Speed"])
        steps = chain(custom_event("Go"), run, assign(name, default=value))
        return numbered(*steps, pace, variables=[variable(name, guid=GUID)])

    assert lines(asset("Pace"), asset("Gait")) == ["~ variable Gait: renamed from Pace"]
    assert lines(asset("Pace"), asset("Gait", "2"))[-1] == "~ node Set Gait: Gait was 1.0, is 2.0"


@pytest.mark.parametrize(
    ("kind", "plural"),
    [("box", "boxes"), ("key", "keys"), ("notify", "notifies"), ("inherited-component", "inherited components")],
)
def test_plurals(kind, plural):
    assert tally([Change(Action.ADDED, kind, name) for name in "ab"]) == f"2 {plural} added"


def test_a_large_asset_counts_what_it_leaves_out_unless_it_is_alone():
    before = table("/Game/DT", {f"Row{number}": {"Damage": 1} for number in range(230)})
    after = copy.deepcopy(before)
    after.objects[0].rows = {name: {"Damage": 2} for name in before.objects[0].rows}
    assets = [reviewed(before, after), reviewed(greeter(), greeter(greeting="Hi"))]
    for view in (diff_text, diff_markdown):
        assert view(assets).count("Damage") == 200
        assert "and 30 more" in view(assets)
        assert "Print String" in view(assets)
        assert view(assets[:1]).count("Damage") == 230
