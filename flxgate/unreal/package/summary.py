"""The summary at the start of a package: its versions, and where its tables are."""

import struct
from typing import NamedTuple

from flxgate.errors import ReadError, UnsupportedError
from flxgate.unreal.model import FORTNITE_MAIN
from flxgate.unreal.package.cursor import Cursor

TAG = b"\xc1\x83\x2a\x9e"
NEWEST_LEGACY = -9
NEWEST_UE5 = 1018
UE_4_20 = 516

_COOKED_FLAGS = 0x80000000 | 0x200 | 0x2000
_COOKED = "it is cooked, so it holds no editor data. Commit the editor's own file, or exclude this one"
_PAIR = struct.Struct("<ii")
_I64 = struct.Struct("<q")


class Versions(NamedTuple):
    """The numbers that layouts depend on. A custom version that a package does not list is -1."""

    ue4: int
    ue5: int
    framework: int
    blueprints: int
    release: int
    editor: int
    ue5_main: int
    ue5_release: int
    fortnite: int


_CUSTOM_VERSIONS = {
    "framework": "CFFC743F43B04480939114DF171D2073",
    "blueprints": "B0D832E41F894F0DACCF7EB736FD4AA2",
    "release": "9C54D522A8264FBE9421074661B482D0",
    "editor": "E4B068EDF49442E9A231DA0B2E46BB41",
    "ue5_main": "697DD581E64F41ABAA4A51ECBEB7B628",
    "ue5_release": "D89B5E4224BD4D468412ACA8DF641779",
    "fortnite": FORTNITE_MAIN,
}


class Table(NamedTuple):
    length: int
    offset: int


class Summary(NamedTuple):
    versions: Versions
    custom_versions: dict[str, int]
    header_size: int
    package_name: str
    names: Table
    soft_paths: Table
    exports: Table
    imports: Table
    depends_offset: int
    asset_registry_offset: int
    bulk_data_offset: int


def read_summary(cursor: Cursor) -> Summary:
    legacy = cursor.i32()
    if legacy >= 0:
        raise ReadError("it is not from Unreal Engine 4 or 5")
    if legacy != -4:
        cursor.i32()
    ue4 = cursor.i32()
    ue5 = cursor.i32() if legacy <= -8 else 0
    if legacy < NEWEST_LEGACY or ue5 > NEWEST_UE5:
        raise ReadError(f"its format ({legacy}, {ue5}) is newer than Unreal 5.8's. Upgrade flxgate")
    licensee = cursor.i32()
    if ue4 == ue5 == licensee == 0:
        raise UnsupportedError(_COOKED)
    if not 214 <= ue4 <= 522 or (ue5 and ue5 < 1000):
        raise ReadError(f"no Unreal release has the file version ({ue4}, {ue5})")

    if ue5 >= 1016:
        cursor.take(20)
        header_size = cursor.i32()
    custom = _read_custom_versions(cursor, legacy)
    if ue5 < 1016:
        header_size = cursor.i32()
    package_name = cursor.string()
    if cursor.i32() & _COOKED_FLAGS:
        raise UnsupportedError(_COOKED)

    names = Table(*cursor.unpack(_PAIR))
    soft_paths = Table(*cursor.unpack(_PAIR)) if ue5 >= 1008 else Table(0, 0)
    if ue4 >= 516:
        cursor.skip_string()  # localization id
    cursor.take(8 * (ue4 >= 459))  # gatherable text
    exports = Table(*cursor.unpack(_PAIR))
    imports = Table(*cursor.unpack(_PAIR))
    cursor.take(16 * (ue5 >= 1015) + 4 * (ue5 >= 1014))  # Verse cells, metadata
    depends_offset = cursor.i32()
    _skip_to_asset_registry(cursor, legacy, ue4, ue5)
    asset_registry_offset = cursor.i32()
    (bulk_data_offset,) = cursor.unpack(_I64)

    versions = Versions(ue4, ue5, **{key: custom.get(guid, -1) for key, guid in _CUSTOM_VERSIONS.items()})
    return Summary(
        versions,
        custom,
        header_size,
        package_name,
        names,
        soft_paths,
        exports,
        imports,
        depends_offset,
        asset_registry_offset,
        bulk_data_offset,
    )


def _read_custom_versions(cursor: Cursor, legacy: int) -> dict[str, int]:
    versions = {}
    for _ in range(cursor.count(8) if legacy <= -2 else 0):
        key = str(cursor.i32()) if legacy == -2 else cursor.guid()
        versions[key] = cursor.i32()
        if -5 <= legacy <= -3:
            cursor.skip_string()
    return versions


def _skip_to_asset_registry(cursor: Cursor, legacy: int, ue4: int, ue5: int) -> None:
    # Soft package references, searchable names, thumbnails, import type hierarchies.
    cursor.take(8 * (ue4 >= 384) + 4 * (ue4 >= 510) + 4 + 8 * (ue5 >= 1018))
    # Package, persistent and owner GUIDs.
    cursor.take(16 * ((ue5 < 1016) + (ue4 >= 518) + (ue4 in (518, 519))))
    cursor.take(8 * cursor.count(8))  # generations
    if ue4 < 336:
        cursor.i32()  # changelist
    for _ in range((ue4 >= 336) + (ue4 >= 444)):  # saved-by and compatible engines
        cursor.take(10)
        cursor.skip_string()
    cursor.i32()  # compression flags
    if cursor.count(16):
        raise UnsupportedError(_COOKED)
    cursor.i32()  # package source
    for _ in range(cursor.count(4)):  # additional packages to cook
        cursor.skip_string()
    if legacy > -7:
        cursor.i32()  # texture allocations
