"""What a Blueprint's nodes refer to: members, enum entries, gameplay tags and table rows."""

import re
from collections.abc import Iterator

from flxgate.blueprints.export import BlueprintExport
from flxgate.blueprints.stored import Blueprint, StoredGraph, StoredNode
from flxgate.blueprints.symbols import parameters, value_type
from flxgate.project import export_names
from flxgate.unreal.bindings import along, bindings_outside_graphs, member_reference
from flxgate.unreal.engine import may_be_projects
from flxgate.unreal.model import Pin, Struct
from flxgate.unreal.paths import is_native
from flxgate.unreal.symbols import MEMBERS, How, Member, Reference, Site, Sort, Type

_TAG = re.compile(r'TagName=(?:"([^"]++)"|([^\s,()"]++))')
_ATTRIBUTE = re.compile(r"\bAttribute=[^,)/]*+(/Script/\w++\.\w++):(\w++)")
_STRUCT_NODES = ("BreakStruct", "MakeStruct", "SetFieldsInStruct")
# Nodes that name a member in two properties of their own: its name, and its class.
_NAMED_APART = (
    (Sort.FUNCTION, How.CALL, "ProxyFactoryFunctionName", "ProxyFactoryClass"),
    (Sort.PROPERTY, How.BIND, "DelegatePropertyName", "DelegateOwnerClass"),
)


def read_references(
    blueprint: Blueprint, export: BlueprintExport, own: Type, *, is_whole: bool
) -> tuple[Reference, ...]:
    """Unless it `is_whole`, it leaves out what no other file can break, which is most: see `_is_settled`."""
    asset = blueprint.asset
    members = {(member.scope, member.name if member.scope else member.guid): member for member in own.members}
    places: dict[Reference, list[Site]] = {}
    for built, text in export.graphs if len(blueprint.definitions) == 1 else ():
        for node in built.graph.compiled_nodes:
            for reference in _of_node(built.origins[node], built.stored):
                if is_whole or not _is_settled(reference, members):
                    places.setdefault(reference, []).append(text.site(node))
    compiled: dict[str, set[str]] = {}
    for owner, name in asset.compiled_members():
        compiled.setdefault(name.lower(), set()).add(owner)
    on_nodes = (_with_declarers(item, compiled)._replace(sites=tuple(sites)) for item, sites in places.items())
    in_values = bindings_outside_graphs(asset) if asset.main in blueprint.definitions else ()
    return (*on_nodes, *_widget_bindings(blueprint), *dict.fromkeys(in_values))


def _widget_bindings(blueprint: Blueprint) -> Iterator[Reference]:
    """A widget's property can be bound straight to a variable or a function, with no node."""
    for binding in blueprint.properties.structs("Bindings"):
        segments = binding.struct("SourcePath").structs("Segments")
        sites = (Site(export_names.MEMBERS, None, f"The binding of {binding.text('ObjectName')}"),)
        for reference, segment in zip(along(item.text("MemberName") for item in segments), segments, strict=False):
            guid = segment.text("MemberGuid")
            yield reference._replace(guid=guid if guid.strip("0") else "", sites=sites)


def _is_settled(reference: Reference, own: dict[tuple[str, str], Member]) -> bool:
    """Whether it is to the engine's core, or fits one of the Blueprint's own members exactly."""
    if reference.owner:
        return is_native(reference.owner) and not may_be_projects(reference.owner)
    key = reference.name if reference.scope else reference.guid
    member = own.get((reference.scope, key)) if key else None
    if member is None or member.sort not in MEMBERS[reference.sort]:
        return False
    has_its_type = member.type is None or reference.type in (None, member.type) or not member.type.text
    return has_its_type and set(reference.pins) <= set(member.parameters)


def _with_declarers(reference: Reference, compiled: dict[str, set[str]]) -> Reference:
    """A node names the class that it was dragged from. The compiled code names the one that declares the member."""
    declarers = compiled.get(reference.name.lower())
    if not declarers or reference.guid or reference.scope or reference.via or reference.declared_in:
        return reference
    if reference.how in (How.READ, How.OVERRIDE):
        declarers = declarers & {reference.owner}
    return reference._replace(declared_in=tuple(sorted(declarers)))


def _of_node(node: StoredNode, graph: StoredGraph) -> Iterator[Reference]:
    for key in ("VariableReference", "DelegateReference", "FunctionReference", "EventReference"):
        if key in node.properties and (reference := _of_member(node, key, graph)):
            yield reference
    yield from _of_properties(node)
    for pin in node.pins:
        if not pin.is_orphaned and (pin.parent_id or pin.default or node.kind in (*_STRUCT_NODES, "SwitchEnum")):
            yield from _of_pin(pin, node)


def _of_member(node: StoredNode, key: str, graph: StoredGraph) -> Reference | None:
    stored = node.properties.struct(key)
    # A bound event's reference is to its dispatcher's signature, and a result's is to its own function.
    if node.kind == "FunctionResult" or (key == "EventReference" and node.kind != "Event"):
        return None
    if node.kind == "FunctionEntry":
        parent = stored.ref("MemberParent")
        owner = parent.path if parent and is_native(parent.path) else ""
        return Reference(Sort.FUNCTION, How.OVERRIDE, stored.text("MemberName") or graph.name, owner)

    sort, how = _use_of(node, key)
    reference = member_reference(stored, sort, how)
    if stored.text("MemberScope") and graph.role == "function":
        reference = Reference(sort, how, stored.text("MemberName"), scope=graph.outermost.name)
    if reference is None or not (reference.guid or reference.scope):
        return reference
    if sort is Sort.FUNCTION:
        return reference._replace(pins=parameters((pin for pin in node.pins if pin.links), is_call=how is How.CALL))
    pin = next((pin for pin in node.pins if pin.name == reference.name and not pin.is_orphaned), None)
    return reference._replace(type=value_type(pin.type)) if pin and key == "VariableReference" else reference


def _use_of(node: StoredNode, key: str) -> tuple[Sort, How]:
    if key == "VariableReference":
        return Sort.PROPERTY, How.SET if "Set" in node.kind else How.GET
    if key == "DelegateReference":
        return Sort.PROPERTY, How.CALL_DELEGATE if node.kind == "CallDelegate" else How.BIND
    return Sort.FUNCTION, How.IMPLEMENT if key == "EventReference" else How.CALL


def _of_properties(node: StoredNode) -> Iterator[Reference]:
    stored = node.properties
    for sort, how, name_key, class_key in _NAMED_APART:
        if name_key in stored and (owner := stored.ref(class_key)) and is_native(owner.path):
            yield Reference(sort, how, stored.text(name_key), owner.path)
    if node.kind == "ComponentBoundEvent":
        component, owner = stored.text("ComponentPropertyName"), stored.ref("DelegateOwnerClass")
        yield Reference(Sort.PROPERTY, How.READ, component)
        # The node keeps the class that the component once had, so a Blueprint's dispatcher is sought in today's.
        if owner and not is_native(owner.path):
            yield Reference(Sort.PROPERTY, How.READ, stored.text("DelegatePropertyName"), via=(component,))
    elif node.kind == "PropertyAccess":
        yield from along(stored.array("Path"))
    # Create Event names a function of whatever its Object pin leads to, which is only known when that is self.
    elif node.kind == "CreateDelegate" and not any(pin.links for pin in node.pins if not pin.is_output):
        name, guid = stored.text("SelectedFunctionName"), stored.text("SelectedFunctionGuid")
        if guid.strip("0"):
            yield Reference(Sort.FUNCTION, How.BIND, name, guid=guid)
        else:
            yield Reference(Sort.FUNCTION, How.READ, name)
    elif node.kind == "GetDataTableRow":
        table, row = node.pin("DataTable"), node.pin("RowName")
        if (
            table
            and table.default_object
            and row
            and not (table.links or row.links)
            and row.default not in ("", "None")
        ):
            yield Reference(Sort.ROW, How.ROW, row.default, table.default_object.path)
    elif "AnimGraphNode" in node.kind:
        # Newer editors keep a node's bindings in an object inside it.
        for _, binding in (
            pair for item in (node.object, *node.object.children) for pair in item.properties.pairs("PropertyBindings")
        ):
            if isinstance(binding, Struct) and binding.flag("bIsBound"):
                yield from along(binding.array("PropertyPath"))
        bound = (value for key, value in stored.items() if key.endswith("Function") and isinstance(value, Struct))
        yield from filter(None, (member_reference(value, Sort.FUNCTION, How.READ) for value in bound))


def _of_pin(pin: Pin, node: StoredNode) -> Iterator[Reference]:
    held = pin.type.object
    if pin.links and pin.parent_id:
        whole = next((other for other in node.pins if other.id == pin.parent_id), None)
        if whole and (struct := whole.type.object) and is_native(struct.path):
            yield Reference(Sort.PROPERTY, How.READ, pin.name.removeprefix(f"{whole.name}_"), struct.path)
    elif pin.links and node.kind in _STRUCT_NODES:
        struct = node.properties.ref("StructType")
        if struct and is_native(struct.path) and pin.name != struct.name and not pin.is_exec:
            yield Reference(Sort.PROPERTY, How.READ, pin.name, struct.path)
    elif pin.links and node.kind == "SwitchEnum" and pin.is_output:
        if enum := node.properties.ref("Enum"):
            yield from _entry(enum.path, pin.name)
    elif held and pin.default and not (pin.links or pin.is_output or pin.is_hidden):
        if pin.type.category in ("byte", "enum"):
            yield from _entry(held.path, pin.default)
        elif pin.type.category == "struct":
            # Before Unreal 4.26, a package's header leaves out the tags that are only in pins.
            yield from (Reference(Sort.TAG, How.TAG, quoted or bare) for quoted, bare in _TAG.findall(pin.default))
            for owner, name in _ATTRIBUTE.findall(pin.default):
                yield Reference(Sort.PROPERTY, How.READ, name, owner, declared_in=(owner,))


def _entry(enum: str, text: str) -> Iterator[Reference]:
    name = text.rpartition("::")[2]
    # The engine adds a last entry of its own.
    if is_native(enum) and name.isidentifier() and name != "None" and not name.upper().endswith("MAX"):
        yield Reference(Sort.ENTRY, How.PICK, name, enum)
