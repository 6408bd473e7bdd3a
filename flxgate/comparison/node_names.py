"""Tells of nodes, pins and wires: by their names in the exports for scripts, and by the editor's for people."""

from collections import Counter
from collections.abc import Iterator, Mapping

from flxgate.comparison.events import MOST_EVENTS, events_of
from flxgate.comparison.words import clipped
from flxgate.graphs.model import Graph, Link, Node, Port, Role
from flxgate.graphs.order import reading_order
from flxgate.graphs.text import source_text, target_text
from flxgate.text.identifiers import friendly, quote
from flxgate.text.values import DEFAULT

_UNSET = ("", DEFAULT, "<self>")


class ExportNames:
    """As the graph's text has them: `PrintString_2`."""

    def node(self, node: Node) -> str:
        return node.name or next(iter(node.note.splitlines()), "")

    def pin(self, port: Port) -> str:
        return port.name

    def link(self, link: Link, *, is_exec: bool) -> str:
        return target_text(link) if is_exec else source_text(link)

    def held(self, port: Port) -> str:
        """Where its wires lead, or else its value."""
        wires = ", ".join(self.link(link, is_exec=port.is_exec) for link in port.links)
        return wires if port.is_exec else wires or port.value

    def summary(self, node: Node) -> str | None:
        return ", ".join(map(clipped, self._facts(node))) or None

    def _facts(self, node: Node) -> Iterator[str]:
        """All that it takes to make the node again."""
        yield from (f"{self.pin(port)} = {self.held(port)}" for port in node.ports if is_set_input(port))
        exits = [port for port in node.ports if port.is_output and port.is_exec]
        for port in exits:
            lead = f"{self.pin(port)} goes to" if len(exits) > 1 and self.pin(port) else "then"
            yield from (f"{lead} {self.link(link, is_exec=True)}" for link in port.links)
        yield from (str(setting) for setting in node.settings if setting.name != "not linked")
        lines = node.note.splitlines()
        # A comment box is named by its first line.
        if len(lines) > 1 or (lines and node.role is not Role.COMMENT):
            yield f"{'text' if node.role is Role.COMMENT else 'note'} = {quote(node.note)}"
        if node.state:
            yield node.state
        elif node.role is Role.BLOCK and not node.runs:
            yield "never runs"


class EditorNames(ExportNames):
    """As a drawing has them: `Print String`. Where one event runs two of a title, the second is `Print String #2`."""

    def __init__(self, graphs: Mapping[Node, Graph], counterparts: Mapping[Node, Node], newer: set[Graph]) -> None:
        self._graphs = graphs
        self._counterparts = counterparts
        self._newer = newer
        self._names: dict[Graph, dict[Node, str]] = {}
        self._events: dict[Graph, dict[Node, list[Node]]] = {}
        self._named_pins: dict[Node, set[Port]] = {}

    def node(self, node: Node) -> str:
        """A node that both versions have goes by its number in the newer one."""
        other = self._counterparts.get(node)
        if other and self._graphs[other] in self._newer and title_of(other) == title_of(node):
            node = other
        return self._names_in(self._graphs[node]).get(node) or super().node(node)

    def event(self, node: Node) -> str:
        """The events that run it."""
        titles = self._event_titles(node)
        return ", ".join(titles[:MOST_EVENTS]) + (" and others" if titles[MOST_EVENTS:] else "")

    def pin(self, port: Port) -> str:
        """Empty for a plain exec pin, beside which the editor writes nothing."""
        label = friendly(port.label) if port.category == "material" else port.shown_label
        return label if port.is_exec else label or port.label or port.name

    def link(self, link: Link, *, is_exec: bool) -> str:
        if link.port is None:
            return super().link(link, is_exec=is_exec)
        far = link.port.node
        if far not in self._named_pins:
            self._named_pins[far] = set(_pins_to_name(far))
        pin = self.pin(link.port) if link.port in self._named_pins[far] else ""
        return ".".join(filter(None, [self.node(far), pin, *(get.name for get in link.gets)]))

    def _event_titles(self, node: Node) -> list[str]:
        """A node that was cut off is looked for under the events that used to run it."""
        for version in (node, self._counterparts.get(node, node)):
            graph = self._graphs[version]
            if graph not in self._events:
                self._events[graph] = events_of(graph)
            if events := self._events[graph].get(version):
                return list(map(title_of, events))
        return []

    def _names_in(self, graph: Graph) -> dict[Node, str]:
        if graph not in self._names:
            names = self._names[graph] = {}
            counts: Counter[tuple[str, str]] = Counter()
            for node in reading_order(graph):
                if node.role is Role.BLOCK:
                    title = title_of(node)
                    keys = [(event, title) for event in self._event_titles(node) or [""]]
                    number = 1 + max(counts[key] for key in keys)
                    for key in keys:
                        counts[key] = number
                    names[node] = f"{title} #{number}" if number > 1 else title
        return self._names[graph]


def title_of(node: Node) -> str:
    title = node.title.partition("\n")[0] or node.name
    if title == "Get":  # A validated get names its variable only on a pin.
        return " ".join([title, *(port.label for port in node.ports if port.is_output and not port.is_exec)][:2])
    return title


def is_set_input(port: Port) -> bool:
    return not (port.is_output or port.is_exec) and (bool(port.links) or port.value not in _UNSET)


def _pins_to_name(node: Node) -> Iterator[Port]:
    """A wire to a node's only entrance, or from its only result, needs no more than the node's name."""
    entrances = [port for port in node.ports if port.is_exec and not port.is_output]
    outputs = [port for port in node.ports if port.is_output and not port.is_exec]
    if len(entrances) > 1:
        yield from entrances
    if len(outputs) > 1 or any(port.key not in ("ReturnValue", "Output_Get", "Out", "self") for port in outputs):
        yield from outputs
