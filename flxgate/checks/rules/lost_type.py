"""A node or a variable that was saved while its class, struct or enum was missing."""

from collections.abc import Iterator

from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Cause, Finding, Place
from flxgate.checks.rule import Rule, at_node
from flxgate.project.config import ERROR, WARNING

_MEND = "Restoring the type does not bring it back: restore the asset from git, or make that anew in the editor"


def check(evidence: Evidence) -> Iterator[Finding]:
    for source, wiring in evidence.fitting.wirings.items():
        for site, what, still_compiles in wiring.lost_types:
            finding = at_node(evidence, source, site, f"was saved without {what}", what)
            place = Place(finding.path, finding.line, finding.message.removesuffix("."))
            cause = Cause(
                f"lost in {source}", f"{source} was saved while a type that it uses was missing. {_MEND}.", (place,)
            )
            severity = WARNING if still_compiles else finding.severity
            yield finding._replace(message=f"{finding.message} {_MEND}.", cause=cause, severity=severity)


RULE = Rule(
    "lost-type",
    ERROR,
    why="A node, a pin or a variable was saved while its class, struct or enum was missing, so it has none.",
    mend="Restore the asset from git, or make the node or the variable anew in the editor.",
    check=check,
    is_blamed=True,
    explains=("orphaned-pin", "unresolved-wildcard"),
)
