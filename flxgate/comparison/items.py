"""Compares two trees of items."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from flxgate.comparison.alignment import align
from flxgate.comparison.elements import ElementNames
from flxgate.comparison.fields import FieldChange, differs, folded, labelled_changes, summary
from flxgate.comparison.layouts import in_one_layout, with_members
from flxgate.comparison.model import Action, Aspect, Change, Wording
from flxgate.text.identifiers import letters
from flxgate.text.items import Item

# Whatever differs inside one of these is a change to it, as that is what its owner would say.
_WHOLES = ("row", "curve", "string", "actor")
_LONGEST_OUTLINE = 2000
_POSITION_FIELDS = ("Location", "RelativeLocation")
# These have no identity but their names, so only what they hold can show a rename.
_KNOWN_BY_NAME = ("row", "curve", "string", "widget")
# MEMBERS.txt starts each line of these parts with a keyword, which the editor does not show.
_KEYWORDS = {"defaults": "default ", "settings": "setting "}

_ByIdentity = dict[tuple[str, ...], Item]


class _Place(NamedTuple):
    """Where in the tree some items are."""

    key: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    whole: Item | None = None
    """The row or the actor that they are a part of."""
    inner_names: tuple[str, ...] = ()
    for_review: bool = False
    shown_inner_names: tuple[str, ...] = ()
    """As `inner_names`, with what each element of an array holds."""

    def inside(self, item: Item, held: str = "") -> "_Place":
        place = self._replace(key=(*self.key, _key(item)))
        if item.kind in _WHOLES:
            return place._replace(whole=item, inner_names=(), shown_inner_names=())
        if not item.heading or item.kind == "asset":
            return place
        if self.whole:
            shown = (*self.shown_inner_names, _shown_label(item, held))
            return place._replace(inner_names=(*self.inner_names, _label(item)), shown_inner_names=shown)
        return place._replace(names=(*self.names, _shown_label(item, held) if held else _label(item)))


def compare_items(old: Sequence[Item], new: Sequence[Item], *, for_review: bool = False) -> list[Change]:
    """`for_review` sees a rename where a row went and its like came, and sees into a value that outgrew its line.

    A merge cannot use either, as a part must have one key whichever two versions are compared.
    """
    return list(_of_children(old, new, _Place(for_review=for_review), None))


def _of_children(
    old: Sequence[Item], new: Sequence[Item], place: _Place, ordered: tuple[Item, _Place] | None
) -> Iterator[Change]:
    """`ordered` is their parent and its place, if their order means something."""
    if place.for_review:
        old, new = list(map(with_members, old)), list(map(with_members, new))
    before, after = _by_identity(old, new), _by_identity(new, old)
    if place.for_review and (renames := _renames(before, after)):
        before = {renames.get(key, key): item for key, item in before.items()}
    for key, item in after.items():
        yield from _of_pair(before.get(key), item, place)
    for key, item in before.items():
        if key not in after:
            yield from _of_pair(item, None, place)

    first, second = ([item for item in side if _is_anonymous(item)] for side in (old, new))
    old_facts, new_facts = ([tuple(_facts(item)) for item in side] for side in (first, second))
    pairs, is_reordered = align(old_facts, new_facts)
    names = ElementNames(new_facts if pairs else ())
    for one, other in pairs:
        if one is None or other is None:
            yield from _of_pair(None if one is None else first[one], None if other is None else second[other], place)
        else:
            held = names.of(new_facts[other], old_facts[one]) or str(other)
            yield from _of_pair(first[one], second[other], place, held)
    shared = ([key for key in side if key in before and key in after] for side in (before, after))
    if ordered and (is_reordered or next(shared) != next(shared)):
        old_order, new_order = (summary(map(_label, side)) for side in (old, new))
        parent, outer = ordered
        change = _change(Action.CHANGED, parent, outer, "order", old_order, new_order)
        yield change._replace(key=(*place.key, "order"), likeness=(old_order, new_order))


def _by_identity(items: Sequence[Item], others: Sequence[Item]) -> _ByIdentity:
    """A variable or a graph that was deleted and made again under its name is the same one to its owner."""
    named, other_named = ([item for item in side if not _is_anonymous(item)] for side in (items, others))
    shared = set(map(_identity, named)) & set(map(_identity, other_named))
    found: _ByIdentity = {}
    for item in named:
        by_name = (item.kind, "name", item.name)
        keeps_id = _identity(item) in shared or item.kind in _WHOLES or not item.name or by_name in found
        found[_identity(item) if keeps_id else by_name] = item
    return found


def _renames(before: _ByIdentity, after: _ByIdentity) -> dict[tuple[str, ...], tuple[str, ...]]:
    """Where several hold the same, there is no telling which became which."""
    gone, come = (
        {key: tuple(_facts(item)) for key, item in side.items() if key not in other and item.kind in _KNOWN_BY_NAME}
        for side, other in ((before, after), (after, before))
    )
    counts = Counter([*gone.values(), *come.values()])
    new_keys = {facts: key for key, facts in come.items() if counts[facts] == 2 and len(facts) > 1}
    return {key: new_keys[facts] for key, facts in gone.items() if facts in new_keys}


def _identity(item: Item) -> tuple[str, str]:
    """An array's element may be known by the path that it holds."""
    return item.kind, folded(item.id) if item.kind in ("element", "segment", "sample") else item.id


def _of_pair(old: Item | None, new: Item | None, place: _Place, held: str = "") -> Iterator[Change]:
    """`held` is what an array's element is known by, if it has no name."""
    if old is None or new is None:
        if item := new or old:
            yield from _of_lone(item, Action.REMOVED if new is None else Action.ADDED, place)
        return
    if old == new:
        return
    inner = place.inside(new, held)
    sides = in_one_layout(old.fields, new.fields) if place.for_review else (old.fields, new.fields)
    fields = list(labelled_changes(*sides))
    if _is_renamed(old, new, fields):
        change = _change(Action.CHANGED, new, place, "name", old.name, new.name)
        yield change._replace(aspect=Aspect.NAME, key=(*inner.key, "name"), likeness=(old.name, new.name))
    elif not fields and not _is_anonymous(new) and differs(old.heading, new.heading):
        fields = [FieldChange("definition", old.heading, new.heading)]
    for name, was, now, label in fields:
        change = _change(Action.CHANGED, new, place, name, was, now, held=held, label=label)
        if name in _POSITION_FIELDS and old.position and new.position:
            change = change._replace(distance=math.dist(old.position, new.position))
        yield change._replace(key=(*inner.key, name), likeness=(was or "", now or ""))
    yield from _of_children(old.children, new.children, inner, (new, place) if new.is_ordered else None)


def _is_renamed(old: Item, new: Item, fields: list[FieldChange]) -> bool:
    """False too if a field tells of it, as an actor's label does."""
    if not (old.name and new.name and differs(old.name, new.name)):
        return False
    names = letters(old.name), letters(new.name)
    return all((letters(field.old or old.id), letters(field.new or new.id)) != names for field in fields)


def _of_lone(item: Item, action: Action, place: _Place) -> Iterator[Change]:
    inner = place.inside(item)
    if item.heading or item.fields:
        text = summary(_details(item)) or None
        whole = "\n".join([_label(item), *_facts(item)])
        is_part = place.whole is not None and item.kind not in _WHOLES
        text = text or (item.heading if is_part else None)
        was, now = (None, text) if action is Action.ADDED else (text, None)
        change = _change(Action.CHANGED if is_part else action, item, place, None, was, now)
        if text and text.endswith("...") and item.kind not in (*_WHOLES, "widget", "animation") and not is_part:
            said = _outline(item)
            change = change._replace(wording=change.shown._replace(old=was and said, new=now and said))
        yield change._replace(key=inner.key, likeness=("", whole) if action is Action.ADDED else (whole, ""))
    for child in item.children:
        if not item.heading or item.kind == "asset" or _holds_whole(child):
            yield from _of_lone(child, action, inner)


def _change(
    action: Action,
    item: Item,
    place: _Place,
    field: str | None,
    old: str | None,
    new: str | None,
    *,
    held: str = "",
    label: str = "",
) -> Change:
    """`label` is what people are told in place of `field`, where that differs."""
    shown_field = (label or field or "").removeprefix(_KEYWORDS.get(item.kind, ""))
    if place.whole and item.kind not in _WHOLES:
        inner = place.inside(item, held)
        field = ".".join([*inner.inner_names, *filter(None, [field])]) or None
        shown_field = ".".join([*inner.shown_inner_names, *filter(None, [shown_field])])
        item = place.whole
    identity = None if _is_anonymous(item) else item.id or None
    name = item.name or _array_of(item)
    shown_name = _shown_label(item, held) if name and item.kind == "element" else name
    wording = Wording(shown_name, shown_field or None, old, new)
    return Change(action, item.kind, identity, name, _where(place.names), field, old, new, wording=wording)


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


def _shown_label(item: Item, held: str) -> str:
    """An element goes by its array and what it holds: `Loot[Gem]`."""
    if item.kind != "element":
        return _label(item)
    return f"{item.heading.partition('[]' if '[]' in item.heading else '[')[0]}[{item.name or held}]"


def _where(names: tuple[str, ...]) -> str | None:
    return " > ".join(names) or None


def _outline(item: Item) -> str:
    """For a part that a short summary cuts off, such as a branch of a tree. If need be, its parts lose their values."""
    whole = summary(_details(item), _LONGEST_OUTLINE)
    if not (whole.endswith("...") and item.children):
        return whole
    return summary([summary(_details(item._replace(children=()))), *_headings(item)], _LONGEST_OUTLINE)


def _headings(item: Item) -> Iterator[str]:
    for child in item.children:
        if child.heading and child.kind != "element":
            yield child.heading
        yield from _headings(child)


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
