"""Runs with the `bpy` module: imports a room, builds walls from its markers, and exports it in several states."""

import importlib
import os
import sys
from pathlib import Path

import bpy

project, addon, installer = Path(sys.argv[-3]), sys.argv[-2], sys.argv[-1]
bpy.ops.wm.read_factory_settings(use_empty=True)
if installer == "extension":
    # Blender's installer is a script that it runs with this, which under emulation must be a native Python.
    sys.executable = os.environ["FLXGATE_NATIVE_PYTHON"]
    bpy.ops.extensions.package_install_files(filepath=addon, repo="user_default", enable_on_install=True)
    module = "bl_ext.user_default.flxgate_rooms"
else:
    bpy.ops.preferences.addon_install(filepath=addon)
    bpy.ops.preferences.addon_enable(module=(module := "flxgate_rooms"))
bpy.context.scene.world = bpy.data.worlds.new("World")
bpy.context.scene.unit_settings.scale_length = 0.01
bpy.ops.flxgate.import_room(filepath=str(project / "Intermediate/RoomExport/Hall.json"))
bpy.context.view_layer.update()


def cube(name, location, size, collection):
    bpy.ops.mesh.primitive_cube_add(size=1, location=location)
    item = bpy.context.active_object
    item.name, item.scale = name, size
    item.users_collection[0].objects.unlink(item)
    collection.objects.link(item)
    return item


bounds = bpy.data.objects["_Bounds_Hall"]
centre, size, outside = bounds.location.copy(), bounds.dimensions.copy(), bpy.context.scene.collection
cutters = {"Inside": cube("Inside", centre, (size.x - 0.6, size.y - 0.6, size.z + 0.2), outside)}
for box in [item for item in bpy.data.objects if item.name.startswith("_DoorBox_")]:
    reach = [2 if length == min(box.dimensions) else length + 0.002 for length in box.dimensions]
    cutters[box.name] = cube(f"Cut{box.name}", box.location, reach, outside)
shell = cube("Outer Wall", centre, size, bpy.data.collections["Geo"])
for name, cutter in cutters.items():
    shell.modifiers.new(name, "BOOLEAN").object = cutter

bpy.ops.flxgate.export_room()
assert "flxgate_room" not in shell
assert bpy.context.scene.unit_settings.scale_length < 0.02

exporting = importlib.import_module(f"{module}.blender.usd_export")
every_option = exporting.exporter_options
exporting.exporter_options = lambda: every_option() - {"collection", "triangulate_meshes"}
shell.hide_set(True)
bpy.ops.flxgate.export_room(domain="AsBefore42")
assert shell.hide_get()
assert len(shell.modifiers) == len(cutters)
shell.hide_set(False)
exporting.exporter_options = every_option

shell.modifiers.remove(shell.modifiers["_DoorBox_Door_East_1"])
bpy.ops.flxgate.export_room(domain="WalledUp")

shell.parent = bounds
try:
    bpy.ops.flxgate.export_room(domain="Refused")
except RuntimeError as error:
    print(error)
print("Finished in Blender", bpy.app.version_string, flush=True)
os._exit(0)  # The module can hang as Python shuts down.
