"""Guesses which names that came are ones that went, renamed."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping

# How alike two names must be, from 0 to 1. Declarations of the same form are given a head start.
_ALIKE, _SAME_FORM = 0.8, 0.3
_NEIGHBOURS = 3


def likeness(first: str, second: str) -> float:
    from difflib import SequenceMatcher

    return SequenceMatcher(None, first.lower(), second.lower()).ratio()


def is_misspelling(first: str, second: str) -> bool:
    return likeness(first, second) >= _ALIKE


def pair_up(gone: Mapping[str, Hashable], came: Mapping[str, Hashable]) -> dict[str, str]:
    """By old name, the new one. Each is given with its form: what a rename would leave as it is, such as its type."""
    scores = {(old, new): _score(old, new, gone[old] == came[new]) for old, new in _close(gone, came)}
    pairs: dict[str, str] = {}
    taken: set[str] = set()
    for (old, new), score in sorted(scores.items(), key=lambda item: (-item[1], item[0])):
        if score >= _ALIKE and old not in pairs and new not in taken:
            pairs[old] = new
            taken.add(new)
    # However unlike they are, the only name of its form that went is the only one that came.
    went, arrived = Counter(gone.values()), Counter(came.values())
    alone = {form: new for new, form in came.items() if went[form] == arrived[form] == 1 and new not in taken}
    return {old: alone[form] for old, form in gone.items() if form in alone} | pairs


def _score(old: str, new: str, has_same_form: bool) -> float:
    is_under_another_root = old.endswith(f".{new}") or new.endswith(f".{old}")
    return likeness(old, new) + (2 if is_under_another_root else _SAME_FORM if has_same_form else 0)


def _close(gone: Mapping[str, Hashable], came: Mapping[str, Hashable]) -> Iterator[tuple[str, str]]:
    """Comparing all with all would take minutes for a thousand, so only names that start or end alike are compared."""
    for step in (1, -1):
        ordered = sorted((new.lower()[::step], new) for new in came)
        for old in gone:
            place = bisect_left(ordered, (old.lower()[::step],))
            yield from ((old, new) for _, new in ordered[max(0, place - _NEIGHBOURS) : place + _NEIGHBOURS])
