"""Writes a room's Geo collection as USD, with whichever options this Blender has."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import bpy

from .markers import GEO, MARKER, ROOM, part_of

_OPTIONS = {
    "evaluation_mode": "RENDER",
    "triangulate_meshes": True,
    "export_subdivision": "TESSELLATE",
    "export_custom_properties": True,
    "convert_world_material": False,
    "convert_orientation": False,
    "export_animation": False,
    "use_instancing": False,
    "visible_objects_only": False,
}


def exporter_options() -> set[str]:
    return set(bpy.ops.wm.usd_export.get_rna_type().properties.keys())


def export_room(collection: Any, file: Path, context: Any) -> None:
    """Raises ValueError with a message for the artist. The scene is left as it was."""
    geo = part_of(collection, GEO)
    objects = list(geo.all_objects) if geo else []
    _refuse_what_would_go_wrong(objects, collection[ROOM])
    available = exporter_options()
    with ExitStack() as undo:
        # Blender 4.2 and 4.3 would apply the scene's Unit Scale, which the markers do not.
        _change(undo, context.scene.unit_settings, "scale_length", 1.0)
        for item in objects:
            if item.library is None and ROOM not in item:
                undo.callback(item.pop, ROOM)
            if item.library is None:
                item[ROOM] = collection[ROOM]
            if "triangulate_meshes" not in available and item.type == "MESH":
                undo.callback(item.modifiers.remove, item.modifiers.new("flxgate", "TRIANGULATE"))
        if "collection" in available:
            chosen = {"collection": geo.name, "selected_objects_only": False}
        else:
            _select_only(undo, objects, context.view_layer)
            chosen = {"selected_objects_only": True}
        file.parent.mkdir(parents=True, exist_ok=True)
        options = {name: value for name, value in (_OPTIONS | chosen).items() if name in available}
        if bpy.ops.wm.usd_export(filepath=str(file), **options) != {"FINISHED"}:
            raise ValueError(f"Blender could not write {file}")


def _refuse_what_would_go_wrong(objects: list[Any], room_name: str) -> None:
    if not any(item.type != "EMPTY" or item.instance_collection for item in objects):
        raise ValueError(f"The Geo collection of {room_name} is empty. Move the room's objects into it")
    siblings: dict[tuple[Any, str], str] = {}
    for item in objects:
        if marker := next((other for other in _with_parents(item) if MARKER in other), None):
            mend = "Unlink it from Geo" if marker is item else f"Clear the parent of {item.name}"
            raise ValueError(f"The marker {marker.name} would be exported. {mend}")
        # Before 4.5, Blender silently keeps only one of the objects whose names become the same in USD.
        twin = siblings.setdefault((item.parent, re.sub(r"^\d|[^A-Za-z0-9]", "_", item.name)), item.name)
        if twin != item.name and bpy.app.version < (4, 5):
            raise ValueError(f"{twin} and {item.name} would get the same name in USD. Rename one")


def _with_parents(item: Any) -> Iterator[Any]:
    while item:
        yield item
        item = item.parent


def _change(undo: ExitStack, holder: Any, name: str, value: Any) -> None:
    undo.callback(setattr, holder, name, getattr(holder, name))
    setattr(holder, name, value)


def _select_only(undo: ExitStack, objects: list[Any], view_layer: Any) -> None:
    """Before 4.2 the exporter takes only a selection, and what is hidden cannot be selected."""
    for item in list(view_layer.objects):
        undo.callback(item.hide_set, item.hide_get())
        undo.callback(item.select_set, item.select_get())
        item.select_set(False)
    for item in (item for item in objects if not item.hide_render):
        _change(undo, item, "hide_select", False)
        _change(undo, item, "hide_viewport", False)
        if item.name in view_layer.objects:
            item.hide_set(False)
            item.select_set(True)
        if not item.select_get():
            raise ValueError(f"{item.name} is in a hidden collection. Show it, or disable it in renders")
