"""A merge whose result lacks what one side did to an asset."""

from collections.abc import Iterator

from flxgate.checks.findings import Finding
from flxgate.checks.rule import Rule
from flxgate.evidence.evidence import Evidence
from flxgate.merges.records import DroppedWork
from flxgate.phrases import first_few
from flxgate.project.config import WARNING


def check(evidence: Evidence) -> Iterator[Finding]:
    for work in evidence.dropped_work:
        yield Finding(work.path, _message(work), subject=work.side, diff=work.changes, is_new=True)


def _message(work: DroppedWork) -> str:
    merge = f"The merge {work.merge[:10]}" if work.merge else "This merge"
    who = f"{work.label} (by {first_few(work.authors, 3)})" if work.authors else work.label
    if failure := work.failure:
        mend = " Fetch it with `git lfs fetch --all` or, with --since, add --fetch-lfs." * bool(failure.pointer)
        return (
            f"{merge} may lack what {who} did to it. A version of {failure.path} was not read: {failure.cause}.{mend}"
        )
    return f"{merge} lacks what {who} did to it: {work.summary}. Redo that in the editor, unless it was meant to go."


RULE = Rule(
    "merge-dropped-work",
    WARNING,
    why="A merge's result lacks what one side did to an asset. Git cannot merge a package, so one side was picked.",
    mend="Redo the work in the editor. `flxgate diff` between the merge base and that side shows it.",
    check=check,
    comes_first=True,
)
