"""A linked pin that has taken no type."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from flxgate.checks.rule import Rule
from flxgate.index.records import NodeFault
from flxgate.project.config import WARNING
from flxgate.text.identifiers import identifier

if TYPE_CHECKING:
    from flxgate.graphs.model import Graph


def check(graph: Graph) -> Iterator[NodeFault]:
    if graph.may_be_macro:
        return
    for node in graph.compiled_nodes:
        ports = [port for port in node.ports if port.category == "wildcard" and port.wires and not port.is_orphaned]
        if ports:
            pins = tuple(identifier(port.label) or "Pin" for port in ports)
            mend = "Link a pin that has a type, or refresh the node"
            yield NodeFault(node, f"has no type on its linked wildcard {', '.join(pins)}. {mend}", parts=pins)


RULE = Rule(
    "unresolved-wildcard",
    WARNING,
    why="A linked wildcard pin outside a macro has no type.",
    mend="Link it to a pin that has one, or refresh the node.",
    check_graph=check,
)
