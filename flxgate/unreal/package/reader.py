"""Reads a package into the object model, decoding only the objects that are asked for."""

import io
from functools import cached_property
from typing import BinaryIO

from flxgate import limits
from flxgate.errors import ReadError
from flxgate.unreal.model import Asset, Object, Pin, Struct
from flxgate.unreal.package.cursor import OVERRUNS, reading
from flxgate.unreal.package.header import Export, Header
from flxgate.unreal.package.pins import read_node_trailer, read_pins
from flxgate.unreal.package.properties import read_properties
from flxgate.unreal.package.record import Record, Tables
from flxgate.unreal.package.search_index import read_titles
from flxgate.unreal.package.summary import TAG, UE_4_20
from flxgate.unreal.package.versions import (
    UE5_PROPERTY_TAG_EXTENSION_AND_OVERRIDABLE_SERIALIZATION,
    VER_UE4_ADDED_SWEEP_WHILE_WALKING_FLAG,
)

# Objects of these classes do not start with a list of properties, so they are read as having none.
_OWN_LAYOUTS = ("ImportData", "RigVMLink", "RigVM", "RigHierarchy")
_HAS_OVERRIDE_OPERATION = 0x02


def read_package(stream: BinaryIO, file_stem: str) -> Asset:
    """The stream must stay open while the asset is in use."""
    header = Header(stream)
    stream.seek(-len(TAG), io.SEEK_END)
    if stream.read() != TAG:
        raise ReadError("it is truncated: it does not end with the package tag")

    objects: list[Object] = []
    tables = Tables(header, objects)
    objects += [_StoredObject(export, stream, tables) for export in header.exports]
    _link_outers(objects, header.exports)
    main = header.main_export(file_stem)
    summary = header.summary

    def recorded_titles() -> dict[str, list[tuple[str, str]]]:
        if not 0 < summary.asset_registry_offset < summary.header_size:
            return {}
        stream.seek(summary.asset_registry_offset)
        try:
            return read_titles(stream.read(summary.header_size - summary.asset_registry_offset), tables)
        except (ReadError, *OVERRUNS):
            return {}  # The search index is only the editor's cache, and titles can be derived without it.

    return Asset(
        objects,
        None if main is None else objects[main],
        package=summary.package_name if summary.package_name.startswith("/") else "",
        predates_4_20=summary.versions.ue4 < UE_4_20,
        imports=header.imports,
        custom_versions=summary.custom_versions,
        recorded_titles=recorded_titles,
    )


def _link_outers(objects: list[Object], exports: list[Export]) -> None:
    for item, export in zip(objects, exports, strict=True):
        if export.outer_index > 0:
            item.outer = objects[export.outer_index - 1]
            item.outer.children.append(item)
    level = [item for item in objects if not item.outer]
    reached = depth = 0
    while level:
        reached += len(level)
        depth += 1
        limits.check_nesting(depth, "its objects")
        level = [child for item in level for child in item.children]
    if reached < len(objects):
        raise ReadError("its objects form a loop, each inside the other")


class _StoredObject(Object):
    def __init__(self, export: Export, stream: BinaryIO, tables: Tables) -> None:
        super().__init__(export.name, tables.header.path_of(export.class_index))
        self._export = export
        self._stream = stream
        self._tables = tables

    @cached_property
    def properties(self) -> Struct:
        return Struct() if self.class_name.endswith(_OWN_LAYOUTS) else self._body[0]

    @cached_property
    def pins(self) -> list[Pin]:
        record = self._body[1]
        with reading(f"the node {self.name}"):
            pins = read_pins(record)
            read_node_trailer(record, self.class_path)
        return pins

    @cached_property
    def _body(self) -> tuple[Struct, Record]:
        """The properties, and a cursor on the class's own data after them."""
        export = self._export
        with reading(f"the object {self.name}"):
            limits.check_size(export.size, limits.OBJECT_BYTES, "it")
            self._stream.seek(export.offset)
            record = Record(self._stream.read(export.size), self._tables)
            has_control_byte = record.versions.ue5 >= UE5_PROPERTY_TAG_EXTENSION_AND_OVERRIDABLE_SERIALIZATION
            if has_control_byte and record.u8() & _HAS_OVERRIDE_OPERATION:
                record.u8()
            properties = read_properties(record)
            if not export.is_class_default and record.bool32():
                record.guid()
            if read_extra := _CLASS_DATA.get(self.class_name):
                read_extra(record, properties)
        return properties, record


def _read_rows(record: Record, properties: Struct) -> None:
    row_struct = properties.ref("RowStruct")
    rows = Struct()
    for _ in range(record.count(16)):
        name = record.name()
        rows[name] = read_properties(record, 1, row_struct.name if row_struct else "")
    record.expect_position(len(record.data), "the last row")
    properties["Rows"] = rows


def _read_enum_entries(record: Record, properties: Struct) -> None:
    # Values grew to 64 bits with no `ue4` version of their own, so the one that Unreal 4.16 saves stands in.
    value_size = 8 if record.versions.ue4 >= VER_UE4_ADDED_SWEEP_WHILE_WALKING_FLAG else 1
    entries = Struct()
    for _ in range(record.count(9)):
        name = record.name().rpartition("::")[2]
        entries[name] = int.from_bytes(record.take(value_size), "little")
    properties["Entries"] = entries


def _read_destination(record: Record, properties: Struct) -> None:
    properties["DestinationObject"] = record.ref()


_CLASS_DATA = {"DataTable": _read_rows, "UserDefinedEnum": _read_enum_entries, "ObjectRedirector": _read_destination}
