"""Compares room JSON by value, and brings a studio's own file up to date without losing its fields."""

import json
import math
from typing import Any

from flxgate.project.paths import is_asset
from flxgate.unreal.paths import short_path

_REQUIRED = ("room_name", "room_type", "first_point", "second_point", "doors", "room_unit", "door_size")
_OPTIONAL = ("door_offset", "boxes", "level", "properties")
_REQUIRED_OF_DOORS = ("position", "direction", "type")
_OPTIONAL_OF_DOORS = ("size", "offset")


def recorded_source(data: Any) -> str:
    """The source of a file that flxgate wrote. A file with none, or with fields of its own, is a studio's."""
    if not isinstance(data, dict) or not set(data) <= {*_REQUIRED, *_OPTIONAL, "source"}:
        return ""
    doors = data["doors"] if isinstance(data.get("doors"), list) else []
    known = {*_REQUIRED_OF_DOORS, *_OPTIONAL_OF_DOORS}
    if any(isinstance(door, dict) and not set(door) <= known for door in doors):
        return ""
    source = data.get("source")
    return source if isinstance(source, str) and is_asset(source) else ""


def updated(committed: Any, fresh: dict[str, Any]) -> dict[str, Any]:
    """What the committed file should hold. It is up to date if `same_value` holds between the two."""
    if not isinstance(committed, dict):
        return fresh
    fresh = dict(fresh)
    if all(same_value(*pair) for pair in zip(_corners(committed), _corners(fresh), strict=True)):
        fresh.update({name: committed[name] for name in ("first_point", "second_point")})
    if recorded_source(committed):
        return fresh
    if not fresh["room_type"] and isinstance(committed.get("room_type"), str):
        fresh["room_type"] = committed["room_type"]
    if isinstance(committed.get("level"), str) and short_path(committed["level"]) == short_path(fresh.get("level", "")):
        fresh["level"] = committed["level"]
    if isinstance(committed.get("properties"), dict):
        known = fresh.get("properties", {})
        fresh["properties"] = {name: known.get(name, value) for name, value in committed["properties"].items()}
    if "boxes" in committed:
        fresh.setdefault("boxes", [{"min": fresh["first_point"], "max": fresh["second_point"]}])
    old_doors = committed["doors"] if isinstance(committed.get("doors"), list) else []
    fresh["doors"] = [
        _updated_door(old, new, fresh)
        for old, new in zip(_paired(old_doors, fresh["doors"]), fresh["doors"], strict=True)
    ]
    return _merged(committed, fresh, _REQUIRED, _OPTIONAL)


def _merged(
    old: dict[str, Any], new: dict[str, Any], required: tuple[str, ...], optional: tuple[str, ...]
) -> dict[str, Any]:
    merged = dict(old)
    for name in (*required, *(name for name in optional if name in old)):
        if name not in new:
            del merged[name]
        elif isinstance(old.get(name), dict):
            merged[name] = old[name] | new[name] if isinstance(new[name], dict) else new[name]
        else:
            merged[name] = new[name]
    return merged


def _updated_door(old: Any, new: dict[str, Any], room: dict[str, Any]) -> dict[str, Any]:
    complete = {"size": room["door_size"], "offset": room["door_offset"], **new}
    return _merged(old if isinstance(old, dict) else {}, complete, _REQUIRED_OF_DOORS, _OPTIONAL_OF_DOORS)


def _paired(old_doors: list[Any], new_doors: list[dict[str, Any]]) -> list[Any]:
    """For each door, the committed one in the same place, or else the next that has moved."""
    left = list(old_doors)
    pairs = []
    for new in new_doors:
        same = (old for old in left if isinstance(old, dict) and _place(old) == _place(new))
        pairs.append(match := next(same, None))
        if match is not None:
            left.remove(match)
    return [old if old is not None or not left else left.pop(0) for old in pairs]


def _place(door: dict[str, Any]) -> tuple[Any, Any]:
    return door.get("position"), door.get("direction")


def _corners(data: dict[str, Any]) -> list[Any]:
    """Sorted on each axis, since either order is the same room."""
    try:
        return [sorted([data["first_point"][axis], data["second_point"][axis]]) for axis in "xyz"]
    except (KeyError, TypeError):
        return [None] * 3


def room_differences(dumped: dict[str, Any], saved: dict[str, Any]) -> list[str]:
    """A dump spells a subclass's properties otherwise than a package does, so they are not compared."""
    names = (name for name in (*_REQUIRED, *_OPTIONAL) if name != "properties")
    return [
        f"{name} is {json.dumps(dumped.get(name))} in the dump, but {json.dumps(saved.get(name))} in the asset"
        for name in names
        if not same_value(dumped.get(name), saved.get(name))
    ]


def same_value(first: Any, second: Any) -> bool:
    if isinstance(first, dict) and isinstance(second, dict):
        return first.keys() == second.keys() and all(same_value(first[key], second[key]) for key in first)
    if isinstance(first, list) and isinstance(second, list):
        return len(first) == len(second) and all(map(same_value, first, second))
    if isinstance(first, bool) != isinstance(second, bool):
        return False
    if isinstance(first, float) and isinstance(second, float):
        # The editor writes its 32-bit 0.1 as 0.10000000149, and a dump rounds to six places.
        return math.isclose(first, second, rel_tol=2e-7, abs_tol=1e-6)
    return bool(first == second)
