"""The parts of MEMBERS.txt that are objects: components, widgets and timelines."""

from collections.abc import Iterable, Iterator

from flxgate.blueprints.identities import unique_fields
from flxgate.blueprints.properties import object_fields, plain_fields
from flxgate.blueprints.stored import Blueprint
from flxgate.text.identifiers import identifier, quote, variable_name
from flxgate.text.items import Field, Item, told, worded
from flxgate.text.noise import COMPONENT_TEMPLATE, WIDGET
from flxgate.text.readable import Readable
from flxgate.unreal.labels import Labels
from flxgate.unreal.model import Object, Ref, Struct
from flxgate.unreal.paths import class_label

_WIDGET_LINKS = ("Slot", "Slots", "Parent", "Content")


def component_nodes(blueprint: Blueprint) -> list[tuple[Object, Object | None]]:
    """Each node of the component tree with its parent, parents first."""
    script = blueprint.properties.target("SimpleConstructionScript")
    roots = script.properties.targets("RootNodes") if script else []
    parents: dict[Object, Object | None] = {}
    pending: list[tuple[Object, Object | None]] = [(root, None) for root in reversed(roots)]
    while pending:
        node, parent = pending.pop()
        if node not in parents:
            parents[node] = parent
            pending += [(child, node) for child in reversed(node.properties.targets("ChildNodes"))]
    return list(parents.items())


def component_name(node: Object) -> str:
    return node.properties.text("InternalVariableName") or node.properties.text("VariableName")


def timeline_name(template: Object) -> str:
    return template.name.removesuffix("_Template")


def component_items(blueprint: Blueprint, labels: Labels) -> Iterator[Item]:
    for node, parent in component_nodes(blueprint):
        stored = node.properties
        holder = component_name(parent) if parent else stored.text("ParentComponentOrVariableName")
        fields = object_fields(stored.target("ComponentTemplate"), labels, COMPONENT_TEMPLATE)
        if socket := stored.name("AttachToName"):
            fields.insert(0, worded("socket", quote(socket)))
        if (category := stored.text("CategoryName")) not in ("", "Default"):
            fields.insert(0, worded("category", quote(category)))
        guid = stored.text("VariableGuid")
        yield _item("component", guid, stored.ref("ComponentClass"), component_name(node), fields, holder)

    overrides = blueprint.properties.target("InheritableComponentHandler")
    records = overrides.properties.structs("Records") if overrides else []
    for record in sorted(records, key=_overridden_name):
        if changes := object_fields(record.target("ComponentTemplate"), labels, COMPONENT_TEMPLATE):
            guid = record.struct("ComponentKey").text("AssociatedGuid")
            yield _item("inherited-component", guid, record.ref("ComponentClass"), _overridden_name(record), changes)

    for template in blueprint.properties.targets("ComponentTemplates"):
        fields = object_fields(template, labels, COMPONENT_TEMPLATE)
        yield _item("added-component", "", Ref(template.class_path), template.name, fields)


def widget_items(blueprint: Blueprint, labels: Labels) -> Iterator[Item]:
    tree = blueprint.properties.target("WidgetTree")
    if tree is None:
        return
    root = tree.properties.target("RootWidget")
    pending: list[tuple[Object, str]] = [(root, "")] if root else []
    pending[:0] = reversed(_named_slot_contents(tree, tree.properties.pairs("NamedSlotBindings")))
    seen = set()
    while pending:
        widget, holder = pending.pop()
        if widget in seen:
            continue
        seen.add(widget)
        fields = object_fields(widget, labels, WIDGET, skipped=(*_WIDGET_LINKS, "NamedSlotBindings"))
        fields += object_fields(widget.properties.target("Slot"), labels, prefix="Slot.", skipped=_WIDGET_LINKS)
        children = _child_widgets(widget)
        if len(children) > 1:
            # The text shows this by the order of its lines.
            fields.append(told("order of children", ", ".join(variable_name(child.name) for child, _ in children)))
        # Only the newest editors give a widget a GUID, so with that as its id a resave would replace it.
        yield _item("widget", widget.name, Ref(widget.class_path), widget.name, fields, holder)
        pending += reversed(children)
    for binding in blueprint.properties.structs("Bindings"):
        segments = binding.struct("SourcePath").structs("Segments")
        path = [segment.text("MemberName") for segment in segments] or [binding.text("FunctionName")]
        source = ".".join(map(variable_name, path))
        target = ".".join(variable_name(binding.text(name)) for name in ("ObjectName", "PropertyName"))
        yield Item("binding", "", target, f"binding {target} = {source}", [told("source", source)])


def timeline_items(blueprint: Blueprint, labels: Labels) -> Iterator[Item]:
    for template in blueprint.properties.targets("Timelines"):
        # Its curves are its siblings, not its children.
        owners = (template, template.outer) if template.outer else (template,)
        readable = Readable(labels, owners=owners)
        fields = unique_fields(plain_fields(readable.struct(template.properties, owner="TimelineTemplate")))
        name = variable_name(timeline_name(template))
        yield Item("timeline", template.properties.text("TimelineGuid"), name, f"timeline {name}", fields)


def _overridden_name(record: Struct) -> str:
    return record.struct("ComponentKey").text("SCSVariableName")


def _child_widgets(widget: Object) -> list[tuple[Object, str]]:
    stored = widget.properties
    contents = (slot.properties.target("Content") for slot in _slots(stored))
    bindings = [(item.find("Name"), item.find("Content")) for item in stored.structs("NamedSlotBindings")]
    return [(child, widget.name) for child in contents if child] + _named_slot_contents(widget, bindings)


def _slots(stored: Struct) -> list[Object]:
    # A widget that is no panel may have a variable of its own called Slots.
    slots = stored.find("Slots")
    return [ref.target for ref in slots if isinstance(ref, Ref) and ref.target] if isinstance(slots, list) else []


def _named_slot_contents(holder: Object, bindings: Iterable[tuple[object, object]]) -> list[tuple[Object, str]]:
    return [(ref.target, f"{holder.name} {slot}") for slot, ref in bindings if isinstance(ref, Ref) and ref.target]


def _item(keyword: str, guid: str, kind: Ref | None, name: str, fields: list[Field], holder: str = "") -> Item:
    name, class_name = variable_name(name), identifier(class_label(kind.name)) if kind else "None"
    heading, in_heading = f"{keyword} {class_name} {name}", [told("class", class_name)]
    if holder not in ("", "None"):
        heading += f" in {variable_name(holder)}"
        in_heading.append(told("parent", variable_name(holder)))
    return Item(keyword, guid, name, heading, unique_fields([*in_heading, *fields]))
