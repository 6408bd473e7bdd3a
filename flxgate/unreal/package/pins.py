"""A node's pins, which follow its properties and have no size of their own to skip by."""

import struct

from flxgate.errors import ReadError, UnsupportedError
from flxgate.unreal.model import Pin, PinType
from flxgate.unreal.package.record import Record
from flxgate.unreal.package.texts import read_text

_IDENTITY = struct.Struct("<i16si16s")
_PIN_REFERENCE = struct.Struct("<i16s")
_END = struct.Struct("<16xI")
_HIDDEN = 0x01
_ORPHANED = 0x20
_CONTAINERS = ("", "array", "set", "map")
# Most pins have no default value and are not split, and these runs of bytes say so at a glance.
_NO_DEFAULTS = bytes(12)
_NO_FAMILY = struct.pack("<3i", 0, 1, 1)
_CASTS = ("K2Node_DynamicCast", "K2Node_ClassDynamicCast")


def read_pins(record: Record) -> list[Pin]:
    if record.versions.blueprints < 4:
        raise UnsupportedError("it was saved before Unreal 4.13. Resave it in a current editor")
    return [_read_pin(record) for _ in range(record.count(4)) if not record.bool32()]


def read_node_trailer(record: Record, class_path: str) -> None:
    """Accounts for the bytes after the pins, to prove that the pins were read right."""
    module, _, class_name = class_path.partition(".")
    if not record.remaining or module != "/Script/BlueprintGraph":
        return  # A plugin's node may append anything.
    if class_name in _CASTS:
        record.u8()
    else:
        for _ in range(record.count(8)):  # A signature, which repeats the pins.
            _word(record)
            read_pin_type(record)
            record.u8()
            record.skip_string()
    record.expect_position(len(record.data), "the node")


def _word(record: Record) -> str:
    word = record.name() if record.versions.framework >= 31 else record.string()
    return "" if word == "None" else word


def _read_pin(record: Record) -> Pin:
    owner, pin_id, owner_again, pin_id_again = record.unpack(_IDENTITY)
    if owner != owner_again or pin_id != pin_id_again:
        raise ReadError("a pin does not repeat its own id, so it is damaged or newer than this flxgate")
    name = record.name() if record.versions.framework >= 31 else record.string()
    friendly_name = read_text(record)
    if record.versions.ue5_main >= 50:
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
    default_text = read_text(record)
    links = [link for _ in range(record.count(4)) if (link := _read_pin_reference(record))]
    parent_id = _read_parent_id(record)
    (flags,) = record.unpack(_END)
    return Pin(
        pin_id.hex(),
        name,
        friendly_name,
        direction == 1,
        pin_type,
        default_text or default,
        original_default,
        default_object,
        links,
        parent_id,
        bool(flags & _HIDDEN),
        bool(flags & _ORPHANED),
    )


def _read_parent_id(record: Record) -> str:
    if record.data.startswith(_NO_FAMILY, record.position):
        record.position += len(_NO_FAMILY)
        return ""
    for _ in range(record.count(4)):
        _read_pin_reference(record)  # A sub-pin, which names its parent in turn.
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
    # A package has a few dozen types among thousands of pins. All but maps have the same size.
    versions = record.versions
    start = record.position
    usual_end = start + 61 + 4 * (versions.release >= 32) + 4 * (versions.ue5_release >= 36)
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
    if versions.framework >= 26:
        container = _CONTAINERS[record.u8()]
        map_value = _read_map_value(record) if container == "map" else None
    else:
        has_sets = versions.blueprints >= 6
        map_value = _read_map_value(record) if has_sets and record.bool32() else None
        is_set = has_sets and record.bool32()
        container = "array" if record.bool32() else "set" if is_set else "map" if map_value else ""
    is_reference = record.bool32()
    record.bool32()  # weak
    record.take(28)  # delegate signature
    is_const = record.bool32()
    for _ in range((versions.release >= 32) + (versions.ue5_release >= 36)):
        record.bool32()  # object wrapper, single precision
    return PinType(category, sub_category, type_object, container, map_value, is_reference, is_const)


def _read_map_value(record: Record) -> PinType:
    value = PinType(_word(record).lower(), _word(record).lower(), record.ref())
    for _ in range(2 + (record.versions.release >= 32)):
        record.bool32()  # const, weak, object wrapper
    return value
