"""Turns a Blueprint's stored graphs into the graph model."""

from typing import NamedTuple

from flxgate.blueprints.appearance import describe
from flxgate.blueprints.function_names import Function, function_of
from flxgate.blueprints.identities import unique_ids
from flxgate.blueprints.node_settings import STATE_AND_NOTE, NodeSettings, note_of, state_of
from flxgate.blueprints.pin_text import member_path, pin_literal, pin_words
from flxgate.blueprints.starts import find_starts
from flxgate.blueprints.stored import UNLISTED, Blueprint, StoredGraph, StoredNode
from flxgate.blueprints.titles import Titles
from flxgate.graphs.flow import Start, mark_running
from flxgate.graphs.links import resolve_links
from flxgate.graphs.model import Graph, Node, Port, Role
from flxgate.project.export_names import MEMBERS, Claim, file_names
from flxgate.text.identifiers import UniqueNames, identifier, variable_name
from flxgate.unreal.labels import Labels
from flxgate.unreal.model import Pin
from flxgate.unreal.plain import type_name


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
    type_names: dict[int, str] = {}
    built = [_Builder(graph, labels, titles, settings, type_names).build(name) for graph, name in named]
    nodes = {stored.object: node for each in built for node, stored in each.origins.items()}
    starts: dict[Node, Start] = {}
    for (graph, stored, origins), graph_id in zip(built, _graph_ids(blueprint.graphs), strict=True):
        graph.id = graph_id
        graph.holder = nodes.get(stored.object.outer) if stored.parent and stored.object.outer else None
        if stored.entry and stored.exit and stored.entry.kind == "Tunnel":
            graph.entry, graph.exit = nodes[stored.entry.object], nodes[stored.exit.object]
        starts |= find_starts(blueprint, stored, graph, origins)
    mark_running([each.graph for each in built], starts)
    return built


class _Builder:
    def __init__(
        self, stored: StoredGraph, labels: Labels, titles: Titles, settings: NodeSettings, type_names: dict[int, str]
    ) -> None:
        self.stored = stored
        self.labels = labels
        self.titles = titles
        self.settings = settings
        self.names = UniqueNames()
        self.has_loose_wires = False
        self.type_names = type_names
        self.ports: dict[Pin, Port] = {}
        self.functions: dict[Node, Function | None] = {}
        self.nodes: dict[str, tuple[Node, StoredNode]] = {}
        """By the name of its object, which is how a link names a node."""

    def build(self, name: str) -> BuiltGraph:
        origins = {self._node(stored): stored for stored in self.stored.nodes}
        # Copied nodes may have come from a macro.
        may_be_macro = self.stored.role in ("macro", UNLISTED) or not self.stored.outermost.object.outer
        graph = Graph(name, list(origins), may_be_macro)
        for pin, port in list(self.ports.items()):
            for link in pin.links:
                port.wires.append(self._far_end(link))
        graph.is_partial = self.has_loose_wires
        blocks = graph.blocks
        resolve_links(blocks)
        block_names = {origins[node].object: node.name for node in blocks}
        for node, stored in origins.items():
            node.settings = self.settings.of(node, stored, self.functions.get(node), block_names)
        for pin, port in self.ports.items():
            if not (port.is_output or port.is_exec or port.links) and port.node.role is Role.BLOCK:
                port.value = pin_literal(pin, self.labels)
        return BuiltGraph(graph, self.stored, origins)

    def _node(self, stored: StoredNode) -> Node:
        properties = stored.properties
        position = (properties.integer("NodePosX"), properties.integer("NodePosY"))
        node = Node(stored.guid, _role(stored), stored.object.class_path, position)
        if stored.has_any(STATE_AND_NOTE):
            node.state, node.note = state_of(stored), note_of(stored)
        if stored.is_inlined_get:
            variable = stored.variable_name
            node.title, node.name = f"Get {variable}", variable_name(variable)
        node.ports = self._ports(node, stored, [pin for pin in stored.pins if pin.links or not pin.is_hidden])
        function = None
        if stored.has_block:
            function = self.functions[node] = function_of(stored)
            node.title, written = self.titles.of(stored, self.stored, function)
            node.name = self.names.take(_block_name(stored, written))
            if len({port.name for port in node.ports}) < len(node.ports):
                _number_repeats(node.ports)
        describe(node, stored, function)
        self.nodes[stored.object.name.lower()] = node, stored
        return node

    def _ports(self, node: Node, stored: StoredNode, pins: list[Pin]) -> list[Port]:
        ports = []
        for pin in pins:
            kind, category = pin.type, pin.type.category
            # A package has a few dozen types, and its pins share the objects.
            if (written := self.type_names.get(id(kind))) is None:
                written = self.type_names[id(kind)] = type_name(kind)
            name, label, caption = pin_words(stored, pin, self.labels)
            if stored.is_inlined_get and pin.is_output:
                members = member_path(stored, pin, self.labels) if pin.parent_id and pin.links else []
                name = ".".join([node.name, *[identifier(member) or "Member" for member in members]])
            port = self.ports[pin] = Port(
                node, pin.name, name, label, written, category, pin.is_output, category == "exec", pin.is_orphaned
            )
            port.caption = "" if stored.is_reroute else caption
            port.is_advanced, port.is_hidden = pin.is_advanced, pin.is_hidden
            if pin.is_output and not (pin.links or pin.is_orphaned or port.is_exec):
                port.is_spare = bool(pin.parent_id) or _lists_members(stored)
            ports.append(port)
        return ports

    def _far_end(self, link: tuple[str, str]) -> Port | str:
        if far := self.nodes.get(link[0].lower()):
            node, stored = far
            for pin in reversed(stored.pins):
                if pin.id == link[1]:
                    # A hidden pin that does not link back is none of its node's ports, but the wire still ends on it.
                    return self.ports.get(pin) or self._ports(node, stored, [pin])[0]
        self.has_loose_wires = True
        return link[0]


def _lists_members(node: StoredNode) -> bool:
    """The engine breaks a hit result with a function, whose outputs change between releases as a struct's do."""
    return node.kind == "BreakStruct" or node.member_name("FunctionReference") == "BreakHitResult"


def _number_repeats(ports: list[Port]) -> None:
    sides = (UniqueNames(), UniqueNames())
    for port in ports:
        port.name = sides[port.is_output].take(port.name)


def _graph_ids(graphs: list[StoredGraph]) -> list[str]:
    # A duplicated graph can keep its GUID.
    guids = [graph.object.properties.text("GraphGuid") for graph in graphs]
    return unique_ids(guids, [graph.object.path.partition(":")[2] or graph.name for graph in graphs])


def _role(stored: StoredNode) -> Role:
    if stored.has_block:
        return Role.BLOCK
    return Role.GET if stored.is_inlined_get else Role.REROUTE if stored.is_reroute else Role.COMMENT


def _block_name(stored: StoredNode, title: str) -> str:
    # These titles use a dash only to set off a detail, as in `Look At - Bone: head`.
    has_operators = "Anim" not in stored.kind and stored.kind != "EnumLiteral"
    return identifier(title, spell_operators=has_operators) or identifier(stored.kind) or "Node"
