"""Writes one graph as text."""

from collections.abc import Iterator
from typing import NamedTuple

from flxgate.blueprints.model import Graph, Node
from flxgate.blueprints.node_notes import NodeNotes
from flxgate.blueprints.order import reading_order
from flxgate.blueprints.pin_text import member_path, pin_literal, pin_names
from flxgate.blueprints.titles import Titles
from flxgate.blueprints.wiring import End, Wiring
from flxgate.blueprints.words import UniqueNames, comment_lines, identifier
from flxgate.unreal.labels import Labels
from flxgate.unreal.model import Pin
from flxgate.unreal.plain import type_name

_ENGINE_NODE_MODULES = ("/Script/BlueprintGraph.", "/Script/InputBlueprintNodes.", "/Script/UMGEditor.")


class GraphText(NamedTuple):
    text: str
    details: str
    names: dict[Node, str]
    lines: dict[Node, int]
    """Where each block starts, and where each inlined get is first used."""


def write_graph(graph: Graph, titles: Titles, notes: NodeNotes, labels: Labels) -> GraphText:
    return _GraphWriter(graph, titles, notes, labels).write()


def variable_name(name: str) -> str:
    return identifier(name, spell_operators=True) or "Variable"


class _GraphWriter:
    def __init__(self, graph: Graph, titles: Titles, notes: NodeNotes, labels: Labels) -> None:
        self.graph = graph
        self.notes = notes
        self.labels = labels
        self.wiring = Wiring(graph)
        unique = UniqueNames()
        blocks = [node for node in graph.nodes if node.has_block]
        self.names = {node: unique.take(_node_name(node, titles.of(node, graph))) for node in blocks}
        self.object_names = {node.object: name for node, name in self.names.items()}
        self.pins = {node: pin_names(node, labels) for node in blocks}
        self.output: list[str] = []
        self.lines: dict[Node, int] = {}

    def write(self) -> GraphText:
        order = reading_order(self.graph, self.wiring)
        for node in order:
            if self.output:
                self.output.append("")
            if node.is_comment:
                self.output += comment_lines(node.properties.text("NodeComment"))
            else:
                self._write_block(node)
        text = "".join(f"{line.rstrip()}\n" for line in self.output)
        details = "".join(f"{self.names[node]} = {node.guid}\n" for node in order if node.has_block)
        return GraphText(text, details, self.names, self.lines)

    def _write_block(self, node: Node) -> None:
        output, pins = self.output, self.pins[node]
        self.lines[node] = len(output) + 1
        output.append(f"node {self.names[node]}")
        output += self.notes.of_block(node, self.object_names)
        followed = [pin for pin in pins if pin.links and pin.is_output == pin.is_exec]
        for passed in dict.fromkeys(other for pin in followed for other in self.wiring.passed(pin)):
            output += self.notes.of_passed(passed)
        output += self._unlinked_exec_note(node)

        for pin, name in pins.items():
            if not pin.is_output and not pin.is_exec:
                self._write_input(pin, name)
        if returned := [name for pin, name in pins.items() if pin.is_output and not pin.is_exec]:
            output.append(f"return {', '.join(returned)}")
        exits = [pin for pin in pins if pin.is_output and pin.is_exec]
        for pin in exits:
            keyword = "goto" if len(exits) == 1 else f"goto-if {pins[pin]}"
            output += [f"{keyword} {self._target(end)}" for end in self.wiring.ends(pin)]

    def _unlinked_exec_note(self, node: Node) -> Iterator[str]:
        """A switch's empty case is logic, as it keeps Default from running. So may a plugin's empty pin be."""
        if "Switch" not in node.kind and node.object.class_path.startswith(_ENGINE_NODE_MODULES):
            return
        exits = {pin: name for pin, name in self.pins[node].items() if pin.is_output and pin.is_exec}
        unlinked = [name for pin, name in exits.items() if not self.wiring.ends(pin)]
        if unlinked and len(exits) > 1:
            yield f"// not linked: {', '.join(unlinked)}"

    def _write_input(self, pin: Pin, name: str) -> None:
        start = f"input {type_name(pin.type)} {name} = "
        ends = self.wiring.ends(pin)
        if not ends:
            self.output.append(start + pin_literal(pin, self.labels))
        for end in ends:
            self.output.append(start + self._source(end))
            for get, _ in end.gets:
                self.lines.setdefault(get, len(self.output))

    def _source(self, end: End) -> str:
        if end.node and end.pin:
            parts = [self.names[end.node], self._pin_name(end.node, end.pin)]
        else:
            parts = [_outside(end)] if end.outside else []
        for get, pin in end.gets:
            parts.append(variable_name(get.variable_name))
            if pin.parent_id:
                parts += [identifier(label) or "Member" for label in member_path(get, pin, self.labels)]
        return ".".join(parts)

    def _target(self, end: End) -> str:
        if not (end.node and end.pin):
            return _outside(end)
        entrances = sum(pin.is_exec and not pin.is_output for pin in self.pins[end.node])
        name = self.names[end.node]
        return f"{name}.{self._pin_name(end.node, end.pin)}" if entrances > 1 else name

    def _pin_name(self, node: Node, pin: Pin) -> str:
        return self.pins[node].get(pin) or identifier(pin.name) or "Pin"


def _node_name(node: Node, title: str) -> str:
    # These titles use a dash only to set off a detail, as in `Look At - Bone: head`.
    has_operators = "Anim" not in node.kind and node.kind != "EnumLiteral"
    return identifier(title, spell_operators=has_operators) or identifier(node.kind) or "Node"


def _outside(end: End) -> str:
    return f"<outside:{identifier(end.outside)}>"
