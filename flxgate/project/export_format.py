"""The version of the exports' text."""

FORMAT = 3
"""Goes up with any change to the text, so that two releases never rewrite each other's exports."""

FORMAT_LINE = f"format {FORMAT}"
"""The second line of every export that names its source. Format 1 had no such line."""


def newer_format_message(number: int) -> str:
    return f"the exports are in format {number}, and this flxgate writes format {FORMAT}. Upgrade flxgate"
