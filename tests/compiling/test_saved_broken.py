"""A Blueprint that is itself committed broken."""

import pytest

from tests.support.assets import (
    ACTOR,
    INT,
    REAL,
    blueprint,
    call,
    custom_event,
    exec_in,
    exec_out,
    function,
    link,
    member,
    node,
    output,
    reroute,
    variable,
)
from tests.support.objects import Import, Name, Pin, Struct, Type
from tests.support.turret import DELEGATE, SHELL, TURRET, TURRET_H, Wiring, held, source
from tests.support.verdicts import verdict

CONTROLLER = Import("/Script/Engine.PlayerController")
SAVED_ERROR = {"ErrorType": 1, "ErrorMsg": "In use pin  Old  no longer exists\nAnd more"}


def orphan(wiring, name="Old", **details):
    wiring.feed(wiring.then(call("Fire", Pin(name, REAL, orphaned=True), owner=TURRET, **details))[name])


def orphan_to_a_node_that_never_runs(wiring):
    fire, unused = (
        wiring.then(call("Fire", output("Old", orphaned=True), owner=TURRET)),
        call("Use", Pin("Value", REAL)),
    )
    link(fire["Old"], unused["Value"])
    wiring.others.append(unused)


def unlike(wiring):
    made, knot = source(Type("int", container="Array")), reroute()
    link(made["Value"], knot["InputPin"])
    wiring.read(knot["OutputPin"], INT)
    wiring.others.append(made)


def no_target(wiring, owner=CONTROLLER):
    return wiring.then(call("Work", Pin("self", held(owner)), owner=owner))


def target_from_an_idle_cast(wiring):
    pins = (exec_in(), exec_out(), Pin("Object", held(ACTOR)), output("AsController", held(CONTROLLER)))
    wiring.others.append(cast := node("DynamicCast", *pins, TargetType=CONTROLLER))
    link(cast["AsController"], no_target(wiring)["self"])


def no_function(wiring):
    created = node("CreateDelegate", output("OutputDelegate", DELEGATE), SelectedFunctionName=Name("None"))
    link(created["OutputDelegate"], wiring.then(call("Later", Pin("Event", DELEGATE)))["Event"])
    wiring.others.append(created)


def empty_break(wiring, **struct):
    wiring.read(node("BreakStruct", Pin("Shell", Type("struct", SHELL)), output("Weight", INT), **struct)["Weight"])


def no_owner(wiring):
    wiring.then(
        node("CallFunction", exec_in(), exec_out(), FunctionReference=Struct("MemberReference", MemberName=Name("Go")))
    )


def message_to_no_one(wiring):
    wiring.then(
        node("Message", exec_in(), exec_out(), Pin("self", held(ACTOR)), FunctionReference=member("Hail", ACTOR))
    )


CASES = {
    "orphaned pin": (orphan, "orphaned-pin"),
    "orphaned pin that the header has again": (lambda wiring: orphan(wiring, "Power"), None),
    "orphaned pin that feeds nothing that runs": (orphan_to_a_node_that_never_runs, None),
    "array into one value": (unlike, "pin-type"),
    "no Target": (no_target, "signature"),
    "no Target, and the Blueprint is one": (lambda wiring: no_target(wiring, ACTOR), None),
    "no Target, of a class that is not known": (lambda wiring: no_target(wiring, Import("/Script/Fancy.Thing")), None),
    "Target from a cast that never runs": (target_from_an_idle_cast, "signature"),
    "message with no Target": (message_to_no_one, "signature"),
    "Create Event with no function": (no_function, "signature"),
    "Break with no input": (lambda wiring: empty_break(wiring, StructType=SHELL), "signature"),
    "Break with no struct": (empty_break, "lost-type"),
    "cast with no class": (lambda wiring: wiring.then(node("DynamicCast", exec_in(), exec_out())), "lost-type"),
    "call with no class": (no_owner, "lost-type"),
    "stale error": (lambda wiring: wiring.then(call("Use", **SAVED_ERROR)), None),
}


def add(game, build, *, runs=True):
    wiring = Wiring(custom_event("Go") if runs else call("Idle"))
    build(wiring)
    game.add(blueprint("/Game/BP_New", *wiring.nodes))


@pytest.mark.parametrize(("build", "rule"), CASES.values(), ids=CASES)
def test_it_fails_only_if_the_node_runs(game, build, rule):
    add(game, build)
    assert verdict(game) == ([(rule, "error")] if rule else [])
    add(game, build, runs=False)
    assert all(severity == "warning" for _, severity in verdict(game))


def test_a_node_that_is_only_read_from_never_runs(game):
    def build(wiring):
        fire = call("Fire", Pin("Old", REAL), output("ReturnValue", INT), owner=TURRET)
        wiring.feed(fire["Old"])
        wiring.read(fire["ReturnValue"])

    add(game, build)
    assert verdict(game) == [("signature", "warning")]


def test_a_saved_error_is_quoted_once_its_cause_is_found(game):
    add(game, lambda wiring: orphan(wiring, **SAVED_ERROR))
    [finding] = game.exported_findings()
    assert finding["message"].endswith('the compiler said: "In use pin Old no longer exists"')


def test_a_saved_error_is_not_quoted_for_a_later_change(game):
    add(
        game,
        lambda wiring: wiring.feed(wiring.then(call("Fire", Pin("Shots", INT), owner=TURRET, **SAVED_ERROR))["Shots"]),
    )
    game.git("rm", "Content/BP_Gun.uasset")
    game.export_and_commit()
    game.edit(TURRET_H, "int32 Shots, ", "")
    [finding] = game.findings()
    assert "compiler said" not in finding["message"]


@pytest.mark.parametrize(("category", "severity"), [("struct", "error"), ("object", "warning")])
def test_variables_and_parameters_that_lost_their_type_are_one_finding(game, category, severity):
    lost = Type(category)
    uses = function("Use", parameters=[output("Given", lost)], LocalVariables=[variable("Kept", lost)])
    game.add(blueprint("/Game/BP_New", variables=[variable("Loot", lost)], functions=[uses]))
    [finding] = game.exported_findings()
    assert (finding["rule"], finding["severity"], len(finding["places"])) == ("lost-type", severity, 3)
