"""What one side of a merge did to an asset that the merge's result does not have."""

import re
from collections import Counter
from typing import TypeVar

from flxgate.comparison.contents import compare_contents
from flxgate.comparison.model import Action, Aspect, Change, Contents
from flxgate.comparison.stand_ins import find_stand_ins

T = TypeVar("T")
_Version = Contents | None
_Key = tuple[str, ...]

# How a key names an element of an array by its place: as an item, or in a field's name.
_PLACE = re.compile(r"^element #\d+$|\[\d+\]")


def lacking_changes(base: _Version, side: _Version, other: _Version, result: _Version) -> list[Change]:
    """Work that was done again by hand is not lacking, though its nodes have new GUIDs."""
    done, kept = (compare_contents(base, version)[0] for version in (side, result))
    left_to_do = _from(result, side, base)
    by_hand = [] if result is other else compare_contents(other, result)[0]
    judge = _Judge(done, kept, left_to_do, by_hand)
    lacking = [change for change in done if judge.is_lacking(change)]

    # Both sides can add one part, by a squash, a cherry-pick or a copied file, and then each edit it.
    twins = {change.key for change in done if change.action is Action.ADDED} - {change.key for change in lacking}
    own_parts = {change.key for change in done}
    edits = [change for change in left_to_do if change.key not in own_parts and _is_edit_in(change, twins)]
    if edits and by_hand:
        disputed = {(change.key, change.likeness) for change in _from(other, side, base)}
        edits = [change for change in edits if (change.key, change.likeness) in disputed]
    return lacking + edits


def _is_edit_in(change: Change, parts: set[_Key]) -> bool:
    """What only the result has is no loss. The editor numbers an event's compiled name, and no one can set it."""
    return change.new is not None and change.field != "compiled name" and not parts.isdisjoint(change.holders)


def _from(start: _Version, side: _Version, base: _Version) -> list[Change]:
    """What would turn one version into the side's."""
    return compare_contents(start, side, find_stand_ins(base, start, side))[0]


class _Judge:
    """Tells of each of a side's changes, in turn, whether the result lacks it.

    `kept` leads from the base to the result, `left_to_do` from the result to the side, and `by_hand` from the other
    side to the result.
    """

    def __init__(self, done: list[Change], kept: list[Change], left_to_do: list[Change], by_hand: list[Change]) -> None:
        self._left_by_key = {(change.action, change.key): change for change in left_to_do}
        self._left_values = set(map(_by_value, left_to_do))
        self._kept_values = Counter(map(_by_value, kept))
        # A value that neither the base nor the other side had was chosen by whoever made the merge.
        self._chosen = {change.key for change in by_hand} & {change.key for change in kept}
        chosen = [change for change in by_hand if change.key in self._chosen]
        self._differing_arrays = set(map(_array, left_to_do)) - set(map(_array, chosen))

        own_parts = {change.key for change in done}
        fresh = [change for change in kept if change.action is Action.ADDED and change.key not in own_parts]
        # What the other side added stands in only for its very like. What neither had was made for the purpose.
        self._alike = Counter(change.likeness[1] for change in fresh if not change.is_of_node)
        self._remade = Counter(_outline(change) for change in fresh if change.key in self._chosen)
        self._added_names = {change.name for change in done if change.action is Action.ADDED}
        self._hooked_up = {line.rpartition(" = ")[2] for each in by_hand for line in each.likeness[1].splitlines()}

    def is_lacking(self, change: Change) -> bool:
        left = self._left_by_key.get((change.action, change.key))
        if array := _array(change):
            # An element has another index in another version, so its value has to tell.
            value = _by_value(change)
            if value in self._left_values:
                return True
            if _take(self._kept_values, value):
                return False
            if array in self._differing_arrays:
                return True
        if change.action is Action.REMOVED:
            return left is not None
        if left is None:
            return any((Action.ADDED, key) in self._left_by_key for key in change.holders)
        if change.action is Action.ADDED:
            return not (_take(self._alike, change.likeness[1]) or _take(self._remade, _outline(change)))
        return left.key not in self._chosen and not self._is_hooked_up_elsewhere(change)

    def _is_hooked_up_elsewhere(self, change: Change) -> bool:
        """Steps that are made again by hand run wherever they now fit. An input has only one right source."""
        leads_to_new_node = change.aspect is Aspect.TARGET and (change.new or "").partition(".")[0] in self._added_names
        return leads_to_new_node and change.likeness[1] in self._hooked_up


def _array(change: Change) -> _Key:
    """The key of the array that it is in, if only its place names it there."""
    for depth, step in enumerate(change.key):
        if place := _PLACE.search(step):
            return (*change.key[:depth], step[: place.start()])
    return ()


def _by_value(change: Change) -> tuple[object, ...]:
    return change.action, tuple(_PLACE.sub("", step) for step in change.key), change.likeness


def _outline(change: Change) -> str:
    return " ".join([change.kind, change.likeness[1].partition("\n")[0]])


def _take(counts: Counter[T], key: T) -> bool:
    if counts[key] <= 0:
        return False
    counts[key] -= 1
    return True
