"""What a rule must provide."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from flxgate.change.reach import Effect
from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding, parts_named
from flxgate.index.records import NodeFault
from flxgate.names.earlier import Earlier
from flxgate.project.config import WARNING
from flxgate.unreal.symbols import Site

if TYPE_CHECKING:
    from flxgate.graphs.model import Graph


class Rule(NamedTuple):
    """One rule. `flxgate rules`, the config and the manual all draw on this."""

    name: str
    severity: str
    why: str
    mend: str
    check: Callable[[Evidence], Iterable[Finding]] | None = None
    check_graph: Callable[[Graph], Iterable[NodeFault]] | None = None
    """In place of `check`, for a rule that needs nothing but one graph."""
    effect: Callable[[Earlier], Effect] | None = None
    """For a rule that a change can set off in other files without taking a name away. CI then fetches those files."""
    is_blamed: bool = False
    """Whether its findings are only warnings once the base has them too."""
    explains: tuple[str, ...] = ()
    """The rules whose findings on the same node are only consequences of its own."""
    comes_first: bool = False
    """Whether its findings lead a pull request's summary."""
    can_be_accepted: bool = True
    """Whether the baseline may hold its findings."""

    @property
    def usual_severity(self) -> str:
        return f"{self.severity} if new" if self.is_blamed else self.severity

    def run(self, evidence: Evidence) -> Iterator[Finding]:
        findings = self.check(evidence) if self.check else self._remarks(evidence)
        return (finding._replace(rule=self.name) for finding in findings)

    def _remarks(self, evidence: Evidence) -> Iterator[Finding]:
        for source, reading in evidence.index.readings.items():
            for remark in reading.remarks:
                if remark.rule == self.name:
                    finding = at_node(evidence, source, remark.site, remark.message, remark.subject)
                    yield finding._replace(parts=parts_named(*remark.parts))


def at_node(evidence: Evidence, source: str, site: Site, message: str, subject: str) -> Finding:
    """A finding on a node's line in its export. The message follows the node's name."""
    path = evidence.inventory.path_of(source, site.file)
    finding = Finding(
        path, f"{site.node} {message}.", site.line, source, f"{site.guid} {subject}".strip(), node=site.guid
    )
    return (
        finding
        if site.runs
        else finding._replace(message=f"{finding.message} The node never runs.", severity=WARNING, runs=False)
    )
