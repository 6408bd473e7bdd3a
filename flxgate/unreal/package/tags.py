"""The tag in front of each stored property: its name, type and size."""

from __future__ import annotations

import struct

import msgspec

from flxgate import limits
from flxgate.errors import ReadError
from flxgate.unreal.package.record import Record
from flxgate.unreal.package.versions import (
    UE5_PROPERTY_TAG_COMPLETE_TYPE_NAME,
    UE5_PROPERTY_TAG_EXTENSION_AND_OVERRIDABLE_SERIALIZATION,
    VER_UE4_PROPERTY_GUID_IN_PROPERTY_TAG,
    VER_UE4_STRUCT_GUID_IN_PROPERTY_TAG,
)

_OLD_TAG = struct.Struct("<I4xii")
_SIZE_AND_FLAGS = struct.Struct("<iB")
_HAS_INDEX, _HAS_GUID, _HAS_EXTENSION, _IS_NATIVE, _IS_TRUE, _IS_SKIPPED = 0x01, 0x02, 0x04, 0x08, 0x10, 0x20
_HAS_OVERRIDE, _HAS_EXTERNAL_OBJECTS = 0x02, 0x04
_NAMED_IN_OLD_TAGS = {"StructProperty", "ByteProperty", "EnumProperty"}
_CONTAINERS = {"ArrayProperty": 1, "SetProperty": 1, "OptionalProperty": 1, "MapProperty": 2}


class TypeName(msgspec.Struct, frozen=True, cache_hash=True):
    """A property's type, such as `ArrayProperty(StructProperty(Vector))`.

    Before Unreal 5.4 the types inside a container have no arguments, so the file does not say which struct it holds.
    """

    name: str
    arguments: tuple[TypeName, ...] = ()

    @property
    def subject(self) -> str:
        """The name of the struct or enum, where the file gives it."""
        name = self.arguments[0].name if self.arguments else ""
        return "" if name == "None" else name


class Tag(msgspec.Struct, frozen=True):
    """What a package says about a property before its value: the type, and the value's size in bytes.

    `is_true` is a boolean's value, which the tag itself holds. `may_be_native` is whether a struct may have a layout
    of its own instead of tagged members.
    """

    type: TypeName
    size: int
    array_index: int
    is_true: bool
    may_be_native: bool


def read_tag(record: Record) -> Tag:
    """Reads what follows the property's name."""
    tag = _read_new_tag(record) if record.versions.ue5 >= UE5_PROPERTY_TAG_COMPLETE_TYPE_NAME else _read_old_tag(record)
    if tag.size < 0 or tag.array_index < 0:
        raise ReadError("a property has a negative size or index")
    return tag


def _read_new_tag(record: Record) -> Tag:
    type_name = _read_type_name(record, 0)
    size, flags = record.unpack(_SIZE_AND_FLAGS)
    array_index = record.i32() if flags & _HAS_INDEX else 0
    if flags & _HAS_GUID:
        record.take(16)
    if flags & _HAS_EXTENSION:
        _skip_extension(record)
    if flags & _IS_SKIPPED:
        type_name = TypeName("NotSaved")
    return Tag(type_name, size, array_index, bool(flags & _IS_TRUE), bool(flags & _IS_NATIVE))


def _read_type_name(record: Record, depth: int) -> TypeName:
    name = record.name()
    count = record.count(12)
    if not count:
        return TypeName(name)
    limits.check_nesting(depth, "types")
    return TypeName(name, tuple([_read_type_name(record, depth + 1) for _ in range(count)]))


def _read_old_tag(record: Record) -> Tag:
    type_index, size, array_index = record.unpack(_OLD_TAG)
    kind = record.names[type_index]
    versions = record.versions
    arguments: tuple[TypeName, ...] = ()
    is_true = False
    if kind in _NAMED_IN_OLD_TAGS:
        arguments = (TypeName(record.name()),)
        if kind == "StructProperty" and versions.ue4 >= VER_UE4_STRUCT_GUID_IN_PROPERTY_TAG:
            record.position += 16
    elif kind == "BoolProperty":
        is_true = bool(record.u8())
    elif kind in _CONTAINERS:
        arguments = tuple([TypeName(record.name()) for _ in range(_CONTAINERS[kind])])
    if versions.ue4 >= VER_UE4_PROPERTY_GUID_IN_PROPERTY_TAG and record.u8():
        record.take(16)
    if versions.ue5 >= UE5_PROPERTY_TAG_EXTENSION_AND_OVERRIDABLE_SERIALIZATION:
        _skip_extension(record)
    return Tag(TypeName(kind, arguments), size, array_index, is_true, True)


def _skip_extension(record: Record) -> None:
    parts = record.u8()
    record.take(5 * bool(parts & _HAS_OVERRIDE) + 4 * bool(parts & _HAS_EXTERNAL_OBJECTS))
