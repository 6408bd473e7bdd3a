"""The pages of `diff`, `conflicts` and `show`."""

from itertools import islice
from typing import Any

from markupsafe import Markup

from flxgate.comparison.conflicts import Conflict
from flxgate.comparison.model import AssetChange, Contents
from flxgate.comparison.words import SIGNS, by_importance, is_told_by_outcome, outcome, sentence, totals
from flxgate.phrases import printable, printable_lines
from flxgate.reports.conflict_report import closing_line, verdict_lines
from flxgate.reports.markup import code
from flxgate.reports.page import render_page
from flxgate.reports.review.budget import Budget
from flxgate.reports.review.partitioned import gathered_levels, level_of
from flxgate.reports.review.places import link_places
from flxgate.reports.review.shapes import TAG_HEIGHT
from flxgate.reports.review.sheet import Sheet, sheet_of_change, sheet_of_side, sheet_of_version
from flxgate.snapshot.conflict import Operation
from flxgate.snapshot.git import shell_argument

_MOST_ASSETS = 2000
_MOST_LINES_OF_TEXT = 20_000
_SCRIPTS_OF_CHANGES = ["stepper.js", "asset_list.js"]


def diff_page(assets: list[AssetChange], title: str) -> str:
    budget, ranked = Budget(assets), by_importance([asset for asset in assets if not asset.failure])
    levels = gathered_levels(ranked)
    level_names = {level.path for level in levels}
    # The level's drawing has these actors already.
    files = (asset._replace(drawable=None) if level_of(asset) in level_names else asset for asset in ranked)
    shown = [*levels, *islice(files, _MOST_ASSETS)]
    # Edits have the first claim on the page's room, though deletions stand before them.
    claims = sorted(range(len(shown)), key=lambda number: is_told_by_outcome(shown[number]))
    sheets = {number: sheet_of_change(shown[number], budget) for number in claims}
    return _render(
        "diff.html",
        _SCRIPTS_OF_CHANGES,
        budget,
        title=title,
        totals=totals(assets),
        assets=[(asset, sheets[number]) for number, asset in enumerate(shown)],
        assets_left_out=len(ranked) + len(levels) - len(shown),
        unread=[asset for asset in assets if asset.failure],
        upgraded=sum(asset.engines is not None for asset in assets),
        is_told_by_outcome=is_told_by_outcome,
    )


def conflicts_page(conflicts: list[Conflict], operation: Operation, others: list[str]) -> str:
    budget, shown = Budget(side.change for each in conflicts for side in (each.ours, each.theirs)), []
    for conflict in conflicts:
        views = (conflict, conflict._replace(ours=conflict.theirs, theirs=conflict.ours))
        sides = [(view.ours, _sheet_of_ours(view, budget)) for view in views]
        shown.append((conflict, list(verdict_lines(conflict, printable)), sides))
    summary = closing_line(conflicts, operation, others, printable)
    return _render(
        "conflicts.html",
        _SCRIPTS_OF_CHANGES,
        budget,
        conflicts=shown,
        operation=operation,
        summary=summary,
        shell_argument=shell_argument,
    )


def _sheet_of_ours(conflict: Conflict, budget: Budget) -> Sheet | None:
    side = conflict.ours
    return None if side.has_deleted else sheet_of_side(side.change, budget, side.unique, conflict.overlaps)


def show_page(name: str, contents: Contents, text: str) -> str:
    budget, lines = Budget(), printable_lines(text)
    sheet = sheet_of_version(contents, budget)
    events, actors = link_places(sheet, contents)
    return _render(
        "show.html",
        ["show.js"],
        budget,
        name=name,
        contents=contents,
        sheet=sheet,
        events=events,
        actors=actors,
        text="\n".join(lines[:_MOST_LINES_OF_TEXT]),
        lines_left_out=max(len(lines) - _MOST_LINES_OF_TEXT, 0),
    )


def _render(template: str, scripts: list[str], budget: Budget, **values: Any) -> str:
    return render_page(
        template,
        scripts=["graph.js", *scripts],
        budget=budget,
        signs=SIGNS,
        tag_height=TAG_HEIGHT,
        # A sentence puts all users' text through the function that it is given.
        sentence=lambda change: Markup(sentence(change, code)),
        outcome=lambda asset: outcome(asset._replace(engines=None), printable),
        tooltip=lambda text: "\n".join(printable_lines(text.replace("\r", ""))),
        **values,
    )
