"""Tells a room from any other asset."""

from flxgate.unreal.inheritance import Lineage, inherited
from flxgate.unreal.model import Ref, Struct, Value
from flxgate.unreal.paths import is_engine_class, is_native, object_name

PLUGIN_VERSION = "07E6395972E5DEE17B00F72A1B442349"
_ROOM_DATA = "/script/proceduraldungeon.roomdata"
_DOOR_FIELDS = {"position", "direction", "type", "transform"}


def is_room(lineage: Lineage, known_classes: dict[str, bool]) -> bool:
    for class_path in lineage.classes:
        name = object_name(class_path).lower()
        if name == "roomdata" and is_native(class_path):
            return class_path.lower() == _ROOM_DATA
        if name in known_classes:
            return known_classes[name]
    return not is_engine_class(lineage.classes[-1]) and _looks_like_room(lineage)


def _looks_like_room(lineage: Lineage) -> bool:
    """For a class whose definition is not here: two signs, at least one of them peculiar to the plugin."""
    stored = Struct({k: v for k, v in inherited(lineage).items() if k.lower() not in lineage.variables})
    peculiar = [
        _has_plugin_doors(stored.find("Doors")),
        _is_point(stored.find("FirstPoint")) or _is_point(stored.find("SecondPoint")),
        any(PLUGIN_VERSION in (layer.asset.custom_versions or {}) for layer in lineage.layers),
    ]
    common = [
        isinstance(stored.find("Level"), (Ref, str)),
        isinstance(stored.find("BoundingBoxes"), list),
        lineage.classes[-1].endswith("RoomData"),
    ]
    return any(peculiar) and sum(peculiar + common) >= 2


def _is_point(value: Value) -> bool:
    return isinstance(value, Struct) and all(isinstance(number, int) for number in value.values())


def _has_plugin_doors(value: Value) -> bool:
    doors = [door for door in value if door is not None] if isinstance(value, list) else []
    return bool(doors) and all(
        isinstance(door, Struct) and door.type_name in ("DoorDef", "") and {k.lower() for k in door} <= _DOOR_FIELDS
        for door in doors
    )
