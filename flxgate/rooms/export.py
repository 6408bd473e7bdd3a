"""Makes a room's JSON from its asset."""

from typing import Any, NamedTuple

from flxgate.errors import ReadError
from flxgate.rooms.facts import DoorType
from flxgate.rooms.grid import Box, Vector, hull
from flxgate.rooms.settings import Sizes
from flxgate.rooms.shape import StoredDoor, has_old_size, read_boxes, read_doors, read_vector
from flxgate.text.identifiers import unspaced
from flxgate.unreal.inheritance import Lineage, inherited, lineage_of
from flxgate.unreal.labels import Labels
from flxgate.unreal.library import Library
from flxgate.unreal.model import Asset, Collection, Ref, Struct, as_ref
from flxgate.unreal.plain import Plain, Simplifier

_PLUGIN_PROPERTIES = frozenset(
    """
    level randomdoor doors firstpoint secondpoint customdata settingsoverrides constraints boundingboxes
    nativeclass assetbundledata
    """.split()
)


class RoomExport(NamedTuple):
    """A room's JSON data, with the door types and the level that it names."""

    data: dict[str, Any]
    door_types: list[DoorType | None]
    level: Ref | None
    has_empty_custom_data: bool


def export_room(name: str, source: str, lineage: Lineage, sizes: Sizes, library: Library) -> RoomExport:
    stored = inherited(lineage)
    boxes = read_boxes(lineage)
    bounds = hull(boxes or [Box(Vector(0, 0, 0), Vector(0, 0, 0))])
    own = _own_properties(lineage, stored, library)
    room_type = next((own.pop(key) for key in list(own) if _is_room_type(key, own[key])), "")
    settings = _inherited_by(stored.ref("SettingsOverrides"), library)
    doors = read_doors(lineage)
    level = stored.ref("Level")

    data: dict[str, Any] = {
        "room_name": name,
        "room_type": str(room_type).rpartition("::")[2],
        "first_point": _point(bounds.low),
        "second_point": _point(bounds.high),
        "doors": [_door(door, sizes, library) for door in doors],
        "room_unit": _point(read_vector(settings, "RoomUnit", sizes.unit)),
        "door_size": _point(sizes.door_size),
        "door_offset": _number(sizes.door_offset),
    }
    if boxes != [bounds]:
        data["boxes"] = [{"min": _point(box.low), "max": _point(box.high)} for box in boxes]
    if level:
        data["level"] = level.path
    if own:
        data["properties"] = dict(sorted(own.items()))
    data["source"] = source
    door_types = [_door_type(door.type, library) if door.type else None for door in doors]
    return RoomExport(data, door_types, level, _has_empty_custom_data(lineage))


def _has_empty_custom_data(lineage: Lineage) -> bool:
    """A package stores a set as edits to its parent's, and a dump stores it whole."""
    has_none = False
    for value in (layer.stored.find("CustomData") for layer in lineage.layers):
        if isinstance(value, Collection):
            has_none = any(key is None for key, _ in value.added) or (has_none and None not in value.removed)
        elif isinstance(value, list):
            has_none = None in value
    return has_none


def _is_room_type(name: str, value: Plain) -> bool:
    return unspaced(name) == "roomtype" and isinstance(value, str)


def _own_properties(lineage: Lineage, stored: Struct, library: Library) -> dict[str, Plain]:
    skipped = _PLUGIN_PROPERTIES | ({"size"} if has_old_size(stored, lineage) else set())
    own = Struct({name: value for name, value in stored.items() if name.lower() not in skipped})
    asset = lineage.layers[-1].asset
    simplifier = Simplifier(Labels(asset, library), owners=tuple(layer.object for layer in lineage.layers))
    return {name: simplifier.value(value, lineage.variables.get(name.lower(), "")) for name, value in own.items()}


def _door(door: StoredDoor, sizes: Sizes, library: Library) -> dict[str, Any]:
    data: dict[str, Any] = {
        "position": _point(door.place.cell),
        "direction": door.place.direction,
        "type": _door_type(door.type, library).name if door.type else "Default",
    }
    stored = _inherited_by(door.type, library)
    usual_size = sizes.door_size
    if (size := read_vector(stored, "Size", usual_size)) != usual_size:
        data["size"] = _point(size)
    offset = stored.find("Offset")
    if isinstance(offset, (int, float)) and offset != sizes.door_offset:
        data["offset"] = _number(offset)
    return data


def _door_type(ref: Ref, library: Library) -> DoorType:
    stored = _inherited_by(ref, library)
    asset = library.find(ref.path)
    others = (as_ref(item, "Compatibility") for item in stored.array("Compatibility"))
    return DoorType(
        identity=_identity(ref, asset),
        name=asset.main.name if asset and asset.main else ref.name,
        fits_itself=stored.find("bCompatibleWithItself") is not False,
        fits=[_identity(other, library.find(other.path)) for other in others if other],
    )


def _identity(ref: Ref, asset: Asset | None) -> str:
    return asset.file if asset else ref.path.lower()


def _inherited_by(ref: Ref | None, library: Library) -> Struct:
    asset = library.find(ref.path) if ref else None
    return inherited(lineage_of(asset, library)) if asset else Struct()


def _number(number: float) -> float:
    if not abs(number) <= 2**31:
        raise ReadError(f"a coordinate or size is {number}")
    return int(number) if number == int(number) else number


def _point(vector: Vector) -> dict[str, float]:
    return {axis: _number(number) for axis, number in zip("xyz", vector, strict=True)}
