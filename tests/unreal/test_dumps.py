"""Dumps as people save them, alone and beside their packages."""

import pytest

from flxgate.unreal.t3d.values import parse_value
from tests.support.assets import (
    REAL,
    blueprint,
    call,
    chain,
    class_of,
    custom_event,
    data_asset,
    function,
    graph,
    greeter,
    node,
    output,
    room,
    variable,
)
from tests.support.dump_writer import SPELLINGS, to_clipboard, to_dump
from tests.support.objects import Enum, Pin, Type, cells, new_guid
from tests.support.project import BLUEPRINTS, rules_of

GREETING = """\
node Event_BeginPlay
return Output_Delegate
goto PrintString

node PrintString
input String In_String = "Grüß"
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "  \r\n\r\n"])
def test_encodings_and_line_ends_make_no_difference(project, encoding, line_end):
    project.write("Dumps/any name.COPY", to_dump(greeter(greeting="Grüß")).replace("\n", line_end).encode(encoding))
    project.export()
    assert project.graph("BP_Greeter") == GREETING


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_of_a_reference_reads(project, spelling):
    project.add(
        blueprint("/Game/BP", call("Use", Pin("Key", Type("object", class_of("/Game/Key"))))), "dump", spelling=spelling
    )
    project.export()
    assert project.graph("BP") == "node Use\n// never runs\ninput Key Key = <default>\n"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ('INVTEXT("a, (b)")', "a, (b)"),
        ('LOCGEN_FORMAT_NAMED(NSLOCTEXT("n", "k", "{A} {B}"), "A", INVTEXT("x"), "B", 2)', "x 2"),
        ('LOCGEN_TOUPPER(LOCGEN_FORMAT_ORDERED(INVTEXT("{1}{0}"), "a", "b"))', "BA"),
        ('(A=1,B[0]=(C="x\\"y"),D=(1,2,),)', {"A": 1, "B[0]": {"C": 'x"y'}, "D": [1, 2]}),
        ("(Held=/Script/Game.Loot(Gold=2))", {"Held": {"Loot": {"Gold": 2}}}),
        ("00000000000000000000000000000012", "00000000000000000000000000000012"),
    ],
)
def test_values(text, value):
    assert parse_value(text) == value


def test_copied_nodes_are_the_graph_that_their_file_names(project):
    start, work, outside = nodes = chain(custom_event("Go"), call("Work"), call("Elsewhere"))
    graph("EventGraph", *nodes)
    project.write("Dumps/BP_Door/Opening.t3d", to_clipboard([start, work]))
    project.write("Dumps/BP_Door/Closing.T3D", to_clipboard([outside]))
    assert project.exported_findings() == []
    assert project.graph("BP_Door", "Opening") == f"node Go\ngoto Work\n\nnode Work\ngoto <outside:{outside.name}>\n"
    assert project.graph("BP_Door", "Closing") == "node Elsewhere\n"

    exports = project.files(BLUEPRINTS)
    for name in ("Closing.T3D", "Opening.t3d"):
        project.write(f"Dumps/BP_Door/{name}", "Begin Object")
        assert project.flxgate("export").status == 1
        assert set(rules_of(project.findings())) == {"unreadable"}
        assert project.files(BLUEPRINTS) == exports


def test_dumps_of_other_things_export_nothing(project):
    project.write("Level.t3d", "Begin Map\n   Begin Level\n      Begin Actor Class=Light\n")
    project.add(data_asset("/Game/Palette", "/Script/Engine.MaterialParameterCollection", Size=1), "dump")
    project.write(
        "M/Graph.t3d", to_clipboard(graph("Graph", node("/Script/UnrealEd.MaterialGraphNode", output("A"))).children)
    )
    assert project.exported_findings() == []
    assert not (project / "Saved").exists()


def paired_blueprint():
    nodes = chain(custom_event("Go"), call("Work", Pin("Amount", REAL, default="1.0"), title="Toil"), call("Rest"))
    return blueprint("/Game/BP", *nodes, variables=[variable("Speed")]), nodes


def harmless(asset, nodes):
    for item in nodes:
        item.properties["NodePosX"] = 64
        for pin in item.pins:
            pin.id = new_guid()
    nodes[1]["Amount"][1].default = "1.000000"
    asset.objects[0].children.append(function("Leftover"))
    asset.package = "/Game/Old/BP"


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (harmless, None),
        (lambda asset, nodes: setattr(nodes[1]["Amount"][1], "default", "2"), "Amount is 2.0 in the dump, but 1.0"),
        (lambda asset, nodes: nodes[1]["then"][1].links.clear(), "the link of its output then is nothing in the dump"),
        (lambda asset, nodes: nodes[2].properties.update(EnabledState=Enum("", "Disabled")), "its state is Disabled"),
        (lambda asset, nodes: asset.objects[0].children[0].properties["Nodes"].pop(), "is not in the dump"),
        (lambda asset, nodes: asset.objects[0].properties.pop("NewVariables"), "the variable Speed is absent"),
    ],
)
def test_a_dump_is_checked_against_its_package(project, change, words):
    asset, nodes = paired_blueprint()
    project.add(asset)
    change(asset, nodes)
    project.write("Dumps/BP.t3d", to_dump(asset))
    findings = project.exported_findings()
    assert rules_of(findings) == (["stale-dump"] if words else [])
    assert not words or words in findings[0]["message"]
    assert "node Toil" in project.graph("BP")


def test_copied_nodes_are_checked_against_their_package(project):
    asset, nodes = paired_blueprint()
    project.add(asset)
    dump = project.write("Dumps/BP/EventGraph.t3d", to_clipboard(nodes[:2]))
    assert project.exported_findings() == []
    project.edit(dump, '"1.0"', '"3.0"')
    assert rules_of(project.findings()) == ["stale-dump"]


def test_a_rooms_dump_is_checked_against_its_package(project):
    project.add(room("/Game/DA", SecondPoint=cells(1, 2, 1)))
    project.add(room("/Game/DA", SecondPoint=cells(1, 2, 1)), "dump")
    assert project.exported_findings() == []
    project.add(room("/Game/DA", SecondPoint=cells(1, 3, 1)), "dump")
    assert rules_of(project.findings()) == ["stale-dump"]
