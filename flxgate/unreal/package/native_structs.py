"""Structs that Unreal stores in a layout of their own instead of as tagged properties."""

import struct
from collections.abc import Callable
from functools import cache

from flxgate.errors import ReadError
from flxgate.unreal.model import Struct, Value
from flxgate.unreal.package.pins import read_pin_type
from flxgate.unreal.package.record import Record
from flxgate.unreal.package.versions import UE5_LARGE_WORLD_COORDINATES

_FLOAT = struct.Struct("<f")

# Each struct's `struct` format codes and its members' names. `r` is a float before Unreal 5, and a double from it on.
_NUMERIC = {
    "Vector": ("rrr", "X Y Z"),
    "Vector_NetQuantize": ("rrr", "X Y Z"),
    "Vector2D": ("rr", "X Y"),
    "Vector4": ("rrrr", "X Y Z W"),
    "Quat": ("rrrr", "X Y Z W"),
    "Plane": ("rrrr", "X Y Z W"),
    "Sphere": ("rrrr", "X Y Z W"),
    "Rotator": ("rrr", "Pitch Yaw Roll"),
    "Box": ("rrrrrrB", "MinX MinY MinZ MaxX MaxY MaxZ IsValid"),
    "Box2D": ("rrrrB", "MinX MinY MaxX MaxY bIsValid"),
    "Box2f": ("ffffB", "MinX MinY MaxX MaxY bIsValid"),
    "Matrix": ("r" * 16, " ".join(f"M{row}{column}" for row in range(4) for column in range(4))),
    "DeprecateSlateVector2D": ("ff", "X Y"),
    "Vector2f": ("ff", "X Y"),
    "Vector3f": ("fff", "X Y Z"),
    "Vector3d": ("ddd", "X Y Z"),
    "Vector4f": ("ffff", "X Y Z W"),
    "Vector4d": ("dddd", "X Y Z W"),
    "Quat4f": ("ffff", "X Y Z W"),
    "Rotator3f": ("fff", "Pitch Yaw Roll"),
    "IntPoint": ("ii", "X Y"),
    "Int32Point": ("ii", "X Y"),
    "IntVector2": ("ii", "X Y"),
    "IntVector": ("iii", "X Y Z"),
    "IntVector4": ("iiii", "X Y Z W"),
    "LinearColor": ("ffff", "R G B A"),
    "Color": ("BBBB", "B G R A"),
    "DateTime": ("q", "Ticks"),
    "Timespan": ("q", "Ticks"),
    "FrameNumber": ("i", "Value"),
    "NavAgentSelector": ("I", "PackedBits"),
    "FontCharacter": ("iiiiBi", "StartU StartV USize VSize TextureIndex VerticalOffset"),
    "GameplayEffectVersion": ("B", "CurrentVersion"),
    "TwoVectors": ("rrrrrr", "X1 Y1 Z1 X2 Y2 Z2"),
    "SimpleCurveKey": ("ff", "Time Value"),
    "RichCurveKey": (
        "BBBffffff",
        "InterpMode TangentMode TangentWeightMode Time Value "
        "ArriveTangent ArriveTangentWeight LeaveTangent LeaveTangentWeight",
    ),
}

NAMELESS = frozenset(
    {
        "AnsiStrProperty",
        "Utf8StrProperty",
        "MovieSceneFloatChannel",
        "MovieSceneDoubleChannel",
        "MovieSceneDoubleValue",
        "MovieSceneEvaluationKey",
        "SkeletalMeshSamplingLODBuiltData",
    }
)
"""Types that are not decoded, but whose bytes a resave leaves alone, so that a digest of them shows real edits.

Other types may hold positions in the package's name or object tables, which a resave renumbers.
"""


def shortest_float(value: float) -> float:
    """The number as it was typed: 0.1 for the 32-bit float 0.10000000149."""
    for digits in (6, 7, 8):
        short = float(f"{value:.{digits}g}")
        if abs(short) < 3.4e38 and _FLOAT.unpack(_FLOAT.pack(short))[0] == value:
            return short
    return float(f"{value:.9g}")


@cache
def _layout(type_name: str, has_doubles: bool) -> tuple[struct.Struct, list[tuple[str, bool]]]:
    codes, members = _NUMERIC[type_name]
    codes = codes.replace("r", "d" if has_doubles else "f")
    return struct.Struct(f"<{codes}"), [(m, code == "f") for m, code in zip(members.split(), codes, strict=True)]


def _numeric(type_name: str) -> Callable[[Record], Value]:
    def read(record: Record) -> Value:
        layout, members = _layout(type_name, record.versions.ue5 >= UE5_LARGE_WORLD_COORDINATES)
        result = Struct()
        result.type_name = type_name
        for (member, is_single), number in zip(members, record.unpack(layout), strict=True):
            result[member] = shortest_float(number) if is_single and number else number
        return result

    return read


def _per_platform(read_one: Callable[[Record], Value]) -> Callable[[Record], Value]:
    def read(record: Record) -> Value:
        is_cooked = record.bool32()
        result = Struct(Default=read_one(record))
        for _ in range(0 if is_cooked else record.count(12)):
            platform = record.name()
            result[platform] = read_one(record)
        return result

    return read


def _per_quality_level(read_one: Callable[[Record], Value]) -> Callable[[Record], Value]:
    def read(record: Record) -> Value:
        record.bool32()  # is cooked
        result = Struct(Default=read_one(record))
        for _ in range(record.count(8)):
            level = record.i32()
            result[f"Level{level}"] = read_one(record)
        return result

    return read


def _read_bone_track(record: Record) -> Value:
    """Up to Unreal 5.0 these were tagged properties of the same names."""
    track = Struct()
    for member, type_name in (("PosKeys", "Vector3f"), ("RotKeys", "Quat4f"), ("ScaleKeys", "Vector3f")):
        size, read_key = record.i32(), NATIVE_STRUCTS[type_name]
        if size != _layout(type_name, False)[0].size:
            raise ReadError("a bone's keys have an unknown size")
        track[member] = [read_key(record) for _ in range(record.count(size))]
    return track


def _read_empty_spline(record: Record) -> Value:
    """Its points are then in the property `SplineCurves` beside it."""
    if record.u8():
        raise ReadError("the layout of a spline that holds its own points is unknown")
    return Struct()


def read_float(record: Record) -> float:
    return shortest_float(record.unpack(_FLOAT)[0])


NATIVE_STRUCTS: dict[str, Callable[[Record], Value]] = {
    **{type_name: _numeric(type_name) for type_name in _NUMERIC},
    "Guid": Record.guid,
    "EdGraphPinType": read_pin_type,
    "GameplayTagContainer": lambda record: [record.name() for _ in range(record.count(8))],
    "SoftObjectPath": Record.soft_path,
    "SoftClassPath": Record.soft_path,
    "StringAssetReference": Record.soft_path,
    "StringClassReference": Record.soft_path,
    "PerPlatformFloat": _per_platform(read_float),
    "PerPlatformInt": _per_platform(Record.i32),
    "PerPlatformBool": _per_platform(Record.bool32),
    "PerPlatformFrameRate": _per_platform(lambda record: Struct(Numerator=record.i32(), Denominator=record.i32())),
    "PerQualityLevelInt": _per_quality_level(Record.i32),
    "PerQualityLevelFloat": _per_quality_level(read_float),
    "SmartName": Record.name,
    "KeyHandleMap": lambda record: Struct(),
    "RawAnimSequenceTrack": _read_bone_track,
    "Spline": _read_empty_spline,
}
