"""Which room a room's level says it belongs to."""

from flxgate.rooms.facts import LevelLink
from flxgate.unreal.inheritance import class_chain
from flxgate.unreal.library import Library
from flxgate.unreal.model import Ref
from flxgate.unreal.paths import short_path

_ROOM_LEVEL = "/script/proceduraldungeon.roomlevel"
_PLAIN_LEVEL = "/script/engine.levelscriptactor"


def read_level_link(level: Ref | None, library: Library) -> LevelLink:
    link = LevelLink(level=short_path(level.path) if level else "")
    asset = library.find(level.path) if level else None
    if level is None or asset is None or asset.main is None or asset.main.class_name != "World":
        return link
    lineage = class_chain(level.path, library)
    root = lineage.classes[-1].lower() if asset.blueprints else _PLAIN_LEVEL
    if root == _PLAIN_LEVEL:
        return link._replace(data="", is_room_level=False)
    stored = (layer.stored.find("Data") for layer in reversed(lineage.layers))
    if data := next((value for value in stored if isinstance(value, Ref)), None):
        room = library.find(data.path)
        return link._replace(data=room.file if room else short_path(data.path))
    # Any other C++ class may set Data itself.
    return link._replace(data="") if root == _ROOM_LEVEL else link
