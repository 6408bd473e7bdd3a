"""Unreal's config files."""

import re
from typing import NamedTuple


class Setting(NamedTuple):
    section: str
    key: str
    text: str
    line: int


def read_ini(text: str) -> list[Setting]:
    """Every assignment in order, with section and key in lower case. Like the engine, it passes over other lines."""
    settings: list[Setting] = []
    section = ""
    for number, raw_line in enumerate(text.split("\n"), 1):
        line = raw_line.strip()
        if line.startswith("[") and "]" in line:
            section = line[1 : line.index("]")].strip().lower()
        elif "=" in line and not line.startswith((";", "//", "-", "!")):
            key, _, value = line.partition("=")
            settings.append(Setting(section, key.strip().lstrip("+.").lower(), _without_comment(value), number))
    return settings


def _without_comment(value: str) -> str:
    if '"' not in value:
        value = re.split("[;#]|//", value)[0]
    return value.strip()
