"""What one side of a merge did to an asset that the merge's result does not have."""

from collections import Counter

from flxgate.comparison.contents import compare_contents
from flxgate.comparison.model import Action, Change, Contents

_Version = Contents | None


def lacking_changes(base: _Version, side: _Version, other: _Version, result: _Version) -> list[Change]:
    """Work that was done again by hand is not lacking, though its nodes have new GUIDs."""
    done, theirs = (compare_contents(base, version)[0] for version in (side, other))
    kept = theirs if result is other else compare_contents(base, result)[0]
    left_to_do = compare_contents(result, side)[0]
    to_do = _ByPart(left_to_do)
    own_parts, other_parts = ({change.key for change in changes} for changes in (done, theirs))
    fresh = [change for change in kept if change.action is Action.ADDED and change.key not in own_parts]
    # What the other side added stands in only for its very like. What neither had was made for the purpose.
    alike = Counter(change.likeness[1] for change in fresh)
    remade = Counter(_outline(change) for change in fresh if change.key not in other_parts)
    other_values = {change.key: change.likeness[1] for change in theirs}
    own_nodes = {change.id for change in done if change.action is Action.ADDED}
    wired = {line.rpartition(" = ")[2] for change in kept for line in change.likeness[1].splitlines()}

    def is_lacking(change: Change) -> bool:
        left = to_do.find(change)
        if change.action is Action.REMOVED:
            return left is not None
        if change.action is Action.ADDED:
            return left is not None and not _take(alike, change.likeness[1]) and not _take(remade, _outline(change))
        if left is None:
            return to_do.lacks_holder_of(change)
        # Work that is done again is hooked up wherever it now fits.
        if change.ends and own_nodes.issuperset(change.ends) and change.likeness[1] in wired:
            return False
        # A value that neither the base nor the other side had was chosen by whoever made the merge.
        now, wanted = left.likeness
        return now != wanted and now in (change.likeness[0], other_values.get(change.key))

    lacking = [change for change in done if is_lacking(change)]
    if twins := _added(done) & _added(theirs):
        between = left_to_do if result is other else compare_contents(other, side)[0]
        disputed = {(change.key, change.likeness) for change in between}
        lacking += [
            change
            for change in left_to_do
            if (change.key, change.likeness) in disputed and change.key not in own_parts and _is_edit_in(change, twins)
        ]
    return lacking


def _added(changes: list[Change]) -> set[tuple[str, ...]]:
    return {change.key for change in changes if change.action is Action.ADDED}


def _is_edit_in(change: Change, parts: set[tuple[str, ...]]) -> bool:
    """Both sides can add one part, by a cherry-pick or a copied file, and then each edit it."""
    is_inside = any(change.key[:length] in parts for length in range(1, len(change.key)))
    return is_inside and change.new is not None


class _ByPart:
    def __init__(self, changes: list[Change]) -> None:
        self._by_key = {(change.action, change.key): change for change in changes}
        self._by_value = {_by_value(change): change for change in changes}

    def find(self, change: Change) -> Change | None:
        """An array's element has another index in another version, so its value may have to tell."""
        is_element = change.kind != "node" and (change.id is None or "[" in (change.field or ""))
        found = self._by_key.get((change.action, change.key))
        return found or (self._by_value.get(_by_value(change)) if is_element else None)

    def lacks_holder_of(self, change: Change) -> bool:
        return any((Action.ADDED, change.key[:length]) in self._by_key for length in range(1, len(change.key)))


def _by_value(change: Change) -> tuple[object, ...]:
    return change.action, change.kind, change.where, change.id, change.likeness


def _outline(change: Change) -> str:
    return " ".join([change.kind, change.likeness[1].partition("\n")[0]])


def _take(counts: Counter[str], key: str) -> bool:
    if counts[key] <= 0:
        return False
    counts[key] -= 1
    return True
