"""Lays a table's rows out as cells."""

from collections.abc import Iterator
from typing import NamedTuple

from flxgate.comparison.model import Action, Change
from flxgate.comparison.words import clipped, clipped_pair
from flxgate.grouping import grouped
from flxgate.reports.review.level_scene import items_of_kind
from flxgate.text.items import Item, item_lines

_MOST_COLUMNS = 120
# Beside the columns that changed, a narrow table shows its others too.
_COLUMNS_WITH_CONTEXT = 8
_MOST_LINES_OF_A_CELL = 200
_MOST_LINES = 40_000


class Cell(NamedTuple):
    """A value, which for an array is several lines, or else each edit to it as old and new."""

    lines: list[str]
    edits: list[tuple[str, str]]
    left_out: int


class Row(NamedTuple):
    """One row, and the changes to it."""

    name: str
    changes: list[Change]
    cells: list[Cell]

    @property
    def size(self) -> int:
        return sum(max(len(cell.lines), len(cell.edits), 1) for cell in self.cells)


class Grid(NamedTuple):
    """The rows that changed, or else all of them."""

    columns: list[str]
    rows: list[Row]
    columns_left_out: int
    """Those that hold a change, or a value of a row that is shown whole."""
    rows_left_out: int

    @property
    def has_left_out(self) -> bool:
        in_cells = any(cell.left_out for row in self.rows for cell in row.cells)
        return bool(self.rows_left_out or self.columns_left_out or in_cells)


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
    edits = {key: _by_field(by_row[key]) for key in shown}
    edited = dict.fromkeys(name for key in shown for name in edits[key])
    needed = edited | dict.fromkeys(name for key in shown if not edits[key] for name in values[key])
    every = dict.fromkeys(name for key in shown for name in values[key]) | needed
    kept = set(list(needed | every)[: max(_COLUMNS_WITH_CONTEXT, min(len(needed), _MOST_COLUMNS))])
    # The cells that changed come first, or a wide table would hide them off the screen.
    columns = [name for name in edited | every if name in kept]
    rows, room = [], _MOST_LINES
    for key in shown:
        if room <= 0:
            break
        cells = [_cell(values[key].get(name, []), edits[key].get(name, [])) for name in columns]
        rows.append(Row(items[key].name or key, by_row[key], cells))
        room -= rows[-1].size
    return Grid(columns, rows, len(needed.keys() - kept), len(by_row) - len(rows))


def _cell(lines: list[str], edits: list[Change]) -> Cell:
    left_out = max(len(edits or lines) - _MOST_LINES_OF_A_CELL, 0)
    if edits:
        pairs = [clipped_pair(edit.old or "not set", edit.new or "not set") for edit in edits[:_MOST_LINES_OF_A_CELL]]
        return Cell([], pairs, left_out)
    return Cell([clipped(line) for line in lines[:_MOST_LINES_OF_A_CELL]], [], left_out)


def _values(row: Item) -> Iterator[tuple[str, list[str]]]:
    """Each child of a row is an array, which has one column for all its elements."""
    yield from ((field.name, [field.value]) for field in row.fields)
    yield from ((array.name, list(item_lines([array]))) for array in row.children)


def _by_field(changes: list[Change]) -> dict[str, list[Change]]:
    """The elements of an array have the same fields, so one field can have several edits."""
    return grouped((change.field or "", change) for change in changes if change.action is Action.CHANGED)
