"""What a Blueprint declares: its class, with every member that nodes can name."""

from collections.abc import Iterable, Iterator

from flxgate.blueprints.components import component_name, component_nodes, timeline_name
from flxgate.blueprints.export import BlueprintExport
from flxgate.blueprints.stored import Blueprint, StoredGraph
from flxgate.unreal.model import Pin, PinType, Struct
from flxgate.unreal.plain import type_name
from flxgate.unreal.symbols import Member, Parameter, Sort, Type, ValueType, WidgetTree

# Unreal 5 turned float into real, and an enum is a byte with a class.
_SAME_CATEGORY = {"float": "real", "double": "real", "enum": "byte"}
# Other kinds of Blueprint, such as a Control Rig, can generate members that no property lists.
_KNOWN_KINDS = frozenset(
    """
    Blueprint LevelScriptBlueprint WidgetBlueprint AnimBlueprint GameplayAbilityBlueprint EditorUtilityBlueprint
    EditorUtilityWidgetBlueprint
    """.split()
)


def read_class(blueprint: Blueprint, export: BlueprintExport, name: str) -> Type:
    stored = blueprint.properties
    parents = [stored.ref("ParentClass"), *(item.ref("Interface") for item in stored.structs("ImplementedInterfaces"))]
    return Type(
        Sort.CLASS,
        f"{name}_C",
        parents=tuple(ref.path if ref else "" for ref in parents),
        members=tuple(_members(blueprint, export.members.variable_lines)),
        lists_all_members=_lists_all_variables(blueprint),
        widgets=_widget_tree(blueprint),
        cue=_cue(blueprint),
    )


def _widget_tree(blueprint: Blueprint) -> WidgetTree | None:
    stored = blueprint.properties
    tree = stored.target("WidgetTree")
    if tree is None:
        return None
    animations = stored.targets("Animations")
    return WidgetTree(
        {item.name: item.class_path for item in tree.children},
        [item.name for animation in animations for item in (animation, *animation.children)],
        stored.flag("bGenerateAbstractClass"),
    )


def _cue(blueprint: Blueprint) -> str:
    defaults = blueprint.asset.class_defaults(blueprint.definitions[0]) if blueprint.definitions else None
    tag = defaults.properties.find("GameplayCueName") if defaults else None
    return tag if isinstance(tag, str) and tag != "None" else ""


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
    yield from _parts(blueprint)
    yield from (Member(Sort.PROPERTY, name, guid=guid) for name, guid in _generated_variables(blueprint))
    for variable, line in zip(blueprint.variables, variable_lines, strict=True):
        yield _declared(variable)._replace(line=line)
    for graph in blueprint.graphs:
        if graph.role == "function" and not graph.parent:
            yield _function(graph)
            yield from _locals(graph)
        for node in graph.nodes:
            if name := node.properties.text("CustomFunctionName") or node.member_name("EventReference"):
                pins = parameters(node.pins if node.kind == "CustomEvent" else (), is_call=False)
                yield Member(Sort.EVENT, name, parameters=pins, guid=node.guid, is_override=node.kind == "Event")


def _function(graph: StoredGraph) -> Member:
    member = Member(Sort.FUNCTION, graph.name, guid=graph.object.properties.text("GraphGuid"))
    if graph.entry is None:
        return member
    if graph.entry.properties.struct("FunctionReference").ref("MemberParent"):
        return member._replace(is_override=True)
    pins = (*graph.entry.pins, *(graph.exit.pins if graph.exit else ()))
    return member._replace(parameters=parameters(pins, is_call=False))


def parameters(pins: Iterable[Pin], *, is_call: bool) -> tuple[Parameter, ...]:
    """A call takes its inputs on the left. Inside the function, and on an event, they come out on the right."""
    return tuple(
        Parameter(pin.name, pin.is_output == is_call, value_type(pin.type))
        for pin in pins
        if not (pin.is_exec or pin.is_orphaned or pin.parent_id or pin.name in ("self", "OutputDelegate"))
    )


def _declared(variable: Struct, scope: str = "") -> Member:
    name, guid = variable.text("VarName"), variable.text("VarGuid")
    return Member(Sort.PROPERTY, name, type=value_type(variable.pin_type("VarType")), guid=guid, scope=scope)


def _parts(blueprint: Blueprint) -> Iterator[Member]:
    """The components and widgets, each with its class."""
    for node, _ in component_nodes(blueprint):
        held = node.properties.ref("ComponentClass")
        kind = ValueType("", classes=(held.path,)) if held else None
        yield Member(Sort.PROPERTY, component_name(node), type=kind, guid=node.properties.text("VariableGuid"))
    tree = blueprint.properties.target("WidgetTree")
    for widget in tree.children if tree else ():
        yield Member(Sort.PROPERTY, widget.name, type=ValueType("", classes=(widget.class_path,)))


def _generated_variables(blueprint: Blueprint) -> Iterator[tuple[str, str]]:
    stored = blueprint.properties
    if (script := stored.target("SimpleConstructionScript")) and (
        root := script.properties.target("DefaultSceneRootNode")
    ):
        yield component_name(root), root.properties.text("VariableGuid")
    yield from ((item.name, "") for item in stored.targets("Animations"))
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
            yield from (Member(Sort.PROPERTY, pin.name, scope=graph.name) for pin in node.pins if not pin.is_exec)
            yield from (_declared(local, graph.name) for local in node.properties.structs("LocalVariables"))


def value_type(pin_type: PinType) -> ValueType:
    parts = [pin_type, pin_type.map_value] if pin_type.map_value else [pin_type]
    classes = [part.object for part in parts if part.category not in ("delegate", "mcdelegate")]
    return ValueType(
        type_name(pin_type, is_declaration=True),
        pin_type.container,
        tuple(_SAME_CATEGORY.get(part.category, part.category) for part in parts),
        tuple(("" if ref.target else ref.path) if ref else None for ref in classes),
    )
