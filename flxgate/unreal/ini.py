"""Unreal's config files."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_LINE = re.compile("^.*", re.MULTILINE)
_COMMENT = re.compile("[;#]|//")


class Setting(NamedTuple):
    """One `key=text` line of an ini file, with the `[section]` that it is under."""

    section: str
    key: str
    text: str
    line: int


def read_ini(text: str) -> Iterator[Setting]:
    """Every assignment in order, with section and key in lower case. Like the engine, it passes over other lines."""
    section = ""
    for number, match in enumerate(_LINE.finditer(text), 1):
        line = match[0].strip()
        if line.startswith("[") and "]" in line:
            section = line[1 : line.index("]")].strip().lower()
        elif "=" in line and not line.startswith((";", "//", "-", "!")):
            key, _, value = line.partition("=")
            yield Setting(section, key.strip().lstrip("+.").lower(), _without_comment(value), number)


def _without_comment(value: str) -> str:
    if '"' not in value:
        value = _COMMENT.split(value, maxsplit=1)[0]
    return value.strip()
