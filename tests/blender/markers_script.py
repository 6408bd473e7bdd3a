"""Runs inside Blender: installs the add-on, imports rooms, and writes what it finds as JSON."""

import json
import sys
from pathlib import Path

import bpy
from mathutils import Vector

folder = Path(sys.argv[-1])
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.preferences.addon_install(filepath=str(folder / "addon.zip"))
bpy.ops.preferences.addon_enable(module="flxgate_rooms")


def described(item):
    corners = [item.matrix_world @ Vector(corner) for corner in item.bound_box]
    return {
        "position": [round(number, 3) for number in item.matrix_world.translation],
        "points_to": [round(number, 3) for number in item.matrix_world.col[2][:3]],
        "box": [[round(pick(corner[axis] for corner in corners), 3) for axis in range(3)] for pick in (min, max)],
        "display": item.display_type if item.data else item.empty_display_type,
        "edges_and_faces": [len(item.data.edges), len(item.data.polygons)] if item.data else None,
        "properties": {key: item[key] for key in item.keys() if key.startswith("door_")},  # noqa: SIM118
    }


def scene():
    bpy.context.view_layer.update()
    return {
        room.name: {
            part.name: {
                "is_rendered": not part.hide_render,
                "objects": {item.name: described(item) for item in part.objects},
            }
            for part in room.children
        }
        for room in bpy.context.scene.collection.children
    }


def refusal(operator, **properties):
    try:
        operator(**properties)
    except RuntimeError as error:
        return str(error)
    return ""


def import_rooms(*names):
    return refusal(bpy.ops.flxgate.import_room, directory=str(folder), files=[{"name": name} for name in names])


seen = {}
import_rooms("Hall.json")
seen["first"] = scene()

wall = bpy.data.objects.new("Wall", bpy.data.meshes.new("Wall"))
bpy.data.collections["Geo"].objects.link(wall)
wall.parent = bpy.data.objects["Door_North_0"]
seen["modelled"] = scene()
seen["refusals"] = [import_rooms("Bend.json", name) for name in ("Broken.json", "Wrong.json", "Absent.json")]
seen["after_refusals"] = scene()

import_rooms("Moved.json", "Bend.json")
seen["second"] = scene()
seen["mesh_count"] = len(bpy.data.meshes)
seen["has_usd"] = bpy.app.build_options.usd
seen["export"] = refusal(bpy.ops.flxgate.export_room, room="Bend", project=str(folder))
bpy.ops.preferences.addon_disable(module="flxgate_rooms")
(folder / "seen.json").write_text(json.dumps(seen))
