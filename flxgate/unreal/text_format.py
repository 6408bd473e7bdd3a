"""Fills in the patterns that Unreal's localisable texts are built from."""

import re
from collections.abc import Mapping

from flxgate import limits

_PLACEHOLDER = re.compile(r"\{([^{}]*)\}")


def format_text(pattern: str, arguments: Mapping[str, str]) -> str:
    longest = max(map(len, arguments.values()), default=0)
    limits.check_size(pattern.count("{") * longest, limits.FORMATTED_TEXT_CHARACTERS, "a formatted text")
    return _PLACEHOLDER.sub(lambda match: arguments.get(match[1], match[0]), pattern)


def table_entry(table: str, key: str) -> str:
    """Stands for a text whose wording is in a string table."""
    return f"<{key} in {table}>"
