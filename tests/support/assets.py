"""Short ways to describe Blueprints, rooms and the assets around them."""

from tests.support.objects import (
    Asset,
    Enum,
    Guid,
    Import,
    Map,
    Name,
    Obj,
    Pin,
    Soft,
    Struct,
    Text,
    Type,
    cells,
    new_guid,
)

EXEC, REAL, BOOL, INT, STRING = (Type(name) for name in ("exec", "real", "bool", "int", "string"))
ACTOR = Import("/Script/Engine.Actor")
ROOM_DATA = "/Script/ProceduralDungeon.RoomData"


def class_of(package):
    return Import(f"{package}.{package.rpartition('/')[2]}_C", "BlueprintGeneratedClass")


def asset_at(package, kind="Object"):
    return Import(f"{package}.{package.rpartition('/')[2]}", kind)


def exec_in(name="execute"):
    return Pin(name, EXEC)


def exec_out(name="then", friendly=""):
    return Pin(name, EXEC, is_output=True, friendly=friendly)


def output(name, kind=REAL, **details):
    return Pin(name, kind, is_output=True, **details)


def node(kind, *pins, y=0, title="", **properties):
    kind = kind if kind.startswith("/") else f"/Script/BlueprintGraph.K2Node_{kind}"
    properties = {**properties, **({"NodePosY": y} if y else {}), "NodeGuid": Guid(new_guid())}
    return Obj("", kind, properties, pins=list(pins), title=title)


def member(name, owner=None, guid=None, **more):
    context = {"MemberParent": owner} if owner else {} if more else {"bSelfContext": True}
    return Struct(
        "MemberReference", **context, MemberName=Name(name), **({"MemberGuid": Guid(guid)} if guid else {}), **more
    )


def event(name, *outputs, **details):
    pins = (output("OutputDelegate", Type("delegate")), exec_out(), *outputs)
    return node("Event", *pins, EventReference=member(name, ACTOR), bOverrideFunction=True, **details)


def custom_event(name, *outputs, **details):
    return node("CustomEvent", exec_out(), *outputs, CustomFunctionName=Name(name), **details)


def call(name, *pins, owner=None, guid=None, pure=False, **details):
    flow = () if pure else (exec_in(), exec_out())
    return node("CallFunction", *flow, *pins, FunctionReference=member(name, owner, guid), **details)


def operator(function, kind=REAL, b="", result=REAL):
    pins = (Pin("A", kind), Pin("B", kind, default=b), output("ReturnValue", result))
    return call(function, *pins, owner=Import("/Script/Engine.KismetMathLibrary"), pure=True)


def get(name, kind=REAL, owner=None, guid=None, **details):
    target = Pin("self", Type("object", owner or ACTOR), friendly="Target", hidden=not owner)
    return node("VariableGet", output(name, kind), target, VariableReference=member(name, owner, guid), **details)


def assign(name, kind=REAL, default="", guid=None):
    target = Pin("self", Type("object", ACTOR), hidden=True)
    pins = (exec_in(), exec_out(), Pin(name, kind, default=default), output("Output_Get", kind), target)
    return node("VariableSet", *pins, VariableReference=member(name, guid=guid))


def branch():
    return node("IfThenElse", exec_in(), Pin("Condition", BOOL), exec_out("then", "true"), exec_out("else", "false"))


def reroute(kind=REAL):
    return node("Knot", Pin("InputPin", kind), output("OutputPin", kind))


def comment(text):
    return node("/Script/UnrealEd.EdGraphNode_Comment", NodeComment=text)


def link(first, second):
    first[1].links.append(second)
    second[1].links.append(first)


def chain(*nodes):
    for earlier, later in zip(nodes, nodes[1:], strict=False):  # noqa: RUF007
        link(earlier["then"], later["execute"])
    return nodes


def graph(name, *nodes):
    for number, item in enumerate(nodes):
        item.name = f"{item.kind.rpartition('.')[2]}_{number}"
    properties = {"Schema": Import("/Script/BlueprintGraph.EdGraphSchema_K2"), "Nodes": list(nodes)}
    return Obj(name, "/Script/Engine.EdGraph", properties | {"GraphGuid": Guid(new_guid())}, list(nodes))


def function(name, *nodes, parameters=(), **details):
    entry = node(
        "FunctionEntry",
        exec_out(),
        *parameters,
        FunctionReference=Struct("MemberReference", MemberName=Name(name)),
        **details,
    )
    return graph(name, entry, *nodes)


def variable(name, kind=REAL, guid=None, **details):
    return Struct(
        "BPVariableDescription", VarName=Name(name), VarGuid=Guid(guid or new_guid()), VarType=kind, **details
    )


def blueprint(
    package, *nodes, parent=ACTOR, functions=(), macros=(), variables=(), defaults=None, parts=(), **properties
):
    """`nodes` make the event graph, and `parts` are objects inside the generated class."""
    name = package.rpartition("/")[2]
    generated = Obj(f"{name}_C", "/Script/Engine.BlueprintGeneratedClass", children=list(parts), parent_class=parent)
    lists = {
        "UbergraphPages": [graph("EventGraph", *nodes)],
        "FunctionGraphs": list(functions),
        "MacroGraphs": list(macros),
    }
    stored = {key: value for key, value in {**lists, "NewVariables": list(variables)}.items() if value}
    stored = {"ParentClass": parent, "BlueprintSystemVersion": 2, **stored, "GeneratedClass": generated, **properties}
    root = Obj(name, "/Script/Engine.Blueprint", stored, [item for graphs in lists.values() for item in graphs])
    return Asset(package, [root, generated, Obj(f"Default__{name}_C", generated.name, defaults or {})])


def data_asset(package, kind, plugin_version=None, **properties):
    return Asset(package, [Obj(package.rpartition("/")[2], kind, properties)], plugin_version)


def door(x, y, z, direction, kind=None):
    return Struct("DoorDef", Position=cells(x, y, z), Direction=Enum("EDoorDirection", direction), Type=kind)


def room(package, kind=ROOM_DATA, plugin_version=None, level="/Game/Maps/Hall", **properties):
    stored = {"Level": Soft(asset_at(level).path)} if level else {}
    return data_asset(package, kind, plugin_version, **stored, **properties)


def level(package, data=None, parent="/Script/ProceduralDungeon.RoomLevel"):
    asset = blueprint(package, parent=Import(parent), defaults={"Data": asset_at(data)} if data else {})
    script = asset.objects[0]
    script.kind = "/Script/Engine.LevelScriptBlueprint"
    persistent = Obj("PersistentLevel", "/Script/Engine.Level", children=[script])
    asset.objects[0] = Obj(script.name, "/Script/Engine.World", children=[persistent])
    return asset


def redirector(package, destination):
    name = package.rpartition("/")[2]
    return Asset(package, [Obj(name, "/Script/CoreUObject.ObjectRedirector", destination=destination)])


def enum(package, *labels):
    pairs = [(Name(f"NewEnumerator{index}"), Text(label)) for index, label in enumerate(labels)]
    return data_asset(package, "/Script/Engine.UserDefinedEnum", DisplayNameMap=Map(pairs))


def user_struct(package, labels):
    """`labels` are by stored member name."""
    members = [
        Struct("StructVariableDescription", VarName=Name(name), FriendlyName=text) for name, text in labels.items()
    ]
    data = Obj("EditorData_0", "/Script/UnrealEd.UserDefinedStructEditorData", {"VariablesDescriptions": members})
    asset = data_asset(package, "/Script/CoreUObject.UserDefinedStruct", EditorData=data)
    asset.objects[0].children.append(data)
    return asset


def texture(package, *needs):
    return data_asset(package, "/Script/Engine.Texture2D", **({"Needs": [asset_at(p) for p in needs]} if needs else {}))


def greeter(package="/Game/BP_Greeter", greeting="Hello", **details):
    say = call("PrintString", Pin("InString", STRING, default=greeting))
    nodes = chain(event("ReceiveBeginPlay"), say)
    for number, item in enumerate(nodes, 1):
        item.properties["NodeGuid"] = Guid(f"{number:032X}")
    return blueprint(package, *nodes, **details)
