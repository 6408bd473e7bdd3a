"""Unreal's config files."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

# A backslash at the end of a line carries it on to the next, unless it is the second half of a Shift-JIS letter.
_LINE = re.compile(r"^[ \t]*+(?:;.*|.*+(?:(?<=[\0-\x7f]\\)\n.*+)*+)", re.MULTILINE)
_COMMENT = re.compile("[;#]|//")
_FIELD = re.compile(r'\b(\w++)\s*+=\s*+(?:"([^"]*+)"|([^\s,()"]*+))')


class Setting(NamedTuple):
    """One `key=text` line of an ini file, with the `[section]` that it is under."""

    section: str
    key: str
    """It starts with `-` on a line that takes one value out of a list, and with `!` on one that empties the list."""
    text: str
    line: int


def read_ini(text: str) -> Iterator[Setting]:
    """Every assignment in order, with section and key in lower case. Like the engine, it passes over other lines."""
    section, joined = "", 0
    for number, match in enumerate(_LINE.finditer(text), 1):
        line, start = match[0].strip(), number + joined
        if "\n" in match[0]:
            joined += match[0].count("\n")
            line = line.replace("\\\n", "")
        if line.startswith("[") and "]" in line:
            section = line[1 : line.index("]")].strip().lower()
        elif "=" in line and not line.startswith((";", "//")):
            key, _, value = line.partition("=")
            yield Setting(section, key.strip().lstrip("+.").lower(), _without_comment(value), start)


def still_in_force(settings: Iterable[Setting]) -> list[Setting]:
    """The lines that add to a list, less those that a later `-` or `!` line takes away."""
    lists: dict[tuple[str, str], dict[str, Setting]] = {}
    for setting in settings:
        values = lists.setdefault((setting.section, setting.key.lstrip("-!")), {})
        if setting.key.startswith("!"):
            values.clear()
        elif setting.key.startswith("-"):
            values.pop(setting.text, None)
        else:
            values.setdefault(setting.text, setting)
    return sorted((setting for values in lists.values() for setting in values.values()), key=lambda item: item.line)


def fields_in(text: str) -> list[tuple[str, str]]:
    """Each `Name=Value` in a setting's text, however deep in brackets, with its name in lower case."""
    return [(name.lower(), (quoted or bare).strip()) for name, quoted, bare in _FIELD.findall(text)]


def is_true(text: str) -> bool:
    return text.lower() in ("true", "1", "yes", "on")


def _without_comment(value: str) -> str:
    if '"' not in value:
        value = _COMMENT.split(value, maxsplit=1)[0]
    return value.strip()
