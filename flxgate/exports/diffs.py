"""The difference between an export and what it should be, with each hunk named for its node."""

import difflib
from collections.abc import Sequence

from flxgate.project.export_names import HEADING_WORDS

_CONTEXT = 2
_HEADINGS = tuple(f"{word} " for word in HEADING_WORDS)
# Past this many pairs of lines, a diff takes long to find and is too long to read.
_MOST_PAIRS = 25_000_000


def first_difference(old: Sequence[str], new: Sequence[str]) -> int:
    """How many lines, or letters, the two start with in common."""
    pairs = enumerate(zip(old, new, strict=False))
    return next((index for index, (left, right) in pairs if left != right), min(len(old), len(new)))


def unified_diff(old_text: str, new_text: str) -> tuple[str, int]:
    """Also gives the first line of the old text that differs."""
    old, new = old_text.splitlines(), new_text.splitlines()
    first = first_difference(old, new)
    start = max(0, first - _CONTEXT)
    tail = max(0, first_difference(old[first:][::-1], new[first:][::-1]) - _CONTEXT)
    before, after = old[start : len(old) - tail], new[start : len(new) - tail]
    if len(before) * len(after) > _MOST_PAIRS:
        before, after = before[:200], after[:200]

    lines = []
    for hunk in difflib.SequenceMatcher(None, before, after, autojunk=len(after) > 2000).get_grouped_opcodes(_CONTEXT):
        changed_at = start + next(old_start for tag, old_start, *_ in hunk if tag != "equal")
        lines.append(f"@@ line {start + hunk[0][1] + 1} @@ {_heading(old, changed_at)}".rstrip())
        for tag, old_start, old_end, new_start, new_end in hunk:
            lines += [f"{' ' if tag == 'equal' else '-'}{line}" for line in before[old_start:old_end]]
            lines += [f"+{line}" for line in after[new_start:new_end] if tag != "equal"]
        while lines[-1] == " ":
            lines.pop()
    return "\n".join(lines) or "\\ only the final newline differs", max(1, min(first + 1, len(old)))


def _heading(lines: list[str], index: int) -> str:
    """The node, or the member, that the line before `index` belongs to."""
    for line in (lines[earlier] for earlier in range(index - 1, -1, -1)):
        if not line:
            break
        if line.startswith(_HEADINGS):
            return line
    return ""
