"""A staged asset that a branch which is not merged here has changed too."""

from collections.abc import Iterator
from itertools import groupby

from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding
from flxgate.checks.rule import Rule
from flxgate.merges.records import WorkElsewhere
from flxgate.phrases import first_few
from flxgate.project.config import WARNING
from flxgate.snapshot.git import shell_argument

_MOST_BRANCHES = 3


def check(evidence: Evidence) -> Iterator[Finding]:
    for path, works in groupby(evidence.work_elsewhere, key=lambda work: work.path):
        yield Finding(path, message(list(works)), is_new=True)


def message(works: list[WorkElsewhere]) -> str:
    return (
        f"{first_few([work.summary for work in works], _MOST_BRANCHES)}. Git cannot merge an asset, so one side's "
        f"work will have to be redone. Talk now, or merge first. Once you have committed, "
        f"`flxgate conflicts {shell_argument(works[0].branch)}` shows both sides."
    )


RULE = Rule(
    "changed-elsewhere",
    WARNING,
    why="A branch that is not merged here has changed a staged asset too. Only the hook and `export --watch` look.",
    mend="Agree who goes first, or merge that branch before you edit the asset further.",
    check=check,
)
