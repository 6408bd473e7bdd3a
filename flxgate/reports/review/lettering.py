"""Measures text, and cuts or wraps it to a width, with no font at hand."""

import re
import unicodedata
from functools import lru_cache

from flxgate.exports.diffs import first_difference
from flxgate.phrases import printable

# The advance of each character from the space to the tilde, in hundredths of the font's size, rounded up. Arial,
# Helvetica and Liberation Sans share them.
_ADVANCES = dict(
    zip(
        map(chr, range(32, 127)),
        map(
            int,
            """28 28 36 56 56 89 67 20 34 34 39 59 28 34 28 28 56 56 56 56 56 56 56 56 56 56 28 28 59 59 59 56
            102 67 67 73 73 67 62 78 73 28 50 67 56 84 73 78 67 78 73 67 62 73 67 95 67 67 62 28 28 28 47 56
            34 56 56 50 56 56 28 56 56 23 23 50 23 84 56 56 56 56 34 50 28 56 50 73 50 50 50 34 26 34 59""".split(),
        ),
        strict=True,
    )
)
_ADVANCES |= {"•": 36, "✓": 84, "°": 40, "\N{RIGHT SINGLE QUOTATION MARK}": 23}
_ADVANCES |= {"\N{MULTIPLICATION SIGN}": 59, "\N{DIVISION SIGN}": 55}
_BOLD_EXTRA = 4
_LONGEST_LINE = 400
_WORD = re.compile(r"\S{1,24}\s*")


@lru_cache(maxsize=16384)
def width_of(text: str, size: int, is_bold: bool = False) -> int:
    return round(sum(_advance(letter) + _BOLD_EXTRA * is_bold for letter in text) * size / 100)


def clipped(text: str, size: int, width: float, is_bold: bool = False) -> str:
    """One printable line, which ends in an ellipsis if it was too wide."""
    line = printable(" ".join(text[:_LONGEST_LINE].split()))
    if width_of(line, size, is_bold) <= width:
        return line
    room = width * 100 / size - _advance("…")
    for count, letter in enumerate(line):
        room -= _advance(letter) + _BOLD_EXTRA * is_bold
        if room < 0:
            return f"{line[:count].rstrip()}…"
    return line


def wrapped(text: str, size: int, width: float, most_lines: int, is_bold: bool = False) -> list[str]:
    lines: list[str] = []
    for paragraph in text[: _LONGEST_LINE * most_lines].splitlines():
        line = ""
        for word in _WORD.findall(paragraph):
            if line and width_of(line + word.rstrip(), size, is_bold) > width:
                lines.append(line)
                line = ""
            line += word
        if line:
            lines.append(line)
    if len(lines) > most_lines:
        lines[most_lines - 1] += " …"
    return [clipped(line, size, width, is_bold) for line in lines[:most_lines]]


def contrasted(old: str, new: str, size: int, width: float) -> tuple[str, str]:
    """Both cut to the width, from near where they first differ if the cut would hide that."""
    shared = first_difference(old, new)
    is_cut = max(width_of(text[:_LONGEST_LINE], size) for text in (old, new)) > width
    if is_cut and width_of(old[: min(shared, _LONGEST_LINE)], size) > width / 2:
        old, new = (f"…{text[max(shared - 5, 0) :]}" for text in (old, new))
    return clipped(old, size, width), clipped(new, size, width)


def _advance(letter: str) -> int:
    if advance := _ADVANCES.get(letter):
        return advance
    if unicodedata.category(letter) == "Mn":
        return 0
    return 62 if letter.isalpha() and unicodedata.east_asian_width(letter) not in "WF" else 100
