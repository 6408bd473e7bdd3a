"""A sound package that holds nothing flxgate can read."""

from collections.abc import Iterator

from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding
from flxgate.checks.rule import Rule
from flxgate.checks.unread_files import unread_files
from flxgate.errors import UnsupportedError
from flxgate.project.config import WARNING


def check(evidence: Evidence) -> Iterator[Finding]:
    return unread_files(evidence, UnsupportedError.rule)


RULE = Rule(
    "unsupported-asset",
    WARNING,
    why="A package is cooked, or was saved before Unreal 4.20 and cannot be read.",
    mend="Resave it in a current editor, or exclude it.",
    check=check,
)
