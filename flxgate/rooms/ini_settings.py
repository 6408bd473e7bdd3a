"""Reads room sizes and room classes from ini files."""

import math

from flxgate.errors import ReadError
from flxgate.rooms.grid import Vector
from flxgate.rooms.settings import Sizes
from flxgate.unreal.ini import Setting, read_ini
from flxgate.unreal.model import Ref, Struct, Value
from flxgate.unreal.paths import object_name
from flxgate.unreal.t3d.values import parse_value

_GAME_SECTION = "/script/proceduraldungeon.proceduraldungeonsettings"
# A size or a class is one short line. Parsed, a value takes up to a hundred times the memory of its text.
_LONGEST_VALUE = 10_000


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


def default_room_classes(text: str) -> list[str]:
    names = (_class_name(setting.text) for setting in read_ini(text) if setting.key == "defaultroomdataclass")
    return list(filter(None, names))


def _value(text: str) -> Value:
    try:
        return parse_value(text) if len(text) <= _LONGEST_VALUE else None
    except ReadError:
        return None


def _class_name(text: str) -> str:
    value = _value(text)
    name = object_name(value.path if isinstance(value, Ref) else text.strip('"')).lower()
    return "" if name == "none" else name
