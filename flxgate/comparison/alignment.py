"""Pairs up the elements of two lists that have no identity but what they hold."""

from collections.abc import Sequence
from difflib import Match, SequenceMatcher
from itertools import accumulate

from flxgate import limits
from flxgate.grouping import grouped

Element = tuple[str, ...]
"""An element's facts."""
Pair = tuple[int | None, int | None]

# Past this many pairs, finding the likest for each takes longer than it is worth.
_MOST_PAIRS = 40_000


class _Matcher(SequenceMatcher[Element]):
    """Each search passes over all that is still unmatched, so many edits to a long list would take very long.

    Once its steps are spent, it only matches what two stretches start or end with.
    """

    def __init__(self, old: Sequence[Element], new: Sequence[Element]) -> None:
        super().__init__(None, old, new, autojunk=len(old) * len(new) > _MOST_PAIRS)
        self._old, self._new = old, new
        places = vars(self)["b2j"]  # Where each element is in the new list. The type stubs lack it.
        self._steps_before = [0, *accumulate(1 + len(places.get(element, ())) for element in old)]
        self._steps_left = limits.ALIGNMENT_STEPS

    def find_longest_match(self, alo: int = 0, ahi: int | None = None, blo: int = 0, bhi: int | None = None) -> Match:
        ahi, bhi = len(self._old) if ahi is None else ahi, len(self._new) if bhi is None else bhi
        if (steps := self._steps_before[ahi] - self._steps_before[alo]) <= self._steps_left:
            self._steps_left -= steps
            return super().find_longest_match(alo, ahi, blo, bhi)
        most = min(ahi - alo, bhi - blo)
        if size := next((n for n in range(most) if self._old[alo + n] != self._new[blo + n]), most):
            return Match(alo, blo, size)
        size = next((n for n in range(most) if self._old[ahi - 1 - n] != self._new[bhi - 1 - n]), most)
        return Match(ahi - size, bhi - size, size)


def align(old: Sequence[Element], new: Sequence[Element]) -> tuple[list[Pair], bool]:
    """The places of each pair that is not the same, and whether those that are have changed their order."""
    if list(old) > list(new):  # So that swapping the sides only swaps the result.
        swapped, is_reordered = align(new, old)
        return [(second, first) for first, second in swapped], is_reordered
    kept_old: set[int] = set()
    kept_new: set[int] = set()
    matcher = _Matcher(old, new)
    for start, other_start, length in matcher.get_matching_blocks():
        kept_old.update(range(start, start + length))
        kept_new.update(range(other_start, other_start + length))

    waiting = grouped((new[place], place) for place in reversed(range(len(new))) if place not in kept_new)
    gone = []
    for place in range(len(old)):
        if place not in kept_old:
            if waiting.get(old[place]):
                waiting[old[place]].pop()
            else:
                gone.append(place)
    come = sorted(place for places in waiting.values() for place in places)
    edited = _likest(gone, come, old, new)
    pairs: list[Pair] = [(place, edited.get(place)) for place in gone]
    pairs += [(None, place) for place in sorted(set(come) - set(edited.values()))]
    return pairs, _without(old, set(gone)) != _without(new, set(come))


def _without(elements: Sequence[Element], places: set[int]) -> list[Element]:
    return [element for place, element in enumerate(elements) if place not in places]


def _likest(gone: list[int], come: list[int], old: Sequence[Element], new: Sequence[Element]) -> dict[int, int]:
    """Which of the elements that went were really edited, and into which."""
    if len(gone) * len(come) > _MOST_PAIRS:
        return dict(zip(gone, come, strict=False))
    facts = {place: set(new[place]) for place in come}
    scores = [
        (-shared / max(len(old[first]), len(new[second]), 1), abs(first - second), first, second)
        for first in gone
        for second in come
        if (shared := len(facts[second].intersection(old[first]))) or first == second
    ]
    edited: dict[int, int] = {}
    taken = set()
    for _, _, first, second in sorted(scores):
        if first not in edited and second not in taken:
            edited[first] = second
            taken.add(second)
    return edited
