"""Compares two trees of items."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from flxgate.comparison.alignment import align
from flxgate.comparison.fields import FieldChange, compare_fields, differs, folded, summary
from flxgate.comparison.model import Action, Change
from flxgate.text.items import Item

# Whatever differs inside one of these is a change to it, as that is what its owner would say.
_WHOLES = ("row", "curve", "string", "actor")
_POSITION_FIELDS = ("Location", "RelativeLocation")


class _Place(NamedTuple):
    """Where in the tree some items are."""

    key: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    whole: Item | None = None
    """The row or the actor that they are a part of."""
    inner_names: tuple[str, ...] = ()

    def inside(self, item: Item) -> "_Place":
        key = (*self.key, _key(item))
        if item.kind in _WHOLES:
            return _Place(key, self.names, item)
        if not item.heading or item.kind == "asset":
            return self._replace(key=key)
        if self.whole:
            return self._replace(key=key, inner_names=(*self.inner_names, _label(item)))
        return _Place(key, (*self.names, _label(item)))


def compare_items(old: Sequence[Item], new: Sequence[Item]) -> list[Change]:
    return list(_of_children(old, new, _Place(), None))


def _of_children(
    old: Sequence[Item], new: Sequence[Item], place: _Place, ordered: tuple[Item, _Place] | None
) -> Iterator[Change]:
    """`ordered` is their parent and its place, if their order means something."""
    before, after = _by_identity(old, new), _by_identity(new, old)
    for key, item in after.items():
        yield from _of_pair(before.get(key), item, place)
    for key, item in before.items():
        if key not in after:
            yield from _of_pair(item, None, place)

    first, second = ([item for item in side if _is_anonymous(item)] for side in (old, new))
    pairs, is_reordered = align(*([tuple(_facts(item)) for item in side] for side in (first, second)))
    for one, other in pairs:
        yield from _of_pair(None if one is None else first[one], None if other is None else second[other], place)
    shared = ([key for key in side if key in before and key in after] for side in (before, after))
    if ordered and (is_reordered or next(shared) != next(shared)):
        old_order, new_order = (summary(map(_label, side)) for side in (old, new))
        parent, outer = ordered
        change = _change(Action.CHANGED, parent, outer, "order", old_order, new_order)
        yield change._replace(key=(*place.key, "order"), likeness=(old_order, new_order))


def _by_identity(items: Sequence[Item], others: Sequence[Item]) -> dict[tuple[str, ...], Item]:
    """A variable or a graph that was deleted and made again under its name is the same one to its owner."""
    named, other_named = ([item for item in side if not _is_anonymous(item)] for side in (items, others))
    shared = set(map(_identity, named)) & set(map(_identity, other_named))
    found: dict[tuple[str, ...], Item] = {}
    for item in named:
        by_name = (item.kind, "name", item.name)
        keeps_id = _identity(item) in shared or item.kind in _WHOLES or not item.name or by_name in found
        found[_identity(item) if keeps_id else by_name] = item
    return found


def _identity(item: Item) -> tuple[str, str]:
    """An array's element may be known by the path that it holds."""
    return item.kind, folded(item.id) if item.kind in ("element", "segment", "sample") else item.id


def _of_pair(old: Item | None, new: Item | None, place: _Place) -> Iterator[Change]:
    if old is None or new is None:
        if item := new or old:
            yield from _of_lone(item, Action.REMOVED if new is None else Action.ADDED, place)
        return
    if old == new:
        return
    inner = place.inside(new)
    fields = list(compare_fields(old.fields, new.fields))
    if not fields and not _is_anonymous(new) and differs(old.heading, new.heading):
        fields = [FieldChange("heading", old.heading, new.heading)]
    for name, was, now in fields:
        change = _change(Action.CHANGED, new, place, name, was, now)
        if name in _POSITION_FIELDS and old.position and new.position:
            change = change._replace(distance=math.dist(old.position, new.position))
        yield change._replace(key=(*inner.key, name), likeness=(was or "", now or ""))
    yield from _of_children(old.children, new.children, inner, (new, place) if new.is_ordered else None)


def _of_lone(item: Item, action: Action, place: _Place) -> Iterator[Change]:
    inner = place.inside(item)
    if item.heading or item.fields:
        text = summary(_details(item)) or None
        whole = "\n".join([_label(item), *_facts(item)])
        is_part = place.whole is not None and item.kind not in _WHOLES
        text = text or (item.heading if is_part else None)
        was, now = (None, text) if action is Action.ADDED else (text, None)
        change = _change(Action.CHANGED if is_part else action, item, place, None, was, now)
        yield change._replace(key=inner.key, likeness=("", whole) if action is Action.ADDED else (whole, ""))
    for child in item.children:
        if not item.heading or item.kind == "asset" or _holds_whole(child):
            yield from _of_lone(child, action, inner)


def _change(action: Action, item: Item, place: _Place, field: str | None, old: str | None, new: str | None) -> Change:
    if place.whole and item.kind not in _WHOLES:
        field = ".".join([*place.inside(item).inner_names, *filter(None, [field])]) or None
        item = place.whole
    identity = None if _is_anonymous(item) else item.id or None
    return Change(action, item.kind, identity, item.name or _array_of(item), _where(place.names), field, old, new)


def _holds_whole(item: Item) -> bool:
    return item.kind in _WHOLES or (not item.heading and any(map(_holds_whole, item.children)))


def _is_anonymous(item: Item) -> bool:
    """An array's element, which only its place names."""
    return bool(item.heading) and not item.name


def _array_of(item: Item) -> str | None:
    array, bracket, _ = item.heading.partition("[]")
    return f"of {array}" if bracket else None


def _key(item: Item) -> str:
    return f"{item.kind} {item.id}"


def _label(item: Item) -> str:
    return item.name or item.heading


def _where(names: tuple[str, ...]) -> str | None:
    return " > ".join(names) or None


def _details(item: Item, *, is_inner: bool = False) -> Iterator[str]:
    """What a person is told of a part that came or went."""
    is_headed = is_inner and not _is_anonymous(item) and bool(item.heading)
    if is_headed:
        yield item.heading
    for field in item.fields:
        if field.value not in ("", item.name, item.kind) and (field.form or not is_headed):
            yield field.value if field.name in (field.value, "kind of graph") else f"{field.name} = {field.value}"
    for child in item.children:
        yield from _details(child, is_inner=True)


def _facts(item: Item, *, with_kind: bool = True) -> Iterator[str]:
    """All that it holds, without the headings that give an element's place."""
    if with_kind:
        yield item.kind
    yield from (f"{field.name} = {field.value}" for field in item.fields if field.value != item.name)
    for child in item.children:
        yield from ([] if _is_anonymous(child) or not child.heading else [child.heading])
        yield from _facts(child, with_kind=False)
