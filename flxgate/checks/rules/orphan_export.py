"""An export that no source gives."""

from collections.abc import Iterator

from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding
from flxgate.checks.rule import Rule
from flxgate.project.config import ERROR, WARNING


def check(evidence: Evidence) -> Iterator[Finding]:
    for path, source in evidence.inventory.orphans:
        if not evidence.inventory.is_committed:
            message = f"This project no longer commits exports, so this one is left over. {evidence.export_advice}"
            yield Finding(path, message, source=source, severity=WARNING)
            continue
        origin = f"{source} no longer gives this export" if source else "This export has no source"
        yield Finding(path, f"{origin}. {evidence.export_advice}", source=source)


RULE = Rule(
    "orphan-export",
    ERROR,
    why="An export has lost its source.",
    mend="Run `flxgate export` and commit the result.",
    check=check,
    can_be_accepted=False,
)
