"""The outliner's folders, which a level may keep as objects, and those in files of their own."""

import hashlib
import struct

from flxgate import limits
from flxgate.assets.describer import stored
from flxgate.unreal.library import Library
from flxgate.unreal.model import Asset, Object, Struct
from flxgate.unreal.paths import package_name

FOLDER_CLASS = "ActorFolder"

_BASE_36 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_FILE_NAME_DIGITS = 25


class Folders:
    """Names the folder of each actor of one file."""

    def __init__(self, asset: Asset, library: Library) -> None:
        self._library = library
        # A map keeps a few actors itself, even when its folders are in files of their own.
        self._own_level = f"{asset.package}.{asset.main.name}:PersistentLevel" if asset.package and asset.main else ""
        self._known: dict[str, Struct | None] = dict(_folders_in(asset))

    def path_of(self, actor: Object) -> str:
        """A folder that cannot be found goes by its GUID."""
        properties = stored(actor)
        guid = properties.guid("FolderGuid")
        if not guid:
            return properties.name("FolderPath")
        labels: list[str] = []
        for _ in range(limits.NESTING):
            if not guid:
                break
            folder = self._find(guid, actor.outer_path or self._own_level)
            if folder is None or not folder.flag("bIsDeleted"):
                labels.insert(0, guid if folder is None else folder.text("FolderLabel"))
            guid = folder.guid("ParentFolderGuid") if folder else ""
        return "/".join(labels)

    def _find(self, guid: str, level: str) -> Struct | None:
        if guid not in self._known and level:
            asset = self._library.find(folder_package(level, guid))
            self._known[guid] = _folders_in(asset).get(guid) if asset else None
        return self._known.get(guid)


def folder_package(level: str, guid: str) -> str:
    """Unreal names a folder's package by a hash of its path. `level` is like `/Game/Hall.Hall:PersistentLevel`."""
    parts = "-".join(guid[start : start + 8] for start in range(0, 32, 8))
    path = f"{level}.{FOLDER_CLASS}_UID_{parts}\0".lower()
    # It is hashed as Unreal would store it: a length, which is negative for UTF-16, and then the text.
    text = path.encode("ascii" if path.isascii() else "utf-16-le", "replace")
    length = len(text) if path.isascii() else -len(text) // 2
    digest = hashlib.md5(struct.pack("<i", length) + text, usedforsecurity=False).digest()
    number = int.from_bytes(struct.pack(">4I", *struct.unpack("<4I", digest)))
    name = "".join(_BASE_36[number // 36**place % 36] for place in reversed(range(_FILE_NAME_DIGITS)))
    mount, _, inside = package_name(level)[1:].partition("/")
    return f"/{mount}/__ExternalObjects__/{inside}/{name[0]}/{name[1:3]}/{name[3:]}"


def _folders_in(asset: Asset) -> dict[str, Struct]:
    folders = (stored(item) for item in asset.objects if item.class_name == FOLDER_CLASS)
    return {folder.text("FolderGuid"): folder for folder in folders}
