"""Stored values as plain data that reads as the editor shows it, and that a resave leaves alone."""

from collections.abc import Container, Mapping
from copy import copy
from functools import lru_cache
from typing import Self

from flxgate import limits
from flxgate.text.defaults import has_known_defaults, usual_values_of
from flxgate.text.identifiers import UniqueNames, natural_order
from flxgate.text.niagara import with_parameters
from flxgate.text.noise import noise_of
from flxgate.text.shorthand import TRANSFORM_DECIMALS, as_typed, curve_keys, rounded, shortened, type_of
from flxgate.text.values import DEFAULT, inline
from flxgate.unreal.labels import Labels
from flxgate.unreal.model import Collection, Object, Ref, Struct, Value
from flxgate.unreal.plain import Keyed, Plain, Simplifier, Word
from flxgate.unreal.symbols import MEMBER_NAME

# Unreal 5.5 moved some of a movement component's properties into this struct.
_REGROUPED = "NavMovementProperties"
_NOTHING: tuple[Plain, ...] = (None, 0, "", "None", "0" * 32, [], {})


class Readable(Simplifier):
    """Sorts maps, shortens the engine's structs, and leaves out what no one has set.

    Unreal stores what differs from an object's class, but a struct in an array or a map is stored whole. Of such a
    struct, members that have their default are left out if it is one of the engine's whose defaults are known. If
    `is_terse`, so are the zero or empty members of any other.

    `roles` gives the part that objects play, by the name of their class, where `noise` knows more of that.
    """

    is_terse = False

    def __init__(
        self,
        labels: Labels,
        *,
        owners: tuple[Object, ...] = (),
        names: dict[Object, str] | None = None,
        roles: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(labels, owners=owners, names=names)
        self._roles = roles or {}

    def terse(self) -> Self:
        """A terse one that shares this one's record of the objects that have been written."""
        other = copy(self)
        other.is_terse = True
        return other

    def struct(
        self, struct: Struct, type_hint: str = "", depth: int = 0, *, owner: str = "", is_whole: bool = False
    ) -> dict[str, Plain]:
        """For an object's properties, give the name of its class as `owner`. A struct knows its own."""
        owner = owner or type_of(struct)
        noise = noise_of(owner, self._roles.get(owner, ""))
        usual = usual_values_of(owner, is_whole)
        omits_zeros = is_whole and (self.is_terse or has_known_defaults(owner))
        plain: dict[str, Plain] = {}
        for name, value in struct.items():
            if name in noise:
                continue
            label, held = self.labels.member(type_hint or struct.type_name, name)
            # A Blueprint struct leaves out what equals its own defaults, so there a zero means something.
            is_whole_too = is_whole and not MEMBER_NAME.fullmatch(name)
            written = self._member(owner, name, value, held, depth + 1, is_whole_too)
            if name in usual:
                if usual[name] == inline(written).replace(" ", ""):
                    continue
                # Here zero is not the default, and must show.
                written = self.value(value, held, depth + 1) if written == {} else written
            elif omits_zeros and is_whole_too and is_nothing(value, written):
                continue
            elif type(written) is dict and not written:
                if not (is_whole_too and isinstance(value, Struct) and has_known_defaults(value.type_name)):
                    continue
                written = DEFAULT
            plain[name if label in plain else label] = written
        return plain

    def value(self, value: Value, type_hint: str = "", depth: int = 0, is_whole: bool = False) -> Plain:
        if value is None or isinstance(value, (int, str)):
            return value
        limits.check_nesting(depth // 4, "values")
        if isinstance(value, float):
            return super().value(as_typed(value))
        if isinstance(value, Struct):
            if (short := shortened(value)) is not None:
                return short
            return self.struct(value, type_hint, depth, is_whole=is_whole and not is_numbers(value))
        if isinstance(value, list):
            return self._array(value, type_hint, depth)
        if isinstance(value, Ref):
            return self._reference(value, depth)
        if isinstance(value, Collection):
            return self._collection(value, type_hint, depth + 1)
        return super().value(value, type_hint)

    def _properties(self, item: Object, depth: int) -> dict[str, Plain]:
        return self.struct(arranged(item.properties), "", depth, owner=item.class_name)

    def _member(self, owner: str, name: str, value: Value, type_hint: str, depth: int, is_whole: bool) -> Plain:
        written = self.value(value, type_hint, depth, is_whole)
        if name in TRANSFORM_DECIMALS and isinstance(written, dict) and owner.removesuffix("_C").endswith("Component"):
            decimals = TRANSFORM_DECIMALS[name]
            return {
                axis: rounded(size, decimals) if isinstance(size, float) else size for axis, size in written.items()
            }
        return written

    def _array(self, values: list[Value], type_hint: str, depth: int) -> Plain:
        return curve_keys(values) or [self.value(value, type_hint, depth + 1, is_whole=True) for value in values]

    def _collection(self, collection: Collection, type_hint: str, depth: int) -> Plain:
        """Sorted, as Unreal keeps no order in a set or a map."""
        pairs = [(self.value(key, type_hint, depth), value) for key, value in collection.added]
        pairs.sort(key=lambda pair: natural_order(inline(pair[0])))
        removed = [self.value(key, type_hint, depth) for key in collection.removed]
        if not collection.is_map:
            added = [key for key, _ in pairs]
            return {"added": added, "removed": removed} if removed else added
        keys = UniqueNames()
        entries = Keyed((keys.take(inline(key)), self.value(value, "", depth, True)) for key, value in pairs)
        entries.update((keys.take(inline(key)), Word("<removed>")) for key in removed)
        return entries


def arranged(properties: Struct, without: Container[str] = ()) -> Struct:
    """An object's properties, sorted. The stored order is that of the class's declarations, which may change."""
    kept = with_parameters(Struct({name: value for name, value in properties.items() if name not in without}))
    if isinstance(group := kept.get(_REGROUPED), Struct):
        del kept[_REGROUPED]
        kept.update(group)
    return Struct({name: kept[name] for name in sorted(kept, key=_property_order)})


@lru_cache(maxsize=4096)
def _property_order(name: str) -> tuple[list[str], str]:
    """A flag stands with what it is about: `bOverrideMass` with `OverrideMass`."""
    return natural_order(name[1:] if name[:1] == "b" and name[1:2].isupper() else name)[0], name


def is_numbers(value: Value) -> bool:
    """Whether it is a number, or a struct of nothing else that the engine stores whole, such as a vector."""
    if isinstance(value, Struct) and not has_known_defaults(value.type_name):
        return all(len(name) < 6 and isinstance(member, (int, float)) for name, member in value.items())
    return isinstance(value, (int, float))


def is_nothing(stored: Value, written: Plain) -> bool:
    """Whether it is zero or empty. A zero that a struct still has by now differs from that struct's default."""
    is_point = isinstance(stored, Struct) and is_numbers(stored)
    return not any(written.values()) if is_point and isinstance(written, dict) else written in _NOTHING
