"""What a Blueprint's nodes refer to: members, macros, enum entries, gameplay tags and table rows."""

import re
from collections.abc import Iterator, Mapping

from flxgate.blueprints.export import BlueprintExport
from flxgate.blueprints.graph_builder import BuiltGraph
from flxgate.blueprints.node_uses import held_pins, use_of
from flxgate.blueprints.stored import Blueprint, StoredGraph, StoredNode
from flxgate.graphs.model import Node, Port
from flxgate.project import export_names
from flxgate.unreal.bindings import along, bindings_outside_graphs, member_reference
from flxgate.unreal.engine import may_be_projects
from flxgate.unreal.model import Pin, Ref, Struct
from flxgate.unreal.paths import is_engine_package, is_native
from flxgate.unreal.symbols import (
    MEMBER_NAME,
    MEMBERS,
    TARGET,
    Form,
    Holds,
    How,
    Member,
    NodeUse,
    Reference,
    Site,
    Sort,
    Type,
)

_TAG = re.compile(r'TagName=(?:"([^"]++)"|([^\s,()"]++))')
_ATTRIBUTE = re.compile(r"\bAttribute=[^,)/]*+(/Script/\w++\.\w++):(\w++)")
_STRUCT_NODES = ("BreakStruct", "MakeStruct", "SetFieldsInStruct")
_SPAWNING_NODES = ("SpawnActorFromClass", "CreateWidget", "GenericCreateObject", "AddComponentByClass")
_SPAWNING_PINS = frozenset(
    """
    self Class SpawnTransform CollisionHandlingOverride TransformScaleMethod Owner OwningPlayer WorldContextObject Outer
    bManualAttachment RelativeTransform
    """.split()
)
# Nodes that name a member in two properties of their own: its name, and its class.
_NAMED_APART = (
    (Sort.FUNCTION, How.CALL, "ProxyFactoryFunctionName", "ProxyFactoryClass"),
    (Sort.PROPERTY, How.BIND, "DelegatePropertyName", "DelegateOwnerClass"),
)


def on_nodes(
    blueprint: Blueprint, export: BlueprintExport, own: Type, *, is_whole: bool
) -> dict[Node, list[Reference]]:
    """Unless it `is_whole`, it leaves out what no other file can break, which is most."""
    declared = [member for member in reversed(own.members) if not member.is_override]
    members = {(member.scope, key): member for member in declared for key in (member.name, member.guid)}
    inherits_only_engine = all(map(_is_engines, own.parents))
    found: dict[Node, list[Reference]] = {}
    if len(blueprint.definitions) != 1:
        return found
    for built, _ in export.graphs:
        for node in built.graph.compiled_nodes:
            for holder, reference in _of_node(node, built, is_whole):
                if is_whole or not _is_settled(reference, members):
                    is_inherited = not (reference.owner or reference.via or reference.guid or reference.scope)
                    if inherits_only_engine and is_inherited and not is_whole and ("", reference.name) not in members:
                        reference = reference._replace(node=None)  # No declaration will ever be at hand.
                    found.setdefault(holder, []).append(reference)
    return found


def read_references(
    blueprint: Blueprint, export: BlueprintExport, by_node: Mapping[Node, list[Reference]]
) -> tuple[Reference, ...]:
    asset = blueprint.asset
    places: dict[Reference, list[Site]] = {}
    for built, text in export.graphs:
        for node in filter(by_node.__contains__, built.graph.nodes):
            for reference in by_node[node]:
                places.setdefault(reference, []).append(text.site(node))
    compiled: dict[str, set[str]] = {}
    for owner, name in asset.compiled_members():
        compiled.setdefault(name.lower(), set()).add(owner)
    placed = (_with_declarers(item, compiled)._replace(sites=tuple(sites)) for item, sites in places.items())
    in_values = bindings_outside_graphs(asset) if asset.main in blueprint.definitions else ()
    return (*placed, *_widget_bindings(blueprint), *dict.fromkeys(in_values))


def _widget_bindings(blueprint: Blueprint) -> Iterator[Reference]:
    """A widget's property can be bound straight to a variable or a function, with no node."""
    for binding in blueprint.properties.structs("Bindings"):
        segments = binding.struct("SourcePath").structs("Segments")
        sites = (Site(export_names.MEMBERS, None, f"The binding of {binding.text('ObjectName')}"),)
        for reference, segment in zip(along(item.text("MemberName") for item in segments), segments, strict=False):
            yield reference._replace(guid=segment.guid("MemberGuid"), sites=sites)


def _is_engines(path: str) -> bool:
    return is_engine_package(path) and not may_be_projects(path)


def _is_settled(reference: Reference, own: dict[tuple[str, str], Member]) -> bool:
    """Whether it is to the engine's core, or fits one of the Blueprint's own members exactly."""
    if reference.owner:
        return _is_engines(reference.owner)
    member = own.get((reference.scope, reference.guid or reference.name)) if reference.sort in MEMBERS else None
    is_of_another = reference.via or reference.how in (How.OVERRIDE, How.IMPLEMENT)
    if member is None or is_of_another or member.sort not in MEMBERS[reference.sort]:
        return False
    use = reference.node
    if use is None:
        return True
    if use.handler:
        return False
    # A pin's text is left out, as it is worded differently for a declaration.
    pins = {(pin.name, pin.is_result, pin.type[1:]) for pin in use.pins if pin.name != TARGET and not pin.is_exec}
    if use.form in (Form.GET, Form.SET):
        return member.type is None or all(kind == member.type[1:] for *_, kind in pins)
    declared = {(item.name, item.is_result, item.type[1:]): item.needs_wire for item in member.parameters}
    has_its_wires = use.form is Form.HANDLER or all(key in pins for key, needed in declared.items() if needed)
    has_its_purity = (use.form is Form.PURE_CALL) == ("blueprintpure" in member.specifiers)
    return use.form is Form.BIND or (pins <= declared.keys() and has_its_wires and has_its_purity)


def _with_declarers(reference: Reference, compiled: dict[str, set[str]]) -> Reference:
    """A node names the class that it was dragged from. The compiled code names the one that declares the member."""
    declarers = compiled.get(reference.name.lower())
    if not declarers or reference.guid or reference.scope or reference.via or reference.declared_in:
        return reference
    if reference.how in (How.READ, How.OVERRIDE):
        declarers = declarers & {reference.owner}
    return reference._replace(declared_in=tuple(sorted(declarers)))


def _of_node(node: Node, built: BuiltGraph, is_whole: bool) -> Iterator[tuple[Node, Reference]]:
    """Each with the node that it is about, which for a bound event is not the one that binds it."""
    stored = built.origins[node]
    if (reference := _of_member(stored, built.stored)) and (is_whole or not _is_engines(reference.owner)):
        is_own_function = reference.how is How.OVERRIDE and not _overrides(stored)
        yield node, reference._replace(node=NodeUse(Form.OVERRIDE) if is_own_function else use_of(node, built))
        yield from _handlers(node, reference, built)
    for reference in _of_properties(node, built):
        yield node, reference
    for pin in stored.pins:
        if not pin.is_orphaned and (pin.parent_id or pin.default or stored.kind in (*_STRUCT_NODES, "SwitchEnum")):
            for reference in _of_pin(pin, node, stored):
                yield node, reference


def _of_member(node: StoredNode, graph: StoredGraph) -> Reference | None:
    """The function, the property or the macro that the node is built from."""
    stored = node.properties
    for key in ("FunctionReference", "VariableReference", "DelegateReference", "EventReference"):
        if key in stored and (reference := _of_member_reference(node, key, graph)):
            return reference
    if node.kind == "MacroInstance":
        return _macro(stored.struct("MacroGraphReference"))
    for sort, how, name_key, class_key in _NAMED_APART:
        if name_key in stored and (owner := stored.ref(class_key)):
            if is_native(owner.path):
                return Reference(sort, how, stored.text(name_key), owner.path)
            # The node keeps the class that the component once had, so a Blueprint's dispatcher is sought in today's.
            if node.kind == "ComponentBoundEvent":
                return Reference(sort, How.READ, stored.text(name_key), via=(stored.text("ComponentPropertyName"),))
    return None


def _of_member_reference(node: StoredNode, key: str, graph: StoredGraph) -> Reference | None:
    stored = node.properties.struct(key)
    # A bound event's reference is to its dispatcher's signature, and a result's is to its own function.
    if node.kind == "FunctionResult" or (key == "EventReference" and node.kind != "Event"):
        return None
    if node.kind == "FunctionEntry":
        parent = stored.ref("MemberParent")
        owner = parent.path if parent and is_native(parent.path) else ""
        return Reference(Sort.FUNCTION, How.OVERRIDE, stored.text("MemberName") or graph.name, owner)
    sort, how = _sort_and_verb(node, key)
    if stored.text("MemberScope") and graph.role == "function":
        return Reference(sort, how, stored.text("MemberName"), scope=graph.outermost.name)
    reference = member_reference(stored, sort, how)
    # Some editors give an event its own class and a GUID, though what it implements is the engine's.
    return reference._replace(guid="") if reference and how is How.IMPLEMENT and not reference.owner else reference


def _overrides(entry: StoredNode) -> bool:
    parent = entry.properties.struct("FunctionReference").ref("MemberParent")
    return parent is not None and parent.target is None


def _sort_and_verb(node: StoredNode, key: str) -> tuple[Sort, How]:
    if key == "VariableReference":
        return Sort.PROPERTY, How.SET if "Set" in node.kind else How.GET
    if key == "DelegateReference":
        return Sort.PROPERTY, How.CALL_DELEGATE if node.kind == "CallDelegate" else How.BIND
    return Sort.FUNCTION, How.IMPLEMENT if key == "EventReference" else How.CALL


def _macro(stored: Struct) -> Reference | None:
    graph, library = stored.ref("MacroGraph"), stored.ref("GraphBlueprint")
    if library is None:
        return None
    owner = "" if library.target else library.path
    return Reference(Sort.MACRO, How.CALL, graph.name if graph else "", owner, guid=stored.text("GraphGuid"))


def _handlers(node: Node, member: Reference, built: BuiltGraph) -> Iterator[tuple[Node, Reference]]:
    """The events that are wired to a node's delegate pins must fit what it names."""
    for port in node.ports:
        if port.category != "delegate" or port.is_output or port.is_orphaned:
            continue
        parameter = port.key if member.sort is Sort.FUNCTION else ""
        for source in (far.node for far in port.far_ends() if isinstance(far, Port)):
            stored, use = built.origins[source], None
            if stored.kind == "CustomEvent":
                use = use_of(source, built)
            elif stored.kind == "CreateDelegate" and (function := _created_event(source, built)):
                use = NodeUse(Form.CREATE_EVENT, handler=(function.name, function.owner, function.guid))
            if use:
                yield source, member._replace(how=How.HANDLE, node=use._replace(detail=parameter))


def _created_event(node: Node, built: BuiltGraph) -> Reference | None:
    """Create Event names a function of whatever its Object pin leads to."""
    stored = built.origins[node].properties
    name, guid, owner = stored.name("SelectedFunctionName"), stored.guid("SelectedFunctionGuid"), ""
    for far in (far for port in node.ports if not port.is_output for far in port.far_ends()):
        pin = built.origins[far.node].pin(far.key) if isinstance(far, Port) else None
        if pin is None or not (pin.type.object or pin.type.sub_category == "self"):
            return None
        owner = pin.type.object.path if pin.type.object and not pin.type.object.target else ""
    if not name:
        return None
    return Reference(Sort.FUNCTION, How.BIND if guid else How.READ, name, owner, guid="" if is_native(owner) else guid)


def _of_properties(node: Node, built: BuiltGraph) -> Iterator[Reference]:
    origin = built.origins[node]
    kind, stored = origin.kind, origin.properties
    if kind == "ComponentBoundEvent":
        yield Reference(Sort.PROPERTY, How.READ, stored.text("ComponentPropertyName"))
    elif kind == "PropertyAccess":
        yield from along(stored.array("Path"))
    elif kind == "CreateDelegate":
        yield from filter(None, [_created_event(node, built)])
    elif kind in _SPAWNING_NODES:
        yield from _exposed_on_spawn(node, origin)
    elif "ProxyClass" in stored and (task := stored.ref("ProxyClass")):
        # Each of a task's later exits is one of its dispatchers.
        exits = (port for port in node.ports if port.is_exec and port.is_output and port.wires and port.key != "then")
        yield from (Reference(Sort.PROPERTY, How.READ, port.key, task.path) for port in exits if not port.is_orphaned)
    elif kind == "CallFunction":
        level = origin.pin("LevelName") if origin.member_name("FunctionReference") == "OpenLevel" else None
        if level and not level.links and level.default not in ("", "None"):
            yield Reference(Sort.MAP, How.OPEN, level.default.partition("?")[0])
    elif kind == "GetDataTableRow":
        table, row = origin.pin("DataTable"), origin.pin("RowName")
        is_fixed = table and row and not (table.links or row.links) and row.default not in ("", "None")
        if is_fixed and table and table.default_object and row:
            yield Reference(Sort.ROW, How.ROW, row.default, table.default_object.path)
    elif "AnimGraphNode" in kind:
        # Newer editors keep a node's bindings in an object inside it.
        for item in (origin.object, *origin.object.children):
            for _, binding in item.properties.pairs("PropertyBindings"):
                if isinstance(binding, Struct) and binding.flag("bIsBound"):
                    yield from along(binding.array("PropertyPath"))
        bound = (value for key, value in stored.items() if key.endswith("Function") and isinstance(value, Struct))
        yield from filter(None, (member_reference(value, Sort.FUNCTION, How.READ) for value in bound))


def _exposed_on_spawn(node: Node, stored: StoredNode) -> Iterator[Reference]:
    result = stored.pin("ReturnValue")
    spawned = result.type.object if result else None
    if spawned is None:
        return
    inputs = (pin for pin in stored.pins if not (pin.is_output or pin.is_exec or pin.parent_id))
    for pin in held_pins(node, stored, (pin for pin in inputs if pin.name not in _SPAWNING_PINS)):
        how = How.STORE_IN if pin.holds is Holds.VALUE else How.READ
        owner = "" if spawned.target else spawned.path
        yield Reference(Sort.PROPERTY, how, pin.name, owner, node=NodeUse(Form.SPAWN, (pin,)))


def _of_pin(pin: Pin, node: Node, stored: StoredNode) -> Iterator[Reference]:
    held = pin.type.object
    if pin.links and pin.parent_id:
        whole = next((other for other in stored.pins if other.id == pin.parent_id), None)
        if whole and whole.type.object:
            yield from _struct_member(pin.name.removeprefix(f"{whole.name}_"), whole.type.object, pin, node, stored)
    elif pin.links and stored.kind in _STRUCT_NODES:
        struct = stored.properties.ref("StructType")
        if struct and pin.name not in (struct.name, "StructRef", "StructOut") and not pin.is_exec:
            yield from _struct_member(pin.name, struct, pin, node, stored)
    elif pin.links and stored.kind == "SwitchEnum" and pin.is_output:
        if enum := stored.properties.ref("Enum"):
            yield from _entry(enum.path, pin.name)
    elif held and pin.default and not (pin.links or pin.is_output or pin.is_hidden):
        if pin.type.category in ("byte", "enum"):
            yield from _entry(held.path, pin.default)
        elif pin.type.category == "struct":
            # Before Unreal 4.26, a package's header leaves out the tags that are only in pins.
            yield from (Reference(Sort.TAG, How.TAG, quoted or bare) for quoted, bare in _TAG.findall(pin.default))
            for owner, name in _ATTRIBUTE.findall(pin.default):
                yield Reference(Sort.PROPERTY, How.READ, name, owner, declared_in=(owner,))


def _struct_member(name: str, struct: Ref, pin: Pin, node: Node, stored: StoredNode) -> Iterator[Reference]:
    use = NodeUse(Form.BREAK if pin.is_output else Form.MAKE, tuple(held_pins(node, stored, [pin])))
    if is_native(struct.path):
        yield Reference(Sort.PROPERTY, How.READ, name, struct.path, node=use)
    elif use.pins and (parts := MEMBER_NAME.fullmatch(name)):
        yield Reference(
            Sort.PROPERTY, How.GET if pin.is_output else How.SET, name, struct.path, guid=parts[2], node=use
        )


def _entry(enum: str, text: str) -> Iterator[Reference]:
    name = text.rpartition("::")[2]
    # The engine adds a last entry of its own.
    if is_native(enum) and name.isidentifier() and name != "None" and not name.upper().endswith("MAX"):
        yield Reference(Sort.ENTRY, How.PICK, name, enum)
