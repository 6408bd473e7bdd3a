"""What each side of each conflict did, as text, Markdown and JSON."""

import json
import posixpath
from collections.abc import Iterator

from flxgate.comparison.conflicts import Conflict, SideOfAsset
from flxgate.comparison.words import Quote, noun_of, outcome
from flxgate.phrases import counted, first_few, printable
from flxgate.reports.diff_json import changes_json
from flxgate.reports.diff_markdown import Line, Section, change_lines, fitted
from flxgate.reports.diff_text import indented_changes
from flxgate.reports.markup import code
from flxgate.snapshot.conflict import Operation
from flxgate.snapshot.git import shell_argument

_MOST_OVERLAPS = 12


def conflicts_text(
    conflicts: list[Conflict], operation: Operation, others: list[str], here: str, *, colour: bool
) -> str:
    """`here` is the folder that a suggested command will be run in, from the root."""
    lines = []
    for conflict in conflicts:
        lines.append(printable(conflict.path))
        for side in (conflict.ours, conflict.theirs):
            lines += [f"  {side.word}: {printable(side.label)}", f"    {outcome(side.change, printable)}"]
            lines += [] if side.has_deleted else indented_changes(side.change.changes, "    ", colour=colour)
        lines += [f"  {line}" for line in verdict_lines(conflict, printable)]
        path = shell_argument(posixpath.relpath(f"/{conflict.path}", f"/{here}"))
        if not operation.is_foreseen:
            lines.append(
                printable(f"  flxgate resolve {path} --keep {conflict.better.word if conflict.better else 'SIDE'}")
            )
        lines.append("")
    return "\n".join([*lines, closing_line(conflicts, operation, others, printable), ""])


def conflicts_markdown(conflicts: list[Conflict], operation: Operation, others: list[str]) -> str:
    sections = []
    for conflict in conflicts:
        lines: list[Line] = []
        for side in (conflict.ours, conflict.theirs):
            lines.append(Line(f"<b>{side.word}</b>, {code(side.label)}: {outcome(side.change, code)}"))
            lines += [] if side.has_deleted else change_lines(side.change.changes)
        sections.append(Section(f"{code(conflict.path)}: {' '.join(verdict_lines(conflict, code))}", lines))
    start = f"### Conflicts\n\n<p>{closing_line(conflicts, operation, others, code)}</p>\n"
    return fitted(start, sections, "flxgate conflicts")


def conflicts_json(conflicts: list[Conflict]) -> str:
    assets = [
        {"path": item.path, "ours": changes_json(item.ours.change), "theirs": changes_json(item.theirs.change)}
        for item in conflicts
    ]
    return json.dumps({"assets": assets}, indent=2) + "\n"


def verdict_lines(conflict: Conflict, quote: Quote) -> Iterator[str]:
    """Where the sides overlap, and which leaves less to redo."""
    if conflict.failure:
        yield "A version was not read, so flxgate cannot say which side to keep."
        return
    if overlaps := conflict.overlaps:
        names = [
            f"{noun_of(item.kind)} {quote((item.kind == 'asset' and item.field) or item.shown.name or '')}"
            for item in overlaps
        ]
        yield f"Both changed {first_few(names, _MOST_OVERLAPS)}."
    elif not (conflict.ours.has_deleted or conflict.theirs.has_deleted):
        yield "They changed no part differently."
    if (better := conflict.better) is None:
        yield f"Either side leaves {_left(conflict.ours)}."
    else:
        other = conflict.other_than(better.word)
        yield f"Keep {better.word}: that leaves {_left(other)}, and keeping {other.word} leaves {_left(better)}."


def closing_line(conflicts: list[Conflict], operation: Operation, others: list[str], quote: Quote) -> str:
    if operation.is_foreseen:
        assets = counted(len(conflicts), "assets") if conflicts else "No asset"
        both = f" Other files that both changed: {first_few(list(map(quote, others)), 5)}." if others else ""
        return f"{assets} would conflict in a merge of {quote(operation.theirs.label)}.{both}"
    start = (
        f"{counted(len(conflicts), 'assets')} in conflict in this {operation.name}."
        if conflicts
        else "No asset is in conflict."
    )
    return start + (f" Other files in conflict: {first_few(list(map(quote, others)), 5)}." if others else "")


def _left(dropped: SideOfAsset) -> str:
    if dropped.has_deleted:
        return "only the deletion to think over"
    return f"{counted(len(dropped.unique), 'changes')} to redo" if dropped.unique else "nothing to redo"
