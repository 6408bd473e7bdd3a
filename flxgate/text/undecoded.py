"""Values that flxgate does not decode, and that a Blueprint's text gives only as `<Type>`.

Their bytes may hold places in the package's tables of names and objects, which a save renumbers. So no hash of them
can tell an edit from a resave, but two versions side by side can.
"""

from collections.abc import Iterator, Mapping
from typing import Self

from flxgate.unreal.model import Opaque
from flxgate.unreal.plain import OpaqueWord, Plain

_INDEX_BYTES = 4


class PartlyDecoded(str):
    """A value's text, with the undecoded values in it. It equals another only if those mean the same too."""

    values: tuple[Opaque, ...]

    def __new__(cls, text: str, values: tuple[Opaque, ...]) -> Self:
        made = super().__new__(cls, text)
        made.values = values
        return made

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PartlyDecoded):
            return super().__eq__(other)
        return super().__eq__(other) and all(map(mean_the_same, self.values, other.values))

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__


def with_undecoded(text: str, value: Plain) -> str:
    """`text` is that of `value`."""
    if "<" in text and (values := tuple(_undecoded_in(value))):
        return PartlyDecoded(text, values)
    return text


def _undecoded_in(value: Plain) -> Iterator[Opaque]:
    if isinstance(value, OpaqueWord):
        yield value.stored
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
