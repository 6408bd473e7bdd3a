"""What changed in each asset, for a terminal."""

from collections.abc import Iterator

from flxgate.comparison.model import Action, AssetChange, Change
from flxgate.comparison.words import change_lines, listed, outcome, totals
from flxgate.phrases import printable

_COLOURS = {Action.ADDED: "32", Action.REMOVED: "31", Action.CHANGED: "33"}


def diff_text(assets: list[AssetChange], *, colour: bool = False) -> str:
    lines = []
    for asset in assets:
        lines.append(f"{printable(asset.path)}{f' ({printable(asset.class_name)})' if asset.class_name else ''}")
        lines.append(f"  {outcome(asset, printable)}")
        changes, left_out = listed(asset, is_alone=len(assets) == 1)
        lines += indented_changes(changes, "  ", colour=colour)
        if left_out:
            lines.append(f"  and {left_out} more, which a diff of this path alone lists")
        lines.append("")
    return "\n".join([*lines, totals(assets), ""])


def indented_changes(changes: list[Change], indent: str, *, colour: bool = False) -> Iterator[str]:
    for action, line in change_lines(changes):
        yield indent + (f"\x1b[{_COLOURS[action]}m{line}\x1b[0m" if colour and action else line)
