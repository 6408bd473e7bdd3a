"""Room JSON that breaks the schema."""

from collections.abc import Iterator

from flxgate.checks.findings import Finding
from flxgate.checks.room_problems import (
    Problem,
    on_forms,
)
from flxgate.checks.rule import Rule
from flxgate.evidence.evidence import Evidence, RoomForm
from flxgate.exports.room_folder import RoomEntry
from flxgate.project.config import ERROR


def check(evidence: Evidence) -> Iterator[Finding]:
    return on_forms(evidence, _violations)


def _violations(form: RoomForm, entry: RoomEntry) -> Iterator[Problem]:
    for field, fault in form.document.violations:
        yield Problem(field, f"{field or 'The file'} {fault}", field)


RULE = Rule(
    "room-schema",
    ERROR,
    why="Room JSON breaks the schema, so the tools that read it may fail.",
    mend="Correct the field that the message names.",
    check=check,
)
