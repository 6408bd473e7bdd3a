"""A node's pins, which follow its properties. The file does not give a pin's size, so every field must be read."""

import struct

from flxgate.errors import ReadError, UnsupportedError
from flxgate.unreal.model import Pin, PinType
from flxgate.unreal.package.record import PinDescription, Record
from flxgate.unreal.package.texts import read_text
from flxgate.unreal.package.versions import (
    BLUEPRINTS_AdvancedContainerSupport,
    BLUEPRINTS_EdGraphPinOptimized,
    FRAMEWORK_EdGraphPinContainerType,
    FRAMEWORK_PinsStoreFName,
    RELEASE_PinTypeIncludesUObjectWrapperFlag,
    UE5_MAIN_EdGraphPinSourceIndex,
    UE5_RELEASE_SerializeFloatPinDefaultValuesAsSinglePrecision,
)

_IDENTITY = struct.Struct("<i16si16s8s")  # With the first bytes of its name.
_IDENTITY_BYTES = 40
_MOST_NAMESAKES = 12
_PIN_REFERENCE = struct.Struct("<i16s")
_END = struct.Struct("<16xI")
_PIN_TYPE_BYTES = 61  # Without a map's value type, or the flags that later versions add.
_HIDDEN = 0x01
_ADVANCED = 0x10
_ORPHANED = 0x20
_CONTAINERS = ("", "array", "set", "map")
# What a pin stores if it has no default values, and if it has no sub-pins or parent.
_NO_DEFAULTS = bytes(12)
_NO_FAMILY = struct.pack("<3i", 0, 1, 1)
_UNLINKED, _UNLINKED_END = bytes(4) + _NO_FAMILY, struct.Struct("<16x16xI")
_ONE_LINK, _ONE_LINK_END = struct.pack("<2i", 1, 0), struct.Struct("<8xi16s12s16xI")
_CASTS = ("K2Node_DynamicCast", "K2Node_ClassDynamicCast")


def read_pins(record: Record) -> list[Pin]:
    if record.versions.blueprints < BLUEPRINTS_EdGraphPinOptimized:
        raise UnsupportedError("it was saved before Unreal 4.13", mend="Resave it in a current editor")
    return [_read_pin(record) for _ in range(record.count(4)) if not record.bool32()]


def read_node_trailer(record: Record, class_path: str) -> None:
    """Reads the bytes after the pins. Only if they end where the node does were the pins read right."""
    module, _, class_name = class_path.partition(".")
    if not record.remaining or module != "/Script/BlueprintGraph":
        return  # A plugin's node may append anything.
    if class_name in _CASTS:
        record.u8()
    else:
        for _ in range(record.count(8)):  # The parameters of an event or a function, which its pins already give.
            _word(record)
            read_pin_type(record)
            record.u8()
            record.skip_string()
    record.expect_position(len(record.data), "the node")


def _word(record: Record) -> str:
    word = record.name() if record.versions.framework >= FRAMEWORK_PinsStoreFName else record.string()
    return "" if word == "None" else word


def _read_pin(record: Record) -> Pin:
    data = record.data
    owner, pin_id, owner_again, pin_id_again, name_bytes = _IDENTITY.unpack_from(data, record.position)
    if owner != owner_again or pin_id != pin_id_again:
        raise ReadError("a pin does not repeat its own id, so it is damaged or newer than this flxgate")
    # Most pins are like an earlier one in all but their ids and links, and comparing bytes is faster than decoding.
    start = record.position + _IDENTITY_BYTES
    namesakes = record.tables.pin_descriptions.setdefault(name_bytes, [])
    for raw, known in namesakes:
        if data.startswith(raw, start):
            record.position, description = start + len(raw), known
            break
    else:
        record.position = start
        description = _read_description(record)
        namesakes.insert(0, (data[start : record.position], description))
        del namesakes[_MOST_NAMESAKES:]
    links, parent_id, flags = _read_relations(record)
    name, friendly_name, is_output, pin_type, default, original_default, default_object = description
    return Pin(
        pin_id.hex(),
        name,
        friendly_name,
        is_output,
        pin_type,
        default,
        original_default,
        default_object,
        links,
        parent_id,
        flags & _HIDDEN > 0,
        flags & _ORPHANED > 0,
        flags & _ADVANCED > 0,
    )


def _read_description(record: Record) -> PinDescription:
    name = record.name() if record.versions.framework >= FRAMEWORK_PinsStoreFName else record.string()
    friendly_name = read_text(record)
    if record.versions.ue5_main >= UE5_MAIN_EdGraphPinSourceIndex:
        record.position += 4  # source index
    record.skip_string()  # tooltip
    direction = record.u8()
    if direction > 1:
        raise ReadError(f"the pin {name} has the direction {direction}")
    pin_type = read_pin_type(record)
    if record.data.startswith(_NO_DEFAULTS, record.position):
        record.position += len(_NO_DEFAULTS)
        default, original_default, default_object = "", "", None
    else:
        default, original_default, default_object = record.string(), record.string(), record.ref()
    return name, friendly_name, direction == 1, pin_type, read_text(record) or default, original_default, default_object


def _read_relations(record: Record) -> tuple[list[tuple[str, str]], str, int]:
    """A pin's links, its parent's id and its flags. Nearly every pin has one link or none, and no family."""
    data, start = record.data, record.position
    if data.startswith(_UNLINKED, start):
        record.position += _UNLINKED_END.size
        return [], "", _UNLINKED_END.unpack_from(data, start)[0]
    if data.startswith(_ONE_LINK, start):
        node, pin_id, family, flags = _ONE_LINK_END.unpack_from(data, start)
        if family == _NO_FAMILY and node > 0:
            record.position += _ONE_LINK_END.size
            return [(record.tables.objects[node - 1].name, pin_id.hex())], "", flags
    links = [link for _ in range(record.count(4)) if (link := _read_pin_reference(record))]
    return links, _read_parent_id(record), record.unpack(_END)[0]


def _read_parent_id(record: Record) -> str:
    for _ in range(record.count(4)):
        _read_pin_reference(record)  # A sub-pin. It is not kept, as each sub-pin also names its parent.
    parent = _read_pin_reference(record)
    _read_pin_reference(record)  # pass-through
    return parent[1] if parent else ""


def _read_pin_reference(record: Record) -> tuple[str, str] | None:
    if record.bool32():
        return None
    node, pin_id = record.unpack(_PIN_REFERENCE)
    # The editor drops a link to a node that was deleted or left in another package.
    return (record.tables.objects[node - 1].name, pin_id.hex()) if node > 0 else None


def read_pin_type(record: Record) -> PinType:
    # Thousands of pins share a few dozen types, so each is decoded once and then known by its bytes.
    # That needs its size in advance, which is the same for all but maps.
    versions = record.versions
    start = record.position
    usual_end = start + _PIN_TYPE_BYTES + 4 * (versions.release >= RELEASE_PinTypeIncludesUObjectWrapperFlag)
    usual_end += 4 * (versions.ue5_release >= UE5_RELEASE_SerializeFloatPinDefaultValuesAsSinglePrecision)
    raw = record.data[start:usual_end]
    if known := record.tables.pin_types.get(raw):
        record.position = usual_end
        return known
    pin_type = _decode_pin_type(record)
    if record.position == usual_end:
        record.tables.pin_types[raw] = pin_type
    return pin_type


def _decode_pin_type(record: Record) -> PinType:
    versions = record.versions
    category, sub_category, type_object = _word(record).lower(), _word(record).lower(), record.ref()
    if versions.framework >= FRAMEWORK_EdGraphPinContainerType:
        container = _CONTAINERS[record.u8()]
        map_value = _read_map_value(record) if container == "map" else None
    else:
        has_sets = versions.blueprints >= BLUEPRINTS_AdvancedContainerSupport
        map_value = _read_map_value(record) if has_sets and record.bool32() else None
        is_set = has_sets and record.bool32()
        container = "array" if record.bool32() else "set" if is_set else "map" if map_value else ""
    is_reference = record.bool32()
    record.bool32()  # weak
    record.take(28)  # delegate signature
    is_const = record.bool32()
    if versions.release >= RELEASE_PinTypeIncludesUObjectWrapperFlag:
        record.bool32()
    if versions.ue5_release >= UE5_RELEASE_SerializeFloatPinDefaultValuesAsSinglePrecision:
        record.bool32()
    return PinType(category, sub_category, type_object, container, map_value, is_reference, is_const)


def _read_map_value(record: Record) -> PinType:
    value = PinType(_word(record).lower(), _word(record).lower(), record.ref())
    for _ in range(2 + (record.versions.release >= RELEASE_PinTypeIncludesUObjectWrapperFlag)):
        record.bool32()  # const, weak, object wrapper
    return value
