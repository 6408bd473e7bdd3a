"""Where an actor stands."""

import math

from flxgate import limits
from flxgate.assets.describer import stored
from flxgate.text.shorthand import TRANSFORM_DECIMALS, number_of, rounded
from flxgate.unreal.model import Object, Struct
from flxgate.unreal.plain import Plain

Vector = tuple[float, float, float]

_FARTHEST = 1e15  # In centimetres, far past the edge of the largest world.
_XYZ = ("X", "Y", "Z")
# By its stored name: its name in the text, its members, and their default.
TRANSFORM = {
    "RelativeLocation": ("Location", _XYZ, 0.0),
    "RelativeRotation": ("Rotation", ("Pitch", "Yaw", "Roll"), 0.0),
    "RelativeScale3D": ("Scale", _XYZ, 1.0),
}


def transform_of(component: Object) -> dict[str, Plain]:
    """The parts that it stores. The others are as in its class."""
    return {
        label: {
            member: rounded(number, TRANSFORM_DECIMALS[name])
            for member, number in zip(members, _part(component, name), strict=True)
        }
        for name, (label, members, _) in TRANSFORM.items()
        if isinstance(stored(component).find(name), Struct)
    }


def world_position(component: Object) -> Vector | None:
    """Follows attachments inside the file. What a component leaves to its class is taken to be no offset.

    None if it has no place: the attachments loop, or a number is out of all range.
    """
    position = _part(component, "RelativeLocation")
    for _ in range(limits.NESTING):
        parent = stored(component).target("AttachParent")
        if parent is None or stored(component).flag("bAbsoluteLocation"):
            return position if all(abs(length) < _FARTHEST for length in position) else None
        if not all(map(math.isfinite, _part(parent, "RelativeRotation"))):
            break
        position, component = _in_parent(position, parent), parent
    return None


def _part(component: Object, name: str) -> Vector:
    _, members, default = TRANSFORM[name]
    value = stored(component).find(name)
    x, y, z = (number_of(value, member, default) if isinstance(value, Struct) else default for member in members)
    return x, y, z


def _in_parent(point: Vector, parent: Object) -> Vector:
    """Unreal scales, then rolls about X, pitches about Y and yaws about Z."""
    x, y, z = (length * scale for length, scale in zip(point, _part(parent, "RelativeScale3D"), strict=True))
    pitch, yaw, roll = map(math.radians, _part(parent, "RelativeRotation"))
    y, z = _turned(y, z, -roll)
    x, z = _turned(x, z, pitch)
    x, y = _turned(x, y, yaw)
    origin = _part(parent, "RelativeLocation")
    return origin[0] + x, origin[1] + y, origin[2] + z


def _turned(first: float, second: float, angle: float) -> tuple[float, float]:
    return first * math.cos(angle) - second * math.sin(angle), first * math.sin(angle) + second * math.cos(angle)
