"""The graph format, from packages and from dumps."""

import pytest

from flxgate.text.identifiers import friendly
from tests.support.assets import (
    ACTOR,
    BOOL,
    EXEC,
    REAL,
    STRING,
    assign,
    blueprint,
    call,
    chain,
    class_of,
    comment,
    custom_event,
    event,
    exec_in,
    exec_out,
    function,
    get,
    graph,
    link,
    member,
    node,
    operator,
    output,
    reroute,
    variable,
)
from tests.support.objects import Enum, Guid, Import, Map, Name, Obj, Pin, Struct, Type
from tests.support.package_writer import ENGINES
from tests.support.project import BLUEPRINTS, CHECKOUT

DESIGN_EXAMPLE = """\
node Event_Tick
return Output_Delegate, Delta_Seconds
goto Set_Tick_Delta_Seconds

node Set_Tick_Delta_Seconds
input Real Tick_Delta_Seconds = Event_Tick.Delta_Seconds
return Output_Get
goto CallFunctionByName
"""


def graph_text(project, name="EventGraph"):
    """Most graphs here have no event, and test_flow.py covers the mark that their nodes then get."""
    return project.graph("BP", name).replace("// never runs\n", "")


@pytest.fixture
def exported(project, form):
    def export(*nodes, **details):
        project.add(blueprint("/Game/BP", *nodes, **details), form)
        project.export()
        return graph_text(project)

    return export


def reader(kind=REAL, **details):
    return call("Use", Pin("Value", kind, **details))


def test_the_example_dump_exports_as_documented(project):
    project.write("Content/BP_Torch.t3d", (CHECKOUT / "examples/Content/Blueprints/BP_Torch.t3d").read_bytes())
    project.export()
    assert project.graph("BP_Torch").startswith(DESIGN_EXAMPLE)


@pytest.mark.parametrize("engine", ENGINES)
def test_every_engine_version_gives_the_same_text_with_its_recorded_titles(project, engine):
    tick = event("ReceiveTick", output("DeltaSeconds"))
    nodes = chain(tick, assign("Tick Delta Seconds"), call("CallFunctionByName", title="Call Function by Name"))
    link(tick["DeltaSeconds"], nodes[1]["Tick Delta Seconds"])
    project.add(blueprint("/Game/BP", *nodes), engine=engine)
    project.export()
    assert project.graph("BP") == f"{DESIGN_EXAMPLE}\nnode CallFunctionByName\n"
    assert project.graph("BP", "DETAILS/EventGraph").splitlines()[0] == f"Event_Tick = {tick.properties['NodeGuid']}"


def test_starters_go_by_height_sources_come_first_and_the_unreached_last(exported):
    low, high, use, stray = custom_event("Low", y=500), custom_event("High", y=-20), reader(), call("Stray")
    add = operator("Add_DoubleDouble", b="1.500000")
    chain(high, use)
    link(add["ReturnValue"], use["Value"])

    text = exported(comment("One\r\n\r\ntwo  "), stray, low, use, add, high)

    assert [block.split("\n")[0] for block in text.split("\n\n")] == [
        "node High", "node float_plus_float", "node Use", "node Low", "node Stray", "// One",
    ]  # fmt: skip
    assert "input Real A = <default>\ninput Real B = 1.5\n" in text
    assert text.endswith("\n// One\n//\n// two\n// around: Stray, Use\n")  # The sum goes with Use, which reads it.


def test_repeats_are_numbered_in_stored_order(exported):
    start, first, second = custom_event("Go"), call("Work"), call("Work")
    chain(start, second, first)
    assert "goto Work_2\n\nnode Work_2\ngoto Work\n\nnode Work\n\nnode Work_2_2\n" in exported(
        start, first, second, call("Work_2")
    )


def test_reroutes_vanish_and_gets_are_inlined(exported):
    start, use, speed = custom_event("Go"), reader(), get("Max Speed")
    wire, path = reroute(), reroute(EXEC)
    link(start["then"], path["InputPin"])
    link(path["OutputPin"], use["execute"])
    link(speed["Max Speed"], wire["InputPin"])
    link(wire["OutputPin"], use["Value"])
    assert exported(start, use, speed, wire, path) == "node Go\ngoto Use\n\nnode Use\ninput Real Value = Max_Speed\n"


def test_a_variable_of_another_object_is_a_chain(exported):
    kind = Type("object", ACTOR)
    start, first, second = custom_event("Go", output("Other", kind)), reader(), reader()
    owner, health, armour = get("Owner", kind), get("Health", owner=ACTOR), get("Armour", owner=ACTOR)
    link(start["Other"], health["self"])
    link(health["Health"], first["Value"])
    link(owner["Owner"], armour["self"])
    link(armour["Armour"], second["Value"])
    text = exported(start, first, second, owner, health, armour)
    assert "= Go.Other.Health\n" in text
    assert "= Owner.Armour\n" in text


def test_split_pins_are_named_for_their_members(exported):
    whole = output("Aim", Type("struct", Import("/Script/CoreUObject.Vector")), hidden=True)
    aim = node("VariableGet", whole, output("Aim_X", parent=whole), VariableReference=member("Aim"))
    use = reader()
    link(aim["Aim_X"], use["Value"])
    assert "input Real Value = Aim.X\n" in exported(aim, use)


def test_a_validated_get_is_a_node(exported):
    pins = (exec_in(), exec_out("then", "Is Valid"), exec_out("else", "Is Not Valid"), output("Pawn"))
    checked, use = node("VariableGet", *pins, VariableReference=member("Pawn")), reader()
    chain(checked, use)
    link(checked["Pawn"], use["Value"])
    assert (
        exported(checked, use)
        == "node Get_Pawn\nreturn Pawn\ngoto-if Is_Valid Use\n\nnode Use\ninput Real Value = Get_Pawn.Pawn\n"
    )


def test_several_exec_inputs_and_several_links_are_told_apart(exported):
    start, timeline = custom_event("Go"), node("Timeline", exec_in("Play"), exec_in("Stop"), TimelineName=Name("Fade"))
    use, left, right = reader(), get("Left"), get("Right")
    link(start["then"], timeline["Stop"])
    link(left["Left"], use["Value"])
    link(right["Right"], use["Value"])
    text = exported(start, timeline, use, left, right)
    assert "goto Fade.Stop\n" in text
    assert "input Real Value = Left\ninput Real Value = Right\n" in text


def test_what_is_no_pin_is_a_comment_line(exported):
    disabled = Enum("ENodeEnabledState", "Disabled")
    use, speed = reader(), get("Speed", NodeComment="in cm", EnabledState=disabled)
    link(speed["Speed"], use["Value"])
    text = exported(
        custom_event("Fire", FunctionFlags=0x40 | 0x4000, EnabledState=disabled, NodeComment="Ask\nfirst"),
        node("InputAction", exec_out("Pressed"), InputActionName=Name("Jump"), bConsumeInput=False),
        call("Roll", Pin("self", Type("object"), hidden=True), owner=class_of("/Game/Dice")),
        node("SwitchInteger", exec_in(), exec_out("Default"), exec_out("0")),
        use,
        speed,
    )
    assert "node Fire\n// disabled\n// Ask\n// first\n// replicated, multicast\n" in text
    assert "node InputAction_Jump\n// bConsumeInput = false\n" in text
    assert "node Roll\n// from Dice\n" in text
    assert "node Switch_on_Int\n// not linked: Default, 0\n" in text
    assert "node Use\n// Speed is disabled\n// Speed: in cm\n" in text


def test_variables_that_would_be_named_alike_are_told_apart(exported):
    use, asked = reader(), get("Open?")
    link(asked["Open?"], use["Value"])
    assert '// member "Open?"\n' in exported(use, asked, variables=[variable("Open"), variable("Open?")])


@pytest.mark.parametrize(
    ("kind", "details", "line"),
    [
        (STRING, {"default": 'a "b"\\\n\x1b'}, r'String Value = "a \"b\"\\\n\u001b"'),
        (BOOL, {"default": "True"}, "Bool Value = true"),
        (REAL, {"default": "-0.000000"}, "Real Value = 0.0"),
        (Type("wildcard"), {}, "Wildcard Value = <default>"),
        (Type("int", container="Set"), {}, "Set<Int> Value = <default>"),
        (Type("name", container="Map", value=REAL), {}, "Map<Name,Real> Value = <default>"),
        (Type("object", class_of("/Game/Key"), "Array"), {}, "Array<Key> Value = <default>"),
        (Type("class", ACTOR), {"default_object": class_of("/Game/Key")}, "Actor Value = /Game/Key.Key_C"),
        (
            Type("struct", Import("/Script/CoreUObject.Vector")),
            {"default": "0, 1.50,2"},
            "Vector Value = (0.0, 1.5, 2.0)",
        ),
        (Type("byte", Import("/Script/Engine.EAxis")), {"default": "X"}, "EAxis Value = EAxis::X"),
    ],
)
def test_types_and_literals(exported, kind, details, line):
    assert exported(reader(kind, **details)) == f"node Use\ninput {line}\n"


def test_hidden_pins_show_only_when_linked(exported):
    use, speed = call("Use", Pin("Seen", REAL, hidden=True), Pin("Unseen", REAL, hidden=True)), get("Speed")
    link(speed["Speed"], use["Seen"])
    assert exported(use, speed) == "node Use\ninput Real Seen = Speed\n"


def test_an_unknown_node_class_keeps_its_pins_and_settings(exported):
    pins = (exec_in(), exec_out("Won"), exec_out("Lost"), Pin("Odds", REAL, default="2"), output("Prize"))
    text = exported(node("/Script/Casino.K2Node_PlaceBet", *pins, Table=Struct("Table", Seats=4)))
    assert text == "node Place_Bet\n// Table.Seats = 4\n// not linked: Won, Lost\ninput Real Odds = 2.0\nreturn Prize\n"


@pytest.mark.parametrize(
    ("function_name", "name"),
    [
        ("Открыть дверь", "Открыть_дверь"),
        ("扉を開く", "扉を開く"),
        ("दरवाज़ा", "दरवाज़ा"),
        ("???", "CallFunction"),
        ("a<=b", "a_less_or_equal_b"),
    ],
)
def test_names_keep_every_script(exported, function_name, name):
    assert exported(call(function_name)) == f"node {name}\n"


def test_nested_and_repeated_graphs_each_get_a_legal_file(project, form):
    holders = [node("Composite") for _ in range(3)]
    for holder, name in zip(holders, ("Step", "step", "Fade"), strict=True):
        holder.children = [graph(name, call(name))]
        holder.properties["BoundGraph"] = holder.children[0]
    functions = [function(name) for name in ("Fade", "MEMBERS", "aux", "Up/Down?", "Long" * 40)]
    project.add(blueprint("/Game/BP", *holders, functions=functions), form)
    project.export()

    files = [path for path in project.files(f"{BLUEPRINTS}/BP") if "/" not in path]
    assert sorted(name.partition("~")[0].removesuffix(".txt")[:8] for name in files) == [
        "EventGra", "Fade", "Fade", "LongLong", "MEMBERS", "MEMBERS", "Step", "Up_Down_", "aux", "step",
    ]  # fmt: skip
    assert {name for name in files if "~" not in name} == {"EventGraph.txt", "Fade.txt", "MEMBERS.txt"}
    assert max(map(len, files)) <= 60
    nested_fade = next(name for name in files if name.startswith("Fade~")).removesuffix(".txt")
    assert f"node Fade\n// graph {nested_fade}\n" in project.graph("BP")


def test_a_graph_that_only_a_plugin_lists_is_exported(project):
    asset = blueprint("/Game/BP")
    asset.objects[0].children.append(Obj("Data", "/Script/Plugin.Data", children=[graph("Own", call("Work"))]))
    project.add(asset)
    project.export()
    assert graph_text(project, "Own") == "node Work\n"


def test_a_dumps_leftover_graphs_and_deleted_nodes_are_left_out(project):
    asset = blueprint("/Game/BP", call("Kept"), call("Deleted"))
    asset.objects[0].children[0].properties["Nodes"].pop()
    asset.objects[0].children.append(function("ReceiveTick"))
    project.add(asset, "dump")
    project.export()
    assert sorted(project.files(f"{BLUEPRINTS}/BP")) == ["DETAILS/EventGraph.txt", "EventGraph.txt", "MEMBERS.txt"]
    assert graph_text(project) == "node Kept\n"


def test_a_guid_that_recurs_takes_the_title_of_its_own_graph(project):
    nodes = [call("X", title=title) for title in ("First", "Second")]
    for item in nodes:
        item.properties["NodeGuid"] = Guid("AB" * 16)
    project.add(blueprint("/Game/BP", nodes[0], functions=[graph("Copy", nodes[1])]))
    project.export()
    assert [graph_text(project, name).split()[1] for name in ("EventGraph", "Copy")] == ["First", "Second"]


def test_a_chain_of_twenty_thousand_nodes_exports(project):
    project.add(blueprint("/Game/BP", *chain(custom_event("Go"), *(call("Step") for _ in range(20_000)))))
    project.export()
    assert project.graph("BP").endswith("node Step_19999\ngoto Step_20000\n\nnode Step_20000\n")


def test_loops_of_reroutes_and_gets_export(exported):
    use, first, second, own = reader(default="3"), reroute(), reroute(), get("Next", owner=ACTOR)
    link(first["OutputPin"], second["InputPin"])
    link(second["OutputPin"], first["InputPin"])
    link(second["OutputPin"], use["Value"])
    link(own["Next"], own["self"])
    link(own["Next"], first["InputPin"])
    assert exported(use, first, second, own) == "node Use\ninput Real Value = 3.0\n"


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("SetWorldScale3D", "Set World Scale 3D"), ("BP_VRCharacter", "BP VRCharacter"), ("LOD0", "LOD0"),
        ("WaitForFloor473", "Wait for Floor 473"), ("Client_OnStateChanged", "Client on State Changed"),
        ("Vector2DValue", "Vector 2DValue"), ("LookAt", "Look At"), ("then_0", "Then 0"), ("[0]", "[ 0]"),
        ("Value_in_range", "Value In Range"), ("Offset-1.5", "Offset-1.5"), ("bIsActive", "B Is Active"),
    ],
)  # fmt: skip
def test_names_are_spaced_as_the_editor_spaces_them(name, shown):
    assert friendly(name) == shown


def test_titles_are_derived_when_the_search_index_is_damaged(project):
    path = project.add(blueprint("/Game/BP", call("Work", title="Toil")))
    project.write(path, (project / path).read_bytes().replace(b'{\0"\0', b"{\0{\0"))
    project.export()
    assert graph_text(project) == "node Work\n"


def test_an_animation_node_shows_its_details_and_bindings(project):
    bound = Struct("AnimGraphNodePropertyBinding", PropertyPath=["Pose State", "Rate"])
    binding = Obj(
        "Binding_0",
        "/Script/AnimGraph.AnimGraphNodeBinding_Base",
        {"PropertyBindings": Map([(Name("PlayRate"), bound)])},
    )
    details = Struct("AnimNode", bLoop=False, Source=Struct("PoseLink", LinkID=-1))
    player = node("/Script/AnimGraph.AnimGraphNode_Player", Node=details, Binding=binding, title="Play - Idle")
    player.children.append(binding)
    project.add(blueprint("/Game/BP", player))
    project.export()
    assert graph_text(project) == "node Play_Idle\n// PlayRate is bound to Pose_State.Rate\n// bLoop = false\n"


def test_a_box_of_pure_nodes_alone_names_them_all(exported):
    first, second = operator("Add_DoubleDouble"), operator("Multiply_DoubleDouble")
    link(first["ReturnValue"], second["A"])
    assert exported(comment("Sums"), first, second).endswith("// around: float_plus_float, float_times_float\n")
