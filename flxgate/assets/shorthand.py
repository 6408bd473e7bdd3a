"""The engine's structs that the editor shows in fewer words than it stores them in."""

import struct
from collections.abc import Callable

from flxgate.assets.parts import Keyed
from flxgate.text.identifiers import UniqueNames
from flxgate.text.values import inline
from flxgate.unreal.model import EnumValue, Struct, Value
from flxgate.unreal.package.native_structs import shortest_float
from flxgate.unreal.plain import Plain, Word

_FLOAT = struct.Struct("<f")
_LARGEST_FLOAT = 3.4e38
_INTERPOLATIONS = ("linear", "constant", "cubic", "none")
_TANGENT_MODES = ("auto", "user", "break", "none", "smartauto")
_WEIGHT_MODES = ("weightednone", "weightedarrive", "weightedleave", "weightedboth")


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


def _only(member: str) -> Callable[[Struct], Plain]:
    def shorten(members: Struct) -> Plain:
        value = members.get(member)
        return Word(value) if isinstance(value, str) and len(members) == 1 else None

    return shorten


def _color(members: Struct) -> Plain:
    """It is stored blue first."""
    return {channel: members.integer(channel) for channel in "RGBA"}


SHORTHAND: dict[str, Callable[[Struct], Plain]] = {
    "GameplayTag": _only("TagName"),
    "Key": _only("KeyName"),
    "BlackboardKeySelector": _only("SelectedKeyName"),
    "Color": _color,
}
"""Each gives None for a value that it cannot shorten."""
