"""A dump that says something else than its package."""

from collections.abc import Iterator

from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding
from flxgate.checks.rule import Rule
from flxgate.project.config import ERROR

_MOST_DIFFERENCES = 5


def check(evidence: Evidence) -> Iterator[Finding]:
    for dump, reading in evidence.index.readings.items():
        if reading.differences:
            more = len(reading.differences) - _MOST_DIFFERENCES
            shown = "; ".join(reading.differences[:_MOST_DIFFERENCES]) + (f"; and {more} more" if more > 0 else "")
            original = evidence.index.sources[dump].original
            yield Finding(
                dump, f"It no longer matches {original}: {shown}. Export it from the editor again, or delete it."
            )


RULE = Rule(
    "stale-dump",
    ERROR,
    why="A dump's nodes, links or values differ from its package's.",
    mend="Export the dump again from the editor, or delete it.",
    check=check,
    can_be_accepted=False,
)
