"""What a Blueprint uses by name alone: C++ members, enum entries, gameplay tags and table rows."""

import re
from collections.abc import Iterator

from flxgate.blueprints.stored import Blueprint, StoredNode
from flxgate.project.export_names import MEMBERS
from flxgate.unreal.cpp.modules import may_be_projects
from flxgate.unreal.model import Pin, Ref, Struct
from flxgate.unreal.paths import is_native
from flxgate.unreal.symbols import CodeUse, How, Site, WidgetTree

_TAG = re.compile(r'TagName="?([^\s,()"]++)')
_STRUCT_NODES = ("BreakStruct", "MakeStruct", "SetFieldsInStruct")
# Nodes that name a member in two properties of their own: its name, and its class.
_NAMED_APART = (
    (How.CALL, "ProxyFactoryFunctionName", "ProxyFactoryClass"),
    (How.BIND, "DelegatePropertyName", "DelegateOwnerClass"),
)


def how_used(node: StoredNode, reference: str) -> How:
    if reference == "VariableReference":
        return How.SET if "Set" in node.kind else How.GET
    if reference == "DelegateReference":
        return How.CALL_DELEGATE if node.kind == "CallDelegate" else How.BIND
    if reference == "EventReference":
        return How.IMPLEMENT
    return How.OVERRIDE if node.kind == "FunctionEntry" else How.CALL


def code_uses(node: StoredNode) -> Iterator[CodeUse]:
    yield from _of_references(node)
    yield from _of_properties(node)
    for pin in node.pins:
        if not pin.is_orphaned and (pin.parent_id or pin.default or node.kind in (*_STRUCT_NODES, "SwitchEnum")):
            yield from _of_pin(pin, node)


def binding_uses(blueprint: Blueprint) -> Iterator[CodeUse]:
    """A widget's property can be bound straight to a variable or a function, with no node."""
    for binding in blueprint.properties.structs("Bindings"):
        path = [segment.text("MemberName") for segment in binding.struct("SourcePath").structs("Segments")]
        site = Site(MEMBERS, None, f"The binding of {binding.text('ObjectName')}", "", True)
        yield from (use._replace(sites=[site]) for use in _along(path))


def widget_tree(blueprint: Blueprint) -> WidgetTree | None:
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


def member_references(node: StoredNode) -> Iterator[tuple[str, Struct]]:
    """The node's references to members, each with the property that holds it."""
    for key in ("VariableReference", "DelegateReference", "FunctionReference", "EventReference"):
        # A bound event's reference is to its dispatcher's signature.
        is_signature = node.kind == "FunctionResult" or (key == "EventReference" and node.kind != "Event")
        if key in node.properties and not is_signature:
            yield key, node.properties.struct(key)


def _of_references(node: StoredNode) -> Iterator[CodeUse]:
    for key, reference in member_references(node):
        how = how_used(node, key)
        name, parent = reference.text("MemberName"), reference.ref("MemberParent")
        if not name or reference.text("MemberScope"):
            continue
        is_own = reference.flag("bSelfContext") or bool(parent and parent.target)
        if parent and not is_own and is_native(parent.path):
            if may_be_projects(parent.path):
                yield CodeUse(how, parent.path, (), name, [])
        # A member that a Blueprint defines has a GUID.
        elif (is_own or parent) and how is not How.OVERRIDE and not reference.text("MemberGuid").strip("0"):
            yield CodeUse(how, parent.path if parent and not is_own else "", (), name, [])


def _of_properties(node: StoredNode) -> Iterator[CodeUse]:
    stored = node.properties
    for how, name_key, class_key in _NAMED_APART:
        if name_key in stored and (owner := _projects(stored.ref(class_key))):
            yield CodeUse(how, owner, (), stored.text(name_key), [])
    if node.kind == "ComponentBoundEvent":
        yield CodeUse(How.READ, "", (), stored.text("ComponentPropertyName"), [])
    elif node.kind == "PropertyAccess":
        yield from _along([step for step in stored.array("Path") if isinstance(step, str)])
    elif node.kind == "CreateDelegate" and not stored.text("SelectedFunctionGuid").strip("0"):
        if not any(pin.links for pin in node.pins if not pin.is_output):
            yield CodeUse(How.READ, "", (), stored.text("SelectedFunctionName"), [])
    elif node.kind == "GetDataTableRow":
        table, row = node.pin("DataTable"), node.pin("RowName")
        if table and table.default_object and row and not (table.links or row.links):
            yield CodeUse(How.ROW, table.default_object.path, (), row.default, [])


def _of_pin(pin: Pin, node: StoredNode) -> Iterator[CodeUse]:
    held = pin.type.object
    if pin.links and pin.parent_id:
        whole = next((other for other in node.pins if other.id == pin.parent_id), None)
        if whole and (owner := _projects(whole.type.object)):
            yield CodeUse(How.READ, owner, (), pin.name.removeprefix(f"{whole.name}_"), [])
    elif pin.links and node.kind in _STRUCT_NODES:
        struct = node.properties.ref("StructType")
        if struct and pin.name != struct.name and not pin.is_exec and (owner := _projects(struct)):
            yield CodeUse(How.READ, owner, (), pin.name, [])
    elif pin.links and node.kind == "SwitchEnum" and pin.is_output:
        if owner := _projects(node.properties.ref("Enum")):
            yield CodeUse(How.ENTRY, owner, (), pin.name.rpartition("::")[2], [])
    elif held and pin.default and not (pin.links or pin.is_output or pin.is_hidden):
        if pin.type.category in ("byte", "enum") and (owner := _projects(held)):
            yield CodeUse(How.ENTRY, owner, (), pin.default.rpartition("::")[2], [])
        # Before Unreal 4.26, a package's header leaves out the tags that are only in pins.
        elif pin.type.category == "struct":
            yield from (CodeUse(How.TAG, "", (), tag, []) for tag in _TAG.findall(pin.default))


def _along(path: list[str]) -> Iterator[CodeUse]:
    return (CodeUse(How.READ, "", tuple(path[:place]), name, []) for place, name in enumerate(path))


def _projects(ref: Ref | None) -> str:
    return ref.path if ref and may_be_projects(ref.path) else ""
