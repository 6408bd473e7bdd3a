"""Compares the graphs of two versions of an asset."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from flxgate.comparison.events import placeholders
from flxgate.comparison.fields import compare_fields, differs
from flxgate.comparison.graph_pairs import pair_graphs
from flxgate.comparison.model import Action, Aspect, Change, GraphPair, Wording
from flxgate.comparison.node_names import EditorNames, ExportNames, is_set_input, title_of
from flxgate.graphs.model import Graph, Link, Node, Port, Role
from flxgate.graphs.order import reading_order
from flxgate.text.items import Field
from flxgate.unreal.paths import object_name

_NUMBERED = re.compile(r"(.*)_\d+")
_EXPORT_NAMES = ExportNames()

_Ports = dict[tuple[bool, str, int], Port]


class _Difference(NamedTuple):
    """The part of a `Change` that tells one edit of a node from another."""

    field: str
    old: str | None
    new: str | None
    likeness: tuple[str, str]
    aspect: Aspect = Aspect.VALUE
    which: str = ""
    wording: Wording | None = None


def _of_value(field: str, old: str | None, new: str | None, wording: Wording | None = None) -> _Difference:
    return _Difference(field, old, new, (old or "", new or ""), wording=wording)


def compare_graphs(
    old: list[Graph], new: list[Graph], node_kind: str, stand_ins: Mapping[Node, Node], *, for_review: bool = False
) -> list[GraphPair]:
    """Every graph of either version, with its changes filled in.

    `for_review` passes over the editor's placeholder events, and adds the nodes that stop or start running.
    """
    pairs = pair_graphs(old, new, stand_ins)
    comparison = _Comparison(pairs, node_kind, for_review)
    for pair in pairs:
        comparison.fill(pair)
    return pairs


class _Comparison:
    def __init__(self, pairs: list[GraphPair], node_kind: str, for_review: bool) -> None:
        self.for_review = for_review
        self.kinds = {Role.BLOCK: node_kind, Role.COMMENT: "comment", Role.GET: "get"}
        self.counterparts = pairs[0].counterparts if pairs else {}
        graphs = [(graph, pair) for pair in pairs for graph in (pair.before, pair.after) if graph]
        self.homes = {node: (graph, pair) for graph, pair in graphs for node in graph.nodes}
        self.plain_names = {node: name for graph, _ in graphs for node, name in plain_names(graph)}
        self.read_gets = {get for node in self.homes for port in node.ports for get in port.passed}
        newer = {pair.after for pair in pairs if pair.after}
        self.names = EditorNames({node: graph for node, (graph, _) in self.homes.items()}, self.counterparts, newer)
        self.placeholders = {node for graph, _ in graphs for node in placeholders(graph)} if for_review else set()

    def fill(self, pair: GraphPair) -> None:
        for node in self._shown(pair.after):
            other = self.counterparts.get(node)
            if other is None or other.role is not node.role or other in self.placeholders:
                if node not in self.placeholders:
                    pair.changes[node] = [self._lone(node, Action.ADDED)]
            elif node.role is not Role.GET and (changes := list(self._edits(other, node))):
                pair.changes[node] = changes
        for node in self._shown(pair.before):
            other = self.counterparts.get(node)
            if (other is None or other.role is not node.role) and node not in self.placeholders:
                pair.changes[node] = [self._lone(node, Action.REMOVED)]

    def _shown(self, graph: Graph | None) -> list[Node]:
        """A get that a block reads is a part of that block's input."""
        if graph is None:
            return []
        unread_gets = [node for node in graph.nodes if node.role is Role.GET and node not in self.read_gets]
        return [*reading_order(graph), *unread_gets]

    def _change(self, action: Action, node: Node) -> Change:
        graph, _ = self.homes[node]
        change = Change(action, self.kinds[node.role], node.guid, _EXPORT_NAMES.node(node), graph.name)
        inside = title_of(graph.holder) if graph.holder and graph.holder.title != graph.name else ""
        return change._replace(key=("node", node.guid), event=self.names.event(node), inside=inside)

    def _lone(self, node: Node, action: Action) -> Change:
        text, name, said = _EXPORT_NAMES.summary(node), self.names.node(node), self.names.summary(node)
        ports = (f"{port.key} = {self._likeness(port)}" for port in node.ports if port.is_output == port.is_exec)
        whole = "\n".join([f"{self.plain_names[node]} in {self.homes[node][0].name}", node.note, *sorted(ports)])
        change = self._change(action, node)
        if action is Action.ADDED:
            return change._replace(new=text, likeness=("", whole), wording=Wording(name, None, None, said))
        return change._replace(old=text, likeness=(whole, ""), wording=Wording(name, None, said, None))

    def _edits(self, old: Node, new: Node) -> Iterator[Change]:
        for difference in (*self._of_node(old, new), *self._of_ports(old, new), *self._of_running(old, new)):
            change = self._change(Action.CHANGED, new)
            change = change._replace(key=(*change.key, difference.field), **difference._asdict())
            yield change._replace(wording=change.shown._replace(name=self.names.node(new)))

    def _of_running(self, old: Node, new: Node) -> Iterator[_Difference]:
        """A pure node runs when its readers do, and a change of state tells of itself."""
        is_news = self.for_review and old.runs != new.runs and old.is_disabled == new.is_disabled
        if is_news and any(port.is_exec for port in new.ports):
            was, now = ("no", "yes") if new.runs else ("yes", "no")
            wording = Wording(None, "now runs" if new.runs else "no longer runs", None, None)
            yield _Difference("runs", was, now, (was, now), Aspect.EFFECT, wording=wording)

    def _of_node(self, old: Node, new: Node) -> Iterator[_Difference]:
        (old_graph, old_pair), (new_graph, new_pair) = self.homes[old], self.homes[new]
        if old_pair is not new_pair:
            yield _of_value("graph", old_graph.name, new_graph.name)
        for name, was, now in compare_fields(self._fields(old), self._fields(new)):
            if name == "title" and title_of(old) != title_of(new):
                yield _of_value(name, was, now, Wording(None, name, title_of(old), title_of(new)))
            else:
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
        if self.for_review and new.class_path.endswith(".K2Node_VariableSet"):
            before = _with_keys_of(after, before)
        for key in dict.fromkeys([*after, *before]):
            was, now = before.get(key), after.get(key)
            if was and now:
                yield from self._of_port(was, now)
            elif (port := now or was) and not port.is_spare:
                text, said = (
                    " = ".join(filter(None, [port.type, names.held(port)])) for names in (_EXPORT_NAMES, self.names)
                )
                likeness, label = self._likeness(port) or port.type, self.names.pin(port) or port.label
                if now:
                    wording = Wording(None, label, None, said)
                    yield _Difference(port.name, None, text, ("", likeness), Aspect.PIN, wording=wording)
                else:
                    wording = Wording(None, label, said, None)
                    yield _Difference(port.name, text, None, (likeness, ""), Aspect.PIN, wording=wording)

    def _of_port(self, old: Port, new: Port) -> Iterator[_Difference]:
        name, label = min(old.name, new.name), self.names.pin(new)
        # Where the keys differ too, it is a Set's pin, and the node's title tells of its new variable.
        if _unnumbered(old.name) != _unnumbered(new.name) and old.key.lower() == new.key.lower():
            wording = Wording(None, "a pin's name", old.label, new.label) if old.label != new.label else None
            yield _of_value(f"the name of the pin {new.key}", old.name, new.name, wording)
        # An output's type is not in the text, and shows at the inputs that it feeds.
        if old.type != new.type and not new.is_output:
            wording = Wording(None, f"the type of {label or new.label}", old.type, new.type)
            yield _of_value(f"the type of {name}", old.type, new.type, wording)
        is_rewired = self._ends(old, self.counterparts) != self._ends(new, {})
        if is_rewired or (not new.links and differs(old.value, new.value)):
            aspect = Aspect.TARGET if new.is_exec else Aspect.SOURCE if new.links else Aspect.VALUE
            was, now = (_EXPORT_NAMES.held(port) or None for port in (old, new))
            likeness = (self._likeness(old), self._likeness(new))
            wording = Wording(None, label, self.names.held(old) or None, self.names.held(new) or None)
            yield _Difference(name, was, now, likeness, aspect, self._which_namesake(old, new), wording)

    def _which_namesake(self, old: Port, new: Port) -> str:
        """The editor shows no numbers after titles, so two nodes of one title must be told apart by something else."""
        before, after = _far_nodes(old), _far_nodes(new)
        had, has = set(before), set(after)
        left = {self.plain_names[was]: was for was in before if self.counterparts.get(was) not in has}
        for now in after:
            if self.counterparts.get(now) not in had and (was := left.get(self.plain_names[now])):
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
            if is_set_input(port) and not is_same:
                return f"the one with {self.names.pin(port)} = {self.names.held(port)}"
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


def _by_key(node: Node) -> _Ports:
    """An orphaned pin has the key of the one that replaced it."""
    ports: _Ports = {}
    for port in node.ports:
        number = 0
        while (key := (port.is_output, port.key.lower(), number)) in ports:
            number += 1
        ports[key] = port
    return ports


def _with_keys_of(after: _Ports, before: _Ports) -> _Ports:
    """A Set's pin has the name of its variable, and is the same pin when that is renamed."""
    gone, come = before.keys() - after.keys(), after.keys() - before.keys()
    if len(gone) != 1 or [key[0] for key in gone] != [key[0] for key in come]:
        return before
    [new_key] = come
    return {new_key if key in gone else key: port for key, port in before.items()}


def _path(link: Link) -> str:
    return ".".join([link.outside, *(get.name for get in link.gets)])
