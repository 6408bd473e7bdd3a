"""MEMBERS.txt, the property walker, and labels from other packages."""

import json

import pytest

from tests.support.assets import (
    ACTOR,
    BOOL,
    INT,
    REAL,
    asset_at,
    blueprint,
    call,
    class_of,
    data_asset,
    enum,
    exec_in,
    exec_out,
    function,
    graph,
    greeter,
    level,
    link,
    node,
    output,
    redirector,
    user_struct,
    variable,
)
from tests.support.objects import (
    Enum,
    Fixed,
    Flagged,
    Import,
    Map,
    Name,
    Native,
    Obj,
    Pin,
    Set,
    Single,
    Soft,
    Struct,
    Text,
    Type,
    vector,
)
from tests.support.package_writer import ENGINES
from tests.support.project import rules_of

SPEED = f"Speed_7_{'AB' * 16}"
MODE = Type("byte", asset_at("/Game/E_Mode", "UserDefinedEnum"))
STATS = Type("struct", asset_at("/Game/S_Stats", "UserDefinedStruct"))


def component(name, kind, *children, **properties):
    template = Obj(f"{name}_GEN_VARIABLE", f"/Script/Engine.{kind}", properties)
    stored = {
        "ComponentClass": Import(template.kind),
        "ComponentTemplate": template,
        "InternalVariableName": Name(name),
    }
    return Obj(f"SCS_{name}", "/Script/Engine.SCS_Node", stored | {"ChildNodes": list(children)}, [template])


def test_members_lists_the_class(project):
    lamp = component("Lamp", "PointLightComponent", Intensity=Single(0.1))
    root = component("Root", "SceneComponent", lamp)
    script = Obj("Script", "/Script/Engine.SimpleConstructionScript", {"RootNodes": [root]}, [root, lamp])
    movement = Obj("Move", "/Script/Engine.MovementComponent", {"MaxSpeed": 120.0})
    heal = function(
        "Heal",
        node("FunctionResult", exec_in(), Pin("Healed", BOOL)),
        parameters=[output("Amount", default="5.0")],
        ExtraFlags=0x10000000,
        LocalVariables=[variable("Total", INT, DefaultValue="2")],
    )
    health = variable("Max Health", PropertyFlags=0x21, Category=Text("Stats"), RepNotifyFunc=Name("OnRep"))
    asset = blueprint(
        "/Game/BP",
        functions=[heal],
        macros=[graph("Twice", node("Tunnel", exec_out("In"), bCanHaveOutputs=True))],
        variables=[health, variable("OnDied", Type("mcdelegate")), variable("Tags", Type("name", container="Array"))],
        defaults={
            "Max Health": 80.5,
            "Tags": [Name("a")],
            "bReplicates": True,
            "Movement": movement,
            "SameMovement": movement,
            "UberGraphFrame": 1,
        },
        parts=[script],
        SimpleConstructionScript=script,
        ImplementedInterfaces=[Struct("BPInterfaceDescription", Interface=class_of("/Game/I_Use"))],
    )
    asset.objects[2].children.append(movement)
    project.add(asset)
    project.export()

    assert project.graph("BP", "MEMBERS") == (
        "source Content/BP.uasset\nformat 3\nkind Blueprint\nparent /Script/Engine.Actor\ninterface /Game/I_Use\n\n"
        "component SceneComponent Root\ncomponent PointLightComponent Lamp in Root\n  Intensity = 0.1\n\n"
        "graph EventGraph\nfunction Heal\n  pure\n  input Real Amount = 5.0\n  output Bool Healed\n"
        "  local Int Total = 2\nmacro Twice\n  input Exec In\n\n"
        'variable Real Max_Health = 80.5\n  name "Max Health"\n  category "Stats"\n  instance editable\n'
        '  replicated\n  notifies OnRep\nvariable Dispatcher OnDied\nvariable Array<Name> Tags = ["a"]\n\n'
        "default Movement = new MovementComponent\ndefault Movement.MaxSpeed = 120\ndefault bReplicates = true\n"
    )


def test_a_declaration_tells_a_class_from_an_instance(project):
    project.add(blueprint("/Game/BP", variables=[variable("Kinds", Type("softclass", ACTOR, "Array"))]))
    project.export()
    assert "variable Array<SoftClass<Actor>> Kinds\n" in project.graph("BP", "MEMBERS")


def test_a_change_to_a_data_only_blueprint_is_stale(project):
    project.add(blueprint("/Game/BP", defaults={"Damage": 1}))
    project.export()
    project.add(blueprint("/Game/BP", defaults={"Damage": 2}))
    [finding] = project.findings()
    assert "-default Damage = 1\n+default Damage = 2" in finding["message"]


def test_a_level_blueprint_takes_its_maps_name(project):
    project.add(level("/Game/Maps/Hall"))
    project.export()
    assert "kind LevelScriptBlueprint" in project.graph("Hall", "MEMBERS")


@pytest.mark.parametrize("engine", ENGINES)
def test_show_json_walks_every_kind_of_value(project, engine):
    stored = {
        "Count": (-3, -3),
        "Ratio": (Single(0.1), 0.1),
        "Exact": (1e-9, 1e-9),
        "IsOn": (True, True),
        "Tag": (Name("Red"), "Red"),
        "Note": ("naïve", "naïve"),
        "Title": (Text("Hi"), "Hi"),
        "Axis": (Enum("EAxis", "Z"), "Z"),
        "Hard": (asset_at("/Game/Rock"), "/Game/Rock"),
        "Lazy": (Soft("/Game/Sky.Sky"), "/Game/Sky"),
        "Flags": ([True, False], [True, False]),
        "Points": ([vector(1, 2, 3)], [{"X": 1, "Y": 2, "Z": 3}]),
        "Keys": (Set([Name("a")]), ["a"]),
        "Spots": (Map([(1, vector(0, 0, 1))]), [{"key": 1, "value": {"X": 0, "Y": 0, "Z": 1}}]),
        "Edits": (Map([(1, 2)], removed=(3,)), {"added": [{"key": 1, "value": 2}], "removed": [3]}),
        "Outer": (Struct("Outer", Inner=[Struct("Inner", Depth=2)]), {"Inner": [{"Depth": 2}]}),
        "Odd": (
            Native("NiagaraVariable", "ii", {"A": 9999, "B": 1}),
            "<NiagaraVariable, not decoded: 8 bytes, hash b357a854>",
        ),
    }
    properties = {name: value for name, (value, _) in stored.items()}
    path = project.add(
        data_asset("/Game/Data", "/Script/Game.Data", Slots=Fixed({0: 5, 2: 7}), **properties), engine=engine
    )
    shown = json.loads(project.flxgate("show", path, "--json").out)["properties"]
    assert shown == {"Slots[0]": 5, "Slots[2]": 7} | {name: plain for name, (_, plain) in stored.items()}


@pytest.mark.parametrize(
    ("flags", "extra", "shown"),
    [
        pytest.param(0x02, bytes(16), 7, id="property GUID"),
        pytest.param(0x04, b"\x02" + bytes(5), 7, id="override"),
        pytest.param(0x04, b"\x06" + bytes(5 + 4), 7, id="override and external objects"),
        pytest.param(0x20, b"", "<NotSaved, not decoded: 0 bytes, hash none>", id="skipped"),
    ],
)
def test_a_tags_optional_parts_are_passed_over(project, flags, extra, shown):
    asset = data_asset("/Game/Data", "/Script/Game.Data", Count=Flagged(7, flags, extra), After=8)
    run = project.flxgate("show", project.add(asset, engine="5.8"), "--json")
    assert run.status == 0, run.text
    assert json.loads(run.out)["properties"] == {"Count": shown, "After": 8}


def test_an_unknown_layout_with_no_names_in_it_shows_a_digest(project):
    shown = set()
    for number in (9998, 9999):
        channel = Native("MovieSceneFloatChannel", "ii", {"A": number, "B": 1})
        path = project.add(data_asset("/Game/Data", "/Script/Game.Data", Curve=channel))
        shown.add(json.loads(project.flxgate("show", path, "--json").out)["properties"]["Curve"])
    assert len(shown) == 2


def test_show_json_has_a_tables_rows_by_their_labels(project):
    project.add(user_struct("/Game/S_Stats", {SPEED: "Top Speed"}))
    table = data_asset("/Game/Table", "/Script/Engine.DataTable", RowStruct=STATS.object)
    table.objects[0].rows = {"Horse": {SPEED: 12}}
    shown = json.loads(project.flxgate("show", project.add(table), "--json").out)
    assert shown["properties"]["Rows"] == {"Horse": {"Top Speed": 12}}


def labelled_blueprint():
    split = node("BreakStruct", output(SPEED, friendly="Old Label"), StructType=STATS.object)
    use = call("Use", Pin("Mode", MODE, default="NewEnumerator1"), Pin("Stats", STATS, default=f"({SPEED}=2.000000)"))
    reader = call("Read", Pin("Value", REAL))
    link(split[SPEED], reader["Value"])
    return blueprint("/Game/BP", split, use, reader, defaults={"Gait": Enum("E_Mode", "NewEnumerator0")})


def test_labels_come_from_their_own_packages(project, form):
    project.add(labelled_blueprint())
    project.add(enum("/Game/E_Mode", "Walk", "Run fast"), form)
    project.add(user_struct("/Game/S_Stats", {f"Pace_9_{'AB' * 16}": "Pace"}), form)
    project.export()
    assert "return Pace\n" in project.graph("BP")
    assert 'Mode = E_Mode::"Run fast"\ninput S_Stats Stats = (Pace=2)\n' in project.graph("BP")
    assert "default Gait = Walk\n" in project.graph("BP", "MEMBERS")


def test_without_its_package_a_member_loses_only_its_suffix(project):
    project.add(labelled_blueprint())
    project.export()
    assert "return Speed\n" in project.graph("BP")


def test_relabelling_makes_the_exports_that_show_the_label_stale(repository):
    repository.add(labelled_blueprint())
    repository.add(greeter())
    repository.add(redirector("/Game/E_Mode", asset_at("/Game/Types/E_Gait", "UserDefinedEnum")))
    repository.add(enum("/Game/Types/E_Gait", "Walk", "Run"))
    repository.add(user_struct("/Game/S_Stats", {SPEED: "Speed"}))
    assert repository.exported_findings() == []
    repository.add(enum("/Game/Types/E_Gait", "Walk", "Sprint"))
    findings = repository.findings()
    assert rules_of(findings) == ["stale-export"] * 2
    assert "+entry Sprint" in findings[0]["message"]
    assert "+input E_Mode Mode = E_Mode::Sprint" in findings[1]["message"]


def test_a_subobject_with_a_layout_of_its_own_shows_as_its_class(project):
    machine = Obj("VM", "/Script/RigVM.RigVM", {"Unseen": 1})
    asset = blueprint("/Game/BP", defaults={"VM": machine})
    asset.objects[2].children.append(machine)
    project.add(asset)
    project.export()
    assert project.graph("BP", "MEMBERS").endswith("\ndefault VM = new RigVM\n")


def test_widgets_and_timelines(project):
    label = Obj("Label", "/Script/UMG.TextBlock", {"Text": Text("Hi"), "bExpandedInDesigner": True})
    slot = label.properties["Slot"] = Obj("Slot_0", "/Script/UMG.OverlaySlot", {"Content": label, "Padding": 4})
    panel = Obj("Panel", "/Script/UMG.Overlay", {"Slots": [slot]}, [slot])
    tree = Obj("WidgetTree", "/Script/UMG.WidgetTree", {"RootWidget": panel}, [panel, label])
    curve = Obj("Curve_0", "/Script/Engine.CurveFloat", {"Peak": 0.5})
    track = Struct("TTFloatTrack", CurveFloat=curve, TrackName=Name("Alpha"), PropertyName=Name("Fade_Alpha_12AB"))
    timeline = Obj("Fade_Template", "/Script/Engine.TimelineTemplate", {"FloatTracks": [track]})
    binding = Struct("Binding", ObjectName="Label", PropertyName=Name("Text"), FunctionName=Name("GetText"))
    project.add(
        blueprint("/Game/BP", parts=[tree, timeline, curve], WidgetTree=tree, Timelines=[timeline], Bindings=[binding])
    )
    project.export()
    assert project.graph("BP", "MEMBERS").split("\n\n")[1::2] == [
        'widget Overlay Panel\nwidget TextBlock Label in Panel\n  Text = "Hi"\n  Slot.Padding = 4\n'
        "binding Label.Text = GetText",
        "timeline Fade\n  FloatTracks[0].CurveFloat = new CurveFloat\n  FloatTracks[0].CurveFloat.Peak = 0.5\n"
        '  FloatTracks[0].TrackName = "Alpha"\n',
    ]
