"""The summary at the start of a package: its versions, and where its tables are."""

import struct
from typing import NamedTuple

import msgspec

from flxgate.errors import ReadError, UnsupportedError
from flxgate.unreal.model import FORTNITE_MAIN
from flxgate.unreal.package.cursor import Cursor
from flxgate.unreal.package.versions import (
    LEGACY_CUSTOM_VERSIONS_BY_ENUM,
    LEGACY_CUSTOM_VERSIONS_BY_GUID,
    LEGACY_CUSTOM_VERSIONS_WITHOUT_NAMES,
    LEGACY_WITH_UE5_VERSION,
    LEGACY_WITHOUT_TEXTURE_ALLOCATIONS,
    LEGACY_WITHOUT_UE3_VERSION,
    UE5_ADD_SOFTOBJECTPATH_LIST,
    UE5_IMPORT_TYPE_HIERARCHIES,
    UE5_INITIAL_VERSION,
    UE5_METADATA_SERIALIZATION_OFFSET,
    UE5_PACKAGE_SAVED_HASH,
    UE5_PAYLOAD_TOC,
    UE5_VERSE_CELLS,
    VER_UE4_ADD_STRING_ASSET_REFERENCES_MAP,
    VER_UE4_ADDED_PACKAGE_OWNER,
    VER_UE4_ADDED_PACKAGE_SUMMARY_LOCALIZATION_ID,
    VER_UE4_ADDED_SEARCHABLE_NAMES,
    VER_UE4_CORRECT_LICENSEE_FLAG,
    VER_UE4_ENGINE_VERSION_OBJECT,
    VER_UE4_NON_OUTER_PACKAGE_IMPORT,
    VER_UE4_OLDEST_LOADABLE_PACKAGE,
    VER_UE4_PACKAGE_SUMMARY_HAS_COMPATIBLE_ENGINE_VERSION,
    VER_UE4_SERIALIZE_TEXT_IN_PACKAGES,
)

TAG = b"\xc1\x83\x2a\x9e"
NEWEST_LEGACY = -9
NEWEST_UE5 = UE5_IMPORT_TYPE_HIERARCHIES
UE_4_20 = VER_UE4_ADDED_PACKAGE_SUMMARY_LOCALIZATION_ID

# The lowest file version that no earlier release writes, for packages that do not say which editor saved them.
_FIRST_RELEASES = (
    (1018, (5, 7)), (1014, (5, 6)), (1013, (5, 5)), (1010, (5, 4)), (1009, (5, 2)), (1005, (5, 1)), (1000, (5, 0)),
    (519, (4, 26)), (518, (4, 24)), (517, (4, 21)),
)  # fmt: skip
_COOKED_FLAGS = 0x80000000 | 0x200 | 0x2000  # editor data filtered, cooked, unversioned properties
_PAIR = struct.Struct("<ii")
_ENGINE_VERSION = struct.Struct("<HH6x")  # major, minor, then patch and changelist
_I64 = struct.Struct("<q")


class Versions(msgspec.Struct, frozen=True):
    """The version numbers that a package was saved with. The `versions` module names the values that matter.

    All but the first two are custom versions, which parts of the engine count for themselves. A package lists only
    those that it used, and the others are -1 here.
    """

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
    """How many rows one of the header's tables has, and the byte at which it starts."""

    length: int
    offset: int


class Summary(NamedTuple):
    """The first fields of a package, which say how to read the rest. Offsets are from the start of the file."""

    versions: Versions
    custom_versions: dict[str, int]
    header_size: int
    package_name: str
    names: Table
    soft_paths: Table
    exports: Table
    imports: Table
    metadata_offset: int
    depends_offset: int
    soft_packages: Table
    searchable_names_offset: int
    saved_by: tuple[int, int]
    """The editor's major and minor version. Both are zero in some files."""
    asset_registry_offset: int
    bulk_data_offset: int
    trailer_offset: int


def read_summary(cursor: Cursor) -> Summary:
    legacy = cursor.i32()
    if legacy >= 0:
        raise ReadError("it is not from Unreal Engine 4 or 5")
    if legacy != LEGACY_WITHOUT_UE3_VERSION:
        cursor.i32()
    ue4 = cursor.i32()
    ue5 = cursor.i32() if legacy <= LEGACY_WITH_UE5_VERSION else 0
    if legacy < NEWEST_LEGACY or ue5 > NEWEST_UE5:
        raise ReadError(f"its format ({legacy}, {ue5}) is newer than Unreal 5.8's", mend="Upgrade flxgate")
    licensee = cursor.i32()
    if ue4 == ue5 == licensee == 0:
        raise _cooked()
    is_known_ue4 = VER_UE4_OLDEST_LOADABLE_PACKAGE <= ue4 <= VER_UE4_CORRECT_LICENSEE_FLAG
    if not is_known_ue4 or (ue5 and ue5 < UE5_INITIAL_VERSION):
        raise ReadError(f"no Unreal release has the file version ({ue4}, {ue5})")

    if ue5 >= UE5_PACKAGE_SAVED_HASH:
        cursor.take(20)  # saved hash
        header_size = cursor.i32()
    custom = _read_custom_versions(cursor, legacy)
    if ue5 < UE5_PACKAGE_SAVED_HASH:
        header_size = cursor.i32()
    package_name = cursor.string()
    flags = cursor.i32()
    names = Table(*cursor.unpack(_PAIR))
    # Damage further up makes nonsense of the flags too.
    if not (names.length >= 0 and cursor.position <= names.offset <= header_size):
        raise ReadError("its table of names lies outside the header")
    if flags & _COOKED_FLAGS:
        raise _cooked()
    soft_paths = Table(*cursor.unpack(_PAIR)) if ue5 >= UE5_ADD_SOFTOBJECTPATH_LIST else Table(0, 0)
    if ue4 >= VER_UE4_ADDED_PACKAGE_SUMMARY_LOCALIZATION_ID:
        cursor.skip_string()  # localization id
    cursor.take(8 * (ue4 >= VER_UE4_SERIALIZE_TEXT_IN_PACKAGES))  # gatherable text
    exports = Table(*cursor.unpack(_PAIR))
    imports = Table(*cursor.unpack(_PAIR))
    cursor.take(16 * (ue5 >= UE5_VERSE_CELLS))
    metadata_offset = cursor.i32() if ue5 >= UE5_METADATA_SERIALIZATION_OFFSET else 0
    depends_offset = cursor.i32()
    soft_packages = Table(*cursor.unpack(_PAIR)) if ue4 >= VER_UE4_ADD_STRING_ASSET_REFERENCES_MAP else Table(0, 0)
    searchable_names_offset = cursor.i32() if ue4 >= VER_UE4_ADDED_SEARCHABLE_NAMES else 0
    saved_by = _read_to_asset_registry(cursor, legacy, ue4, ue5)
    asset_registry_offset = cursor.i32()
    (bulk_data_offset,) = cursor.unpack(_I64)
    trailer_offset = _read_trailer_offset(cursor) if ue5 >= UE5_PAYLOAD_TOC else 0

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
        metadata_offset,
        depends_offset,
        soft_packages,
        searchable_names_offset,
        saved_by,
        asset_registry_offset,
        bulk_data_offset,
        trailer_offset,
    )


def oldest_editor(summary: Summary) -> tuple[int, int]:
    """The major and minor version of the oldest editor that can open the package."""
    if summary.saved_by[0]:
        return summary.saved_by
    version = summary.versions.ue5 or summary.versions.ue4
    return next((release for first, release in _FIRST_RELEASES if version >= first), (0, 0))


def _cooked() -> UnsupportedError:
    return UnsupportedError(
        "it is cooked, so it holds no editor data", mend="Commit the editor's own file, or exclude this one"
    )


def _read_custom_versions(cursor: Cursor, legacy: int) -> dict[str, int]:
    versions = {}
    for _ in range(cursor.count(8) if legacy <= LEGACY_CUSTOM_VERSIONS_BY_ENUM else 0):
        key = str(cursor.i32()) if legacy == LEGACY_CUSTOM_VERSIONS_BY_ENUM else cursor.guid()
        versions[key] = cursor.i32()
        if LEGACY_CUSTOM_VERSIONS_WITHOUT_NAMES < legacy <= LEGACY_CUSTOM_VERSIONS_BY_GUID:
            cursor.skip_string()
    return versions


def _read_to_asset_registry(cursor: Cursor, legacy: int, ue4: int, ue5: int) -> tuple[int, int]:
    """Gives the version of the editor that saved the package, which is all that is wanted of these fields."""
    cursor.take(4)  # thumbnails
    cursor.take(8 * (ue5 >= UE5_IMPORT_TYPE_HIERARCHIES))
    cursor.take(16 * (ue5 < UE5_PACKAGE_SAVED_HASH))  # package GUID
    cursor.take(16 * (ue4 >= VER_UE4_ADDED_PACKAGE_OWNER))  # persistent GUID
    cursor.take(16 * (VER_UE4_ADDED_PACKAGE_OWNER <= ue4 < VER_UE4_NON_OUTER_PACKAGE_IMPORT))  # owner GUID
    cursor.take(8 * cursor.count(8))  # generations
    if ue4 >= VER_UE4_ENGINE_VERSION_OBJECT:
        saved_by = _read_engine_version(cursor)
    else:
        saved_by = 0, 0
        cursor.i32()  # changelist
    if ue4 >= VER_UE4_PACKAGE_SUMMARY_HAS_COMPATIBLE_ENGINE_VERSION:
        _read_engine_version(cursor)
    cursor.i32()  # compression flags
    if cursor.count(16):
        raise ReadError("it lists compressed chunks, which no editor writes")
    cursor.i32()  # package source
    for _ in range(cursor.count(4)):  # additional packages to cook
        cursor.skip_string()
    if legacy > LEGACY_WITHOUT_TEXTURE_ALLOCATIONS:
        cursor.i32()  # texture allocations
    return saved_by


def _read_trailer_offset(cursor: Cursor) -> int:
    cursor.i32()  # world tile
    cursor.take(4 * cursor.count(4))  # chunk ids
    cursor.take(12)  # preload dependencies, names that objects refer to
    return int(cursor.unpack(_I64)[0])


def _read_engine_version(cursor: Cursor) -> tuple[int, int]:
    major, minor = cursor.unpack(_ENGINE_VERSION)
    cursor.skip_string()  # branch
    return major, minor
