"""What a package names without importing it. The editor lists these in the header, for its reference viewer."""

from typing import BinaryIO

from flxgate.unreal.model import Ref
from flxgate.unreal.package.cursor import Cursor, reading
from flxgate.unreal.package.header import Header
from flxgate.unreal.package.record import NAME
from flxgate.unreal.package.versions import VER_UE4_ADDED_SOFT_OBJECT_PATH, VER_UE4_ASSETREGISTRY_DEPENDENCYFLAGS


def read_soft_packages(header: Header, stream: BinaryIO) -> list[str]:
    """The packages of its soft references. They may include the package itself."""
    table = header.summary.soft_packages
    if table.length <= 0:
        return []
    with reading("the list of soft references"):
        cursor = _cursor_at(table.offset, header, stream)
        if header.summary.versions.ue4 < VER_UE4_ADDED_SOFT_OBJECT_PATH:
            return [cursor.string().partition(".")[0] for _ in range(table.length)]
        return [_name(cursor, header) for _ in range(table.length)]


def read_use_in_game(header: Header, stream: BinaryIO) -> tuple[int, int]:
    """A bit for each import, and one for each soft package, set if the game uses it.

    Before Unreal 4.26 nothing tells, so all are set.
    """
    summary = header.summary
    if summary.versions.ue4 < VER_UE4_ASSETREGISTRY_DEPENDENCYFLAGS or summary.asset_registry_offset <= 0:
        return -1, -1
    stream.seek(summary.asset_registry_offset)
    offset = int.from_bytes(stream.read(8), "little", signed=True)
    if offset <= 0:
        return -1, -1
    with reading("the marks on its references"):
        cursor = _cursor_at(offset, header, stream)
        return _bits(cursor), _bits(cursor)


def _bits(cursor: Cursor) -> int:
    words = (cursor.i32() + 31) // 32
    return int.from_bytes(cursor.take(4 * words), "little")


def read_searchable_names(header: Header, stream: BinaryIO) -> list[tuple[Ref, list[str]]]:
    """Names, by the import that they are a part of: the tags of the struct GameplayTag, or a table's rows."""
    if header.summary.searchable_names_offset <= 0:
        return []
    with reading("the list of searchable names"):
        cursor = _cursor_at(header.summary.searchable_names_offset, header, stream)
        groups = [
            (cursor.i32(), [_name(cursor, header) for _ in range(cursor.count(8))]) for _ in range(cursor.count(8))
        ]
        return [(header.imports[-index - 1], names) for index, names in groups if index < 0]


def _cursor_at(offset: int, header: Header, stream: BinaryIO) -> Cursor:
    summary = header.summary
    # Thumbnails and the asset registry, which make up most of a header, come after both lists.
    end = (
        summary.asset_registry_offset
        if offset < summary.asset_registry_offset <= summary.header_size
        else summary.header_size
    )
    stream.seek(max(0, offset))
    return Cursor(stream.read(max(0, end - offset)) if offset > 0 else b"")


def _name(cursor: Cursor, header: Header) -> str:
    return header.name(*cursor.unpack(NAME))
