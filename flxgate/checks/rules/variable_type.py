"""A node whose pin has another type than its variable."""

from collections.abc import Iterator

from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding, parts_named
from flxgate.checks.rule import Rule, at_node
from flxgate.names.pin_types import differ
from flxgate.project.config import WARNING


def check(evidence: Evidence) -> Iterator[Finding]:
    for source, use, found in evidence.audit.resolved:
        declared = found.member.type if found.member else None
        if use.type and declared and differ(use.type, source, declared, found.file, evidence.audit.resolver):
            message = (
                f'takes "{use.name}" for {use.type.text}, but in {found.file} it is {declared.text}. '
                "Refresh the node and check its links, then compile and save"
            )
            parts = parts_named(f"{use.type.text} for {declared.text}")
            yield from (at_node(evidence, source, site, message, use.name)._replace(parts=parts) for site in use.sites)


RULE = Rule(
    "variable-type",
    WARNING,
    why="A node's pin has another type than its variable.",
    mend="Refresh the node in the editor, check its links, then compile and save.",
    check=check,
    explains=("orphaned-pin",),
)
