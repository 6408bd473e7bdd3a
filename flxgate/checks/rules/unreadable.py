"""A file that is damaged, or that flxgate cannot read exactly."""

from collections.abc import Iterator

from flxgate.checks.findings import Finding
from flxgate.checks.rule import Rule
from flxgate.checks.unread_files import unread_files
from flxgate.errors import ReadError
from flxgate.evidence.evidence import Evidence
from flxgate.project.config import ERROR, WARNING


def check(evidence: Evidence) -> Iterator[Finding]:
    yield from unread_files(evidence, ReadError.rule)
    # Such a file may well be sound, and no other rule needs it, so it stops no commit.
    for failure in evidence.unread_on_demand.values():
        if not failure.pointer:
            message = f"Not read: {'. '.join(filter(None, (failure.cause, failure.mend)))}."
            yield Finding(failure.path, message, failure.line, severity=WARNING)


RULE = Rule(
    "unreadable",
    ERROR,
    why="A file is damaged, holds conflict markers or is too new to read exactly, so it was not checked.",
    mend="Restore the file or resolve the conflict. For a newer engine, upgrade flxgate.",
    check=check,
    can_be_accepted=False,
)
