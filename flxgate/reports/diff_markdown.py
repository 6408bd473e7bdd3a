"""What changed in each asset, for a pull request.

Users' text stands only in `<code>` inside HTML blocks, where no Markdown, mention or reference applies.
"""

from collections.abc import Iterator
from itertools import groupby, product
from typing import NamedTuple

from flxgate.comparison.model import AssetChange, Change, Status
from flxgate.comparison.words import by_importance, by_place, has_logic, listed, outcome, sentence, totals
from flxgate.phrases import counted
from flxgate.reports.markup import code

# GitHub's limit on a comment is 65,536 characters. The rest is left for a heading and a link.
LONGEST = 62_000
_ROOM_FOR_LAST_LINE = 200
# Each asset gets the smaller share before any gets the larger.
_SHARES = (500, 1000, 2000, 4000, 8000, LONGEST)


class Line(NamedTuple):
    """An item of a list. Neighbours with the same place are listed under it."""

    text: str
    place: str = ""


class Section(NamedTuple):
    """One asset: a line that is always shown, and those that are folded under it."""

    heading: str
    lines: list[Line]
    left_out: int = 0
    is_minor: bool = False
    """Whether its lines only get the room that the other sections leave."""


def diff_markdown(assets: list[AssetChange]) -> str:
    ranked = by_importance(assets)
    sections = [_section(asset, len(assets) == 1) for asset in ranked if asset.status is not Status.RESAVED]
    if resaved := [asset for asset in ranked if asset.status is Status.RESAVED]:
        lines = [Line(f"{code(asset.path)}{_engines(asset)}") for asset in resaved]
        sections.append(
            Section(f"{counted(len(resaved), 'assets')} resaved, with no change but noise or layout", lines)
        )
    return fitted(f"### Changes to assets\n\n{totals(assets)}\n", sections, "flxgate diff")


def fitted(start: str, sections: list[Section], command: str) -> str:
    """Every heading that fits, then a fair share of each one's lines."""
    room = LONGEST - _ROOM_FOR_LAST_LINE - _size(start)
    shown: list[Section] = []
    for section in sections:
        cost = _size(_block(section, 0))
        if cost > room - (LONGEST // 3 if len(shown) > 50 else 0):  # Some is kept for the lines.
            break
        room -= cost
        shown.append(section)
    counts = [0] * len(shown)
    for is_minor, share in product((False, True), _SHARES):
        for place, section in enumerate(shown):
            left = share
            while section.is_minor == is_minor and counts[place] < len(section.lines):
                cost = _cost(section.lines, counts[place])
                # An asset's first line is shown however long it is, if there is room.
                if cost > room or (cost > left and counts[place]):
                    break
                left, room, counts[place] = left - cost, room - cost, counts[place] + 1
    blocks = [_block(section, count) for section, count in zip(shown, counts, strict=True)]
    if left_out := len(sections) - len(shown):
        blocks.append(f"And {left_out} more, which do not fit here. `{command}` lists everything.\n")
    return "\n".join([start, *blocks])


def change_lines(changes: list[Change]) -> Iterator[Line]:
    for where, group in by_place(changes):
        place = f"In {code(where)}" if where else ""
        yield from (Line(f"<b>{change.action.capitalize()}</b> {sentence(change, code)}", place) for change in group)


def _section(asset: AssetChange, is_alone: bool) -> Section:
    heading = f"{code(asset.path)}{f' ({code(asset.class_name)})' if asset.class_name else ''}: {outcome(asset, code)}"
    changes, left_out = listed(asset, is_alone=is_alone)
    is_minor = asset.status is Status.ADDED and not has_logic(asset)
    return Section(heading, list(change_lines(changes)), left_out, is_minor)


def _engines(asset: AssetChange) -> str:
    return ", from Unreal {} to {}".format(*asset.engines) if asset.engines else ""


def _block(section: Section, count: int) -> str:
    if not section.lines:
        return f"<p>{section.heading}</p>\n"
    lines = section.lines[:count]
    if more := len(section.lines) - count + section.left_out:
        lines.append(Line(f"and {more} more, which do not fit here"))
    return f"<details><summary>{section.heading}</summary><ul>\n{_items(lines)}</ul></details>\n"


def _items(lines: list[Line]) -> str:
    text = ""
    for place, group in groupby(lines, key=lambda line: line.place):
        items = "".join(f"<li>{line.text}</li>\n" for line in group)
        text += f"<li>{place}<ul>\n{items}</ul></li>\n" if place else items
    return text


def _cost(lines: list[Line], number: int) -> int:
    """The first line of a place pays for its heading."""
    line = lines[number]
    is_first = number == 0 or lines[number - 1].place != line.place
    return _size(_items([line if is_first else Line(line.text)]))


def _size(text: str) -> int:
    """In the units that count for most, with the line end that joins it to the next."""
    return len(text.encode("utf-16-le")) // 2 + 1
