"""The keys and ranges of widget animations and level sequences. A `Frame` is in ticks of the scene's resolution."""

import struct
from collections.abc import Callable
from typing import Any

from flxgate.errors import ReadError
from flxgate.unreal.model import EnumValue, Struct, Value
from flxgate.unreal.package.native_structs import shortest_float
from flxgate.unreal.package.record import Record
from flxgate.unreal.package.versions import FORTNITE_SerializeFloatChannelShowCurve

_OLD_KEY = struct.Struct("<fBBffBff")
_RANGE = struct.Struct("<BiBi")
_EXCLUSIVE, _INCLUSIVE, _OPEN = range(3)
_INTERPOLATIONS = ("Linear", "Constant", "Cubic", "None")
_EXTRAPOLATIONS = ("Cycle", "CycleWithOffset", "Oscillate", "Linear", "Constant", "None")
_TANGENT_MODES = ("Auto", "User", "Break", "None", "SmartAuto")


def _entry(entries: tuple[str, ...], number: int) -> Value:
    return EnumValue("", entries[number]) if number < len(entries) else number


def curve_key(value: Value, interpolation: int, tangent_mode: int, weight_mode: int, *tangents: Any) -> Struct:
    """Takes the arrive and leave tangents, then their weights. Leaves out those that the editor works out itself."""
    key = Struct(Value=value, InterpMode=_entry(_INTERPOLATIONS, interpolation))
    arrive, leave, arrive_weight, leave_weight = map(shortest_float, tangents)
    if tangent_mode:
        key["TangentMode"] = _entry(_TANGENT_MODES, tangent_mode)
    if _TANGENT_MODES[tangent_mode : tangent_mode + 1] not in (("Auto",), ("SmartAuto",)):
        key.update(ArriveTangent=arrive, LeaveTangent=leave)
    if weight_mode:
        key.update(TangentWeightMode=weight_mode, ArriveTangentWeight=arrive_weight, LeaveTangentWeight=leave_weight)
    return key


def _channel(type_name: str, code: str) -> Callable[[Record], Value]:
    # The padding holds stray memory, which changes from save to save.
    key_layout, default_layout = struct.Struct(f"<{code}ffffB3xBB2x"), struct.Struct(f"<{code}")
    tidy = shortest_float if code == "f" else float

    def read_key(record: Record) -> Struct:
        value, *tangents, weight_mode, interpolation, tangent_mode = record.unpack(key_layout)
        return curve_key(tidy(value), interpolation, tangent_mode, weight_mode, *tangents)

    def read(record: Record) -> Value:
        extrapolations = {"PreInfinityExtrap": record.u8(), "PostInfinityExtrap": record.u8()}
        frames = [record.i32() for _ in range(_bulk_count(record, 4))]
        keys = [read_key(record) for _ in range(_bulk_count(record, key_layout.size))]
        if len(frames) != len(keys):
            raise ReadError("a channel has not as many times as keys")
        channel = Struct()
        channel.type_name = type_name
        if keys:
            channel["Keys"] = [Struct(Frame=frame, **key) for frame, key in zip(frames, keys, strict=True)]
        default = tidy(record.unpack(default_layout)[0])
        if record.bool32():
            channel["DefaultValue"] = default
        record.take(8)  # a copy of the scene's tick resolution
        if record.versions.fortnite >= FORTNITE_SerializeFloatChannelShowCurve:
            record.bool32()
        for name, number in extrapolations.items():
            if number != _EXTRAPOLATIONS.index("Constant"):
                channel[name] = _entry(_EXTRAPOLATIONS, number)
        return channel

    return read


def _bulk_count(record: Record, element_size: int) -> int:
    if record.i32() != element_size:
        raise ReadError("a channel's elements have an unknown size")
    return record.count(element_size)


def _read_old_key(record: Record) -> Value:
    value, interpolation, tangent_mode, arrive, leave, weight_mode, *weights = record.unpack(_OLD_KEY)
    return curve_key(shortest_float(value), interpolation, tangent_mode, weight_mode, arrive, leave, *weights)


def as_native_channel(tagged: Struct) -> Struct:
    """Before Unreal 4.25 a channel was tagged properties. This gives it the later shape, so a resave reads the same."""
    frames, keys = tagged.structs("Times"), tagged.array("Values")
    if len(frames) != len(keys) or not all(isinstance(key, Struct) for key in keys):
        return tagged
    channel = Struct()
    channel.type_name = tagged.type_name
    if keys:
        pairs = zip(frames, tagged.structs("Values"), strict=True)
        channel["Keys"] = [Struct({"Frame": frame.integer("Value"), **key}) for frame, key in pairs]
    if tagged.flag("bHasDefaultValue"):
        channel["DefaultValue"] = tagged.get("DefaultValue", 0.0)
    for name in ("PreInfinityExtrap", "PostInfinityExtrap"):
        if (entry := tagged.text(name).removeprefix("RCCE_")) not in ("", "Constant"):
            channel[name] = EnumValue("", entry)
    return channel


def _read_frame_range(record: Record) -> Value:
    """`Start` is the first tick inside the range and `End` the first after it. An open end is left out."""
    lower_kind, lower, upper_kind, upper = record.unpack(_RANGE)
    result = Struct()
    result.type_name = "MovieSceneFrameRange"
    if lower_kind != _OPEN:
        result["Start"] = lower + (lower_kind == _EXCLUSIVE)
    if upper_kind != _OPEN:
        result["End"] = upper + (upper_kind == _INCLUSIVE)
    return result


MOVIE_SCENE_STRUCTS: dict[str, Callable[[Record], Value]] = {
    "MovieSceneFloatChannel": _channel("MovieSceneFloatChannel", "f"),
    "MovieSceneDoubleChannel": _channel("MovieSceneDoubleChannel", "d"),
    "MovieSceneFloatValue": _read_old_key,
    "MovieSceneFrameRange": _read_frame_range,
}
