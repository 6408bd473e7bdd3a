"""Compares the graphs of two versions of an asset."""

import re
from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

from flxgate.comparison.fields import compare_fields, differs
from flxgate.comparison.graph_pairs import pair_graphs
from flxgate.comparison.model import Action, Aspect, Change, GraphPair
from flxgate.comparison.words import clipped
from flxgate.graphs.model import Graph, Link, Node, Port, Role
from flxgate.graphs.order import reading_order
from flxgate.graphs.text import source_text, target_text
from flxgate.text.identifiers import quote
from flxgate.text.items import Field
from flxgate.text.values import DEFAULT
from flxgate.unreal.paths import object_name

_NUMBERED = re.compile(r"(.*)_\d+")
_UNSET = (DEFAULT, "<self>")


class _Difference(NamedTuple):
    """The part of a `Change` that tells one edit of a node from another."""

    field: str
    old: str | None
    new: str | None
    likeness: tuple[str, str]
    aspect: Aspect = Aspect.VALUE
    which: str = ""


def _of_value(field: str, old: str | None, new: str | None) -> _Difference:
    return _Difference(field, old, new, (old or "", new or ""))


def compare_graphs(
    old: list[Graph], new: list[Graph], node_kind: str, stand_ins: Mapping[Node, Node]
) -> list[GraphPair]:
    """Every graph of either version, with its changes filled in."""
    pairs = pair_graphs(old, new, stand_ins)
    comparison = _Comparison(pairs, node_kind)
    for pair in pairs:
        comparison.fill(pair)
    return pairs


class _Comparison:
    def __init__(self, pairs: list[GraphPair], node_kind: str) -> None:
        self.kinds = {Role.BLOCK: node_kind, Role.COMMENT: "comment", Role.GET: "get"}
        self.counterparts = pairs[0].counterparts if pairs else {}
        graphs = [(graph, pair) for pair in pairs for graph in (pair.before, pair.after) if graph]
        self.homes = {node: (graph, pair) for graph, pair in graphs for node in graph.nodes}
        self.plain_names = {node: name for graph, _ in graphs for node, name in plain_names(graph)}
        self.read_gets = {get for node in self.homes for port in node.ports for get in port.passed}

    def fill(self, pair: GraphPair) -> None:
        for node in self._shown(pair.after):
            other = self.counterparts.get(node)
            if other is None or other.role is not node.role:
                pair.changes[node] = [self._lone(node, Action.ADDED)]
            elif node.role is not Role.GET and (changes := list(self._edits(other, node))):
                pair.changes[node] = changes
        for node in self._shown(pair.before):
            other = self.counterparts.get(node)
            if other is None or other.role is not node.role:
                pair.changes[node] = [self._lone(node, Action.REMOVED)]

    def _shown(self, graph: Graph | None) -> list[Node]:
        """A get that a block reads is a part of that block's input."""
        if graph is None:
            return []
        unread_gets = [node for node in graph.nodes if node.role is Role.GET and node not in self.read_gets]
        return [*reading_order(graph), *unread_gets]

    def _change(self, action: Action, node: Node) -> Change:
        graph, _ = self.homes[node]
        name = node.name or next(iter(node.note.splitlines()), "")
        return Change(action, self.kinds[node.role], node.guid, name, graph.name, key=("node", node.guid))

    def _lone(self, node: Node, action: Action) -> Change:
        text = ", ".join(map(clipped, _facts(node))) or None
        ports = (f"{port.key} = {self._likeness(port)}" for port in node.ports if port.is_output == port.is_exec)
        whole = "\n".join([f"{self.plain_names[node]} in {self.homes[node][0].name}", node.note, *sorted(ports)])
        change = self._change(action, node)
        if action is Action.ADDED:
            return change._replace(new=text, likeness=("", whole))
        return change._replace(old=text, likeness=(whole, ""))

    def _edits(self, old: Node, new: Node) -> Iterator[Change]:
        for difference in (*self._of_node(old, new), *self._of_ports(old, new)):
            change = self._change(Action.CHANGED, new)
            yield change._replace(key=(*change.key, difference.field), **difference._asdict())

    def _of_node(self, old: Node, new: Node) -> Iterator[_Difference]:
        (old_graph, old_pair), (new_graph, new_pair) = self.homes[old], self.homes[new]
        if old_pair is not new_pair:
            yield _of_value("graph", old_graph.name, new_graph.name)
        for name, was, now in compare_fields(self._fields(old), self._fields(new)):
            yield _of_value(name, was, now)

    def _fields(self, node: Node) -> Iterator[Field]:
        values = {"title": self.plain_names[node], "class": object_name(node.class_path), "state": node.state}
        values["text" if node.role is Role.COMMENT else "note"] = "\n".join(node.note.splitlines())
        for passed in (other for port in node.ports for other in port.passed):
            said = [passed.state, *passed.note.splitlines(), *map(str, passed.settings)]
            if text := ", ".join(filter(None, said)):
                values[f"note on {passed.name or 'a reroute'}"] = text
        yield from (Field(name, value) for name, value in values.items() if value)
        yield from (setting for setting in node.settings if setting.name != "not linked")  # The wires tell that.

    def _of_ports(self, old: Node, new: Node) -> Iterator[_Difference]:
        before, after = _by_key(old), _by_key(new)
        for key in dict.fromkeys([*after, *before]):
            was, now = before.get(key), after.get(key)
            if was and now:
                yield from self._of_port(was, now)
            elif (port := now or was) and not port.is_spare:
                text = " = ".join(filter(None, [port.type, _linked_text(port)]))
                likeness = self._likeness(port) or port.type
                if now:
                    yield _Difference(port.name, None, text, ("", likeness), Aspect.PIN)
                else:
                    yield _Difference(port.name, text, None, (likeness, ""), Aspect.PIN)

    def _of_port(self, old: Port, new: Port) -> Iterator[_Difference]:
        name = min(old.name, new.name)
        if _unnumbered(old.name) != _unnumbered(new.name):
            yield _of_value(f"the name of the pin {new.key}", old.name, new.name)
        # An output's type is not in the text, and shows at the inputs that it feeds.
        if old.type != new.type and not new.is_output:
            yield _of_value(f"the type of {name}", old.type, new.type)
        is_rewired = self._ends(old, self.counterparts) != self._ends(new, {})
        if is_rewired or (not new.links and differs(old.value, new.value)):
            aspect = Aspect.TARGET if new.is_exec else Aspect.SOURCE if new.links else Aspect.VALUE
            was, now = (_linked_text(port) or None for port in (old, new))
            likeness = (self._likeness(old), self._likeness(new))
            yield _Difference(name, was, now, likeness, aspect, self._which_namesake(old, new))

    def _which_namesake(self, old: Port, new: Port) -> str:
        """The editor shows no numbers after titles, so two nodes of one title must be told apart by something else."""
        for was, now in product(_far_nodes(old), _far_nodes(new)):
            if self.counterparts.get(was) is not now and self.plain_names[was] == self.plain_names[now]:
                return self._told_apart(now, was)
        return ""

    def _told_apart(self, now: Node, was: Node) -> str:
        others = _by_key(was)
        for key, port in _by_key(now).items():
            other = others.get(key)
            is_same = other and (self._ends(other, self.counterparts), other.value) == (
                self._ends(port, {}),
                port.value,
            )
            if _is_set_input(port) and not is_same:
                return f"the one with {port.name} = {_input_text(port)}"
        if now not in self.counterparts:
            return "the added one"
        if was not in self.counterparts:
            return "the one that is not removed"
        (x, y), (other_x, other_y) = now.position, self.counterparts[was].position
        if abs(x - other_x) > abs(y - other_y):
            return "the one further left" if x < other_x else "the one further right"
        if y != other_y:
            return "the upper one" if y < other_y else "the lower one"
        return f"the one with the id {now.guid}"

    def _ends(self, port: Port, counterparts: dict[Node, Node]) -> set[tuple[object, ...]]:
        """Where its links lead, in terms of the newer version's nodes."""
        return {
            (
                link.port and counterparts.get(link.port.node, link.port.node),
                link.port and link.port.key.lower(),
                _path(link),
            )
            for link in port.links
        }

    def _likeness(self, port: Port) -> str:
        ends = (
            f"{self.plain_names[link.port.node]}.{link.port.key} {_path(link)}" if link.port else _path(link)
            for link in port.links
        )
        return ", ".join(sorted(ends)) or port.value


def _facts(node: Node) -> Iterator[str]:
    """All that it takes to make the node again."""
    yield from (f"{port.name} = {_input_text(port)}" for port in node.ports if _is_set_input(port))
    exits = [port for port in node.ports if port.is_output and port.is_exec]
    for port in exits:
        lead = "then" if len(exits) == 1 else f"{port.name} goes to"
        yield from (f"{lead} {target_text(link)}" for link in port.links)
    yield from (str(setting) for setting in node.settings if setting.name != "not linked")
    lines = node.note.splitlines()
    # A comment box is named by its first line.
    if len(lines) > 1 or (lines and node.role is not Role.COMMENT):
        yield f"{'text' if node.role is Role.COMMENT else 'note'} = {quote(node.note)}"
    if node.state:
        yield node.state
    elif node.role is Role.BLOCK and not node.runs:
        yield "never runs"


def _is_set_input(port: Port) -> bool:
    return not (port.is_output or port.is_exec) and _input_text(port) not in ("", *_UNSET)


def _far_nodes(port: Port) -> list[Node]:
    return [link.port.node for link in port.links if link.port]


def plain_names(graph: Graph) -> Iterator[tuple[Node, str]]:
    """Without the number that tells a node from its namesakes."""
    names = {node.name for node in graph.blocks}
    for node in graph.nodes:
        match = _NUMBERED.fullmatch(node.name) if node.role is Role.BLOCK else None
        yield node, match[1] if match and match[1] in names else node.name


def _unnumbered(name: str) -> str:
    return match[1] if (match := _NUMBERED.fullmatch(name)) else name


def _by_key(node: Node) -> dict[tuple[bool, str, int], Port]:
    """An orphaned pin has the key of the one that replaced it."""
    ports: dict[tuple[bool, str, int], Port] = {}
    for port in node.ports:
        number = 0
        while (key := (port.is_output, port.key.lower(), number)) in ports:
            number += 1
        ports[key] = port
    return ports


def _path(link: Link) -> str:
    return ".".join([link.outside, *(get.name for get in link.gets)])


def _input_text(port: Port) -> str:
    return ", ".join(map(source_text, port.links)) or port.value


def _linked_text(port: Port) -> str:
    return ", ".join(map(target_text, port.links)) if port.is_exec else _input_text(port)
