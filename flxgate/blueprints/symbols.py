"""What a Blueprint declares and what its nodes use, as plain data for the rules that look across Blueprints."""

from collections.abc import Iterator
from typing import TypeAlias, TypedDict

from flxgate.blueprints.components import component_name, component_nodes, timeline_name
from flxgate.blueprints.export import BlueprintExport
from flxgate.blueprints.graph_text import variable_name
from flxgate.blueprints.model import UNLISTED, Blueprint, Graph, Node
from flxgate.blueprints.pin_text import plain_pin_name
from flxgate.project.export_names import MEMBERS
from flxgate.unreal.model import PinType, Struct
from flxgate.unreal.paths import is_native
from flxgate.unreal.plain import type_name

Site: TypeAlias = tuple[str, int | None, str, str]
"""A graph's file, a line in it, and the name and GUID of the node there."""

TypeFacts: TypeAlias = tuple[str, str, list[str]]
"""How a type is written, its form without any class, and the paths of the classes in it."""

_REFERENCES = {
    "VariableReference": "variable",
    "DelegateReference": "variable",
    "FunctionReference": "function",
    "EventReference": "function",
}
# Other kinds of Blueprint, such as a Control Rig, can generate members that no property lists.
_KNOWN_KINDS = frozenset(
    """
    Blueprint LevelScriptBlueprint WidgetBlueprint AnimBlueprint GameplayAbilityBlueprint EditorUtilityBlueprint
    EditorUtilityWidgetBlueprint
    """.split()
)


class Member(TypedDict, total=False):
    guid: str
    type: TypeFacts
    declared: str
    """The name as typed, for a variable of the My Blueprint panel."""
    line: int | None
    """In MEMBERS.txt."""


class Use(TypedDict):
    kind: str
    owner: str
    """The class's path. Empty for the Blueprint's own, and the function's name after `:` for a local."""
    name: str
    guid: str
    type: TypeFacts | None
    sites: list[Site]


class Symbols(TypedDict):
    parents: list[str]
    """The parent class, then the interfaces."""
    members: dict[str, Member]
    """By kind and lower-case name, such as `variable speed`. A local's kind is `:` and its function."""
    lists_all_variables: bool
    uses: list[Use]
    orphaned_pins: list[tuple[Site, str]]
    wildcards: list[tuple[Site, str]]


def read_symbols(blueprint: Blueprint, export: BlueprintExport) -> Symbols:
    stored = blueprint.properties
    parents = [stored.ref("ParentClass"), *(item.ref("Interface") for item in stored.structs("ImplementedInterfaces"))]
    symbols = Symbols(
        parents=[ref.path if ref else "" for ref in parents],
        members=dict(_members(blueprint, export.files[MEMBERS])),
        lists_all_variables=_lists_all_variables(blueprint),
        uses=[],
        orphaned_pins=[],
        wildcards=[],
    )
    uses: dict[str, Use] = {}
    for graph, (file, text) in export.graphs.items():
        for node in graph.nodes:
            if node.is_comment or node.is_reroute or node.state == "Disabled":
                continue
            name = text.names.get(node) or f"Get_{variable_name(node.variable_name)}"
            site = (file, text.lines.get(node), name, node.guid)
            for use in _uses(node, graph) if len(blueprint.definitions) == 1 else ():
                uses.setdefault(repr(use), use)["sites"].append(site)
            _note_pins(node, graph, site, symbols)
    symbols["uses"] = list(uses.values())
    return symbols


def _note_pins(node: Node, graph: Graph, site: Site, symbols: Symbols) -> None:
    linked = [pin for pin in node.pins if pin.links]
    symbols["orphaned_pins"] += [(site, plain_pin_name(pin)) for pin in linked if pin.is_orphaned]
    wildcards = [pin for pin in linked if pin.type.category == "wildcard" and not pin.is_orphaned]
    # Copied nodes may have come from a macro.
    if wildcards and graph.role not in ("macro", UNLISTED) and graph.outermost.object.outer:
        symbols["wildcards"].append((site, ", ".join(map(plain_pin_name, wildcards))))


def _lists_all_variables(blueprint: Blueprint) -> bool:
    if len(blueprint.definitions) != 1 or blueprint.definitions[0].class_name not in _KNOWN_KINDS:
        return False
    stored = blueprint.properties
    # A dump names the component tree and the timelines without holding them.
    lacks_parts = any(ref and not ref.target for ref in map(stored.ref, ("SimpleConstructionScript", "WidgetTree")))
    lacks_parts |= len(stored.targets("Timelines")) < len(stored.array("Timelines"))
    has_view_models = any("MVVM" in item.class_name and item.children for item in stored.targets("Extensions"))
    return not (lacks_parts or has_view_models)


def _members(blueprint: Blueprint, listing: str) -> Iterator[tuple[str, Member]]:
    for name, guid in _generated_variables(blueprint):
        yield f"variable {name.lower()}", Member(guid=guid)
    lines = (number for number, line in enumerate(listing.split("\n"), 1) if line.startswith("variable "))
    for key, member in (_declared("variable", variable) for variable in blueprint.variables):
        member["line"] = next(lines, None)
        yield key, member
    for graph in blueprint.graphs:
        if graph.role == "function" and not graph.parent:
            yield f"function {graph.name.lower()}", Member(guid=graph.object.properties.text("GraphGuid"))
            yield from _locals(graph)
        for node in graph.nodes:
            if name := node.properties.text("CustomFunctionName") or node.member_name("EventReference"):
                yield f"function {name.lower()}", Member(guid=node.guid)


def _declared(kind: str, variable: Struct) -> tuple[str, Member]:
    name = variable.text("VarName")
    member = Member(guid=variable.text("VarGuid"), type=_type_facts(variable.pin_type("VarType")), declared=name)
    return f"{kind} {name.lower()}", member


def _generated_variables(blueprint: Blueprint) -> Iterator[tuple[str, str]]:
    stored = blueprint.properties
    for node, _ in component_nodes(blueprint):
        yield component_name(node), node.properties.text("VariableGuid")
    if (script := stored.target("SimpleConstructionScript")) and (
        root := script.properties.target("DefaultSceneRootNode")
    ):
        yield component_name(root), root.properties.text("VariableGuid")
    tree = stored.target("WidgetTree")
    yield from ((item.name, "") for item in (*(tree.children if tree else ()), *stored.targets("Animations")))
    yield from ((str(name), str(guid)) for name, guid in stored.pairs("WidgetVariableNameToGuidMap"))
    yield from ((item.text("VarName"), item.text("VarGuid")) for item in stored.structs("GeneratedVariables"))
    for template in stored.targets("Timelines"):
        yield timeline_name(template), template.properties.text("TimelineGuid")
        yield template.properties.text("DirectionPropertyName"), ""
        for tracks in ("FloatTracks", "VectorTracks", "LinearColorTracks"):
            yield from ((track.text("PropertyName"), "") for track in template.properties.structs(tracks))


def _locals(graph: Graph) -> Iterator[tuple[str, Member]]:
    scope = f":{graph.name}"
    for node in graph.nodes:
        if node.kind in ("FunctionEntry", "FunctionResult", "AnimGraphNode_LinkedInputPose"):
            yield from ((f"{scope} {pin.name.lower()}", Member()) for pin in node.pins if not pin.is_exec)
            yield from (_declared(scope, local) for local in node.properties.structs("LocalVariables"))


def _uses(node: Node, graph: Graph) -> Iterator[Use]:
    stored = node.properties
    if node.kind in ("FunctionEntry", "FunctionResult"):
        return
    # Create Event names a function of whatever its Object pin leads to, which is only known when that is self.
    guid = stored.text("SelectedFunctionGuid")
    if guid.strip("0") and not any(pin.links for pin in node.pins if not pin.is_output):
        yield Use(kind="function", owner="", name=stored.text("SelectedFunctionName"), guid=guid, type=None, sites=[])
    for property_name, kind in _REFERENCES.items():
        # A bound event's reference is to its dispatcher's signature.
        if property_name not in stored or (property_name == "EventReference" and node.kind != "Event"):
            continue
        reference = stored.struct(property_name)
        name, parent = reference.text("MemberName"), reference.ref("MemberParent")
        if reference.text("MemberScope"):
            owner = f":{graph.outermost.name}"
            if graph.role != "function":
                continue
        elif reference.flag("bSelfContext") or (parent and parent.target):
            owner = ""
        elif parent and not is_native(parent.path):
            owner = parent.path
        else:
            continue
        guid = reference.text("MemberGuid")
        # Only a member that a Blueprint defines has a GUID. A parameter has none, but cannot be C++'s.
        if name and (guid.strip("0") or owner.startswith(":")):
            pin = next((p for p in node.pins if p.name == name and not p.is_orphaned), None)
            facts = _type_facts(pin.type) if pin and property_name == "VariableReference" else None
            yield Use(kind=kind, owner=owner, name=name, guid=guid, type=facts, sites=[])


def _type_facts(pin_type: PinType) -> TypeFacts:
    parts = [pin_type, pin_type.map_value] if pin_type.map_value else [pin_type]
    # Unreal 5 turned float into real, and an enum is a byte with a class.
    same = {"float": "real", "double": "real", "enum": "byte"}
    form = " ".join([pin_type.container, *(same.get(part.category, part.category) for part in parts)])
    classes = [part.object for part in parts if part.category not in ("delegate", "mcdelegate")]
    return (
        type_name(pin_type, is_declaration=True),
        form,
        [("" if ref.target else ref.path) if ref else "-" for ref in classes],
    )
