"""A file that is damaged, or that flxgate cannot read exactly."""

from collections.abc import Iterator

from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding
from flxgate.checks.rule import Rule
from flxgate.checks.unread_files import unread_files
from flxgate.errors import ReadError
from flxgate.project.config import ERROR, WARNING


def check(evidence: Evidence) -> Iterator[Finding]:
    yield from unread_files(evidence, ReadError.rule)
    # Such a file may well be sound, so it stops a commit only if it could name something that the commit takes away.
    change = evidence.change
    in_doubt = evidence.audit.references.unread_strings if change and change.takes_away else set()
    for failure in evidence.index.unread_on_demand.values():
        if not failure.pointer:
            message = f"Not read: {failure.explanation}."
            if failure.path in in_doubt:
                message += " It may name what this change takes away. Mend it, or exclude it in .flxgate.yaml."
                yield Finding(failure.path, message, failure.line, is_new=True)
            else:
                yield Finding(failure.path, message, failure.line, severity=WARNING)


RULE = Rule(
    "unreadable",
    ERROR,
    why="A file is damaged, holds conflict markers or is too new to read exactly, so it was not checked.",
    mend="Restore the file or resolve the conflict. For a newer engine, upgrade flxgate.",
    check=check,
    can_be_accepted=False,
)
