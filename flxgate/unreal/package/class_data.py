"""What some classes store after their properties. Each reader gives it as further properties."""

from collections.abc import Callable
from contextlib import suppress

from flxgate import limits
from flxgate.errors import ReadError
from flxgate.unreal.model import Collection, Struct, Value
from flxgate.unreal.package.brushes import read_model, read_polygons
from flxgate.unreal.package.cursor import OVERRUNS
from flxgate.unreal.package.properties import read_properties
from flxgate.unreal.package.record import Record
from flxgate.unreal.package.versions import (
    VER_UE4_ADDED_SWEEP_WHILE_WALKING_FLAG,
    CORE_FProperties,
    FORTNITE_ShrinkCurveTableSize,
)

_CORE_VERSION = "375EC13C06E448FBB50084F0262A717E"

# What follows the common part of a field, by its type: so many bytes, then so many fields.
_FIELD_TAILS = {
    "BoolProperty": (6, 0),
    **dict.fromkeys(("ByteProperty", "StructProperty", "ObjectProperty", "ObjectPtrProperty"), (4, 0)),
    **dict.fromkeys(("SoftObjectProperty", "WeakObjectProperty", "InterfaceProperty"), (4, 0)),
    **dict.fromkeys(("ClassProperty", "SoftClassProperty"), (8, 0)),
    **dict.fromkeys(("DelegateProperty", "MulticastInlineDelegateProperty"), (4, 0)),
    "EnumProperty": (4, 1),
    "ArrayProperty": (0, 1),
    "SetProperty": (0, 1),
    "MapProperty": (0, 2),
}


def _read_data_rows(record: Record, properties: Struct) -> Struct:
    row_struct = properties.ref("RowStruct")
    return Struct(Rows=_rows(record, record.count(16), row_struct.name if row_struct else ""))


def _read_curve_rows(record: Record, properties: Struct) -> Struct:
    count = record.count(16)
    if record.versions.fortnite >= FORTNITE_ShrinkCurveTableSize:
        record.u8()  # whether the curves are simple or rich, which their keys also tell
    return Struct(Rows=_rows(record, count, "RealCurve"))


def _rows(record: Record, count: int, type_name: str) -> Struct:
    rows = Struct()
    for _ in range(count):
        name = record.name()
        rows[name] = read_properties(record, 1, type_name)
    record.expect_position(len(record.data), "the last row")
    return rows


def _read_strings(record: Record, properties: Struct) -> Struct:
    """Keys are kept in maps, as they are case-sensitive."""
    namespace = record.string()
    texts: list[tuple[Value, Value]] = [(record.string(), record.string()) for _ in range(record.count(8))]
    notes: list[tuple[Value, Value]] = [
        (record.string(), Struct((record.name(), record.string()) for _ in range(record.count(12))))
        for _ in range(record.count(8))
    ]
    record.expect_position(len(record.data), "the last string")
    return Struct(Namespace=namespace, Strings=Collection(texts, [], True), MetaData=Collection(notes, [], True))


def _read_enum_entries(record: Record, properties: Struct) -> Struct:
    # Values grew to 64 bits with no `ue4` version of their own, so the one that Unreal 4.16 saves stands in.
    value_size = 8 if record.versions.ue4 >= VER_UE4_ADDED_SWEEP_WHILE_WALKING_FLAG else 1
    entries = Struct()
    for _ in range(record.count(9)):
        name = record.name().rpartition("::")[2]
        entries[name] = int.from_bytes(record.take(value_size), "little")
    record.take(min(record.remaining, 2))  # its C++ form and underlying type, which no one can edit
    return Struct(Entries=entries)


def _read_struct_defaults(record: Record, properties: Struct) -> Struct:
    _read_fields(record)  # They repeat what the struct's editor data says.
    record.take(12)  # two sizes of bytecode, and flags
    defaults = read_properties(record, 1)
    record.expect_position(len(record.data), "the struct's defaults")
    return Struct(Defaults=defaults)


def fields_without_struct(record: Record) -> list[str]:
    """From what follows a class's properties. A field of an unknown type hides them all."""
    with suppress(ReadError, *OVERRUNS):
        return _read_fields(record)
    return []


def _read_fields(record: Record) -> list[str]:
    """Gives the names of those that lack their struct."""
    record.ref()  # super
    record.take(4 * record.count(4))  # children
    if record.tables.header.summary.custom_versions.get(_CORE_VERSION, -1) < CORE_FProperties:
        return []
    return [name for _ in range(record.count(8)) for name in _read_field(record, 0)]


def _read_field(record: Record, depth: int) -> list[str]:
    limits.check_nesting(depth, "types")
    kind, name = record.name(), record.name()
    size, inner_fields = _FIELD_TAILS.get(kind, (0, 0))
    record.take(4)  # flags
    for _ in range(record.count(12) if record.bool32() else 0):
        record.name()
        record.skip_string()
    record.take(27)  # dimension, size, flags and replication
    is_lost = not any(record.take(size)) and kind == "StructProperty"
    inner = [_read_field(record, depth + 1) for _ in range(inner_fields)]
    return [name] if is_lost or any(inner) else []


def _read_actors(record: Record, properties: Struct) -> Struct:
    """What follows the actors is built from them, or is a link to another of the level's objects."""
    actors: list[Value] = [record.ref() for _ in range(record.count(4))]
    if not actors:
        raise ReadError("a level has no actors, not even its settings")
    record.take(record.remaining)
    return Struct(Actors=actors)


def _read_destination(record: Record, properties: Struct) -> Struct:
    return Struct(DestinationObject=record.ref())


CLASS_DATA: dict[str, Callable[[Record, Struct], Struct]] = {
    **dict.fromkeys(("DataTable", "CompositeDataTable", "MirrorDataTable"), _read_data_rows),
    **dict.fromkeys(("CurveTable", "CompositeCurveTable"), _read_curve_rows),
    "StringTable": _read_strings,
    "UserDefinedEnum": _read_enum_entries,
    "UserDefinedStruct": _read_struct_defaults,
    "Model": read_model,
    "Polys": read_polygons,
    "Level": _read_actors,
    "ObjectRedirector": _read_destination,
}

VITAL_CLASS_DATA = ("UserDefinedEnum", "ObjectRedirector")
"""Other assets are read through these, so theirs must be decoded. Any other class's may be left as bytes."""
