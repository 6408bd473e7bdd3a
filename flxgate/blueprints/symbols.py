"""What a Blueprint declares: its class, with every member that nodes can name."""

from collections.abc import Iterable, Iterator

from flxgate.blueprints.components import component_name, component_nodes, timeline_name
from flxgate.blueprints.export import BlueprintExport
from flxgate.blueprints.flags import function_flags, variable_flags
from flxgate.blueprints.stored import Blueprint, StoredGraph
from flxgate.unreal.model import Pin, Struct
from flxgate.unreal.symbols import Member, Parameter, Sort, Type, WidgetTree, object_type
from flxgate.unreal.value_types import value_type

UNDECLARED_PINS = ("OutputDelegate", "__WorldContext")
"""The editor adds these to a node, though they are no parameters that anyone declared."""

_SPECIFIERS = {"pure": "blueprintpure", "private": "private", "protected": "protected"}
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
    dispatchers = {graph.name: graph for graph in blueprint.graphs if graph.role == "dispatcher"}
    for variable, line in zip(blueprint.variables, variable_lines, strict=True):
        member = _declared(variable)._replace(line=line, specifiers=tuple(_variable_specifiers(variable)))
        signature = dispatchers.get(member.name) or dispatchers.get(f"{member.name}__DelegateSignature")
        yield member._replace(parameters=_signature(signature)) if signature else member
    for graph in blueprint.graphs:
        if graph.role == "function" and not graph.parent:
            yield _function(graph)
            yield from _locals(graph)
        elif graph.role == "macro" and not graph.parent:
            guid = graph.object.properties.text("GraphGuid")
            yield Member(Sort.MACRO, graph.name, parameters=_signature(graph), guid=guid)
        for node in graph.nodes:
            if name := node.properties.text("CustomFunctionName") or node.member_name("EventReference"):
                pins = _parameters(node.pins if node.kind != "Event" else ())
                yield Member(Sort.EVENT, name, parameters=pins, guid=node.guid, is_override=node.kind == "Event")


def _function(graph: StoredGraph) -> Member:
    member = Member(Sort.FUNCTION, graph.name, guid=graph.object.properties.text("GraphGuid"))
    if graph.entry is None:
        return member
    if graph.entry.properties.struct("FunctionReference").ref("MemberParent"):
        return member._replace(is_override=True)
    flags = function_flags(graph.entry.properties.integer("ExtraFlags"))
    specifiers = tuple(_SPECIFIERS[flag] for flag in flags if flag in _SPECIFIERS)
    return member._replace(parameters=_signature(graph), specifiers=specifiers)


def _signature(graph: StoredGraph) -> tuple[Parameter, ...]:
    ends = (node for node in (graph.entry, graph.exit) if node)
    return _parameters((pin for node in ends for pin in node.pins), is_macro=graph.role == "macro")


def _parameters(pins: Iterable[Pin], *, is_macro: bool = False) -> tuple[Parameter, ...]:
    """From the pins inside a function, where its inputs are the first node's outputs."""
    parameters = []
    for pin in pins:
        if (is_macro or not pin.is_exec) and not (pin.is_orphaned or pin.parent_id or pin.name in UNDECLARED_PINS):
            # The compiler makes an empty container, or a constant, for a call that gives none.
            kind = pin.type
            needs_wire = pin.is_output and kind.is_reference and not (is_macro or kind.container or kind.is_const)
            parameters.append(Parameter(pin.name, not pin.is_output, value_type(kind), needs_wire))
    return tuple(parameters)


def _declared(variable: Struct, scope: str = "") -> Member:
    name, guid = variable.text("VarName"), variable.text("VarGuid")
    return Member(Sort.PROPERTY, name, type=value_type(variable.pin_type("VarType")), guid=guid, scope=scope)


def _variable_specifiers(variable: Struct) -> Iterator[str]:
    if "read only" in variable_flags(variable.integer("PropertyFlags")):
        yield "blueprintreadonly"
    for item in variable.structs("MetaDataArray"):
        key = item.text("DataKey").lower()
        if key in ("blueprintprivate", "exposeonspawn") and item.text("DataValue").lower() == "true":
            yield key


def _parts(blueprint: Blueprint) -> Iterator[Member]:
    """The components and widgets, each with its class."""
    for node, _ in component_nodes(blueprint):
        held = node.properties.ref("ComponentClass")
        kind = object_type(held.path) if held else None
        yield Member(
            Sort.PROPERTY,
            component_name(node),
            type=kind,
            guid=node.properties.text("VariableGuid"),
            specifiers=("part",),
        )
    tree = blueprint.properties.target("WidgetTree")
    if not tree:
        return
    for widget in tree.children:
        yield Member(Sort.PROPERTY, widget.name, type=object_type(widget.class_path), specifiers=("part",))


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
