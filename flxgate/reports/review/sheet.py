"""Decides how each change to one asset is shown, within what a page has room for."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from flxgate.comparison.model import Action, AssetChange, Change, Contents, GraphPair
from flxgate.comparison.words import by_place
from flxgate.reports.drawing import Drawing
from flxgate.reports.plan_drawing import draw_floors
from flxgate.reports.review.budget import Budget
from flxgate.reports.review.graph_scene import graph_scenes
from flxgate.reports.review.level_scene import ActorMark, level_scene
from flxgate.reports.review.shapes import Rect, Scene, hull
from flxgate.reports.review.table_grid import Grid, table_grid
from flxgate.rooms.grid import Room, room_from_json

_MOST_LINES_OF_A_LIST = 400
_MOST_ROWS = 300
_LEAST_WINDOW = Rect(0, 0, 760, 300)


class Entry(NamedTuple):
    """The changes to one part, such as a node or an actor. The page steps from one entry to the next."""

    changes: list[Change]
    is_contested: bool
    """Whether the other side of a conflict changed it too."""
    is_shared: bool
    """Whether the other side has all of it already, so that it never needs to be redone."""


class Listing(NamedTuple):
    """Changes in words."""

    title: str
    entries: list[Entry]
    left_out: int


class Figure(NamedTuple):
    """A graph or a level, with its changes. It has no scene if the page had no room for it."""

    noun: str
    """What it is a drawing of: `nodes` or `actors`."""
    listing: Listing
    scenes: list[Scene]
    left_out: int
    action: Action | None = None
    """Set if the whole of it is new or gone."""

    @property
    def window(self) -> Rect:
        """The part to open on."""
        focus = self.scenes[0].focus
        if self.noun == "actors":
            focus = hull([focus, Rect(-260, -260, 520, 520)])
        (x, y), (_, _, width, height) = focus.centre, _LEAST_WINDOW
        return hull([focus, Rect(x - width // 2, y - height // 2, width, height)])


@dataclass
class Sheet:
    """All that a page shows of one asset."""

    figures: list[Figure] = field(default_factory=list)
    grid: Grid | None = None
    plans: list[tuple[str, list[Drawing]]] = field(default_factory=list)
    has_left_out_plans: bool = False
    listings: list[Listing] = field(default_factory=list)
    contested: frozenset[Change] = frozenset()
    shared: frozenset[Change] = frozenset()
    """In a conflict: changes to parts that the other side changed differently, and those that it made too."""


def sheet_of_change(asset: AssetChange, budget: Budget) -> Sheet:
    return _filled(_Builder(budget, Sheet()), asset)


def sheet_of_side(asset: AssetChange, budget: Budget, to_redo: list[Change], contested: list[Change]) -> Sheet:
    """One side of a conflict. A part that both sides added is not shared if something in it is to be redone."""
    own, unique = set(asset.changes), set(to_redo)
    edits = [change for change in to_redo if change not in own]
    edited = {key for change in edits for key in change.holders}
    disputed = {key for change in contested if change not in own for key in change.holders}
    sheet = Sheet(
        contested=frozenset([*contested, *(change for change in own if change.key in disputed)]),
        shared=frozenset(change for change in own - unique if change.key not in edited),
    )
    builder = _Builder(budget, sheet)
    _filled(builder, asset)
    for where, changes in by_place(edits):
        title = f"What both sides added{f' in {where}' if where else ''}, from the other side's version to this one's"
        sheet.listings.append(builder.listing(title, _by_part(changes)))
    return sheet


def _filled(builder: "_Builder", asset: AssetChange) -> Sheet:
    rest = asset.changes
    if asset.drawable and rest:
        before, after, pairs = asset.drawable
        for pair in pairs:
            if pair.changes:
                builder.add_graph(pair)
        in_graphs = {id(change) for pair in pairs for changes in pair.changes.values() for change in changes}
        rest = [change for change in rest if id(change) not in in_graphs]
        if (actors := _of_kind(rest, "actor")) and builder.add_level(before, after, actors):
            rest = [change for change in rest if change.kind != "actor"]
        if (rows := _of_kind(rest, "row")) and builder.add_table(before, after, rows):
            rest = [change for change in rest if change.kind != "row"]
        builder.add_plans(before, after)
    builder.sheet.listings = [builder.listing(where, _by_part(changes)) for where, changes in by_place(rest)]
    return builder.sheet


def sheet_of_version(contents: Contents, budget: Budget) -> Sheet:
    builder = _Builder(budget, Sheet())
    for graph in contents.graphs:
        if graph.nodes:
            builder.add_graph(GraphPair(None, graph, {}, {}))
    builder.add_level(None, contents, [])
    builder.add_table(None, contents, [])
    builder.add_plans(None, contents)
    return builder.sheet


class _Builder:
    def __init__(self, budget: Budget, sheet: Sheet) -> None:
        self.budget, self.sheet = budget, sheet

    def listing(self, title: str, parts: list[list[Change]]) -> Listing:
        room, entries = min(self.budget.lines, _MOST_LINES_OF_A_LIST), []
        for changes in parts:
            if room <= 0:
                break
            entries.append(Entry(changes[:room], self._is_contested(changes), self.sheet.shared.issuperset(changes)))
            room -= len(changes)
        shown = sum(len(entry.changes) for entry in entries)
        self.budget.lines -= shown
        left_out = sum(map(len, parts)) - shown
        self.budget.has_left_out |= left_out > 0
        return Listing(title, entries, left_out)

    def add_graph(self, pair: GraphPair) -> None:
        graph, parts = pair.after or pair.before, list(pair.changes.values())
        assert graph is not None
        scenes: list[Scene] = []
        left_out = len(graph.nodes)
        if self._has_room():
            scenes, left_out = graph_scenes(pair, self.budget.nodes_for(pair), self._contested_parts(parts))
        is_whole = parts and not (pair.before and pair.after)
        action = (Action.ADDED if pair.after else Action.REMOVED) if is_whole else None
        title = (
            f"{graph.name}, inside {graph.holder.title}"
            if graph.holder and graph.holder.title != graph.name
            else graph.name
        )
        self._add_figure(Figure("nodes", self.listing(title, parts), scenes, left_out, action))

    def add_level(self, before: Contents | None, after: Contents | None, changes: list[Change]) -> bool:
        parts = _by_part(changes)
        marks = {of[0].id or "": ActorMark(of[0].action, n) for n, of in enumerate(parts[:_MOST_LINES_OF_A_LIST])}
        old, new = (side.items if side else [] for side in (before, after))
        drawn = level_scene(old, new, marks, self._contested_parts(parts))
        if drawn and not self._has_room():
            self._add_figure(Figure("actors", self.listing("Actors", parts), [], len(parts)))
        elif drawn:
            self._add_figure(Figure("actors", self.listing("Actors, from above", parts), [drawn[0]], drawn[1]))
        return bool(drawn)

    def add_table(self, before: Contents | None, after: Contents | None, changes: list[Change]) -> bool:
        old, new = (side.items if side else [] for side in (before, after))
        grid = self.sheet.grid = table_grid(old, new, changes, max(min(self.budget.lines, _MOST_ROWS), 0))
        if grid:
            self.budget.lines -= sum(1 + row.size // 8 for row in grid.rows)
            self.budget.has_left_out |= grid.has_left_out
        return bool(grid)

    def add_plans(self, before: Contents | None, after: Contents | None) -> None:
        old, new = _room(before), _room(after)
        if not (old or new):
            return
        if not self._has_room():
            self.budget.has_left_out = self.sheet.has_left_out_plans = True
            return
        if old and new and (old.boxes, old.doors) == (new.boxes, new.doors):
            old = None
        for title, room, other in (("Before", old, new), ("After", new, old)):
            if room:
                others = set((other or room).doors)
                floors = draw_floors(room, highlighted={n for n, door in enumerate(room.doors) if door not in others})
                self.budget.nodes -= sum(len(floor.texts) + len(floor.marks) for floor in floors) // 4
                self.sheet.plans.append((title if other else "", floors))

    def _has_room(self) -> bool:
        return self.budget.nodes > 0

    def _add_figure(self, figure: Figure) -> None:
        self.budget.nodes -= sum(len(scene.boxes) + len(scene.backdrops) for scene in figure.scenes)
        self.budget.has_left_out |= figure.left_out > 0
        self.sheet.figures.append(figure)

    def _is_contested(self, changes: list[Change]) -> bool:
        return bool(self.sheet.contested) and not self.sheet.contested.isdisjoint(changes)

    def _contested_parts(self, parts: list[list[Change]]) -> Collection[int]:
        return {number for number, changes in enumerate(parts) if self._is_contested(changes)}


def _of_kind(changes: list[Change], kind: str) -> list[Change]:
    return [change for change in changes if change.kind == kind]


def _by_part(changes: list[Change]) -> list[list[Change]]:
    parts: dict[object, list[Change]] = {}
    for number, change in enumerate(changes):
        is_named = change.id and change.kind != "asset"
        parts.setdefault((change.kind, change.where, change.id) if is_named else number, []).append(change)
    return list(parts.values())


def _room(contents: Contents | None) -> Room | None:
    document = contents.room if contents else None
    return room_from_json(document.data) if document and not document.violations else None
