"""What a project's ini files and C++ headers say about its rooms."""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

from flxgate.errors import Failure, ReadError
from flxgate.rooms.grid import Vector
from flxgate.unreal.ini import Setting, read_ini
from flxgate.unreal.model import Ref, Struct, Value
from flxgate.unreal.paths import object_name
from flxgate.unreal.t3d.values import parse_value

ROOM_DATA = "roomdata"
_GAME_SECTION = "/script/proceduraldungeon.proceduraldungeonsettings"
# A size or a redirect is one short line. Parsed, a value takes up to a hundred times the memory of its text.
_LONGEST_VALUE = 10_000


class Sizes(NamedTuple):
    """How large a project makes a grid cell and a door, in Unreal units."""

    unit: Vector = Vector(1000, 1000, 400)
    door_size: Vector = Vector(40, 640, 400)
    door_offset: float = 0
    is_configured: bool = False
    """Whether the project has the plugin's settings at all."""


class RoomSettings(NamedTuple):
    """All that a project's ini files, headers and config say about its rooms."""

    sizes: Sizes
    classes: dict[str, bool]
    """For each class that the project defines or names, in lower case, whether it is a room's."""
    failure: Failure | None = None
    """Why the sizes are unknown. It matters only to a project that has rooms."""

    @property
    def room_classes(self) -> set[str]:
        return {name for name, is_room in self.classes.items() if is_room}


def read_sizes(game_ini: str) -> Sizes:
    sizes = Sizes()
    for setting in read_ini(game_ini):
        if setting.section == _GAME_SECTION:
            sizes = sizes._replace(is_configured=True)
            if setting.key == "roomunit":
                sizes = sizes._replace(unit=_vector(setting, "RoomUnit", sizes.unit))
            elif setting.key == "doorsize":
                sizes = sizes._replace(door_size=_vector(setting, "DoorSize", sizes.door_size))
            elif setting.key == "dooroffset":
                sizes = sizes._replace(door_offset=_number(setting.text, setting, "DoorOffset"))
    return sizes


def _vector(setting: Setting, name: str, default: Vector) -> Vector:
    value = _value(setting.text.strip('"'))
    if not isinstance(value, Struct) or not {key.upper() for key in value} <= set("XYZ"):
        raise ReadError(
            f"{name} is `{setting.text[:_LONGEST_VALUE]}`, not of the form (X=1000,Y=1000,Z=400)", setting.line
        )
    members = {key.upper(): str(member) for key, member in value.items()}
    axes = zip("XYZ", default, strict=True)
    return Vector(*(_number(members[axis], setting, name) if axis in members else old for axis, old in axes))


def _number(text: str, setting: Setting, name: str) -> float:
    try:
        if math.isfinite(number := float(text.strip('"').removesuffix("f"))):
            return number
    except ValueError:
        pass
    raise ReadError(
        f"{name} is `{setting.text[:_LONGEST_VALUE]}`, but needs plain numbers with a decimal point", setting.line
    )


def class_parents_in_ini(text: str) -> dict[str, str]:
    """The default room class counts as a child of RoomData, and a renamed class as a child of its new name."""
    parents = {}
    for setting in read_ini(text):
        if setting.key == "defaultroomdataclass" and (name := _class_name(setting.text)):
            parents[name] = ROOM_DATA
        elif setting.key == "classredirects" and isinstance(redirect := _value(setting.text), Struct):
            old, new = (_class_name(str(redirect.find(key) or "")) for key in ("OldName", "NewName"))
            if old and new and old != new:
                parents[old] = new
    return parents


def _value(text: str) -> Value:
    try:
        return parse_value(text) if len(text) <= _LONGEST_VALUE else None
    except ReadError:
        return None


def _class_name(text: str) -> str:
    value = _value(text)
    name = object_name(value.path if isinstance(value, Ref) else text.strip('"')).lower()
    return "" if name == "none" else name


def room_classes(parents: dict[str, str], configured: Iterable[str]) -> dict[str, bool]:
    """For each class that the project defines or names, whether it is a room's."""
    rooms = {ROOM_DATA}
    for name in map(object_name, configured):
        rooms |= {name.lower(), f"{name.lower()}_c", re.sub("^U(?=[A-Z])", "", name).lower()}
    verdicts = dict.fromkeys(rooms, True)
    # Where each class's line of parents ends, so that a long chain of redirects is walked once.
    ends: dict[str, str] = {}
    for name in parents:
        seen, ancestor = set(), name
        while ancestor in parents and ancestor not in rooms and ancestor not in seen and ancestor not in ends:
            seen.add(ancestor)
            ancestor = parents[ancestor]
        ancestor = ends.get(ancestor, ancestor)
        ends |= dict.fromkeys(seen, ancestor)
        if ancestor in rooms:
            verdicts[name] = True
        elif ancestor in ("object", "dataasset", "primarydataasset"):
            verdicts[name] = False
    return verdicts
