"""Stored values as plain JSON-like data, with labels in place of internal names."""

from __future__ import annotations

import math
from typing import TypeAlias

from flxgate import limits
from flxgate.unreal.labels import Labels
from flxgate.unreal.model import Collection, EnumValue, Object, Opaque, PinType, Ref, Struct, Value
from flxgate.unreal.opaque import opaque_text
from flxgate.unreal.paths import class_label, object_name, short_path

Plain: TypeAlias = "bool | int | float | str | list[Plain] | dict[str, Plain] | None"

CLASS_KEY = "$class"
_WRAPPERS = {"class": "Class", "softclass": "SoftClass", "softobject": "SoftObject"}


class Word(str):
    """Text that is no string in Unreal, such as an enum's entry or a path, and so is shown without quotes."""


class OpaqueWord(Word):
    """The text of a value that is not decoded. A comparison needs its bytes."""

    stored: Opaque

    @classmethod
    def of(cls, stored: Opaque) -> OpaqueWord:
        word = cls(opaque_text(stored))
        word.stored = stored
        return word


class Keyed(dict[str, Plain]):
    """A map, or a curve's keys: values by the text of their key."""


def type_name(pin_type: PinType, *, is_declaration: bool = False) -> str:
    """Such as `Real`, `Actor` or `Map<Name,Vector>`. A declaration also tells `Class<Actor>` from `Actor`."""
    name = _element_name(pin_type, is_declaration)
    if pin_type.map_value:
        return f"Map<{name},{_element_name(pin_type.map_value, is_declaration)}>"
    return f"{pin_type.container.capitalize()}<{name}>" if pin_type.container else name


def _element_name(pin_type: PinType, is_declaration: bool) -> str:
    category = pin_type.category
    if not pin_type.object or category in ("exec", "delegate", "mcdelegate"):
        # What Unreal 4 calls a float, Unreal 5 calls a real.
        return "Real" if category in ("float", "double") else "_".join(category.capitalize().split()) or "None"
    name = "_".join(class_label(pin_type.object.name).split()) or "None"
    return f"{_WRAPPERS[category]}<{name}>" if is_declaration and category in _WRAPPERS else name


class Simplifier:
    """Turns stored values into plain data.

    A reference to an object inside one of `owners` becomes that object's properties the first time that it is met, and
    its name after that. `names` gives objects other names.
    """

    def __init__(
        self, labels: Labels, *, owners: tuple[Object, ...] = (), names: dict[Object, str] | None = None
    ) -> None:
        self.labels = labels
        self.owners = owners
        self.names = names or {}
        self.written: set[Object] = set(owners)

    def struct(self, struct: Struct, type_hint: str = "", depth: int = 0) -> dict[str, Plain]:
        plain: dict[str, Plain] = {}
        for name, value in struct.items():
            label, held = self.labels.member(type_hint or struct.type_name, name)
            plain[name if label in plain else label] = self.value(value, held, depth + 1)
        return plain

    def value(self, value: Value, type_hint: str = "", depth: int = 0) -> Plain:
        """`type_hint` is the path of the struct or enum, for values that do not name their own."""
        if value is None or isinstance(value, (int, str)):
            return value
        if isinstance(value, float):
            return value + 0.0 if math.isfinite(value) else Word(value)
        limits.check_nesting(depth // 2, "values")
        if isinstance(value, Struct):
            return self.struct(value, type_hint, depth)
        if isinstance(value, list):
            return [self.value(item, type_hint, depth + 1) for item in value]
        if isinstance(value, Ref):
            return self._reference(value, depth)
        if isinstance(value, EnumValue):
            is_hinted = type_hint and value.enum in ("", object_name(type_hint))
            return Word(self.labels.entry(type_hint if is_hinted else value.enum, value.entry) or value.entry)
        if isinstance(value, Collection):
            return self._collection(value, type_hint, depth + 1)
        if isinstance(value, Opaque):
            return OpaqueWord.of(value)
        return Word(type_name(value, is_declaration=True))

    def object(self, item: Object, depth: int = 0) -> dict[str, Plain]:
        self.written.add(item)
        return {CLASS_KEY: Word(class_label(item.class_name)), **self._properties(item, depth)}

    def _properties(self, item: Object, depth: int) -> dict[str, Plain]:
        return self.struct(item.properties, "", depth)

    def _reference(self, ref: Ref, depth: int) -> Plain:
        if ref.target is None:
            return Word(short_path(ref.path))
        return Word(self.names[ref.target]) if ref.target in self.names else self._subobject(ref.target, depth)

    def _subobject(self, target: Object, depth: int) -> Plain:
        if target not in self.written and self._is_owned(target):
            return self.object(target, depth)
        return Word(target.name)

    def _is_owned(self, item: Object) -> bool:
        outer = item.outer
        while outer and outer not in self.owners:
            outer = outer.outer
        return outer is not None and not item.class_name.endswith("ImportData")

    def _collection(self, collection: Collection, type_hint: str, depth: int) -> Plain:
        added: list[Plain] = []
        for key, value in collection.added:
            plain_key = self.value(key, type_hint, depth)
            added.append({"key": plain_key, "value": self.value(value, "", depth)} if collection.is_map else plain_key)
        if not collection.removed:
            return added
        return {"added": added, "removed": [self.value(key, type_hint, depth) for key in collection.removed]}
