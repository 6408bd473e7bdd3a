"""Structs whose own layout holds a list of tagged properties, such as Niagara's variables."""

import struct
from collections.abc import Callable

from flxgate.errors import ReadError
from flxgate.unreal.model import Struct, Value
from flxgate.unreal.package.native_structs import shortest_float
from flxgate.unreal.package.record import Record

ReadTags = Callable[[], Struct]
"""Reads the list of tagged properties that the record is at."""

_PROPERTY_BAG_VERSION = "134A157ED5E249A38D4E843C98FE9E31"
_BAG_CONTAINER_LIST, _BAG_META_CLASS, _BAG_PROPERTY_FLAGS, _BAG_KEY_TYPES = 2, 3, 4, 5

# The members of each type whose value Niagara keeps as bytes. All are 32-bit floats.
_NIAGARA_FLOATS = {
    **dict.fromkeys(("Vector2D", "Vector2f"), "XY"),
    **dict.fromkeys(("Vector", "Vector3f", "NiagaraPosition"), "XYZ"),
    **dict.fromkeys(("Vector4", "Vector4f", "Quat", "Quat4f"), "XYZW"),
    "LinearColor": "RGBA",
}


def niagara_value(type_name: str, data: bytes) -> Value:
    """The value that some bytes stand for, or the bytes in hexadecimal if the type is not known."""
    members = _NIAGARA_FLOATS.get(type_name, "")
    if members and len(data) == 4 * len(members):
        return Struct(zip(members, map(shortest_float, struct.unpack(f"<{len(members)}f", data)), strict=True))
    if len(data) == 4 and type_name == "NiagaraFloat":
        return shortest_float(struct.unpack("<f", data)[0])
    if len(data) == 4 and type_name == "NiagaraBool":
        return any(data)
    if len(data) == 4 and (type_name == "NiagaraInt32" or type_name.startswith("E")):
        return int.from_bytes(data, "little", signed=True)
    return data.hex()


def decode_niagara_override(variable: Value, variant: Value) -> None:
    """A component's user parameters are a map from a variable, which has the type, to a variant, which has bytes."""
    if not (isinstance(variable, Struct) and isinstance(variant, Struct) and variable.type_name.startswith("Niagara")):
        return
    held, data = variable.ref("Type"), variant.get("Bytes")
    if held and data and isinstance(data, list):
        del variant["Bytes"]
        variant["Value"] = niagara_value(held.name, bytes(byte & 0xFF for byte in data if isinstance(byte, int)))


def _read_niagara_base(record: Record, read_tags: ReadTags) -> Struct:
    name, definition = record.name(), read_tags()
    variable = Struct(Name=name, Type=definition.ref("ClassStructOrEnum"))
    variable.type_name = "NiagaraVariable"
    return variable


def _read_niagara_variable(record: Record, read_tags: ReadTags) -> Value:
    variable = _read_niagara_base(record, read_tags)
    if data := record.take(record.count()):
        held = variable.ref("Type")
        variable["Value"] = niagara_value(held.name if held else "", data)
    return variable


def _read_niagara_with_offset(record: Record, read_tags: ReadTags) -> Value:
    variable = _read_niagara_base(record, read_tags)
    variable["Offset"] = record.i32()
    return variable


def _read_font_data(record: Record, read_tags: ReadTags) -> Value:
    if record.bool32():
        raise ReadError("a font is cooked")
    return read_tags()


def _read_property_bag(record: Record, read_tags: ReadTags) -> Value:
    """Its values are tagged with their names and types, so the descriptions before them are only skipped."""
    if not record.bool32():
        return Struct()
    version = record.tables.header.summary.custom_versions.get(_PROPERTY_BAG_VERSION, -1)
    for _ in range(record.count(29)):
        record.take(29)  # type, id, name and kind
        record.take(record.u8() if version >= _BAG_CONTAINER_LIST else 1)
        if record.bool32():
            for _ in range(record.count(12)):
                record.name()
                record.skip_string()
            record.take(4 * (version >= _BAG_META_CLASS))
        record.take(8 * (version >= _BAG_PROPERTY_FLAGS) + 5 * (version >= _BAG_KEY_TYPES))
    end = record.count() + record.position
    values = read_tags()
    record.expect_position(end, "a property bag")
    return values


NESTED_STRUCTS: dict[str, Callable[[Record, ReadTags], Value]] = {
    "NiagaraVariableBase": _read_niagara_base,
    "NiagaraVariable": _read_niagara_variable,
    "NiagaraVariableWithOffset": _read_niagara_with_offset,
    "FontData": _read_font_data,
    "InstancedPropertyBag": _read_property_bag,
}
