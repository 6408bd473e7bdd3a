"""Reads a package into the object model, decoding only the objects that are asked for."""

import hashlib
import io
from contextlib import suppress
from functools import cached_property
from typing import BinaryIO

from flxgate import limits
from flxgate.errors import ReadError
from flxgate.unreal.model import Asset, Object, Opaque, Pin, Struct
from flxgate.unreal.package.class_data import CLASS_DATA, VITAL_CLASS_DATA, fields_without_struct
from flxgate.unreal.package.compiled_code import compiled_members
from flxgate.unreal.package.cursor import OVERRUNS, failure_in
from flxgate.unreal.package.header import Export, Header
from flxgate.unreal.package.metadata import read_metadata
from flxgate.unreal.package.pins import read_node_trailer, read_pins
from flxgate.unreal.package.properties import read_properties
from flxgate.unreal.package.record import Record, Tables
from flxgate.unreal.package.registry import read_registry
from flxgate.unreal.package.search_index import read_titles
from flxgate.unreal.package.summary import TAG, UE_4_20
from flxgate.unreal.package.versions import (
    UE5_PROPERTY_TAG_EXTENSION_AND_OVERRIDABLE_SERIALIZATION,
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

    def registry() -> bytes:
        stream.seek(max(0, summary.asset_registry_offset))
        return stream.read(summary.header_size - stream.tell()) if 0 < stream.tell() < summary.header_size else b""

    def recorded_titles() -> dict[str, list[tuple[str, str]]]:
        # The search index is only the editor's cache, and titles can be derived without it.
        with suppress(ReadError, *OVERRUNS):
            return read_titles(registry(), tables)
        return {}

    def registry_tags() -> dict[str, str]:
        with suppress(ReadError, *OVERRUNS):
            tags = list(read_registry(Record(registry(), tables), lambda key: key != "FiBData"))
            return {key: value for name, key, value in tags if name == tags[0][0]}
        return {}

    return Asset(
        objects,
        None if main is None else objects[main],
        package=summary.package_name if summary.package_name.startswith("/") else "",
        engine="{}.{}".format(*summary.saved_by) if any(summary.saved_by) else "",
        predates_4_20=summary.versions.ue4 < UE_4_20,
        imports=header.imports,
        names=header.names,
        custom_versions=summary.custom_versions,
        recorded_titles=recorded_titles,
        registry_tags=registry_tags,
        metadata=lambda item: read_metadata(item, tables, stream),
        bulk_data=lambda: _bulk_data(stream, header),
        compiled_members=lambda: compiled_members(header, stream),
        fields_without_struct=lambda item: fields_without_struct(Record(item.undecoded(), tables)),
    )


def _bulk_data(stream: BinaryIO, header: Header) -> Opaque | None:
    """Everything between the last object and the closing tag. It may be far too large to hold in memory."""
    start = max((export.offset + export.size for export in header.exports), default=header.file_size)
    size = header.file_size - len(TAG) - start
    if size <= 0:
        return None
    stream.seek(start)
    digest = hashlib.sha256()
    while chunk := stream.read(limits.MEGABYTE):
        digest.update(chunk)
    return Opaque("bulk data", "", size, digest.hexdigest()[:8])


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
        self.outer_path = tables.header.path_of(export.outer_index) if export.outer_index < 0 else ""
        self._export = export
        self._stream = stream
        self._tables = tables
        self._decoded: tuple[Struct, Record] | ReadError | None = None

    @property
    def is_default_subobject(self) -> bool:
        return self._export.is_default_subobject

    @cached_property
    def properties(self) -> Struct:
        return Struct() if self.class_name.endswith(_OWN_LAYOUTS) else self._body()[0]

    @cached_property
    def pins(self) -> list[Pin]:
        rest = self._body()[1]
        record = Record(rest.data, self._tables, rest.position)
        try:
            pins = read_pins(record)
            read_node_trailer(record, self.class_path)
        except (ReadError, *OVERRUNS) as error:
            raise failure_in(f"the node {self.name}", error) from None
        self._decoded = None  # A node's bytes are most of a Blueprint, and are seldom wanted again.
        return pins

    def undecoded(self) -> bytes:
        if not self.class_name.endswith(_OWN_LAYOUTS):
            with suppress(ReadError):
                rest = self._body()[1]
                return rest.data[rest.position :]
        return self._bytes()

    def _bytes(self) -> bytes:
        limits.check_size(self._export.size, limits.OBJECT_BYTES, "it")
        self._stream.seek(self._export.offset)
        return self._stream.read(self._export.size)

    def _body(self) -> tuple[Struct, Record]:
        """The properties, and a cursor on what is left after them."""
        # A damaged object is asked for by all that refer to it, and is decoded only for the first.
        if self._decoded is None:
            try:
                self._decoded = self._decode()
            except ReadError as error:
                self._decoded = error
        if isinstance(self._decoded, ReadError):
            raise self._decoded.with_traceback(None)
        return self._decoded

    def _decode(self) -> tuple[Struct, Record]:
        try:
            record = Record(self._bytes(), self._tables)
            has_control_byte = record.versions.ue5 >= UE5_PROPERTY_TAG_EXTENSION_AND_OVERRIDABLE_SERIALIZATION
            if has_control_byte and record.u8() & _HAS_OVERRIDE_OPERATION:
                record.u8()
            properties = read_properties(record)
            if not self._export.is_class_default and record.bool32():
                record.guid()
            self._add_class_data(record, properties)
        except (ReadError, *OVERRUNS) as error:
            raise failure_in(f"the object {self.name}", error) from None
        return properties, record

    def _add_class_data(self, record: Record, properties: Struct) -> None:
        class_name = self.class_name
        if "RowStruct" in properties and not self.outer and class_name not in CLASS_DATA:
            class_name = "DataTable"  # A project's own subclass.
        if read := CLASS_DATA.get(class_name):
            start = record.position
            try:
                properties.update(read(record, Struct(properties)))
            except (ReadError, *OVERRUNS):
                if class_name in VITAL_CLASS_DATA:
                    raise
                record.position = start
