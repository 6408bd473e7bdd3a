"""A change of logic always changes the export, and nothing else does."""

import copy
import io

from hypothesis import assume, given
from hypothesis import strategies as st

from flxgate.blueprints.export import export_blueprint
from flxgate.blueprints.stored import read_blueprint
from flxgate.index.library import read_asset
from flxgate.unreal.library import EmptyLibrary
from tests.support.assets import (
    REAL,
    STRING,
    blueprint,
    call,
    custom_event,
    exec_in,
    exec_out,
    get,
    link,
    node,
    operator,
    reroute,
)
from tests.support.dump_writer import to_dump
from tests.support.objects import Enum, Pin, new_guid
from tests.support.package_writer import ENGINES, to_package

OPERATORS = [f"{name}_DoubleDouble" for name in ("Add", "Subtract", "Multiply", "Divide", "Less", "LessEqual")]
STATES = ["Enabled", "Disabled", "DevelopmentOnly"]
forms = st.sampled_from([*ENGINES, "dump"])


def exported(nodes, form, shuffle=None):
    asset = blueprint("/Game/BP", *nodes)
    data = to_dump(asset).encode() if form == "dump" else to_package(asset, form, shuffle=shuffle)
    read = read_blueprint(read_asset(io.BytesIO(data), "BP.t3d" if form == "dump" else "BP.uasset"))
    return export_blueprint(read, EmptyLibrary()).files("BP")


def pins(nodes, *, is_exec, is_output):
    return [
        (item, pin)
        for item in nodes
        for pin in item.pins
        if (pin.type.category == "exec", pin.is_output, pin.hidden) == (is_exec, is_output, False)
        and pin.type is not STRING
    ]


def chooser_and_options(nodes, is_exec):
    """An exec output chooses one target, and a data input one source."""
    return pins(nodes, is_exec=is_exec, is_output=is_exec), pins(nodes, is_exec=is_exec, is_output=not is_exec)


@st.composite
def graphs(draw):
    makers = [
        lambda: custom_event("Go", y=draw(st.integers(-3, 3)) * 100),
        lambda: call("Work", Pin("Amount", REAL), Pin("Label", STRING, default="a")),
        lambda: operator(draw(st.sampled_from(OPERATORS))),
        lambda: node("Timeline", exec_in("Play"), exec_in("Stop"), exec_out("Update"), exec_out("Finished")),
    ]
    nodes = [make() for make in (*makers, *draw(st.lists(st.sampled_from(makers), max_size=6)))]
    nodes = draw(st.permutations([*nodes, get("Speed"), get("Health")]))
    for is_exec in (True, False):
        choosers, options = chooser_and_options(nodes, is_exec)
        for chooser in choosers:
            if draw(st.booleans()):
                link(chooser, draw(st.sampled_from(options)))
    return nodes


def unlink(end):
    for far in end[1].links:
        far[1].links.remove(end)
    end[1].links.clear()


@given(graphs(), forms, st.booleans(), st.data())
def test_rewiring_any_link_changes_the_export(nodes, form, is_exec, data):
    before = exported(nodes, form)
    choosers, options = chooser_and_options(nodes, is_exec)
    chooser = data.draw(st.sampled_from(choosers))
    other = data.draw(st.sampled_from([None, *options]))
    assume(chooser[1].links != ([other] if other else []))
    unlink(chooser)
    if other:
        link(chooser, other)
    assert exported(nodes, form) != before


@given(graphs(), forms, st.data())
def test_changing_any_value_changes_the_export(nodes, form, data):
    free = [
        pin for item in nodes for pin in item.pins if pin.type in (REAL, STRING) and not (pin.is_output or pin.links)
    ]
    pin = data.draw(st.sampled_from(free))
    values = st.text() if pin.type is STRING else st.floats(allow_nan=False, allow_infinity=False)
    texts = []
    for value in data.draw(st.lists(values, min_size=2, max_size=2, unique=True)):
        pin.default = str(value)
        texts.append(exported(nodes, form))
    assert texts[0] != texts[1]


@given(graphs(), forms, st.permutations(OPERATORS))
def test_changing_an_operator_changes_the_export(nodes, form, operators):
    reference = next(item for item in nodes if item.pins[0].name == "A").properties["FunctionReference"]
    texts = []
    for name in operators[:2]:
        reference.members["MemberName"] = name
        texts.append(exported(nodes, form))
    assert texts[0] != texts[1]


@given(graphs(), forms, st.permutations(STATES), st.data())
def test_changing_an_enabled_state_changes_the_export(nodes, form, states, data):
    used = [item for item in nodes if not item.kind.endswith("VariableGet") or item.pins[0].links]
    chosen = data.draw(st.sampled_from(used))
    texts = []
    for state in states[:2]:
        chosen.properties["EnabledState"] = Enum("ENodeEnabledState", state)
        texts.append(exported(nodes, form))
    assert texts[0] != texts[1]


@given(graphs(), forms, st.randoms(use_true_random=False))
def test_a_resave_or_a_move_that_keeps_the_order_changes_nothing(nodes, form, random):
    before = exported(nodes, form)
    moved = copy.deepcopy(nodes)
    for item in moved:
        item.properties["NodePosX"] = random.randint(-999, 999)
        is_starter = item.kind.endswith("CustomEvent")
        item.properties["NodePosY"] = (
            item.properties.get("NodePosY", 0) * 3 + 16 if is_starter else random.randint(-999, 999)
        )
        for pin in item.pins:
            pin.id = new_guid()
    assert exported(moved, form, random.shuffle) == before


@given(graphs(), st.data())
def test_a_reroute_changes_nothing(nodes, data):
    before = exported(nodes, "5.5")
    linked = [(item, pin) for item in nodes for pin in item.pins if not pin.is_output and len(pin.links) == 1]
    assume(linked)
    end = data.draw(st.sampled_from(linked))
    far, knot = end[1].links[0], reroute(end[1].type)
    unlink(end)
    link(far, knot["InputPin"])
    link(knot["OutputPin"], end)
    assert exported([*nodes, knot], "5.5") == before


@given(graphs())
def test_a_dump_and_a_package_export_alike(nodes):
    assert exported(nodes, "dump") == exported(nodes, "5.5")
