"""A room's boxes and doors, from whichever fields are live in the plugin version that saved it."""

from typing import NamedTuple, TypeVar

from flxgate.errors import ReadError
from flxgate.rooms.grid import STEPS, Box, Place, Vector, box_around
from flxgate.rooms.recognition import PLUGIN_VERSION
from flxgate.unreal.inheritance import Layer, Lineage
from flxgate.unreal.model import Ref, Struct

T = TypeVar("T")

_ORIGIN = Vector(0, 0, 0)
_ONE_CELL = Box(_ORIGIN, Vector(1, 1, 1))
_FIRST_WITH_BOXES, _FIRST_WITH_TRANSFORMS = 2, 4


class StoredDoor(NamedTuple):
    """A door as a room asset stores it, with the plugin's defaults."""

    place: Place = Place(_ORIGIN, "North")
    type: Ref | None = None


def read_vector(stored: Struct, name: str, default: Vector) -> Vector:
    members = stored.struct(name)
    numbers = []
    for axis, old in zip("XYZ", default, strict=True):
        number = members.find(axis)
        if not isinstance(number, (int, float, type(None))):
            raise ReadError(f"{name}.{axis} is not a number")
        numbers.append(old if number is None else number)
    return Vector(*numbers)


def read_boxes(lineage: Lineage) -> list[Box]:
    boxes = [_ONE_CELL]
    first, second = _ONE_CELL
    for layer in lineage.layers:
        stored = layer.stored
        if _has_live_boxes(layer):
            if _stores(stored, "BoundingBoxes"):
                elements = _over(stored.structs("BoundingBoxes"), boxes, _ONE_CELL)
                boxes = [
                    Box(read_vector(new, "Min", old.low), read_vector(new, "Max", old.high)) for new, old in elements
                ]
        elif _stores(stored, "FirstPoint") or _stores(stored, "SecondPoint"):
            first, second = (read_vector(stored, "FirstPoint", first), read_vector(stored, "SecondPoint", second))
            boxes = [box_around([first, second])]
        elif has_old_size(stored, lineage):
            second = read_vector(stored, "Size", second)
            boxes = [Box(_ORIGIN, second)]
    return boxes


def has_old_size(stored: Struct, lineage: Lineage) -> bool:
    """Whether Size is version 2's, and not a subclass's own property."""
    size = stored.find("Size")
    is_cells = isinstance(size, Struct) and all(isinstance(number, int) for number in size.values())
    is_newer = any(_stores(stored, name) for name in ("FirstPoint", "SecondPoint", "BoundingBoxes"))
    return is_cells and not is_newer and "size" not in lineage.variables


def read_doors(lineage: Lineage) -> list[StoredDoor]:
    doors = [StoredDoor()]
    for layer in lineage.layers:
        if _stores(layer.stored, "Doors"):
            elements = _over(layer.stored.structs("Doors"), doors, StoredDoor())
            doors = [_read_door(new, old, _plugin_version(layer)) for new, old in elements]
    return doors


def _read_door(stored: Struct, inherited: StoredDoor, version: int | None) -> StoredDoor:
    has_transform = _stores(stored, "Transform") if version is None else version >= _FIRST_WITH_TRANSFORMS
    holder, cell, direction = (
        (stored.struct("Transform"), "Translation", "Rotation") if has_transform else (stored, "Position", "Direction")
    )
    facing = holder.text(direction) or inherited.place.direction
    place = Place(
        read_vector(holder, cell, inherited.place.cell), facing.capitalize() if facing.capitalize() in STEPS else facing
    )
    return StoredDoor(place, stored.ref("Type") if _stores(stored, "Type") else inherited.type)


def _plugin_version(layer: Layer) -> int | None:
    versions = layer.asset.custom_versions
    return None if versions is None else versions.get(PLUGIN_VERSION, -1)


def _has_live_boxes(layer: Layer) -> bool:
    version, stored = _plugin_version(layer), layer.stored
    if version is not None:
        return version >= _FIRST_WITH_BOXES
    # A dump has no version. Migrating a room to boxes sets both of its points to the origin.
    points = (read_vector(stored, "FirstPoint", _ORIGIN), read_vector(stored, "SecondPoint", _ONE_CELL.high))
    return _stores(stored, "BoundingBoxes") or points == (_ORIGIN, _ORIGIN)


def _stores(stored: Struct, name: str) -> bool:
    return any(key.lower() == name.lower() for key in stored)


def _over(elements: list[Struct], inherited: list[T], default: T) -> list[tuple[Struct, T]]:
    """Pairs each element with the one whose members a dump leaves out of it."""
    return [(new, inherited[index] if index < len(inherited) else default) for index, new in enumerate(elements)]
