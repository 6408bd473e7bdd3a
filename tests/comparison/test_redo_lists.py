"""The side that is kept, with its list to redo, lacks nothing of the other side."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flxgate.comparison.lacking import lacking_changes
from flxgate.comparison.versions import contents_of
from flxgate.comparison.words import sentence
from flxgate.text.identifiers import friendly
from tests.comparison.test_properties import NODES, made_blueprint, subject
from tests.support.assets import REAL, blueprint, branch, call, chain, custom_event, data_asset, link, output, variable
from tests.support.objects import Guid, Pin, Struct
from tests.support.other_assets import table
from tests.support.real_versions import cases_in, contents_in


def facts_of(contents):
    """Straight from the graphs: each block by its GUID, with where each of its pins leads, or the pin's value."""
    facts = {}
    for node in (node for graph in contents.graphs for node in graph.blocks):
        ports = {}
        for port in node.ports:
            if port.is_output == port.is_exec:
                ends = {
                    (link.port and link.port.node.guid, link.port and link.port.key, *(get.name for get in link.gets))
                    for link in port.links
                }
                ports[port.key] = (port, ends or port.value.lower())
        facts[node.guid] = (node, ports)
    return facts


def title(node):
    return re.sub(r"_\d+$", "", node.name)


def graph_faults(base, side, kept):
    """What the side did to its graphs that is neither in the kept side nor on the list."""
    listed = lacking_changes(base, side, kept, kept)
    was, wanted, has = map(facts_of, (base, side, kept))
    told = {(change.action, change.id, change.field): sentence(change, str) for change in listed}
    # A new node that is off the list must be in the kept side: as itself, or as a new one of that title.
    spare = [guid for guid in has if guid not in was and guid not in wanted]
    stands_for = {}
    for guid, (node, _) in wanted.items():
        if guid not in was and guid not in has and ("added", guid, None) not in told:
            stands_for[guid] = [other for other in spare if title(has[other][0]) == title(node)]
            if not stands_for[guid]:
                yield f"{node.name} is lost"

    def is_in(holder, key, value):
        held = has[holder][1].get(key, (None, None))[1] if holder in has else None
        if isinstance(value, set) and isinstance(held, set):
            return all(any((far, *rest) in held for far in stands_for.get(end, [end])) for end, *rest in value)
        return held == value

    for guid, (node, ports) in wanted.items():
        for key, (port, value) in ports.items():
            is_untouched = was[guid][1].get(key, (None, None))[1] == value if guid in was else not value
            if is_untouched or any(is_in(holder, key, value) for holder in stands_for.get(guid, [guid])):
                continue
            if added := told.get(("added", guid, None)):
                names = [link.port.node.title.partition("\n")[0] for link in port.links if link.port]
                is_named = len([each for each, _ in ports.values() if each.is_exec]) > 1 or not port.is_exec
                names += [friendly(port.label) if port.category == "material" else port.shown_label] * is_named
                if port.links and not all(word in added for word in names):
                    yield f"{node.name} is listed without its wire {port.name}"
            elif ("changed", guid, port.name) not in told:
                yield f"{node.name}.{port.name} is lost"
    for guid in was.keys() & has.keys() - wanted.keys():
        if ("removed", guid, None) not in told:
            yield f"the removal of {was[guid][0].name} is lost"


def values_of(items, holder=()):
    values = {}
    for item in items:
        place = (*holder, item.kind, item.name)
        values |= {(*place, field.name): (item, field.value.lower()) for field in item.fields}
        values |= values_of(item.children, place)
    return values


def member_faults(base, side, kept):
    """The same for variables, widgets, components and the like."""
    listed = lacking_changes(base, side, kept, kept)
    names = {change.name for change in listed} | {change.old for change in listed if change.field == "name"}
    was, wanted, has = (values_of(version.items) for version in (base, side, kept))
    for place, (_, value) in wanted.items():
        if value not in (version.get(place, (None, None))[1] for version in (was, has)) and names.isdisjoint(place):
            yield f"{place} is lost"


def test_no_real_conflict_loses_anything_whichever_side_is_kept(corpus):
    faults = {}
    for case in cases_in(corpus / "merges"):
        base, ours, theirs = (contents_in(case / side) for side in ("base", "ours", "theirs"))
        for word, side, kept in (("theirs", ours, theirs), ("ours", theirs, ours)):
            if found := [*graph_faults(base, side, kept), *member_faults(base, side, kept)]:
                faults[f"{case.name}, keeping {word}"] = found
    assert faults == {}


def test_no_real_edit_loses_anything_if_its_base_is_kept(corpus):
    faults = {}
    for case in cases_in(corpus / "changes"):
        base, side = contents_in(case / "before"), contents_in(case / "after")
        if found := list(graph_faults(base, side, base)):
            faults[case.name] = found
    assert faults == {}


def read(asset):
    return contents_of(subject(asset))


@given(st.tuples(NODES, NODES, NODES))
def test_no_made_up_conflict_loses_anything(versions):
    first, ours, theirs = versions
    base, side, kept = (read(made_blueprint(nodes, {}, [], "")) for nodes in (first, first | ours, first | theirs))
    assert list(graph_faults(base, side, kept)) == []


def redo(base, side, kept):
    base, side, kept = map(read, (base, side, kept))
    return [sentence(change, str) for change in lacking_changes(base, side, kept, kept)]


def numbered(nodes, variables=()):
    for number, node in nodes.items():
        node.properties["NodeGuid"] = Guid(f"{number:032X}")
    asset = blueprint("/Game/Asset", *nodes.values(), variables=variables)
    asset.objects[0].children[0].properties["GraphGuid"] = Guid("F" * 32)
    return asset


def login(source, fields):
    """Log In reads one of some Read nodes, which `fields` gives by the number of each."""
    nodes = {1: call("LogIn", Pin("User", REAL))}
    for number, field in fields.items():
        nodes[number] = call("Read", Pin("Field", REAL, default=field), output("Text"), pure=True, y=100 * number)
    link(nodes[source]["Text"], nodes[1]["User"])
    return numbered(nodes)


@pytest.mark.parametrize(
    ("before", "after", "which"),
    [
        ({2: "1", 3: "2"}, {2: "1", 3: "2"}, "the one with Field = 2.0"),
        ({2: "1", 3: "1"}, {2: "1", 3: "1"}, "the lower one"),
        ({2: "1"}, {3: "1"}, "the added one"),
        ({2: "1", 3: "1"}, {3: "1"}, "the one that is not removed"),
    ],
)
def test_a_wire_that_moved_to_a_namesake_is_listed_and_the_two_are_told_apart(before, after, which):
    [line] = [line for line in redo(login(2, before), login(3, after), login(2, before)) if "node Log In" in line]
    assert which in line


def test_a_new_node_is_no_stand_in_for_one_that_is_wired_to_another_node():
    def asset(number=None, after=None):
        nodes = {1: call("Step"), 2: call("Step")}
        if number:
            nodes[number] = call("Fire")
            chain(nodes[after], nodes[number])
        return numbered(nodes)

    assert redo(asset(), asset(8, after=1), asset(9, after=1)) == []
    assert len(redo(asset(), asset(8, after=1), asset(9, after=2))) == 2


def test_a_new_node_names_each_of_its_exits_however_long_its_inputs():
    def asset(is_added):
        nodes = {1: custom_event("Go"), 2: call("Win"), 3: call("Lose")}
        if is_added:
            nodes[4] = branch()
            nodes[4].pins += [Pin(f"Weight{number}", REAL, default="1") for number in range(40)]
            link(nodes[4]["then"], nodes[2]["execute"])
            link(nodes[4]["else"], nodes[3]["execute"])
        return numbered(nodes)

    [line] = redo(asset(False), asset(True), asset(False))
    assert "True goes to Win, False goes to Lose" in line


def test_a_variable_that_each_side_made_with_another_default():
    def asset(*defaults):
        made = numbered({}, [variable("Speed") for _ in defaults])
        made.objects[2].properties.update(("Speed", default) for default in defaults)
        return made

    assert redo(asset(), asset(2.0), asset(3.0)) == ["variable Speed: default was 3, is 2"]


@pytest.mark.parametrize(
    "holder",
    [
        lambda drops: table("/Game/Asset", {"Chest": {"Drops": drops}}),
        lambda drops: data_asset("/Game/Asset", "/Script/Game.Loot", Drops=drops),
        lambda drops: blueprint("/Game/Asset", defaults={"Drops": drops}),
    ],
    ids=["row", "data asset", "Blueprint"],
)
def test_an_element_is_not_known_by_its_place(holder):
    def asset(*counts):
        return holder([Struct("Drop", Count=count, Odds=[place]) for place, count in enumerate(counts)])

    [line] = redo(asset(1), asset(1, 22), asset(1, 33))
    assert "22" in line
    assert redo(asset(1), asset(1, 22), asset(1, 22)) == []
    assert len(redo(asset(1, 1), asset(5, 1), asset(1, 5))) == 1
