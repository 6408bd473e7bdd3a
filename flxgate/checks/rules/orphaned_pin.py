"""A link on a pin that its node no longer has."""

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
    for node in graph.compiled_nodes:
        for port in node.ports:
            if port.is_orphaned and port.wires:
                pin = identifier(port.label) or "Pin"
                message = (
                    f"no longer has the pin {pin}, but it is still linked. Break the link, or move it to another pin"
                )
                yield NodeFault(node, message, pin)


RULE = Rule(
    "orphaned-pin",
    WARNING,
    why="A pin that its node no longer has is still linked.",
    mend="Break the link, or move it to a current pin.",
    check_graph=check,
)
