"""The add-on's two menu entries."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import CollectionProperty, StringProperty
from bpy_extras.io_utils import ImportHelper

from .markers import ROOM, build_room, room_collections
from .room_file import load_room, project_around, usd_file
from .usd_export import export_room

_PROJECT, _DOMAIN = "flxgate_project", "flxgate_domain"


class ImportRoom(bpy.types.Operator, ImportHelper):
    """Build or refresh a room's markers from its JSON"""

    bl_idname = "flxgate.import_room"
    bl_label = "Import Room Data"
    bl_options = {"REGISTER", "UNDO"}

    filter_glob: StringProperty(default="*.json", options={"HIDDEN"})
    directory: StringProperty(subtype="DIR_PATH", options={"HIDDEN", "SKIP_SAVE"})
    files: CollectionProperty(type=bpy.types.OperatorFileListElement, options={"HIDDEN", "SKIP_SAVE"})

    def execute(self, context: Any) -> set[str]:
        files = [Path(self.directory, file.name) for file in self.files if file.name] or [Path(self.filepath)]
        try:
            rooms = [load_room(file) for file in files]  # All first, so that one bad file changes nothing.
        except ValueError as error:
            return _refuse(self, str(error))
        for file, room in zip(files, rooms, strict=True):
            collection = build_room(room, context.scene)
            collection[_PROJECT] = str(project_around(file) or collection.get(_PROJECT, ""))
            collection[_DOMAIN] = collection.get(_DOMAIN) or room.type or "General"
        self.report({"INFO"}, f"Imported {', '.join(room.name for room in rooms)}")
        return {"FINISHED"}


class ExportRoom(bpy.types.Operator):
    """Write the active room's Geo collection into its Unreal project as USD"""

    bl_idname = "flxgate.export_room"
    bl_label = "Export Room"

    room: StringProperty(name="Room", options={"SKIP_SAVE"})
    domain: StringProperty(name="Domain", description="The folder in Content/UsdAssets/Rooms", options={"SKIP_SAVE"})
    project: StringProperty(name="Project", description="The folder with the .uproject", options={"SKIP_SAVE"})

    def invoke(self, context: Any, event: Any) -> set[str]:
        if collection := self._collection(context):
            self.room, self.domain, self.project = collection[ROOM], collection[_DOMAIN], collection[_PROJECT]
            return set(context.window_manager.invoke_props_dialog(self, width=500))
        return self.execute(context)

    def execute(self, context: Any) -> set[str]:
        if not bpy.app.build_options.usd:
            return _refuse(self, "This Blender was built without USD. Use a build from blender.org")
        collection = self._collection(context)
        if collection is None:
            return _refuse(self, "Import a room, then select its collection or one of its objects")
        folder, domain = self.project or collection[_PROJECT], self.domain or collection[_DOMAIN]
        project = Path(bpy.path.abspath(folder))
        if not (folder and project.is_dir()):
            return _refuse(self, "Set Project to the folder that holds the .uproject")
        file = usd_file(project, domain, collection[ROOM])
        try:
            export_room(collection, file, context)
        except (ValueError, OSError, RuntimeError) as error:
            return _refuse(self, str(error))
        collection[_PROJECT], collection[_DOMAIN] = folder, domain
        self.report({"INFO"}, f"Wrote {file}")
        return {"FINISHED"}

    def _collection(self, context: Any) -> Any:
        rooms = room_collections()
        if self.room:
            return next((room for room in rooms if room[ROOM] == self.room), None)
        selected = context.active_object.users_collection if context.active_object else ()
        for active in (context.collection, *selected):
            for room in rooms:
                if active == room or active in room.children_recursive:
                    return room
        return rooms[0] if len(rooms) == 1 else None


def _refuse(operator: Any, message: str) -> set[str]:
    operator.report({"ERROR"}, message)
    return {"CANCELLED"}


def _import_entry(menu: Any, context: Any) -> None:
    menu.layout.operator(ImportRoom.bl_idname, text="Room Data (.json)")


def _export_entry(menu: Any, context: Any) -> None:
    menu.layout.operator(ExportRoom.bl_idname, text="Export Room (.usd)")


def register() -> None:
    bpy.utils.register_class(ImportRoom)
    bpy.utils.register_class(ExportRoom)
    bpy.types.TOPBAR_MT_file_import.append(_import_entry)
    bpy.types.TOPBAR_MT_file_export.append(_export_entry)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_export.remove(_export_entry)
    bpy.types.TOPBAR_MT_file_import.remove(_import_entry)
    bpy.utils.unregister_class(ExportRoom)
    bpy.utils.unregister_class(ImportRoom)
