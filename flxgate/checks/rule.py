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
from flxgate.project.export_names import MEMBERS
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
    """For what needs nothing but one graph. With no `check`, all that it finds is reported."""
    effect: Callable[[Earlier], Effect] | None = None
    """For a rule that a change can set off in other files without taking a name away. CI then fetches those files."""
    wants: Callable[[Evidence], set[str]] | None = None
    """The files, beyond those that the change's own need, without which it cannot judge a change."""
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
        findings = self.check(evidence) if self.check else self.remarks(evidence)
        return (finding._replace(rule=finding.rule or self.name) for finding in findings)

    def remarks(self, evidence: Evidence) -> Iterator[Finding]:
        """What `check_graph` found."""
        for source, reading in evidence.index.readings.items():
            for remark in reading.remarks:
                if remark.rule == self.name:
                    finding = at_node(evidence, source, remark.site, remark.message, remark.subject)
                    yield finding._replace(parts=parts_named(*remark.parts))


def node_name(evidence: Evidence, site: Site) -> str:
    """With its graph, if there is no export whose path would tell that."""
    if evidence.inventory.is_committed or site.file in ("", MEMBERS):
        return site.node
    return f"{site.node} in {site.file.removesuffix('.txt')}"


def at_node(evidence: Evidence, source: str, site: Site, message: str, subject: str, *, quotes: bool = True) -> Finding:
    """A finding on a node's line in its export, or else on its asset. The message follows the node's name.

    With `quotes`, it adds the compiler's error that the node was saved with, if there is one.
    """
    path, line = evidence.inventory.place_of(source, site.file, site.line)
    message = f"{node_name(evidence, site)} {message}.{_saved_error(evidence, source, site) if quotes else ''}"
    finding = Finding(path, message, line, source, f"{site.guid} {subject}".strip(), node=site.guid)
    if site.runs:
        return finding
    return finding._replace(message=f"{message} The node never runs.", severity=WARNING, runs=False)


def at_site(evidence: Evidence, source: str, site: Site, message: str, subject: str, *, quotes: bool = True) -> Finding:
    """As `at_node`, but a site may also be a line of C++ or config, or `NO_SITE`."""
    if site.node:
        return at_node(evidence, source, site, message, subject, quotes=quotes)
    return Finding(source, f"It {message}.", site.line, subject=subject)


def _saved_error(evidence: Evidence, source: str, site: Site) -> str:
    reading = evidence.index.readings.get(source)
    saved = dict(reading.facts.wiring.messages).get(site.guid) if reading and reading.facts.wiring else None
    return f' When it was saved, the compiler said: "{saved}"' if saved else ""
