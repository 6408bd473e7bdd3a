"""The parts of MEMBERS.txt that can be called: graphs, functions, macros, dispatchers and events."""

from collections.abc import Iterator

from flxgate.blueprints.flags import function_flags
from flxgate.blueprints.graph_builder import BuiltGraph
from flxgate.blueprints.identities import unique_fields, with_unique_ids
from flxgate.blueprints.pin_text import literal
from flxgate.blueprints.properties import plain_fields
from flxgate.blueprints.stored import StoredGraph, StoredNode
from flxgate.blueprints.variables import declared_default, variable_item
from flxgate.graphs.model import Node
from flxgate.text.identifiers import one_line, variable_name
from flxgate.text.items import Item, flag, told
from flxgate.text.readable import Readable
from flxgate.unreal.labels import Labels
from flxgate.unreal.plain import type_name


def graph_items(graphs: list[BuiltGraph], labels: Labels) -> list[Item]:
    names = {built.stored: built.graph.name for built in graphs}
    items = []
    for graph, stored, origins in graphs:
        if stored.parent:
            place = names[stored.parent] + (f" at {graph.holder.name}" if graph.holder else "")
            items.append(Item("graph", graph.id, graph.name, f"graph {graph.name} in {place}", [told("place", place)]))
        else:
            items.append(_signature(Item("graph", graph.id, graph.name, f"{stored.role} {graph.name}"), stored, labels))
        events = {node.name: origin for node, origin in origins.items() if origin.kind == "CustomEvent"}
        for name, event in sorted(events.items()):
            parameters = with_unique_ids(_parameters("input", event, labels))
            items.append(Item("event", event.guid, name, f"event {name}", (), parameters, is_ordered=True))
        items += _bound_events(origins)
    return with_unique_ids(items)


def _bound_events(origins: dict[Node, StoredNode]) -> Iterator[Item]:
    """Logs know such an event by its compiled name, and a child Blueprint's event of the same one overrides it."""
    events = {node.name: origin for node, origin in origins.items() if origin.kind.endswith("BoundEvent")}
    for name, event in sorted(events.items()):
        if compiled := one_line(event.properties.text("CustomFunctionName")):
            yield Item("event", event.guid, name, f"event {name} as {compiled}", [told("compiled name", compiled)])


def _signature(item: Item, graph: StoredGraph, labels: Labels) -> Item:
    fields = [told("kind of graph", graph.role)]
    children: list[Item] = []
    if entry := graph.entry:
        fields += map(flag, function_flags(entry.properties.integer("ExtraFlags")))
        if metadata := entry.properties.struct("MetaData"):
            fields += plain_fields(Readable(labels).struct(metadata, owner="KismetUserDeclaredFunctionMetadata"))
        children += _parameters("input", entry, labels)
    if graph.exit:
        children += _parameters("output", graph.exit, labels)
    if entry:
        for local in entry.properties.structs("LocalVariables"):
            children.append(variable_item("local", local, declared_default(local, labels)))
    return item._replace(fields=unique_fields(fields), children=with_unique_ids(children), is_ordered=True)


def _parameters(keyword: str, node: StoredNode, labels: Labels) -> Iterator[Item]:
    """A function's inputs are the outputs of its first node."""
    has_exec_parameters = node.kind == "Tunnel"
    pins = [
        pin
        for pin in node.pins
        if pin.is_output == (keyword == "input")
        and pin.name not in ("OutputDelegate", "__WorldContext")
        and (has_exec_parameters or not pin.is_exec)
        and not (pin.parent_id or pin.is_orphaned)
    ]
    for pin in pins:
        kind, name = type_name(pin.type, is_declaration=True), variable_name(pin.name)
        heading, fields = f"{keyword} {kind} {name}", [told("type", kind)]
        if pin.type.is_reference:
            heading += " by reference"
            fields.append(told("passed", "by reference"))
        if pin.is_output and (default := pin.default_object.path if pin.default_object else pin.default):
            fields.append(told("default", literal(default, pin.type, labels)))
            heading += f" = {fields[-1].value}"
        yield Item(keyword, pin.name, name, heading, fields)
