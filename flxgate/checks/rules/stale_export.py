"""An export that differs from its source."""

from collections.abc import Iterator

from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding, parts_named
from flxgate.checks.rule import Rule
from flxgate.project.config import ERROR, WARNING


def check(evidence: Evidence) -> Iterator[Finding]:
    for folder in evidence.inventory.folders:
        for export in folder.stale():
            diff, line = evidence.differences.get(export, ("", None))
            message = f"It no longer matches {export.source}. {evidence.export_advice}"
            # An export that was stale already falls further behind each time that its source gives other text.
            parts = parts_named(folder.digests[export.source][export.file])
            yield Finding(export.path, message, line, export.source, parts=parts, diff=diff)
    if not evidence.inventory.is_committed:
        yield from _studio_rooms(evidence)


def _studio_rooms(evidence: Evidence) -> Iterator[Finding]:
    """flxgate does not write these files, so it can only say that one has fallen behind."""
    for entry in evidence.inventory.rooms.entries:
        if entry.committed and not entry.is_current:
            message = f"It no longer matches {entry.source}. Update it with the tool that wrote it, or by hand."
            yield Finding(entry.path, message, source=entry.source, severity=WARNING)


RULE = Rule(
    "stale-export",
    ERROR,
    why="An export differs from its source, so reviewers read the wrong logic.",
    mend="Run `flxgate export` and commit the result.",
    check=check,
    can_be_accepted=False,
)
