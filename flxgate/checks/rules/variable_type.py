"""A node whose pin has another type than its variable."""

from collections.abc import Iterator

from flxgate.checks.findings import Finding
from flxgate.checks.rule import Rule, at_node
from flxgate.evidence.evidence import Evidence
from flxgate.project.config import WARNING


def check(evidence: Evidence) -> Iterator[Finding]:
    for source, use, _, found in evidence.index.member_uses:
        declared = found.member.type if found else None
        if found and use.type and declared and evidence.index.classes.differ(use.type, source, declared, found.source):
            message = (
                f'takes "{use.name}" for {use.type.text}, but in {found.source} it is {declared.text}. '
                "Refresh the node and check its links, then compile and save"
            )
            yield from (at_node(evidence, source, site, message, use.name) for site in use.sites)


RULE = Rule(
    "variable-type",
    WARNING,
    why="A node's pin has another type than its variable.",
    mend="Refresh the node in the editor, check its links, then compile and save.",
    check=check,
    explains=("orphaned-pin",),
)
