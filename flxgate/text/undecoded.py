"""Compares values that flxgate does not decode.

Their hashes have to guess which bytes are places in the package's tables, which a save renumbers. Two versions side
by side tell that better.
"""

from collections.abc import Iterator, Mapping
from typing import Self

from flxgate.unreal.model import Opaque
from flxgate.unreal.plain import OpaqueWord, Plain

_INDEX_BYTES = 4


class PartlyDecoded(str):
    """A value's text, with the undecoded values in it. It equals another if those mean the same."""

    words: tuple[OpaqueWord, ...]

    def __new__(cls, text: str, words: tuple[OpaqueWord, ...]) -> Self:
        made = super().__new__(cls, text)
        made.words = words
        return made

    @property
    def values(self) -> list[Opaque]:
        return [word.stored for word in self.words]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PartlyDecoded):
            return super().__eq__(other)
        return self._without_hashes() == other._without_hashes() and all(map(mean_the_same, self.values, other.values))

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self._without_hashes())

    def _without_hashes(self) -> str:
        text = str(self)
        for word in self.words:
            text = text.replace(word, f"<{word.stored.type_name}>", 1)
        return text


def with_undecoded(text: str, value: Plain) -> str:
    """`text` is that of `value`."""
    if "<" in text and (words := tuple(_undecoded_in(value))):
        return PartlyDecoded(text, words)
    return text


def _undecoded_in(value: Plain) -> Iterator[OpaqueWord]:
    if isinstance(value, OpaqueWord):
        if not value.stored.digest:  # Otherwise its bytes hold no places, and its hash is exact.
            yield value
    elif isinstance(value, (list, dict)):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _undecoded_in(inner)


def mean_the_same(old: Opaque, new: Opaque) -> bool:
    """Whether their bytes differ only by renumbering."""
    if (old.type_name, old.size) != (new.type_name, new.size):
        return False
    tables = list(zip(old.tables(), new.tables(), strict=True))

    def is_same_entry(start: int) -> bool:
        was, now = _index_at(old, start), _index_at(new, start)
        return any(was in first and first[was] == second.get(now) for first, second in tables)

    starts = range(old.size - _INDEX_BYTES + 1)
    for place, (was, now) in enumerate(zip(old.raw, new.raw, strict=True)):
        if was != now and not any(map(is_same_entry, starts[max(place + 1 - _INDEX_BYTES, 0) : place + 1])):
            return False
    replaced = {index for first, second in tables if first != second for index in _replaced(first, second)}
    if not replaced:
        return True
    unmoved = (start for start in starts if _index_at(old, start) == _index_at(new, start))
    return not any(_index_at(old, start) in replaced for start in unmoved)


def _index_at(value: Opaque, start: int) -> int:
    return int.from_bytes(value.raw[start : start + _INDEX_BYTES], "little", signed=True)


def _replaced(old: Mapping[int, str], new: Mapping[int, str]) -> set[int]:
    """Where one entry took the place of another, as when one mesh is swapped for another. The bytes stay the same.

    0 and -1 are left out, as any struct is full of them.
    """
    gone, come = set(old.values()) - set(new.values()), set(new.values()) - set(old.values())
    return {index for index, entry in old.items() if entry in gone and new.get(index) in come} - {0, -1}
