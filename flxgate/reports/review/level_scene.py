"""Lays a level's actors out as seen from above. North, which is +X, is up, as in a room's plan."""

import math
import statistics
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from flxgate.comparison.model import Action
from flxgate.reports.review.lettering import clipped
from flxgate.reports.review.shapes import Box, Label, Rect, Scene, Stroke
from flxgate.reports.review.space import Space
from flxgate.reports.review.wire_paths import arrow
from flxgate.text.items import Item

_SPAN = 420
"""How many pixels the actors that matter take up."""
_LEAST_SPAN_CM = 1000
_SPAN_OF_AN_ACTOR, _WIDEST_SPAN = 90, 4000
"""A whole level is drawn larger the more actors it has, so that their names have room."""
_NEIGHBOURS = 12
_FARTHEST = 20_000
_MOST_DOTS, _MOST_NAMES = 5000, 150
_SYMBOLS = {
    Action.ADDED: "m-8 0h16m-8-8v16",
    Action.REMOVED: "m-6-6l12 12m0-12l-12 12",
    Action.CHANGED: "m0-7l7 7-7 7-7-7z",
}

_Spot = tuple[float, float]


class ActorMark(NamedTuple):
    """What happened to an actor, and the number of its entry in the list of changes."""

    action: Action
    part: int


def items_of_kind(items: Iterable[Item], kind: str) -> Iterator[Item]:
    for item in items:
        if item.kind == kind:
            yield item
        else:
            yield from items_of_kind(item.children, kind)


def level_scene(
    old: list[Item], new: list[Item], marks: Mapping[str, ActorMark], contested: Collection[int] = ()
) -> tuple[Scene, int] | None:
    """With how many actors it leaves out. None if a drawing would tell nothing. With no marks, it is of them all."""
    names = {item.id: item.name for side in (old, new) for item in items_of_kind(side, "actor")}
    before, after = _spots(old), _spots(new)
    spots = before | after
    marked = {key: mark for key, mark in marks.items() if key in spots}
    is_one_spot = len({*before.values(), *after.values()}) < 2
    if is_one_spot or (marks and not marked):
        return None
    if marks:
        wanted = [side[key] for key in marked for side in (before, after) if key in side]
        view = _View(wanted, [spot for key, spot in after.items() if key not in marks], _SPAN)
    else:
        pixels = min(max(round(_SPAN_OF_AN_ACTOR * math.sqrt(len(spots))), _SPAN), _WIDEST_SPAN)
        view = _View(_without_strays(list(spots.values())), [], pixels)
    scene, space = Scene("both", [], [], []), Space()
    for key in marked:
        space.reserve(Rect(*view.at(spots[key]), 0, 0).grown(9))
    _add_scale(scene, view, space)
    for key, mark in marked.items():
        x, y = view.at(spots[key])
        if key in before and math.dist(start := view.at(before[key]), (x, y)) > 2:
            scene.wires.append(Stroke(f"M{start[0]} {start[1]}m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0", "actor was"))
            scene.wires.append(Stroke(arrow(start, (x, y)), "actor move"))
        box = _name_box(names[key], x, y, "node")
        box.set_mark(mark.action, is_contested=mark.part in contested)
        box.part, box.description = mark.part, f"{names[key]}, {mark.action}"
        space.settle(box, 8)
        scene.boxes.append(box)
        scene.wires.append(Stroke("M{} {}L{} {}".format(x, y, *box.rect.centre), "leader"))
        scene.wires.append(Stroke(f"M{x} {y}{_SYMBOLS[mark.action]}", f"actor {mark.action}"))
        scene.backdrops.append(Box("spot", 2, 2, x=x - 1, y=y - 1, mark=mark.action))
    others = sorted((key for key in after if key not in marks), key=lambda key: math.dist(after[key], view.middle))
    dots = [view.at(after[key]) for key in others[:_MOST_DOTS]]
    scene.wires.insert(0, Stroke("".join(f"M{x} {y}h0" for x, y in dots), "dots"))
    for x, y in dots[: 4 * _MOST_NAMES]:
        space.reserve(Rect(x, y, 0, 0).grown(3))
    tucked = []
    for key, dot in zip(others[:_MOST_NAMES] if marks else others, dots, strict=False):
        box, has_room = _name_of_dot(names[key], dot, space)
        box.subject = key
        if has_room:
            scene.boxes.append(box)
        elif not marks:
            # The page shows this name while the actor is pointed at or chosen, on top of the others.
            box.style += " tucked"
            tucked.append(box)
    scene.boxes.extend(tucked)
    return scene, len(others) - len(dots)


def _name_of_dot(name: str, dot: tuple[int, int], space: Space) -> tuple[Box, bool]:
    """Its box, at the first side of the dot that is free, and whether any was."""
    (x, y), box = dot, _name_box(name, dot[0] - 10, dot[1], "name placed")
    corners = ((x + 4, y - 10), (x - 4 - box.width, y - 10), (x - 6, y - 24), (x - 6, y + 4))
    free = next(filter(space.is_free, (Rect(*corner, box.width, box.height) for corner in corners)), None)
    if free:
        space.reserve(free)
        box.x, box.y = free.x, free.y
    box.strokes.append(Stroke(f"M{x - box.x} {y - box.y}h0", "reach"))
    return box, free is not None


def _without_strays(spots: list[_Spot]) -> list[_Spot]:
    """A sky or a light is often kilometres away, and would shrink the rest to one dot."""
    middle = statistics.median(x for x, _ in spots), statistics.median(y for _, y in spots)
    return sorted(spots, key=lambda spot: math.dist(spot, middle))[: len(spots) - len(spots) // 10]


def _spots(items: list[Item]) -> dict[str, _Spot]:
    placed = ((item.id, item.position) for item in items_of_kind(items, "actor") if item.position)
    return {key: (y, -x) for key, (x, y, _) in placed if abs(x) + abs(y) < 1e15}


class _View:
    """Fits the wanted spots, and a few of those around them, on the page."""

    def __init__(self, wanted: list[_Spot], others: list[_Spot], pixels: int) -> None:
        self.pixels = pixels
        xs, ys = zip(*wanted, strict=True)
        self.middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        near = sorted(math.dist(spot, self.middle) for spot in others)[:_NEIGHBOURS]
        around = 2 * near[len(near) // 2] if near else 0
        self.span = max((max(xs) - min(xs)) / 1.5, max(ys) - min(ys), around, _LEAST_SPAN_CM)

    def at(self, spot: _Spot) -> tuple[int, int]:
        x, y = (
            round((value - middle) * self.pixels / self.span) for value, middle in zip(spot, self.middle, strict=True)
        )
        return max(-_FARTHEST, min(x, _FARTHEST)), max(-_FARTHEST, min(y, _FARTHEST))


def _name_box(name: str, x: int, y: int, style: str) -> Box:
    label = Label(6, 10, clipped(name, 12, 240), 12)
    return Box(style, label.width + 12, 20, 4, x + 14, y - 10, name, labels=[label])


def _add_scale(scene: Scene, view: _View, space: Space) -> None:
    centimetres = 10 ** math.floor(math.log10(view.span * _SPAN / view.pixels / 2))
    length = round(centimetres * view.pixels / view.span)
    label = Label(length + 8, 10, f"{centimetres / 100:,.10g} m", 12)
    box = Box("name", label.x + label.width, 20, x=-_SPAN // 2, y=_SPAN // 2 + 20, description="Scale", labels=[label])
    box.strokes.append(Stroke(f"M1 5v5h{length}v-5", "glyph"))
    space.settle(box)
    scene.boxes.append(box)
