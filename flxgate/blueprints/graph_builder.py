"""Turns a Blueprint's stored graphs into the graph model."""

from typing import NamedTuple

from flxgate.blueprints.node_settings import NodeSettings, note_of, state_of
from flxgate.blueprints.pin_text import member_path, pin_label, pin_literal, pin_names
from flxgate.blueprints.starts import find_starts
from flxgate.blueprints.stored import UNLISTED, Blueprint, StoredGraph, StoredNode
from flxgate.blueprints.titles import Titles
from flxgate.graphs.flow import Start, mark_running
from flxgate.graphs.links import resolve_links
from flxgate.graphs.model import Graph, Node, Port, Role
from flxgate.project.export_names import MEMBERS, Claim, file_names
from flxgate.text.identifiers import UniqueNames, identifier, variable_name
from flxgate.text.items import Field
from flxgate.unreal.labels import Labels
from flxgate.unreal.model import Pin
from flxgate.unreal.plain import type_name

_ENGINE_NODE_MODULES = ("/Script/BlueprintGraph.", "/Script/InputBlueprintNodes.", "/Script/UMGEditor.")


class BuiltGraph(NamedTuple):
    """A graph, with what it and each of its nodes were made from."""

    graph: Graph
    stored: StoredGraph
    origins: dict[Node, StoredNode]


def build_graphs(blueprint: Blueprint, labels: Labels, titles: Titles) -> list[BuiltGraph]:
    claims = [
        Claim(graph.name, graph.object.path.partition(":")[2], not graph.parent and graph.role != UNLISTED)
        for graph in blueprint.graphs
    ]
    names = file_names(claims, reserved=MEMBERS.removesuffix(".txt"))
    named = list(zip(blueprint.graphs, names, strict=True))
    settings = NodeSettings(blueprint, labels, {graph.object: name for graph, name in named})
    built = [_Builder(graph, labels, titles, settings).build(name) for graph, name in named]
    nodes = {stored.object: node for each in built for node, stored in each.origins.items()}
    starts: dict[Node, Start] = {}
    for graph, stored, origins in built:
        graph.holder = nodes.get(stored.object.outer) if stored.parent and stored.object.outer else None
        if stored.entry and stored.exit and stored.entry.kind == "Tunnel":
            graph.entry, graph.exit = nodes[stored.entry.object], nodes[stored.exit.object]
        starts |= find_starts(blueprint, stored, graph, origins)
    mark_running([each.graph for each in built], starts)
    return built


class _Builder:
    def __init__(self, stored: StoredGraph, labels: Labels, titles: Titles, settings: NodeSettings) -> None:
        self.stored = stored
        self.labels = labels
        self.titles = titles
        self.settings = settings
        self.names = UniqueNames()
        self.has_loose_wires = False
        self.type_names: dict[int, str] = {}
        self.ports: dict[Pin, Port] = {}
        self.pins: dict[tuple[str, str], tuple[Node, Pin]] = {}
        """By the name of its node's object and its id, which is how a link names a pin."""

    def build(self, name: str) -> BuiltGraph:
        origins = {self._node(stored): stored for stored in self.stored.nodes}
        # Copied nodes may have come from a macro.
        may_be_macro = self.stored.role in ("macro", UNLISTED) or not self.stored.outermost.object.outer
        graph = Graph(name, list(origins), may_be_macro)
        for pin, port in list(self.ports.items()):
            if pin.links:
                port.wires = [self._far_end(link) for link in pin.links]
        graph.is_partial = self.has_loose_wires
        blocks = graph.blocks
        resolve_links(blocks)
        block_names = {origins[node].object: node.name for node in blocks}
        for node, stored in origins.items():
            node.settings = list(self.settings.of(stored, block_names))
            if node.role is Role.BLOCK:
                _note_unlinked_exits(node, stored)
        for pin, port in self.ports.items():
            if not (port.is_output or port.is_exec or port.links) and port.node.role is Role.BLOCK:
                port.value = pin_literal(pin, self.labels)
        return BuiltGraph(graph, self.stored, origins)

    def _node(self, stored: StoredNode) -> Node:
        properties = stored.properties
        position = (properties.integer("NodePosX"), properties.integer("NodePosY"))
        node = Node(stored.guid, _role(stored), stored.object.class_path, position)
        node.state, node.note = state_of(stored), note_of(stored)
        if node.role is Role.BLOCK:
            node.title = self.titles.of(stored, self.stored)
            node.name = self.names.take(_block_name(stored, node.title))
            names = pin_names(stored, self.labels)
        else:
            if node.role is Role.GET:
                variable = stored.variable_name
                node.title, node.name = f"Get {variable}", variable_name(variable)
            names = {pin: self._passed_name(node, stored, pin) for pin in stored.pins if pin.links or not pin.is_hidden}
        node.ports = [self._port(node, pin, name) for pin, name in names.items()]
        key = stored.object.name.lower()
        for pin in stored.pins:
            self.pins[key, pin.id] = node, pin
        return node

    def _passed_name(self, node: Node, stored: StoredNode, pin: Pin) -> str:
        if node.role is not Role.GET or not pin.is_output:
            return _fallback_name(pin)
        members = member_path(stored, pin, self.labels) if pin.parent_id and pin.links else []
        return ".".join([node.name, *(identifier(label) or "Member" for label in members)])

    def _port(self, node: Node, pin: Pin, name: str) -> Port:
        kind = pin.type
        # A package has a few dozen types, and its pins share the objects.
        if (written := self.type_names.get(id(kind))) is None:
            written = self.type_names[id(kind)] = type_name(kind)
        category = kind.category
        port = Port(
            node, pin.name, name, pin_label(pin), written, category, pin.is_output, category == "exec", pin.is_orphaned
        )
        self.ports[pin] = port
        return port

    def _far_end(self, link: tuple[str, str]) -> Port | str:
        if (far := self.pins.get((link[0].lower(), link[1]))) is None:
            self.has_loose_wires = True
            return link[0]
        node, pin = far
        # A hidden pin that does not link back is none of its node's ports, but the wire still ends on it.
        return self.ports.get(pin) or self._port(node, pin, node.name if node.role is Role.GET else _fallback_name(pin))


def _note_unlinked_exits(node: Node, stored: StoredNode) -> None:
    """A switch's empty case is logic, as it keeps Default from running. So may a plugin's empty pin be."""
    if "Switch" in stored.kind or not node.class_path.startswith(_ENGINE_NODE_MODULES):
        exits = [port for port in node.ports if port.is_output and port.is_exec]
        if len(exits) > 1 and (unlinked := [port.name for port in exits if not port.links]):
            node.settings.append(Field("not linked", ", ".join(unlinked), "{name}: {value}"))


def _role(stored: StoredNode) -> Role:
    if stored.has_block:
        return Role.BLOCK
    return Role.GET if stored.is_inlined_get else Role.REROUTE if stored.is_reroute else Role.COMMENT


def _block_name(stored: StoredNode, title: str) -> str:
    # These titles use a dash only to set off a detail, as in `Look At - Bone: head`.
    has_operators = "Anim" not in stored.kind and stored.kind != "EnumLiteral"
    return identifier(title, spell_operators=has_operators) or identifier(stored.kind) or "Node"


def _fallback_name(pin: Pin) -> str:
    return identifier(pin.name) or "Pin"
