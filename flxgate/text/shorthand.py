"""The engine's structs that the editor shows in fewer words than it stores them in."""

import math
import struct
from collections.abc import Callable

from flxgate.text.identifiers import UniqueNames
from flxgate.text.values import inline
from flxgate.unreal.model import EnumValue, Ref, Struct, Value
from flxgate.unreal.package.native_structs import shortest_float
from flxgate.unreal.paths import class_label
from flxgate.unreal.plain import Keyed, Plain, Word

_FLOAT = struct.Struct("<f")
_LARGEST_FLOAT = 3.4e38
_DUST, _DUST_BESIDE_OTHERS = 5e-7, 1e-4  # The editor shows six decimals, and a float holds seven digits.
_INTERPOLATIONS = ("linear", "constant", "cubic", "none")
_TANGENT_MODES = ("auto", "user", "break", "none", "smartauto")
_WEIGHT_MODES = ("weightednone", "weightedarrive", "weightedleave", "weightedboth")

TRANSFORM_DECIMALS = {"RelativeLocation": 2, "RelativeRotation": 3, "RelativeScale3D": 4}
"""How many decimals of a component's transform a resave leaves alone."""


def as_typed(number: float) -> float:
    """Unreal 5 widens Unreal 4's floats when it resaves them, which turns 0.1 into 0.10000000149."""
    is_single = abs(number) < _LARGEST_FLOAT and _FLOAT.unpack(_FLOAT.pack(number))[0] == number
    return shortest_float(number) if is_single and not number.is_integer() else number


def number_of(members: Struct, name: str, default: float = 0.0) -> float:
    value = members.find(name)
    return as_typed(float(value)) + 0.0 if isinstance(value, (int, float)) else default


def whole_number(members: Struct, name: str) -> int:
    """For a place or a size in a graph, which the editor keeps within 32 bits."""
    number = number_of(members, name)
    return int(number) if abs(number) <= 2**31 else 0


def rounded(number: float, decimals: int) -> Plain:
    return round(number, decimals) + 0.0 if math.isfinite(number) else Word(number)


def curve_keys(keys: list[Value]) -> Keyed | None:
    """Each key by its time. None if these are not a curve's keys."""
    written, times = Keyed(), UniqueNames()
    for key in keys:
        if not isinstance(key, Struct) or key.type_name not in ("RichCurveKey", "SimpleCurveKey"):
            return None
        details = _key_details(key) if key.type_name == "RichCurveKey" else []
        text = ", ".join([inline(number_of(key, "Value")), *details])
        written[times.take(f"at {inline(number_of(key, 'Time'))}")] = Word(text)
    return written


def _key_details(key: Struct) -> list[str]:
    """Leaves out automatic tangents, which the editor works out again when a neighbour moves."""
    details = [_mode(key, "InterpMode", _INTERPOLATIONS)]
    tangents = _mode(key, "TangentMode", _TANGENT_MODES)
    if tangents in ("user", "break"):
        details.append(f"{tangents} tangents {_pair(key, 'Tangent')}")
    elif tangents != "auto":
        details.append(f"{tangents} tangents")
    if (weighted := _mode(key, "TangentWeightMode", _WEIGHT_MODES).removeprefix("weighted")) != "none":
        details.append(f"{weighted} weights {_pair(key, 'TangentWeight')}")
    return details


def _pair(key: Struct, name: str) -> str:
    return " ".join(inline(number_of(key, side + name)) for side in ("Arrive", "Leave"))


def _mode(key: Struct, name: str, modes: tuple[str, ...]) -> str:
    value = key.find(name) or 0
    if isinstance(value, int):
        return modes[value] if 0 <= value < len(modes) else str(value)
    return (value.entry if isinstance(value, EnumValue) else str(value)).rpartition("_")[2].lower()


def _only(member: str, prefix: str = "") -> Callable[[Struct], Plain]:
    def shorten(members: Struct) -> Plain:
        value = members.get(member)
        return Word(prefix + value) if isinstance(value, str) and len(members) == 1 else None

    return shorten


def _color(members: Struct) -> Plain:
    """It is stored blue first."""
    return {channel: members.integer(channel) for channel in "RGBA"}


def _point(members: Struct) -> Plain:
    """Dragging or turning a thing leaves numbers such as 4.2e-06 where the editor means 0."""
    numbers = {name: as_typed(value) for name, value in members.items() if isinstance(value, float)}
    if len(numbers) < len(members) or not all(map(math.isfinite, numbers.values())):
        return None
    largest = max(map(abs, numbers.values()), default=0)
    dust = max(_DUST, min(_DUST_BESIDE_OTHERS, largest / 100_000))
    return {name: 0.0 if abs(number) < dust else number for name, number in numbers.items()}


def _attribute(members: Struct) -> Plain:
    name, held, owner = (members.get(member) for member in _ATTRIBUTE)
    if not isinstance(name, str) or len(members) != len(_ATTRIBUTE):
        return None
    # The editor goes by the property, and only falls back on the name.
    name = held.name if isinstance(held, Ref) else held if isinstance(held, str) and held not in ("", "None") else name
    if not isinstance(owner, Ref) and isinstance(held, Ref) and ":" in held.path:
        owner = Ref(held.path.partition(":")[0])
    return Word(f"{class_label(owner.name)}.{name}" if isinstance(owner, Ref) else name or "None")


def _responses(members: Struct) -> Plain:
    """The editor lists them anew, in its own order, whenever one changes."""
    stored, responses = members.get("ResponseArray"), Keyed()
    if not isinstance(stored, list) or len(members) > 1:
        return None
    for entry in stored:
        channel, response = (entry.get("Channel"), entry.get("Response")) if isinstance(entry, Struct) else (0, 0)
        if not (isinstance(channel, str) and isinstance(response, EnumValue)):
            return None
        responses[inline(channel)] = Word(response.entry)
    return Keyed(sorted(responses.items()))


_ATTRIBUTE = ("AttributeName", "Attribute", "AttributeOwner")
_BY_TYPE: dict[str, Callable[[Struct], Plain]] = {
    "GameplayTag": _only("TagName"),
    "Key": _only("KeyName"),
    "BlackboardKeySelector": _only("SelectedKeyName", "key "),
    "GameplayAttribute": _attribute,
    "CollisionResponse": _responses,
    "Color": _color,
    **dict.fromkeys(("Vector", "Rotator", "Quat"), _point),
}
# A dump does not name a struct's type, nor does a map before Unreal 5.4. These members leave no doubt.
_TYPE_BY_MEMBERS = {
    ("TagName",): "GameplayTag",
    ("KeyName",): "Key",
    _ATTRIBUTE: "GameplayAttribute",
    ("MaterialIndex", "bEnableCollision", "bCastShadow"): "MeshSectionInfo",
}


def type_of(members: Struct) -> str:
    return members.type_name or _TYPE_BY_MEMBERS.get(tuple(members)[:3], "")


def shortened(members: Struct) -> Plain:
    """None for a struct that has no shorter form."""
    shorten = _BY_TYPE.get(type_of(members))
    return shorten(members) if shorten else None
