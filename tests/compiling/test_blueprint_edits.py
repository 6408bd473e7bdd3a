"""Edits to a Blueprint's functions, macros, dispatchers, variables and structs, seen from those that use them."""

import pytest

from tests.support.assets import (
    INT,
    REAL,
    asset_at,
    blueprint,
    call,
    class_of,
    custom_event,
    exec_in,
    exec_out,
    get,
    graph,
    link,
    member,
    node,
    output,
    user_struct,
    variable,
)
from tests.support.objects import Guid, Import, Name, Pin, Struct, Type
from tests.support.turret import DELEGATE, Wiring, held
from tests.support.verdicts import new_errors, verdict

OPEN, TWICE, SPEED, RANG, COST = (f"{number}" * 32 for number in range(1, 6))
DOOR, FRAME, USABLE = map(class_of, ("/Game/BP_Door", "/Game/BP_Frame", "/Game/BPI_Usable"))
PRICE = asset_at("/Game/S_Price", "UserDefinedStruct")
VECTOR = Type("struct", Import("/Script/CoreUObject.Vector", "ScriptStruct"))
PURE, PRIVATE, PROTECTED, READ_ONLY = 0x10000000, 0x40000, 0x80000, 0x10


def with_guid(item, guid):
    item.properties["GraphGuid"] = Guid(guid)
    return item


def door(
    takes=(("Force", REAL),),
    flags=0,
    macro_exit="Again",
    speed=REAL,
    rings=("Times", INT),
    parent=FRAME,
    interfaces=(USABLE,),
    **details,
):
    entry = node("FunctionEntry", exec_out(), *(output(*item) for item in takes), ExtraFlags=flags)
    ends = (
        node("Tunnel", exec_out("In"), bCanHaveOutputs=True),
        node("Tunnel", exec_in(macro_exit), bCanHaveInputs=True),
    )
    signature = graph("OnRang", node("FunctionEntry", exec_out(), output(*rings)))
    asset = blueprint(
        "/Game/BP_Door",
        parent=parent,
        functions=[with_guid(graph("Open", entry), OPEN)],
        macros=[with_guid(graph("Twice", *ends), TWICE)] if macro_exit else [],
        variables=[variable("Speed", speed, SPEED, **details), variable("OnRang", Type("mcdelegate"), RANG)],
        DelegateSignatureGraphs=[signature],
        ImplementedInterfaces=[Struct("BPInterfaceDescription", Interface=item) for item in interfaces],
    )
    asset.objects[0].children.append(signature)
    return asset


def price(name=f"Cost_2_{COST}", category="int"):
    asset = user_struct("/Game/S_Price", {name: "Cost"} if name else {})
    for description in asset.objects[0].children[0].properties["VariablesDescriptions"]:
        description.members |= {"VarGuid": Guid(COST), "Category": Name(category)}
    return asset


def visitor():
    wiring = Wiring(custom_event("Go", output("Door", held(DOOR))))
    target = wiring.flow[0]["Door"]

    def on_door(step):
        step.pins.append(Pin("self", held(DOOR)))
        link(target, wiring.then(step)["self"])
        return step

    wiring.feed(on_door(call("Open", Pin("Force", REAL), owner=DOOR, guid=OPEN))["Force"])
    store = node(
        "VariableSet", exec_in(), exec_out(), Pin("Speed", REAL), VariableReference=member("Speed", DOOR, SPEED)
    )
    wiring.feed(on_door(store)["Speed"])
    bind = node(
        "AddDelegate", exec_in(), exec_out(), Pin("Delegate", DELEGATE), DelegateReference=member("OnRang", DOOR, RANG)
    )
    handler = Wiring(custom_event("Rang", output("OutputDelegate", DELEGATE), output("Times", INT)))
    handler.read(handler.flow[0]["Times"])
    link(handler.flow[0]["OutputDelegate"], on_door(bind)["Delegate"])
    wiring.read(target, held(FRAME))
    wiring.read(target, Type("interface", USABLE))
    opened = node("BreakStruct", Pin("S_Price", Type("struct", PRICE)), output(f"Cost_2_{COST}", INT), StructType=PRICE)
    wiring.feed(opened["S_Price"])
    wiring.read(opened[f"Cost_2_{COST}"])
    macro = Struct(
        "GraphReference",
        MacroGraph=Import("/Game/BP_Door.BP_Door:Twice", "EdGraph"),
        GraphBlueprint=asset_at("/Game/BP_Door", "Blueprint"),
        GraphGuid=Guid(TWICE),
    )
    twice, last = node("MacroInstance", exec_in("In"), exec_out("Again"), MacroGraphReference=macro), call("Done")
    link(wiring.flow[-1]["then"], twice["In"])
    link(twice["Again"], last["execute"])
    return blueprint("/Game/BP_Visitor", *wiring.nodes, *handler.nodes, twice, last)


def start(project):
    usable = blueprint("/Game/BPI_Usable", parent=Import("/Script/CoreUObject.Interface"))
    for asset in (door(), price(), visitor(), blueprint("/Game/BP_Frame"), usable):
        project.add(asset)
    project.export_and_commit()
    assert project.findings() == []


def private():
    return [Struct("BPVariableMetaDataEntry", DataKey=Name("BlueprintPrivate"), DataValue="true")]


EDITS = {
    "input renamed": (lambda: door([("Power", REAL)]), "signature"),
    "input retyped": (lambda: door([("Force", held(FRAME))]), "pin-type"),
    "reference added": (lambda: door([("Force", REAL), ("At", VECTOR._replace(is_reference=True))]), "signature"),
    "array added": (lambda: door([("Force", REAL), ("At", Type("int", container="Array", is_reference=True))]), None),
    "function private": (lambda: door(flags=PRIVATE), "not-accessible"),
    "function protected": (lambda: door(flags=PROTECTED), "not-accessible"),
    "macro's exit renamed": (lambda: door(macro_exit="Repeat"), "signature"),
    "macro deleted": (lambda: door(macro_exit=None), "missing-member"),
    "variable retyped": (lambda: door(speed=held(FRAME)), "variable-type"),
    "variable read only": (lambda: door(PropertyFlags=READ_ONLY), "not-accessible"),
    "variable private": (lambda: door(MetaDataArray=private()), "not-accessible"),
    "dispatcher's input renamed": (lambda: door(rings=("Count", INT)), "signature"),
    "dispatcher's input retyped": (lambda: door(rings=("Times", held(FRAME))), "pin-type"),
    "reparented": (lambda: door(parent=Import("/Script/Engine.Pawn")), "pin-type"),
    "reparented to what is not here": (lambda: door(parent=class_of("/Store/BP_Base")), None),
    "interface dropped": (lambda: door(interfaces=()), "pin-type"),
    "struct's member renamed": (lambda: price(f"Fee_3_{COST}"), None),
    "struct's member retyped": (lambda: price(f"Cost_3_{COST}", "name"), "pin-type"),
    "struct's member removed": (lambda: price(None), "missing-member"),
}


@pytest.mark.parametrize(("edited", "rule"), EDITS.values(), ids=EDITS)
def test_an_edit_breaks_the_blueprints_that_were_not_open(repository, edited, rule):
    start(repository)
    repository.add(edited())
    assert verdict(repository) == ([(rule, "error")] if rule else [])


def test_a_function_that_becomes_pure_is_only_a_warning(repository):
    start(repository)
    repository.add(door(flags=PURE))
    assert verdict(repository) == [("signature", "warning")]


@pytest.mark.parametrize(
    "name", ["input renamed", "macro's exit renamed", "interface dropped", "struct's member retyped"]
)
def test_a_clone_with_only_pointers_gives_the_same_verdict(lfs_repository, tmp_path, name):
    start(lfs_repository)
    edited, rule = EDITS[name]
    lfs_repository.add(edited())
    lfs_repository.export_and_commit()
    found = new_errors(lfs_repository.clone_pointers(tmp_path / "clone").findings("--since", "HEAD~", "--fetch-lfs"))
    assert found == [(rule, "Saved/BlueprintExports/BP_Visitor/EventGraph.txt")]


def test_a_clone_fetches_the_classes_that_a_new_link_rests_on(lfs_repository, tmp_path):
    start(lfs_repository)
    wiring = Wiring(custom_event("Go"))
    wiring.read(get("Frame", held(FRAME))["Frame"], held(DOOR))
    lfs_repository.add(blueprint("/Game/BP_New", *wiring.nodes))
    lfs_repository.export_and_commit()
    found = new_errors(lfs_repository.clone_pointers(tmp_path / "clone").findings("--since", "HEAD~", "--fetch-lfs"))
    assert found == [("pin-type", "Saved/BlueprintExports/BP_New/EventGraph.txt")]
