"""Small pieces of English that messages share, and what makes users' text safe to print."""

import re
from collections.abc import Iterable, Sequence

# A name inside an asset must not move the cursor, reverse the text, or break XML.
_UNSAFE = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"


def printable(line: str) -> str:
    return line if line.isprintable() else re.sub(_UNSAFE, lambda match: ascii(match[0])[1:-1], line)


def printable_lines(text: str) -> list[str]:
    return [printable(line.expandtabs(4)) for line in text.split("\n")] if text else []


def printable_text(lines: Iterable[str]) -> str:
    return "".join(f"{printable(line)}\n" for line in lines)


def located(path: str, line: int | None) -> str:
    return f"{path}:{line}" if line else path


def counted(count: int, plural: str) -> str:
    return f"{count} {plural.removesuffix('s') if count == 1 else plural}"


def plural_of(noun: str) -> str:
    if re.search("[^aeiou]y$", noun):
        return f"{noun[:-1]}ies"
    return f"{noun}es" if noun.endswith(("s", "x", "ch", "sh")) else f"{noun}s"


def first_few(names: Sequence[str], most: int) -> str:
    more = len(names) - most
    return ", ".join(names[:most]) + (f" and {more} more" if more > 0 else "")


def size_in_words(size: int) -> str:
    """As Windows counts them, by 1,024."""
    amount, unit = float(size), "B"
    for larger in ("KB", "MB", "GB"):
        if amount >= 1000:
            amount, unit = amount / 1024, larger
    return f"{amount:.{int(amount < 9.95 and unit != 'B')}f} {unit}"
