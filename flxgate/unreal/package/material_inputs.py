"""The inputs of materials and their nodes. A material has no pins: each wire is stored once, at its input."""

import struct
from collections.abc import Callable

from flxgate.unreal.model import Struct, Value
from flxgate.unreal.package.native_structs import NATIVE_STRUCTS, read_float
from flxgate.unreal.package.record import Record
from flxgate.unreal.package.versions import FORTNITE_MaterialInputUsesLinearColor

_MASK = struct.Struct("<5i")
_MASK_MEMBERS = ("Mask", "MaskR", "MaskG", "MaskB", "MaskA")


def _input(type_name: str, read_constant: Callable[[Record], Value] | None) -> Callable[[Record], Value]:
    def read(record: Record) -> Value:
        result = Struct(Expression=record.ref(), OutputIndex=record.i32(), InputName=record.name())
        result.type_name = type_name
        result.update(zip(_MASK_MEMBERS, record.unpack(_MASK), strict=True))
        if read_constant:
            result.update(UseConstant=record.bool32(), Constant=read_constant(record))
        return result

    return read


def _read_color(record: Record) -> Value:
    is_linear = record.versions.fortnite >= FORTNITE_MaterialInputUsesLinearColor
    return NATIVE_STRUCTS["LinearColor" if is_linear else "Color"](record)


_CONSTANTS: dict[str, Callable[[Record], Value] | None] = {
    "ExpressionInput": None,
    "MaterialAttributesInput": None,
    "ScalarMaterialInput": read_float,
    "VectorMaterialInput": NATIVE_STRUCTS["Vector3f"],
    "Vector2MaterialInput": NATIVE_STRUCTS["Vector2f"],
    "ColorMaterialInput": _read_color,
    "ShadingModelMaterialInput": Record.i32,
    "SubstrateMaterialInput": Record.i32,
    "StrataMaterialInput": Record.i32,
}

MATERIAL_INPUTS = {type_name: _input(type_name, read_constant) for type_name, read_constant in _CONSTANTS.items()}
