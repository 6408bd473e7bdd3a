"""A link on a pin that its node no longer has."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding
from flxgate.checks.rule import Rule
from flxgate.index.records import NodeFault
from flxgate.project.config import ERROR
from flxgate.text.identifiers import identifier
from flxgate.unreal.symbols import Holds

if TYPE_CHECKING:
    from flxgate.graphs.model import Graph


def check_graph(graph: Graph) -> Iterator[NodeFault]:
    for node in graph.compiled_nodes:
        for port in node.ports:
            if port.is_orphaned and port.is_linked:
                pin = identifier(port.label) or "Pin"
                message = (
                    f"no longer has the pin {pin}, but it is still linked. Break the link, or move it to another pin"
                )
                yield NodeFault(node, message, pin)


def check(evidence: Evidence) -> Iterator[Finding]:
    """The editor gives a node its pin back once the declaration has it again."""
    fitting = evidence.fitting
    mended: set[tuple[str, str]] = set()
    for item in fitting.bound:
        orphans = [pin for pin in item.use.pins if pin.holds is Holds.ORPHANED_LINK]
        if orphans and all(fitting.parameter(item, pin) and not fitting.new_type(item, pin) for pin in orphans):
            mended.update((item.source, site.guid) for site in item.reference.sites)
    return (finding for finding in RULE.remarks(evidence) if (finding.source, finding.node) not in mended)


RULE = Rule(
    "orphaned-pin",
    ERROR,
    why="A pin that its node no longer has is still linked, so the Blueprint does not compile.",
    mend="Break the link, or move it to a current pin.",
    check=check,
    check_graph=check_graph,
    is_blamed=True,
)
