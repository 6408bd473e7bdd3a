"""Builds a room's collection, and the markers that an artist models against."""

from __future__ import annotations

import itertools
import math
from typing import Any

import bpy

from ..rooms.grid import STEPS, Box, Door, Room, Vector, to_blender

ROOM, ROLE, MARKER = "flxgate_room", "flxgate_role", "flxgate_marker"
MARKERS, GEO = "_Markers", "Geo"
# A larger grid would stall Blender, and be too dense to see.
_MOST_GRID_LINES = 50_000

Line = tuple[Vector, Vector]


def room_collections() -> list[Any]:
    """Names repeat and get a `.001`, so the add-on knows its collections by their properties."""
    return [collection for collection in bpy.data.collections if ROOM in collection]


def part_of(room_collection: Any, role: str) -> Any:
    return next((child for child in room_collection.children if child.get(ROLE) == role), None)


def build_room(room: Room, scene: Any) -> Any:
    collection = next((item for item in room_collections() if item[ROOM] == room.name), None)
    if collection is None:
        collection = bpy.data.collections.new(room.name)
        collection[ROOM] = room.name
    if not scene.user_of_id(collection):
        scene.collection.children.link(collection)
    markers = _part(collection, MARKERS)
    markers.hide_render = True
    _part(collection, GEO)
    _clear(markers)

    for box in room.boxes:
        _add_wire(markers, f"_Bounds_{room.name}", room.extent(box).centre, _edges(room.extent(box)))
    grid = [line for box in room.solid_boxes for line in _grid_lines(box)]
    _add_wire(
        markers,
        f"_Grid_{room.name}",
        Vector(0, 0, 0),
        [(room.corner_position(a), room.corner_position(b)) for a, b in grid],
    )
    for index, door in enumerate(room.doors):
        name = f"Door_{door.place.direction}_{index}"
        _add_arrow(markers, name, room, door)
        _add_wire(markers, f"_DoorBox_{name}", room.door_extent(door).centre, _edges(room.door_extent(door)))
    return collection


def _part(room_collection: Any, role: str) -> Any:
    part = part_of(room_collection, role)
    if part is None:
        part = bpy.data.collections.new(role)
        part[ROLE] = role
        room_collection.children.link(part)
    return part


def _clear(markers: Any) -> None:
    """Removes only the add-on's own objects, and leaves whatever was parented to them where it stands."""
    for marker in [item for item in markers.objects if MARKER in item]:
        for child in marker.children:
            placement = child.matrix_world.copy()
            child.parent = None
            child.matrix_world = placement
        mesh = marker.data
        bpy.data.objects.remove(marker)
        if mesh and not mesh.users:
            bpy.data.meshes.remove(mesh)


def _add(markers: Any, name: str, data: Any, position: Vector) -> Any:
    marker = bpy.data.objects.new(name, data)
    marker.location = to_blender(position)
    marker.hide_render = True
    marker[MARKER] = True
    markers.objects.link(marker)
    return marker


def _add_wire(markers: Any, name: str, origin: Vector, lines: list[Line]) -> None:
    numbers = {point: number for number, point in enumerate(dict.fromkeys(end for line in lines for end in line))}
    edges = dict.fromkeys((numbers[start], numbers[end]) for start, end in lines if start != end)
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata([to_blender(point.plus(origin, -1)) for point in numbers], list(edges), [])
    _add(markers, name, mesh, origin).display_type = "WIRE"


def _add_arrow(markers: Any, name: str, room: Room, door: Door) -> None:
    arrow = _add(markers, name, None, room.door_base(door))
    outward = to_blender(STEPS[door.place.direction])
    arrow.empty_display_type = "SINGLE_ARROW"
    arrow.empty_display_size = min(room.unit.x, room.unit.y) / 200
    # The arrow is drawn along its own Z, so it is laid flat and then turned.
    arrow.rotation_euler = (0, math.pi / 2, math.atan2(outward.y + 0.0, outward.x))
    arrow.show_name = True
    arrow["door_direction"] = door.place.direction
    arrow["door_cell_x"], arrow["door_cell_y"], arrow["door_cell_z"] = door.place.cell
    arrow["door_type"] = door.type


def _edges(box: Box) -> list[Line]:
    corners = [Vector(*corner) for corner in itertools.product(*zip(*box, strict=True))]
    return [(corners[n], corners[n | bit]) for n in range(8) for bit in (1, 2, 4) if not n & bit]


def _grid_lines(box: Box) -> list[Line]:
    """Across every floor, and up the walls."""
    low, high = box
    xs, ys, zs = (range(math.ceil(low[axis]), math.floor(high[axis]) + 1) for axis in range(3))
    if (len(xs) + len(ys)) * (len(zs) + 2) > _MOST_GRID_LINES:
        return _edges(box)
    lines = [(Vector(x, low.y, z), Vector(x, high.y, z)) for x in xs for z in zs]
    lines += [(Vector(low.x, y, z), Vector(high.x, y, z)) for y in ys for z in zs]
    posts = dict.fromkeys([*itertools.product(xs, (low.y, high.y)), *itertools.product((low.x, high.x), ys)])
    return lines + [(Vector(x, y, low.z), Vector(x, y, high.z)) for x, y in posts]
