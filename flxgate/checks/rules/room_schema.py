"""Room JSON that breaks the schema."""

import re
from collections.abc import Iterator

from flxgate.checks.evidence import Evidence, RoomForm
from flxgate.checks.findings import Finding, parts_named
from flxgate.checks.room_problems import (
    Problem,
    on_forms,
)
from flxgate.checks.rule import Rule
from flxgate.exports.room_folder import RoomEntry
from flxgate.project.config import ERROR


def check(evidence: Evidence) -> Iterator[Finding]:
    return on_forms(evidence, _violations)


def _violations(form: RoomForm, entry: RoomEntry) -> Iterator[Problem]:
    for field, fault in form.document.violations:
        without_advice = re.split("[.,:] ", fault)[0]
        yield Problem(field, f"{field or 'The file'} {fault}", subject_of(field), parts=parts_named(without_advice))


def subject_of(field: str) -> str:
    """Without its places in lists, which change when a door or a box is added ahead of it."""
    return re.sub(r"\[\d+\]", "[]", field)


RULE = Rule(
    "room-schema",
    ERROR,
    why="Room JSON breaks the schema, so the tools that read it may fail.",
    mend="Correct the field that the message names.",
    check=check,
)
