"""What changed in each asset, for a pull request.

Users' text stands only in `<code>` inside HTML blocks, where no Markdown, mention or reference applies.
"""

import html
from collections.abc import Iterator
from typing import NamedTuple

from flxgate.comparison.model import AssetChange, Change, Status
from flxgate.comparison.words import by_importance, by_place, is_told_by_outcome, outcome, sentence, totals
from flxgate.phrases import counted, printable

# GitHub's limit on a comment is 65,536 characters. The rest is left for a heading and a link.
LONGEST = 62_000
_ROOM_FOR_LAST_LINE = 200
_FIRST_SHARE = 4000


class Section(NamedTuple):
    """One asset: a line that is always shown, and those that are folded under it."""

    heading: str
    lines: list[str]


def diff_markdown(assets: list[AssetChange]) -> str:
    ranked = by_importance(assets)
    sections = [_section(asset) for asset in ranked if asset.status is not Status.RESAVED]
    if resaved := [asset for asset in ranked if asset.status is Status.RESAVED]:
        lines = [f"{code(asset.path)}{_engines(asset)}" for asset in resaved]
        sections.append(
            Section(f"{counted(len(resaved), 'assets')} resaved, with no change but noise or layout", lines)
        )
    return fitted(f"### Changes to assets\n\n{totals(assets)}\n", sections, "flxgate diff")


def fitted(start: str, sections: list[Section], command: str) -> str:
    """Every heading that fits, then a fair share of each one's lines, then more of the first ones'."""
    room = LONGEST - _ROOM_FOR_LAST_LINE - _size(start)
    shown: list[Section] = []
    for section in sections:
        cost = _size(_block(section, 0))
        if cost > room - (LONGEST // 3 if len(shown) > 50 else 0):  # Some is kept for the lines.
            break
        room -= cost
        shown.append(section)
    counts = [0] * len(shown)
    for share in (_FIRST_SHARE, LONGEST):
        for place, section in enumerate(shown):
            left = share
            while counts[place] < len(section.lines) and (cost := _size(_item(section.lines[counts[place]]))) <= min(
                left, room
            ):
                left, room, counts[place] = left - cost, room - cost, counts[place] + 1
    blocks = [_block(section, count) for section, count in zip(shown, counts, strict=True)]
    if left_out := len(sections) - len(shown):
        blocks.append(f"And {left_out} more, which do not fit here. `{command}` lists everything.\n")
    return "\n".join([start, *blocks])


def code(text: str) -> str:
    return f"<code>{html.escape(printable(text))}</code>"


def change_lines(changes: list[Change]) -> Iterator[str]:
    for where, group in by_place(changes):
        place = f" in {code(where)}" if where else ""
        yield from (f"<b>{change.action.capitalize()}</b>{place}: {sentence(change, code)}" for change in group)


def _section(asset: AssetChange) -> Section:
    heading = f"{code(asset.path)}{f' ({code(asset.class_name)})' if asset.class_name else ''}: {outcome(asset, code)}"
    return Section(heading, [] if is_told_by_outcome(asset) else list(change_lines(asset.changes)))


def _engines(asset: AssetChange) -> str:
    return ", from Unreal {} to {}".format(*asset.engines) if asset.engines else ""


def _block(section: Section, count: int) -> str:
    if not section.lines:
        return f"<p>{section.heading}</p>\n"
    more = len(section.lines) - count
    items = "".join(map(_item, [*section.lines[:count], *[f"and {more} more, which do not fit here"] * bool(more)]))
    return f"<details><summary>{section.heading}</summary><ul>\n{items}</ul></details>\n"


def _item(line: str) -> str:
    return f"<li>{line}</li>\n"


def _size(text: str) -> int:
    """In the units that count for most, with the line end that joins it to the next."""
    return len(text.encode("utf-16-le")) // 2 + 1
