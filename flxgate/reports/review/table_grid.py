"""Lays a table's rows out as cells."""

from collections.abc import Iterator
from typing import NamedTuple

from flxgate.comparison.fields import summary
from flxgate.comparison.model import Action, Change
from flxgate.reports.review.level_scene import items_of_kind
from flxgate.text.items import Item

_MOST_COLUMNS = 120
# Beside the columns that changed, a narrow table shows its others too.
_COLUMNS_WITH_CONTEXT = 8
_LONGEST_CELL = 400


class Cell(NamedTuple):
    """`old` is only set if it changed."""

    text: str
    old: str | None = None


class Row(NamedTuple):
    """One row, and the changes to it."""

    name: str
    changes: list[Change]
    cells: list[Cell]


class Grid(NamedTuple):
    """The rows that changed, or else all of them."""

    columns: list[str]
    rows: list[Row]
    columns_left_out: int
    """Those that hold a change, or a value of a row that is shown whole."""
    rows_left_out: int


def table_grid(old: list[Item], new: list[Item], changes: list[Change], most_rows: int) -> Grid | None:
    items = {item.id: item for side in (old, new) for item in items_of_kind(side, "row")}
    by_row: dict[str, list[Change]] = {} if changes else {key: [] for key in items}
    for change in changes:
        if change.id in items:
            by_row.setdefault(change.id, []).append(change)
    if not by_row:
        return None
    shown = list(by_row)[:most_rows]
    values = {key: dict(_values(items[key])) for key in shown}
    edits = {key: {each.field or "": each for each in by_row[key] if each.action is Action.CHANGED} for key in shown}
    edited = dict.fromkeys(name for key in shown for name in edits[key])
    needed = edited | dict.fromkeys(name for key in shown if not edits[key] for name in values[key])
    every = dict.fromkeys(name for key in shown for name in values[key]) | needed
    kept = set(list(needed | every)[: max(_COLUMNS_WITH_CONTEXT, min(len(needed), _MOST_COLUMNS))])
    # The cells that changed come first, or a wide table would hide them off the screen.
    columns = [name for name in edited | every if name in kept]
    rows = [
        Row(
            items[key].name or key,
            by_row[key],
            [_cell(values[key].get(name), edits[key].get(name)) for name in columns],
        )
        for key in shown
    ]
    return Grid(columns, rows, len(needed.keys() - kept), len(by_row) - len(shown))


def _cell(value: str | None, edit: Change | None) -> Cell:
    return Cell(_cut(edit.new or "not set"), _cut(edit.old or "not set")) if edit else Cell(_cut(value or ""))


def _cut(text: str) -> str:
    return f"{text[:_LONGEST_CELL]}…" if len(text) > _LONGEST_CELL else text


def _values(item: Item) -> Iterator[tuple[str, str]]:
    yield from ((field.name, field.value) for field in item.fields)
    for child in item.children:
        if child.heading:
            yield child.name or child.heading, summary(_facts(child))
        else:
            yield from _values(child)


def _facts(item: Item) -> Iterator[str]:
    yield from (str(field) for field in item.fields if field.form)
    for child in item.children:
        yield from filter(None, [child.heading])
        yield from _facts(child)
