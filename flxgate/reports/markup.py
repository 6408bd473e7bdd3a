"""Puts users' text into HTML and Markdown."""

import html

from flxgate.phrases import printable


def code(text: str) -> str:
    """Inside this tag, GitHub applies no Markdown, mention or reference."""
    return f"<code>{html.escape(printable(text))}</code>"
