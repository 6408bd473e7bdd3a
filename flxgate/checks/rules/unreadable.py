"""A file that is damaged, or that flxgate cannot read exactly."""

from collections.abc import Iterator

from flxgate.checks.findings import Finding
from flxgate.checks.rule import Rule
from flxgate.checks.unread_files import unread_files
from flxgate.errors import ReadError
from flxgate.evidence.evidence import Evidence
from flxgate.project.config import ERROR


def check(evidence: Evidence) -> Iterator[Finding]:
    return unread_files(evidence, ReadError.rule)


RULE = Rule(
    "unreadable",
    ERROR,
    why="A file is damaged, holds conflict markers or is too new to read exactly, so it was not checked.",
    mend="Restore the file or resolve the conflict. For a newer engine, upgrade flxgate.",
    check=check,
    can_be_accepted=False,
)
