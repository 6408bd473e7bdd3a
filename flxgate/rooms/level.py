"""Which room a room's level says it belongs to."""

from typing import TypedDict

from flxgate.unreal.inheritance import class_chain
from flxgate.unreal.library import Library
from flxgate.unreal.model import Ref
from flxgate.unreal.paths import short_path

_ROOM_LEVEL = "/script/proceduraldungeon.roomlevel"
_PLAIN_LEVEL = "/script/engine.levelscriptactor"


class LevelLink(TypedDict):
    level: str
    """Empty if the room names none."""
    data: str | None
    """The file of the room that the level points at, empty if it points at none, and None if that is unknown."""


def read_level_link(level: Ref | None, library: Library) -> LevelLink:
    link = LevelLink(level=short_path(level.path) if level else "", data=None)
    asset = library.find(level.path) if level else None
    if level is None or asset is None or asset.main is None or asset.main.class_name != "World":
        return link
    lineage = class_chain(level.path, library)
    root = lineage.classes[-1].lower() if asset.blueprints else _PLAIN_LEVEL
    stored = (layer.stored.find("Data") for layer in reversed(lineage.layers))
    if data := next((value for value in stored if isinstance(value, Ref)), None):
        room = library.find(data.path)
        link["data"] = room.file if room else short_path(data.path)
    elif root in (_ROOM_LEVEL, _PLAIN_LEVEL):  # Any other C++ class may set Data itself.
        link["data"] = ""
    return link
