"""The property walker: turns any list of tagged properties into values."""

import itertools
import struct
from collections.abc import Callable
from functools import lru_cache, partial

from flxgate import limits
from flxgate.errors import ReadError
from flxgate.unreal.model import Collection, EnumValue, FieldPath, Opaque, Struct, Value
from flxgate.unreal.opaque import short_hash
from flxgate.unreal.package.cursor import OVERRUNS
from flxgate.unreal.package.material_inputs import MATERIAL_INPUTS
from flxgate.unreal.package.movie_scenes import MOVIE_SCENE_STRUCTS, as_native_channel
from flxgate.unreal.package.native_structs import NAMELESS, NATIVE_STRUCTS, read_float
from flxgate.unreal.package.nested_structs import NESTED_STRUCTS, decode_niagara_override
from flxgate.unreal.package.record import NAME, Record, Tables
from flxgate.unreal.package.tags import Tag, TypeName, read_tag
from flxgate.unreal.package.texts import read_text
from flxgate.unreal.package.versions import (
    UE5_PROPERTY_TAG_COMPLETE_TYPE_NAME,
    VER_UE4_INNER_ARRAY_TAG_INFO,
    FORTNITE_FFieldPathOwnerSerialization,
    RELEASE_FFieldPathOwnerSerialization,
)

_LONGEST_FIXED_ARRAY = 4096
_DEEPEST_TRIAL = 6
_TAG_KEY_BYTES = 24
_CONTAINERS = ("ArrayProperty", "SetProperty", "MapProperty", "OptionalProperty")
_TAGGED = TypeName("StructProperty")
_TAGGED_ELEMENT = TypeName("StructProperty", (TypeName("None"),))
_USUAL_NATIVE_ELEMENTS = ("Guid", "Vector", "IntVector", "Vector2D", "IntPoint", "Color", "SoftObjectPath")
_RARER_NATIVE_ELEMENTS = ("NiagaraVariableBase", "NiagaraVariable", "Quat")
_NATIVE = NATIVE_STRUCTS | MATERIAL_INPUTS | MOVIE_SCENE_STRUCTS


def read_properties(record: Record, depth: int = 0, type_name: str = "") -> Struct:
    limits.check_nesting(depth, "properties")
    properties = Struct()
    if type_name:
        properties.type_name = type_name
    data, known_tags, end_mark = record.data, record.tables.tags, record.tables.none
    start = record.position
    while not data.startswith(end_mark, start):
        # A package repeats a few hundred tags many thousands of times, so each is decoded once.
        key = data[start : start + _TAG_KEY_BYTES]
        known = known_tags.get(key)
        if known is None or not data.startswith(known[0], start):
            record.position = start
            name, tag = record.name(), read_tag(record)
            known = known_tags[key] = data[start : record.position], name, tag, _simple_reader(tag)
        raw, name, tag, read_simple = known
        record.position = start = start + len(raw)
        end = start + tag.size
        if end > len(data):
            raise ReadError(f"the property {name}, of {tag.size} bytes, does not fit in its object")

        if read_simple is _read_bool:
            value: Value = tag.is_true
        else:
            value = read_simple(record) if read_simple else _read_compound(record, tag, depth + 1)
        if record.position != end:
            record.expect_position(end, f"the property {name}")
        if tag.array_index:
            _store_element(properties, name, tag.array_index, value)
        else:
            properties[name] = value
        start = end
    record.position = start + NAME.size
    return properties


def _simple_reader(tag: Tag) -> Callable[[Record], Value] | None:
    """For a value that holds no other properties, and whose tag leaves no doubt of its layout."""
    kind, subject = tag.type.name, tag.type.subject
    if kind in ("ByteProperty", "EnumProperty"):
        return Record.u8 if tag.size == 1 else partial(_read_enum, enum=subject)
    if kind == "StructProperty" and subject == "Guid" and tag.may_be_native:
        return Record.guid
    return _SIMPLE.get(kind)


def _store_element(properties: Struct, name: str, index: int, value: Value) -> None:
    """A fixed-size array is stored as one property for each element that differs from its default."""
    if index > _LONGEST_FIXED_ARRAY:
        raise ReadError(f"the property {name} has the index {index}")
    if name in properties:
        properties[f"{name}[0]"] = properties.pop(name)
    properties[f"{name}[{index}]"] = value


def _read_compound(record: Record, tag: Tag, depth: int) -> Value:
    kind = tag.type.name
    if kind == "StructProperty":
        if not tag.may_be_native:
            return read_properties(record, depth, tag.type.subject)
    elif kind not in _CONTAINERS:
        return opaque(kind, record.take(tag.size), record.tables)
    elif kind != "OptionalProperty" and all(element.name in _SIMPLE for element in tag.type.arguments):
        return _read_value(record, tag.type, depth)
    # Trying layouts is slow, and many values repeat. Each trial of a map's values also reads its keys again,
    # which would multiply with every map inside a key.
    raw, tables = record.take(tag.size), record.tables
    key = raw, tag.type, depth
    if (value := tables.compounds.get(key)) is None:
        value = tables.compounds[key] = _read_exactly(raw, tag, tables, depth)
    return value


def _read_exactly(raw: bytes, tag: Tag, tables: Tables, depth: int) -> Value:
    """The tag does not always say how a value is laid out. Tries likely layouts until one fills its size exactly."""
    if tag.type.name in _CONTAINERS:
        depth += _containers_in(tag.type)
    for layout in _layouts(tag.type) if depth <= _DEEPEST_TRIAL else _flat_layouts(tag.type):
        trial = Record(raw, tables)
        try:
            value = _read_value(trial, layout, depth)
        except (ReadError, *OVERRUNS):
            continue
        if not trial.remaining:
            is_old_channel = layout == _TAGGED and tag.type.subject == "MovieSceneFloatChannel"
            return as_native_channel(value) if is_old_channel and isinstance(value, Struct) else value
    innermost = tag.type.arguments[-1] if tag.type.name in _CONTAINERS else tag.type
    # A resave may renumber the names in a map's keys.
    return opaque(innermost.subject or tag.type.name, raw, tables, may_hold_names=tag.type.name == "MapProperty")


@lru_cache(maxsize=1024)
def _containers_in(type_name: TypeName) -> int:
    """How deep further containers go inside one. Each counts as a level of nesting."""
    return max((1 + _containers_in(inner) for inner in type_name.arguments if inner.name in _CONTAINERS), default=0)


def opaque(type_name: str, raw: bytes, tables: Tables, *, may_hold_names: bool = False) -> Opaque:
    digest = short_hash(raw) if raw else ""
    is_steady = type_name in NAMELESS and not may_hold_names
    return Opaque(type_name, digest if is_steady else "", len(raw), digest, raw, lambda: tables.by_index)


def has_own_layout(struct_name: str) -> bool:
    """Whether a package stores the struct otherwise than as tagged properties."""
    return struct_name in _NATIVE or struct_name in NESTED_STRUCTS


@lru_cache(maxsize=1024)
def _layouts(type_name: TypeName) -> list[TypeName]:
    if type_name.name not in _CONTAINERS:
        return _element_layouts(type_name)
    if type_name == TypeName("ArrayProperty", (_TAGGED,)):
        # The array names its struct, which may be one that was tagged properties before it had a layout of its own.
        return [type_name, TypeName("ArrayProperty", (_TAGGED_ELEMENT,)), *_arrays_of(_USUAL_NATIVE_ELEMENTS)]
    choices = itertools.product(*map(_element_layouts, type_name.arguments[:2]))
    return [TypeName(type_name.name, arguments) for arguments in choices]


@lru_cache(maxsize=1024)
def _flat_layouts(type_name: TypeName) -> list[TypeName]:
    """The likeliest, and those with no properties inside, whose own trials would multiply with each level."""
    first, *others = _layouts(type_name)
    return [first, *(layout for layout in others if layout.arguments and all(map(_is_flat, layout.arguments)))]


def _is_flat(element: TypeName) -> bool:
    return element.name != "StructProperty" or element.subject in NATIVE_STRUCTS


def _arrays_of(structs: tuple[str, ...]) -> list[TypeName]:
    return [TypeName("ArrayProperty", (TypeName("StructProperty", (TypeName(name),)),)) for name in structs]


def _element_layouts(type_name: TypeName) -> list[TypeName]:
    if type_name.name == "ByteProperty" and not type_name.arguments:
        return [type_name, TypeName("EnumProperty")]
    if type_name == _TAGGED:
        names = (*_USUAL_NATIVE_ELEMENTS, *_RARER_NATIVE_ELEMENTS)
        return [type_name, *(TypeName("StructProperty", (TypeName(name),)) for name in names)]
    if type_name.name == "StructProperty" and (type_name.subject in _NATIVE or type_name.subject in NESTED_STRUCTS):
        return [type_name, _TAGGED]  # An older release may have stored it as tagged properties.
    return [type_name]


def _read_value(record: Record, type_name: TypeName, depth: int) -> Value:
    """Reads a value with no tag of its own."""
    kind = type_name.name
    if read_simple := _SIMPLE.get(kind):
        return read_simple(record)
    if kind == "StructProperty":
        return _read_struct(record, type_name.subject, depth)
    if kind == "EnumProperty" or (kind == "ByteProperty" and type_name.subject):
        return _read_enum(record, type_name.subject)
    if kind == "ByteProperty":
        return record.u8()
    if kind == "ArrayProperty":
        return _read_array(record, type_name.arguments[0], depth)
    if kind in ("SetProperty", "MapProperty"):
        return _read_collection(record, type_name, depth)
    if kind == "OptionalProperty":
        return _read_value(record, type_name.arguments[0], depth) if record.bool32() else None
    raise ReadError(f"the layout of {kind} is unknown")


def _read_struct(record: Record, name: str, depth: int) -> Value:
    if read_native := _NATIVE.get(name):
        return read_native(record)
    if read_nested := NESTED_STRUCTS.get(name):
        return read_nested(record, lambda: read_properties(record, depth, name))
    if name == "InstancedStruct":
        limits.check_nesting(depth, "instanced structs")
        held = record.ref()
        end = record.count() + record.position
        value = Struct({held.name: _read_struct(record, held.name, depth + 1)}) if held else None
        record.expect_position(end, "an instanced struct")
        return value
    return read_properties(record, depth, name)


def _read_array(record: Record, element: TypeName, depth: int) -> Value:
    count = record.count()
    is_tagged = element == _TAGGED_ELEMENT
    if (
        element.name == "StructProperty"
        and record.versions.ue4 >= VER_UE4_INNER_ARRAY_TAG_INFO
        and record.versions.ue5 < UE5_PROPERTY_TAG_COMPLETE_TYPE_NAME
    ):
        record.name()
        element = read_tag(record).type
        if element.name != "StructProperty":
            raise ReadError("an array of structs does not name its struct")
        if is_tagged:
            return [read_properties(record, depth, element.subject) for _ in range(count)]
    start = record.position
    if read_simple := _SIMPLE.get(element.name):
        values = [read_simple(record) for _ in range(count)]
    else:
        values = [_read_value(record, element, depth) for _ in range(count)]
    _check_progress(record, start, count)
    return values


def _check_progress(record: Record, start: int, count: int) -> None:
    """A count is bounded by the bytes that are left, which is no bound if elements use none of them up."""
    if record.position - start < count:
        raise ReadError("a container's elements take up no bytes")


def _read_collection(record: Record, type_name: TypeName, depth: int) -> Value:
    key, start = type_name.arguments[0], record.position
    is_map = type_name.name == "MapProperty"
    replaces_default = record.data.startswith(b"\xff\xff\xff\xff", record.position)
    removed_count = record.i32() + 1 if replaces_default else record.count()
    removed = [_read_value(record, key, depth) for _ in range(removed_count)]
    added = [
        (_read_value(record, key, depth), _read_value(record, type_name.arguments[1], depth) if is_map else None)
        for _ in range(record.count())
    ]
    _check_progress(record, start, len(removed) + len(added))
    if is_map:
        for pair in added:
            decode_niagara_override(*pair)
    return Collection(added, removed, is_map)


def _read_enum(record: Record, enum: str) -> Value:
    qualifier, _, entry = record.name().rpartition("::")
    return EnumValue(enum or qualifier, entry)


def _number(code: str) -> Callable[[Record], Value]:
    layout = struct.Struct(f"<{code}")
    return lambda record: record.unpack(layout)[0]


def _read_bool(record: Record) -> Value:
    """Reads a boolean inside a container. Any other boolean is stored in its tag."""
    return bool(record.u8())


def _read_delegate(record: Record) -> Value:
    return Struct(Object=record.ref(), Function=record.name())


def _read_delegates(record: Record) -> Value:
    return [_read_delegate(record) for _ in range(record.count(12))]


def _read_field_path(record: Record) -> Value:
    path = FieldPath(".".join([record.name() for _ in range(record.count(8))]))
    if (
        record.versions.fortnite >= FORTNITE_FFieldPathOwnerSerialization
        or record.versions.release >= RELEASE_FFieldPathOwnerSerialization
    ):
        path.owner = record.ref()
    return path


_SIMPLE: dict[str, Callable[[Record], Value]] = {
    "BoolProperty": _read_bool,
    "IntProperty": Record.i32,
    "Int8Property": _number("b"),
    "Int16Property": _number("h"),
    "Int64Property": _number("q"),
    "UInt16Property": _number("H"),
    "UInt32Property": _number("I"),
    "UInt64Property": _number("Q"),
    "FloatProperty": read_float,
    "DoubleProperty": _number("d"),
    "NameProperty": Record.name,
    "StrProperty": Record.string,
    "TextProperty": read_text,
    "ObjectProperty": Record.ref,
    "ObjectPtrProperty": Record.ref,
    "ClassProperty": Record.ref,
    "InterfaceProperty": Record.ref,
    "WeakObjectProperty": Record.ref,
    "LazyObjectProperty": Record.guid,
    "SoftObjectProperty": Record.soft_path,
    "AssetObjectProperty": Record.soft_path,
    "SoftClassProperty": Record.soft_path,
    "DelegateProperty": _read_delegate,
    "MulticastDelegateProperty": _read_delegates,
    "MulticastInlineDelegateProperty": _read_delegates,
    "MulticastSparseDelegateProperty": _read_delegates,
    "FieldPathProperty": _read_field_path,
}
