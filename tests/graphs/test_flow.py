"""Which nodes run."""

import pytest

from tests.support.assets import (
    EXEC,
    REAL,
    blueprint,
    call,
    chain,
    custom_event,
    exec_in,
    exec_out,
    function,
    get,
    graph,
    link,
    node,
    output,
    reroute,
)
from tests.support.blueprint_views import export_of, export_of_bytes
from tests.support.objects import Enum, Import, Pin, Type

DISABLED = {"EnabledState": Enum("ENodeEnabledState", "Disabled")}
POSE = Type("struct", Import("/Script/Engine.PoseLink", "ScriptStruct"))


def idle_in(export):
    return {item.name for built, _ in export.graphs for item in built.graph.nodes if item.name and not item.runs}


@pytest.fixture
def idle(form):
    def names(*nodes, **details):
        return idle_in(export_of(blueprint("/Game/BP", *nodes, **details), form))

    return names


def reading(name, source, **details):
    reader = call(name, Pin("Value", REAL), output("Result"), **details)
    link((source, next(pin for pin in source.pins if pin.is_output and pin.type is REAL)), reader["Value"])
    return reader


def holding(holder, inner):
    holder.children.append(inner)
    holder.properties["BoundGraph"] = inner
    return holder


def tunnels(inputs, outputs):
    return node("Tunnel", *inputs, bCanHaveOutputs=True), node("Tunnel", *outputs, bCanHaveInputs=True)


def test_a_node_runs_if_it_is_reached_or_read(idle):
    speed, health = get("Speed"), get("Health")
    pure, unread = reading("Pure", speed, pure=True), reading("Unread", health, pure=True)
    hooked = chain(custom_event("Go"), reading("Use", pure))
    unhooked = chain(reading("First", unread), call("Second"))
    assert idle(speed, health, pure, unread, *hooked, *unhooked) == {"Health", "Unread", "First", "Second"}


def test_reading_from_a_node_does_not_start_what_follows_it(idle):
    source, after = chain(call("Source", output("Result")), call("After"))
    assert idle(source, after, *chain(custom_event("Go"), reading("Use", source))) == {"After"}


def test_a_loop_that_nothing_enters_never_runs(idle):
    first, second = chain(call("First"), call("Second"))
    chain(second, first)
    assert idle(first, second) == {"First", "Second"}


def test_a_disabled_node_passes_execution_on_and_reads_nothing(idle):
    speed = get("Speed")
    assert idle(speed, *chain(custom_event("Go"), reading("Off", speed, **DISABLED), call("On"))) == {"Off", "Speed"}


def test_a_disabled_event_starts_nothing_but_one_for_development_does(idle):
    debug = custom_event("Debug", EnabledState=Enum("ENodeEnabledState", "DevelopmentOnly"))
    assert idle(*chain(custom_event("Off", **DISABLED), call("Work")), *chain(debug, call("Log"))) == {"Off", "Work"}


@pytest.mark.parametrize("kind", [EXEC, Type("wildcard")])
def test_execution_passes_through_a_reroute(idle, kind):
    start, knot, work = custom_event("Go"), reroute(kind), call("Work")
    link(start["then"], knot["InputPin"])
    link(knot["OutputPin"], work["execute"])
    assert idle(start, knot, work) == set()


def test_an_event_runs_even_if_the_node_that_binds_it_does_not(idle):
    handler, work = chain(custom_event("Handler", output("OutputDelegate", Type("delegate"))), call("Work"))
    bind = call("Bind", Pin("Event", Type("delegate")))
    link(handler["OutputDelegate"], bind["Event"])
    assert idle(handler, work, bind) == {"Bind"}


def test_timelines_and_unknown_plugin_nodes_may_start_by_themselves(idle):
    timeline = node("Timeline", exec_in("Play"), exec_out(), TimelineName="Fade")
    plugin = node("/Script/Quests.K2Node_Quest", exec_in(), exec_out())
    task = node("/Script/Quests.K2Node_Task", exec_in(), exec_out(), ProxyFactoryFunctionName="Wait")
    assert idle(*chain(timeline, call("Update")), *chain(plugin, call("Reward")), task) == {"Wait"}


def test_functions_and_macros_start_at_their_entries(idle):
    work = function("Work", call("Step"), call("Stray"))
    chain(*work.children[:2])
    entry, end = tunnels([output("In")], [Pin("Out", REAL)])
    double = reading("Double", entry, pure=True)
    link(double["Result"], end["Out"])
    macro = graph("Twice", entry, end, double, call("Spare", output("Result"), pure=True))
    assert idle(functions=[work], macros=[macro]) == {"Stray", "Spare"}


@pytest.mark.parametrize(("is_called", "expected"), [(True, set()), (False, {"Inner", "Next"})])
def test_a_collapsed_graph_is_followed_pin_by_pin(idle, is_called, expected):
    entry, end = tunnels([exec_out(), exec_out("Other")], [exec_in(), exec_in("Rang"), exec_in("Never")])
    inner, unused, ring = call("Inner"), call("Unused"), custom_event("Ring")
    chain(entry, inner, end)
    link(entry["Other"], unused["execute"])
    link(ring["then"], end["Rang"])
    pins = (exec_in("then"), exec_in("Other"), exec_out("execute"), exec_out("Rang"), exec_out("Never"))
    collapsed = holding(node("Composite", *pins), graph("Steps", entry, end, inner, unused, ring))
    start, after = custom_event("Go"), {"execute": call("Next"), "Rang": call("Answer"), "Never": call("Lost")}
    for pin, target in after.items():
        link(collapsed[pin], target["execute"])
    if is_called:
        link(start["then"], collapsed["then"])
    assert idle(start, collapsed, *after.values()) == {"Unused", "Lost"} | expected


@pytest.mark.parametrize("is_linked", [True, False])
def test_a_state_machine_runs_with_the_pose_that_it_gives(idle, is_linked):
    def animation(kind, *pins):
        return node(f"/Script/AnimGraph.AnimGraphNode_{kind}", *pins)

    player, spare = animation("Player", output("Pose", POSE)), animation("Spare", output("Pose", POSE))
    result, root = animation("StateResult", Pin("Result", POSE)), animation("Root", Pin("Result", POSE))
    link(player["Pose"], result["Result"])
    pins = (Pin("In", Type("Transition")), output("Out", Type("Transition")))
    states = graph(
        "Gait", holding(node("/Script/AnimGraph.AnimStateNode", *pins), graph("Walk", player, spare, result))
    )
    states.properties["Schema"] = Import("/Script/AnimGraph.AnimationStateMachineSchema")
    machine = holding(animation("Machine", output("Pose", POSE)), states)
    if is_linked:
        link(machine["Pose"], root["Result"])
    expected = {"Spare"} if is_linked else {"Spare", "Machine", "Walk", "Player", "Output_Animation_Pose"}
    assert idle(functions=[graph("AnimGraph", machine, root)]) == expected


def test_the_text_marks_what_never_runs_and_lists_unused_gets(project):
    project.add(blueprint("/Game/BP", custom_event("Go"), call("Stray"), call("Off", **DISABLED), get("Speed")))
    project.export()
    assert project.graph("BP") == (
        "node Go\n\nnode Stray\n// never runs\n\nnode Off\n// disabled\n\n// unused gets: Speed\n"
    )


def test_copied_nodes_run_if_a_loose_wire_could_make_them():
    def copied(name, pin):
        return (
            f'Begin Object Class=/Script/BlueprintGraph.K2Node_CallFunction Name="{name}"\n'
            f'FunctionReference=(MemberName="{name}")\nCustomProperties Pin (PinId=A,PinName="P",{pin})\nEnd Object\n'
        )

    flow, out = 'PinType.PinCategory="exec",', 'Direction="EGPD_Output",PinType.PinCategory="real",'
    loose = "LinkedTo=(K2Node_Event_0 B,),"
    text = copied("Called", flow + loose) + copied("Read", out + loose) + copied("Stray", flow) + copied("Unread", out)
    assert idle_in(export_of_bytes(text.encode(), "Graph.t3d")) == {"Stray", "Unread"}


@pytest.mark.parametrize("is_used", [True, False])
def test_the_call_inside_an_animation_node_runs_with_that_node(idle, is_used):
    caller = node("/Script/AnimGraph.AnimGraphNode_CallFunction", output("Pose", POSE))
    holding(caller, graph("EdGraph_0", call("Refresh")))
    result = node("/Script/AnimGraph.AnimGraphNode_Root", Pin("Result", POSE))
    if is_used:
        link(caller["Pose"], result["Result"])
    assert ("Refresh" in idle(caller, result)) != is_used
