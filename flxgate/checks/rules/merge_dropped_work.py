"""A merge that lacks what one side did to an asset, or a change that undoes somebody else's recent commit."""

from collections.abc import Iterator

from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding
from flxgate.checks.rule import Rule
from flxgate.merges.records import DroppedWork
from flxgate.phrases import first_few
from flxgate.project.config import WARNING


def check(evidence: Evidence) -> Iterator[Finding]:
    for work in evidence.dropped_work:
        yield Finding(work.path, _message(work), subject=work.source, diff=work.changes, is_new=True)


def _message(work: DroppedWork) -> str:
    who = f"{work.label} (by {first_few(work.authors, 3)})" if work.authors else work.label
    redo = "Redo that in the editor, unless it was meant to go."
    if not work.is_merge:
        change = f"The commit {work.commit[:10]}" if work.commit else "This change"
        return f"{change} undoes what {who} did to it: {work.summary}. {redo}"
    merge = f"The merge {work.commit[:10]}" if work.commit else "This merge"
    if failure := work.failure:
        message = (
            f"{merge} may lack what {who} did to it. A version of {failure.path} was not read: {failure.explanation}."
        )
        if failure.pointer and not failure.mend:
            message += " Fetch it with `git lfs fetch --all` or, with --since, add --fetch-lfs."
        return message
    return f"{merge} lacks what {who} did to it: {work.summary}. {redo}"


RULE = Rule(
    "merge-dropped-work",
    WARNING,
    why="A merge lacks what one side did to an asset, or a change undoes all that someone else's recent commit did "
    "to one.",
    mend="Redo the work in the editor. The finding lists it. To take a commit back on purpose, use `git revert`.",
    check=check,
    comes_first=True,
)
