"""An export that differs from its source."""

from collections.abc import Iterator

from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding, parts_named
from flxgate.checks.rule import Rule
from flxgate.project.config import ERROR


def check(evidence: Evidence) -> Iterator[Finding]:
    for folder in evidence.inventory.folders:
        for export in folder.stale():
            diff, line = evidence.differences.get(export, ("", None))
            message = f"It no longer matches {export.source}. {evidence.export_advice}"
            # An export that was stale already falls further behind each time that its source gives other text.
            parts = parts_named(folder.digests[export.source][export.file])
            yield Finding(export.path, message, line, export.source, parts=parts, diff=diff)


RULE = Rule(
    "stale-export",
    ERROR,
    why="An export differs from its source, so reviewers read the wrong logic.",
    mend="Run `flxgate export` and commit the result.",
    check=check,
    can_be_accepted=False,
)
