"""Finds where a dump's properties differ from its package's.

The two formats spell values differently, and leave out different ones. What one of them cannot say is no difference.
"""

import math
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from flxgate.assets.describer import inner_name, role_of, stored
from flxgate.assets.material_graph import is_input
from flxgate.text import noise
from flxgate.text.defaults import usual_values_of
from flxgate.text.values import inline
from flxgate.unreal.engine import is_engines
from flxgate.unreal.model import Asset, Collection, EnumValue, Object, Ref, Struct, Value
from flxgate.unreal.package.properties import has_own_layout
from flxgate.unreal.paths import object_name

# flxgate gives these as properties, but a package stores them apart and a dump does not hold them.
_NOT_IN_A_DUMP = {
    "Rows": "Table",
    **dict.fromkeys(("Namespace", "Strings", "MetaData"), "StringTable"),
    "Entries": "UserDefinedEnum",
    "Defaults": "UserDefinedStruct",
}
_INDEX = re.compile(r"\[\d+\]")
_UNSET = "not set"


class _Place(NamedTuple):
    """Where a value is in its object."""

    name: str
    is_engines: bool
    """The engine's own classes work more properties out as they load. A dump has those, and a package has not."""
    is_element: bool = False
    """Inside an array or a map, a package stores every member of a struct, and a dump only those that are set."""

    def member(self, name: str) -> "_Place":
        return self._replace(name=f"{self.name}.{name}" if self.name else name)

    def element(self, key: object) -> "_Place":
        return self._replace(name=f"{self.name}[{key}]", is_element=True)


def property_differences(dump: Asset, package: Asset, *, is_wanted: Callable[[str], bool] = bool) -> Iterator[str]:
    """`is_wanted` picks among the properties of the asset itself, by name."""
    if dump.main is None or package.main is None:
        return
    dumped = {inner_name(item).lower(): item for item in dump.main.descendants()}
    yield from _of_object(dump.main, package.main, "", is_wanted)
    # An object that only one of them has shows in the property that refers to it.
    pending = package.main.children[::-1]
    while pending:
        saved = pending.pop()
        if (other := dumped.get(inner_name(saved).lower())) and not noise.is_unseen(saved.class_name):
            yield from _of_object(other, saved, inner_name(saved))
            pending += saved.children[::-1]


def _of_object(dumped: Object, saved: Object, name: str, is_wanted: Callable[[str], bool] = bool) -> Iterator[str]:
    place = _Place(name, is_engines(saved.class_path))
    if dumped.class_name.lower() != saved.class_name.lower():
        yield _difference(place.member("Class"), dumped.class_name, saved.class_name)
        return
    # An object that cannot be decoded has no properties to compare.
    if not stored(saved) and saved.undecoded().strip(b"\0"):
        return
    unwanted = noise.noise_of(role_of(saved)) | {
        name for name, ending in _NOT_IN_A_DUMP.items() if saved.class_name.endswith(ending)
    }
    if "RowStruct" in stored(saved):  # A game's own kind of table.
        unwanted |= {"Rows"} | noise.noise_of("DataTable")
    first, second = (
        Struct({name: value for name, value in stored(item).items() if name not in unwanted and is_wanted(name)})
        for item in (dumped, saved)
    )
    yield from _Comparison().of_members(_with_fixed_arrays(first, second), second, saved.class_name, place)


class _Comparison:
    def __init__(self) -> None:
        self._defaults: dict[str, Value] = {}
        """For a member that the dump leaves out of some element, what the package has there."""

    def of_members(self, dumped: Struct, saved: Struct, owner: str, place: _Place) -> Iterator[str]:
        unwanted = {name.lower() for name in (*noise.noise_of(owner), *usual_values_of(owner, False))}
        in_dump, in_package = _by_name(dumped), _by_name(saved)
        # Of a struct with a layout of its own, the package's members may be others than the dump's.
        is_tagged = bool(owner) and not has_own_layout(owner)
        for key, (name, _) in (in_dump | in_package).items():
            inner = place.member(name)
            first, second = (side[key][1] if key in side else None for side in (in_dump, in_package))
            if key in unwanted:
                continue
            if (is_input(first) or is_input(second)) and _differ(_source(first), _source(second)):
                yield _difference(inner, _text(_source(first)), _text(_source(second)))
            elif key in in_dump and key in in_package:
                yield from self._of_value(first, second, inner)
            elif is_tagged and place.is_element:
                yield from self._of_omitted(second, inner)
            elif is_tagged and (_is_set(second) or (_is_set(first) and not place.is_engines)):
                yield _difference(inner, _text(first), _text(second))

    def _of_omitted(self, saved: Value, place: _Place) -> Iterator[str]:
        """No file has a struct's defaults, but a member has the same one in each element that leaves it out."""
        if _word(saved) is not None:
            default = self._defaults.setdefault(_INDEX.sub("", place.name), saved)
            if _differ(default, saved):
                yield _difference(place, "as in an earlier element", f"{_text(saved)}, not {_text(default)},")

    def _of_value(self, dumped: Value, saved: Value, place: _Place) -> Iterator[str]:
        if isinstance(saved, Collection):
            yield from self._of_collection(_elements(dumped), saved, place)
        elif isinstance(saved, list):
            yield from self._of_array(_elements(dumped), saved, place)
        elif isinstance(saved, Struct) and isinstance(dumped, Struct):
            yield from self.of_members(dumped, saved, saved.type_name, place)
        elif _differ(dumped, saved):
            yield _difference(place, _text(dumped), _text(saved))

    def _of_array(self, dumped: list[Value] | None, saved: list[Value], place: _Place) -> Iterator[str]:
        if dumped is None:
            return
        # A dump leaves out the elements that the class has too, which may be the last ones.
        may_be_short = None in dumped and len(dumped) < len(saved)
        if len(dumped) != len(saved) and not may_be_short:
            yield _difference(place._replace(name=f"the length of {place.name}"), str(len(dumped)), str(len(saved)))
            return
        for index, (first, second) in enumerate(zip(dumped, saved, strict=False)):
            if first is not None:
                yield from self._of_value(first, second, place.element(index))

    def _of_collection(self, dumped: list[Value] | None, saved: Collection, place: _Place) -> Iterator[str]:
        """A package stores what differs from the class's own set or map, so a dump may well have more."""
        if dumped is None:
            return
        pairs = (entry if saved.is_map else [entry, None] for entry in dumped)
        entries = {_word(pair[0]): pair for pair in pairs if isinstance(pair, list) and len(pair) == 2}
        keys = [*(key for key, _ in saved.added), *saved.removed]
        # Keys that are not plain, or that the two spell in different ways, cannot be paired.
        if None in entries or len(entries) < len(dumped) or not all(isinstance(_word(key), (str, int)) for key in keys):
            return
        if len({type(word) for word in (*entries, *map(_word, keys))}) > 1:
            return
        for key, value in saved.added:
            if entry := entries.pop(_word(key), None):
                yield from self._of_value(entry[1], value, place.element(_text(key)))
            else:
                yield _difference(place.element(_text(key)), "absent", "present")
        removed = set(map(_word, saved.removed))
        for word, (key, _) in entries.items():
            if word in removed or place.is_element:
                yield _difference(place.element(_text(key)), "present", "absent")


def _by_name(members: Struct) -> dict[str, tuple[str, Value]]:
    """A package gives no index to a fixed array's first element, if it stores no other."""
    return {name.lower().removesuffix("[0]"): (name, value) for name, value in members.items()}


def _with_fixed_arrays(dumped: Struct, saved: Struct) -> Struct:
    """A dump writes an object's fixed array as it does any other. A package has a property for each element."""
    fixed = {name.lower().partition("[")[0] for name, value in saved.items() if "[" in name or _is_single(value)}
    members = Struct()
    for name, value in dumped.items():
        if isinstance(value, list) and name.lower() in fixed:
            members.update((f"{name}[{index}]", each) for index, each in enumerate(value) if each is not None)
        else:
            members[name] = value
    return members


def _source(material_input: Value) -> Value:
    return material_input.get("Expression") if isinstance(material_input, Struct) else None


def _is_single(value: Value) -> bool:
    return isinstance(value, (int, float, str, Ref, EnumValue, Struct))


def _elements(dumped: Value) -> list[Value] | None:
    """None if the dump has it in some other shape."""
    if isinstance(dumped, Struct) and "GameplayTags" in dumped:
        return _elements(dumped["GameplayTags"])
    if dumped is None or dumped == {}:
        return []
    return dumped if isinstance(dumped, list) else None


def _word(value: Value) -> str | float | None:
    """A value that is one word or number, in a spelling that both formats share. None for any other."""
    if isinstance(value, Struct) and value.keys() in ({"KeyName"}, {"TagName"}):
        [value] = value.values()
    if isinstance(value, Ref):
        # The editor follows redirectors as it loads, so an asset that was moved has another path in the dump.
        return value.name.lower()
    if isinstance(value, EnumValue):
        return value.entry.lower()
    if isinstance(value, str) and value.startswith("/"):
        return object_name(value).lower()
    if value is None or value == "None":
        return ""
    if isinstance(value, str):
        return value.lower()
    return value if isinstance(value, (int, float)) else None


def _differ(dumped: Value, saved: Value) -> bool:
    first, second = _word(dumped), _word(saved)
    if isinstance(first, str) and isinstance(second, str):
        is_text = isinstance(dumped, str) and isinstance(saved, str) and first != ""
        return dumped != saved if is_text else first != second
    if isinstance(first, int) and isinstance(second, int):
        return first != second
    if isinstance(first, (int, float)) and isinstance(second, (int, float)):
        # A dump rounds to six places, and a package's float has seven digits.
        return math.isfinite(second) and not math.isclose(first, second, rel_tol=2e-7, abs_tol=1e-6)
    return False


def _is_set(value: Value) -> bool:
    """Both formats store some empty structs and references that no one has changed."""
    if is_input(value):
        return _source(value) is not None
    if isinstance(value, Struct):
        return any(_is_set(member) for name, member in value.items() if name not in noise.noise_of(value.type_name))
    if isinstance(value, Ref) and value.target:
        return not (value.target.is_default_subobject or noise.is_unseen(value.target.class_name))
    if isinstance(value, Collection):
        return bool(value.added or value.removed)
    return value not in (None, [])


def _text(value: Value) -> str:
    if isinstance(value, Struct) and _word(value) is not None:
        [value] = value.values()
    if isinstance(value, (Ref, EnumValue)):
        return value.name if isinstance(value, Ref) else value.entry
    if isinstance(value, (int, float, str)):
        return inline(value)
    return _UNSET if value is None else "set"


def _difference(place: _Place, dumped: str, saved: str) -> str:
    return f"{place.name} is {dumped} in the dump, but {saved} in the asset"
