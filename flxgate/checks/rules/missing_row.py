"""A table's row that the change removes and an asset still names."""

from collections.abc import Iterator

from flxgate.checks.findings import Finding
from flxgate.checks.rule import Rule, at_node
from flxgate.evidence.evidence import Evidence
from flxgate.project.config import ERROR


def check(evidence: Evidence) -> Iterator[Finding]:
    for use, table in evidence.lost_names.row_uses if evidence.lost_names else ():
        message = f'names the row "{use.name}", which {table} no longer has. Restore the row, or choose another'
        subject = f"{use.table} {use.name}".lower()
        findings = [at_node(evidence, use.source, site, message, subject) for site in use.sites]
        yield from findings or [Finding(use.source, f"It {message}.", subject=subject)]


RULE = Rule(
    "missing-row",
    ERROR,
    why="The change removes a table's row that an asset still names, so the lookup fails in play.",
    mend="Restore the row, or choose another in the editor.",
    check=check,
    is_blamed=True,
)
