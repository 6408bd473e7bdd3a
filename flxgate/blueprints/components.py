"""The parts of MEMBERS.txt that are objects: components, widgets and timelines."""

from collections.abc import Iterable, Iterator

from flxgate.blueprints.noise import is_noise, is_setting_noise
from flxgate.blueprints.stored import Blueprint
from flxgate.text.identifiers import identifier, quote, variable_name
from flxgate.text.values import member_facts
from flxgate.unreal.labels import Labels
from flxgate.unreal.model import Object, Ref, Struct
from flxgate.unreal.paths import class_label
from flxgate.unreal.plain import Simplifier

_WIDGET_LINKS = ("Slot", "Slots", "Parent", "Content")
_TIMELINE_NAMES = ("VariableName", "PropertyName", "FunctionName")


def indented(lines: Iterable[str]) -> Iterator[str]:
    return (f"  {line}" for line in lines)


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


def component_lines(blueprint: Blueprint, labels: Labels) -> Iterator[str]:
    for node, parent in component_nodes(blueprint):
        stored = node.properties
        holder = component_name(parent) if parent else stored.text("ParentComponentOrVariableName")
        yield _heading("component", stored.ref("ComponentClass"), component_name(node), holder)
        if (socket := stored.text("AttachToName")) not in ("", "None"):
            yield f"  socket {quote(socket)}"
        yield from _property_lines(stored.target("ComponentTemplate"), labels)

    overrides = blueprint.properties.target("InheritableComponentHandler")
    records = overrides.properties.structs("Records") if overrides else []
    for record in sorted(records, key=_overridden_name):
        if changes := list(_property_lines(record.target("ComponentTemplate"), labels)):
            yield _heading("inherited-component", record.ref("ComponentClass"), _overridden_name(record))
            yield from changes

    for template in blueprint.properties.targets("ComponentTemplates"):
        yield _heading("added-component", Ref(template.class_path), template.name)
        yield from _property_lines(template, labels)


def widget_lines(blueprint: Blueprint, labels: Labels) -> Iterator[str]:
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
        yield _heading("widget", Ref(widget.class_path), widget.name, holder)
        yield from _property_lines(widget, labels, skipped=(*_WIDGET_LINKS, "NamedSlotBindings"))
        yield from _property_lines(widget.properties.target("Slot"), labels, "Slot.", _WIDGET_LINKS)
        pending += reversed(_child_widgets(widget))
    for binding in blueprint.properties.structs("Bindings"):
        segments = binding.struct("SourcePath").structs("Segments")
        source = [segment.text("MemberName") for segment in segments] or [binding.text("FunctionName")]
        target = (binding.text("ObjectName"), binding.text("PropertyName"))
        yield f"binding {'.'.join(map(variable_name, target))} = {'.'.join(map(variable_name, source))}"
    for animation in blueprint.properties.targets("Animations"):
        yield f"animation {variable_name(animation.name)}"


def timeline_lines(blueprint: Blueprint, labels: Labels) -> Iterator[str]:
    for template in blueprint.properties.targets("Timelines"):
        yield f"timeline {variable_name(timeline_name(template))}"
        # Its curves are its siblings, not its children.
        owners = (template, template.outer) if template.outer else (template,)
        simplifier = Simplifier(labels, owners=owners, is_noise=_is_timeline_noise)
        yield from indented(member_facts(simplifier.members(template.properties)))


def _is_timeline_noise(owner: str, name: str) -> bool:
    return is_setting_noise(owner, name) or name.endswith(_TIMELINE_NAMES)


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


def _heading(keyword: str, kind: Ref | None, name: str, holder: str = "") -> str:
    heading = f"{keyword} {identifier(class_label(kind.name)) if kind else 'None'} {variable_name(name)}"
    return heading if holder in ("", "None") else f"{heading} in {variable_name(holder)}"


def _property_lines(
    item: Object | None, labels: Labels, prefix: str = "", skipped: tuple[str, ...] = ()
) -> Iterator[str]:
    if item:
        stored = Struct(sorted(pair for pair in item.properties.items() if pair[0] not in skipped))
        plain = Simplifier(labels, owners=(item,), is_noise=is_noise).members(stored)
        yield from indented(member_facts(plain, prefix))
