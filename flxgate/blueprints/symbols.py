"""What a Blueprint declares and what its nodes use, as plain data for the rules that look across Blueprints."""

from collections.abc import Iterable, Iterator

from flxgate.blueprints.code_uses import binding_uses, code_uses, how_used, member_references, widget_tree
from flxgate.blueprints.components import component_name, component_nodes, timeline_name
from flxgate.blueprints.export import BlueprintExport
from flxgate.blueprints.stored import Blueprint, StoredGraph, StoredNode
from flxgate.unreal.model import Pin, PinType, Struct
from flxgate.unreal.paths import is_native
from flxgate.unreal.plain import type_name
from flxgate.unreal.symbols import ClassSymbols, How, Member, MemberKind, MemberUse, Parameter, ValueType

VARIABLE, FUNCTION = MemberKind.VARIABLE, MemberKind.FUNCTION

_REFERENCES = {
    "VariableReference": VARIABLE,
    "DelegateReference": VARIABLE,
    "FunctionReference": FUNCTION,
    "EventReference": FUNCTION,
}
# Unreal 5 turned float into real, and an enum is a byte with a class.
_SAME_CATEGORY = {"float": "real", "double": "real", "enum": "byte"}
# Other kinds of Blueprint, such as a Control Rig, can generate members that no property lists.
_KNOWN_KINDS = frozenset(
    """
    Blueprint LevelScriptBlueprint WidgetBlueprint AnimBlueprint GameplayAbilityBlueprint EditorUtilityBlueprint
    EditorUtilityWidgetBlueprint
    """.split()
)


def read_symbols(blueprint: Blueprint, export: BlueprintExport) -> ClassSymbols:
    stored = blueprint.properties
    parents = [stored.ref("ParentClass"), *(item.ref("Interface") for item in stored.structs("ImplementedInterfaces"))]
    uses: dict[tuple[object, ...], MemberUse] = {}
    by_name = {use[:-1]: use for use in binding_uses(blueprint)}
    for built, text in export.graphs if len(blueprint.definitions) == 1 else ():
        for node in built.graph.compiled_nodes:
            for use in _uses(built.origins[node], built.stored):
                uses.setdefault(use[:-1], use).sites.append(text.site(node))
            for named in code_uses(built.origins[node]):
                by_name.setdefault(named[:-1], named).sites.append(text.site(node))
    return ClassSymbols(
        parents=[ref.path if ref else "" for ref in parents],
        members=list(_members(blueprint, export.members.variable_lines)),
        lists_all_variables=_lists_all_variables(blueprint),
        uses=list(uses.values()),
        code_uses=tuple(by_name.values()),
        widgets=widget_tree(blueprint),
    )


def _lists_all_variables(blueprint: Blueprint) -> bool:
    if len(blueprint.definitions) != 1 or blueprint.definitions[0].class_name not in _KNOWN_KINDS:
        return False
    stored = blueprint.properties
    # A dump names the component tree and the timelines without holding them.
    lacks_parts = any(ref and not ref.target for ref in map(stored.ref, ("SimpleConstructionScript", "WidgetTree")))
    lacks_parts |= len(stored.targets("Timelines")) < len(stored.array("Timelines"))
    has_view_models = any("MVVM" in item.class_name and item.children for item in stored.targets("Extensions"))
    return not (lacks_parts or has_view_models)


def _members(blueprint: Blueprint, variable_lines: list[int]) -> Iterator[Member]:
    yield from (Member(VARIABLE, name, guid) for name, guid in _generated_variables(blueprint))
    for variable, line in zip(blueprint.variables, variable_lines, strict=True):
        yield _declared(variable)._replace(line=line)
    for graph in blueprint.graphs:
        if graph.role == "function" and not graph.parent:
            yield Member(FUNCTION, graph.name, graph.object.properties.text("GraphGuid"), parameters=_signature(graph))
            yield from _locals(graph)
        for node in graph.nodes:
            if name := node.properties.text("CustomFunctionName") or node.member_name("EventReference"):
                pins = node.pins if node.kind == "CustomEvent" else ()
                yield Member(FUNCTION, name, node.guid, parameters=_parameters(pins, is_call=False))


def _signature(graph: StoredGraph) -> tuple[Parameter, ...]:
    if graph.entry is None or graph.entry.properties.struct("FunctionReference").ref("MemberParent"):
        return ()
    return _parameters((*graph.entry.pins, *(graph.exit.pins if graph.exit else ())), is_call=False)


def _parameters(pins: Iterable[Pin], *, is_call: bool) -> tuple[Parameter, ...]:
    """A call takes its inputs on the left. Inside the function, and on an event, they come out on the right."""
    return tuple(
        Parameter(pin.name, pin.is_output == is_call, _value_type(pin.type))
        for pin in pins
        if not (pin.is_exec or pin.is_orphaned or pin.parent_id or pin.name in ("self", "OutputDelegate"))
    )


def _declared(variable: Struct, scope: str = "") -> Member:
    value_type = _value_type(variable.pin_type("VarType"))
    return Member(VARIABLE, variable.text("VarName"), variable.text("VarGuid"), scope, value_type)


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


def _locals(graph: StoredGraph) -> Iterator[Member]:
    for node in graph.nodes:
        if node.kind in ("FunctionEntry", "FunctionResult", "AnimGraphNode_LinkedInputPose"):
            yield from (Member(VARIABLE, pin.name, scope=graph.name) for pin in node.pins if not pin.is_exec)
            yield from (_declared(local, graph.name) for local in node.properties.structs("LocalVariables"))


def _uses(node: StoredNode, graph: StoredGraph) -> Iterator[MemberUse]:
    stored = node.properties
    if node.kind in ("FunctionEntry", "FunctionResult"):
        return
    # Create Event names a function of whatever its Object pin leads to, which is only known when that is self.
    guid = stored.text("SelectedFunctionGuid") if node.kind == "CreateDelegate" else ""
    if guid.strip("0") and not any(pin.links for pin in node.pins if not pin.is_output):
        yield MemberUse(FUNCTION, "", "", stored.text("SelectedFunctionName"), guid, None, How.BIND, (), [])
    for property_name, reference in member_references(node):
        kind = _REFERENCES[property_name]
        name, parent = reference.text("MemberName"), reference.ref("MemberParent")
        owner = scope = ""
        if reference.text("MemberScope"):
            if graph.role != "function":
                continue
            scope = graph.outermost.name
        elif not (reference.flag("bSelfContext") or (parent and parent.target)):
            if parent is None or is_native(parent.path):
                continue
            owner = parent.path
        guid = reference.text("MemberGuid")
        # Only a member that a Blueprint defines has a GUID. A parameter has none, but cannot be C++'s.
        if name and (guid.strip("0") or scope):
            pin = next((p for p in node.pins if p.name == name and not p.is_orphaned), None)
            value_type = _value_type(pin.type) if pin and property_name == "VariableReference" else None
            how = how_used(node, property_name)
            linked = (pin for pin in node.pins if pin.links and kind is FUNCTION)
            pins = _parameters(linked, is_call=how is How.CALL)
            yield MemberUse(kind, owner, scope, name, guid, value_type, how, pins, [])


def _value_type(pin_type: PinType) -> ValueType:
    parts = [pin_type, pin_type.map_value] if pin_type.map_value else [pin_type]
    classes = [part.object for part in parts if part.category not in ("delegate", "mcdelegate")]
    return ValueType(
        type_name(pin_type, is_declaration=True),
        pin_type.container,
        tuple(_SAME_CATEGORY.get(part.category, part.category) for part in parts),
        tuple(("" if ref.target else ref.path) if ref else None for ref in classes),
    )
