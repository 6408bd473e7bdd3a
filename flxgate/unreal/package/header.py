"""A package's name, import and export tables: all that is read of most files."""

import io
import struct
from functools import cache
from typing import BinaryIO

import msgspec

from flxgate import limits
from flxgate.errors import ReadError
from flxgate.unreal.model import Ref
from flxgate.unreal.package.cursor import Cursor, reading
from flxgate.unreal.package.summary import TAG, Summary, Table, read_summary
from flxgate.unreal.package.versions import (
    UE5_OPTIONAL_RESOURCES,
    UE5_REMOVE_OBJECT_EXPORT_PACKAGE_GUID,
    UE5_SCRIPT_SERIALIZATION_OFFSET,
    UE5_TRACK_OBJECT_EXPORT_IS_INHERITED,
    VER_UE4_64BIT_EXPORTMAP_SERIALSIZES,
    VER_UE4_COOKED_ASSETS_IN_EDITOR_SUPPORT,
    VER_UE4_LOAD_FOR_EDITOR_GAME,
    VER_UE4_NAME_HASHES_SERIALIZED,
    VER_UE4_NON_OUTER_PACKAGE_IMPORT,
    VER_UE4_PRELOAD_DEPENDENCIES_IN_COOKED_EXPORTS,
    VER_UE4_TemplateIndex_IN_COOKED_EXPORTS,
)

_SUMMARY_BYTES = 8192
_CLASS_DEFAULT_FLAG = 0x10
_DEFAULT_SUBOBJECT_FLAG = 0x40000


class Export(msgspec.Struct, frozen=True):
    """A row of the export table: one object that the package holds, and where its bytes are.

    This is Unreal's sense of the word, not a text that flxgate writes. An index above zero is another export,
    counted from 1. One below zero is an import, and zero is nothing.
    """

    class_index: int
    super_index: int
    outer_index: int
    name: str
    flags: int
    size: int
    offset: int

    @property
    def is_class_default(self) -> bool:
        return bool(self.flags & _CLASS_DEFAULT_FLAG)

    @property
    def is_default_subobject(self) -> bool:
        return bool(self.flags & _DEFAULT_SUBOBJECT_FLAG)


class Header:
    """The start of a package: the names it uses, the objects it needs (imports) and those it holds (exports)."""

    def __init__(self, stream: BinaryIO) -> None:
        self.file_size = stream.seek(0, io.SEEK_END)
        stream.seek(0)
        data = stream.read(_SUMMARY_BYTES)
        _check_tag(data)
        with reading("the summary"):
            self.summary = summary = read_summary(Cursor(data, len(TAG)))
        self._check_extent(summary)
        self.data = data + stream.read(max(0, summary.depends_offset - len(data)))
        with reading("the name table"):
            self.names = _read_names(self.data, summary)
        with reading("the import table"):
            self.imports = self._read_imports()
        with reading("the export table"):
            self.exports = self._read_exports()

    def name(self, index: int, number: int) -> str:
        return f"{self.names[index]}_{number - 1}" if number else self.names[index]

    def path_of(self, index: int) -> str:
        """The path of an import, or the bare name of an export."""
        if index < 0:
            return self.imports[-index - 1].path
        return self.exports[index - 1].name if index else ""

    def main_export(self, file_stem: str) -> int | None:
        """The position of the asset itself. It is usually named like the file, but not in an autosave or a copy."""
        top = [position for position, export in enumerate(self.exports) if export.outer_index == 0]
        for wanted in (file_stem, self.summary.package_name.rpartition("/")[2]):
            for position in top:
                if self.exports[position].name.lower() == wanted.lower():
                    return position
        return next((position for position in top if self._is_asset(self.exports[position])), None)

    def _is_asset(self, export: Export) -> bool:
        is_by_product = self.path_of(export.class_index).endswith(("GeneratedClass", "MetaData"))
        return not (is_by_product or export.is_class_default)

    def _check_extent(self, summary: Summary) -> None:
        needed = max(summary.header_size, summary.bulk_data_offset)
        if needed > self.file_size:
            raise ReadError(f"it is truncated: it has {self.file_size} bytes of at least {needed}")
        if not 0 <= summary.depends_offset <= summary.header_size:
            raise ReadError("the summary puts the tables outside the header")
        limits.check_size(summary.header_size, limits.PACKAGE_HEADER_BYTES, "its header")

    def _rows(self, table: Table, layout: struct.Struct) -> list[tuple[int, ...]]:
        if not table.length:
            return []
        return list(layout.iter_unpack(Cursor(self.data, table.offset).take(table.length * layout.size)))

    def _read_imports(self) -> list[Ref]:
        versions = self.summary.versions
        rows = self._rows(self.summary.imports, _import_layout(versions.ue4, versions.ue5))
        names = [self.name(row[3], row[4]) for row in rows]
        imports = []
        for path, (class_name, class_number, outer, _, _) in zip(names, rows, strict=True):
            depth = 1
            while outer < 0:
                name, outer = names[-outer - 1], rows[-outer - 1][2]
                # In `/Package.Top:Sub.Deeper`, the colon follows the object that is directly in the package.
                is_top = outer < 0 <= rows[-outer - 1][2]
                path = f"{name}:{path}" if is_top else f"{name}.{path}"
                depth += 1
                limits.check_nesting(depth, "outers")
            imports.append(Ref(path, self.name(class_name, class_number)))
        return imports

    def _read_exports(self) -> list[Export]:
        summary = self.summary
        layout = _export_layout(summary.versions.ue4, summary.versions.ue5)
        rows = self._rows(summary.exports, layout)
        if rows and summary.exports.offset + len(rows) * layout.size > summary.depends_offset:
            raise ReadError("it does not end where the summary says")
        exports = []
        lowest, highest, names, total = -len(self.imports), len(rows), self.names, 0
        for kind, parent, outer, index, number, flags, size, offset in rows:
            if not (lowest <= kind <= highest and lowest <= parent <= highest and lowest <= outer <= highest):
                raise ReadError("an object refers to one that the file does not have")
            if size < 0 or offset < 0 or offset + size > self.file_size:
                raise ReadError("an object lies outside the file, which may be truncated")
            name = f"{names[index]}_{number - 1}" if number else names[index]
            exports.append(Export(kind, parent, outer, name, flags, size, offset))
            total += size
        if total > self.file_size:
            raise ReadError("its objects overlap")
        return exports


def _check_tag(data: bytes) -> None:
    if not data:
        raise ReadError("it is empty")
    if data.startswith(TAG):
        return
    if b"<<<<<<< " in data:
        raise ReadError(
            "it holds merge conflict markers", mend="Take one side with `git checkout --ours` or `--theirs`"
        )
    raise ReadError("it is not an Unreal package: it does not start with the package tag")


def _read_names(data: bytes, summary: Summary) -> list[str]:
    cursor = Cursor(data, summary.names.offset)
    if not 0 <= summary.names.length <= cursor.remaining // 4:
        raise ReadError(f"a count of {summary.names.length} does not fit in the file")
    hash_size = 4 if summary.versions.ue4 >= VER_UE4_NAME_HASHES_SERIALIZED else 0
    names = cursor.strings(summary.names.length, gap=hash_size)
    # Each use of a name costs the file eight bytes, and the text the whole name.
    if max(map(len, names), default=0) > limits.NAME_CHARACTERS:
        raise ReadError(f"a name is longer than the {limits.NAME_CHARACTERS} characters that Unreal allows")
    return names


@cache
def _import_layout(ue4: int, ue5: int) -> struct.Struct:
    rest = 8 * (ue4 >= VER_UE4_NON_OUTER_PACKAGE_IMPORT) + 4 * (ue5 >= UE5_OPTIONAL_RESOURCES)
    return struct.Struct(f"<8xIIiII{rest}x")


@cache
def _export_layout(ue4: int, ue5: int) -> struct.Struct:
    template = 4 * (ue4 >= VER_UE4_TemplateIndex_IN_COOKED_EXPORTS)
    extent = "qq" if ue4 >= VER_UE4_64BIT_EXPORTMAP_SERIALSIZES else "ii"
    flags = 4 + (ue4 >= VER_UE4_LOAD_FOR_EDITOR_GAME) + (ue4 >= VER_UE4_COOKED_ASSETS_IN_EDITOR_SUPPORT)
    flags += (ue5 >= UE5_OPTIONAL_RESOURCES) + (ue5 >= UE5_TRACK_OBJECT_EXPORT_IS_INHERITED)
    guid = 16 * (ue5 < UE5_REMOVE_OBJECT_EXPORT_PACKAGE_GUID)
    dependencies = 20 * (ue4 >= VER_UE4_PRELOAD_DEPENDENCIES_IN_COOKED_EXPORTS)
    rest = 4 * flags + guid + dependencies + 16 * (ue5 >= UE5_SCRIPT_SERIALIZATION_OFFSET)
    return struct.Struct(f"<ii{template}xiIII{extent}{rest}x")
