"""A cursor over one object's bytes, which can look names and references up in the package's tables."""

import struct
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from flxgate.errors import ReadError
from flxgate.unreal.model import Object, PinType, Ref, Value
from flxgate.unreal.package.cursor import OVERRUNS, Cursor
from flxgate.unreal.package.header import Header
from flxgate.unreal.package.versions import (
    UE5_FSOFTOBJECTPATH_REMOVE_ASSET_PATH_FNAMES,
    VER_UE4_ADDED_SOFT_OBJECT_PATH,
    FORTNITE_SoftObjectPathUtf8SubPaths,
)

NAME = struct.Struct("<II")

PinDescription = tuple[str, str, bool, PinType, str, str, Ref | None]
"""The fields of a `Pin` between its id and its links."""


class Tables:
    """What all the objects of one package share: its header, and the values that were already decoded."""

    def __init__(self, header: Header, objects: Sequence[Object]) -> None:
        self.header = header
        self.objects = objects
        self.none = tuple(NAME.pack(index, 0) for index, name in enumerate(header.names) if name == "None")
        """The bytes of the name `None`, which ends a list of properties. A name may be in the table twice."""
        self.pin_types: dict[bytes, PinType] = {}
        self.pin_descriptions: dict[bytes, list[tuple[bytes, PinDescription]]] = {}
        self.tags: dict[bytes, tuple[Any, ...]] = {}
        self.compounds: dict[tuple[Any, ...], Value] = {}
        self._refs: dict[int, Ref | None] = {0: None}

    def ref(self, index: int) -> Ref | None:
        if index < 0:
            return self.header.imports[-index - 1]
        if index not in self._refs:
            target = self.objects[index - 1]
            self._refs[index] = Ref(target.path, target.class_name, target)
        return self._refs[index]

    @cached_property
    def soft_paths(self) -> list[Ref | None]:
        table = self.header.summary.soft_paths
        record = Record(self.header.data, self, table.offset)
        return [record.inline_soft_path() for _ in range(table.length)]

    @cached_property
    def by_index(self) -> tuple[dict[int, str], ...]:
        """Its names, its objects and its soft paths, in lower case, by the numbers that stand for them."""
        objects = {-place: ref.path for place, ref in enumerate(self.header.imports, 1)}
        objects |= {place: item.path for place, item in enumerate(self.objects, 1)}
        soft_paths: dict[int, str] = {}
        with suppress(ReadError, *OVERRUNS):  # Such damage is reported where a soft path is read.
            soft_paths = {place: ref.path if ref else "" for place, ref in enumerate(self.soft_paths)}
        tables = dict(enumerate(self.header.names)), objects, soft_paths
        return tuple({index: entry.lower() for index, entry in table.items()} for table in tables)


class Record(Cursor):
    """A cursor over one object's bytes, which also reads the names and references that index the package's tables."""

    __slots__ = ("names", "tables", "versions")

    def __init__(self, data: bytes, tables: Tables, position: int = 0) -> None:
        super().__init__(data, position)
        self.tables = tables
        self.names = tables.header.names
        self.versions = tables.header.summary.versions

    def name(self) -> str:
        index, number = NAME.unpack_from(self.data, self.position)
        self.position += 8
        name: str = self.names[index]
        return f"{name}_{number - 1}" if number else name

    def ref(self) -> Ref | None:
        return self.tables.ref(self.i32())

    def soft_path(self) -> Ref | None:
        if self.tables.header.summary.soft_paths.length <= 0:
            return self.inline_soft_path()
        index = self.i32()
        if index < 0:
            raise ReadError("a soft reference has a negative index")
        return self.tables.soft_paths[index]

    def inline_soft_path(self) -> Ref | None:
        if self.versions.ue4 < VER_UE4_ADDED_SOFT_OBJECT_PATH:
            path = self.string()
            return Ref(path) if path and path != "None" else None
        path = self.name()
        if self.versions.ue5 >= UE5_FSOFTOBJECTPATH_REMOVE_ASSET_PATH_FNAMES and (asset := self.name()) != "None":
            path = f"{path}.{asset}"
        if self.versions.fortnite >= FORTNITE_SoftObjectPathUtf8SubPaths:
            sub_path = self.take(self.count()).decode("utf-8", "replace").rstrip("\0")
        else:
            sub_path = self.string()
        if path == "None":
            return None
        return Ref(f"{path}:{sub_path}" if sub_path else path)
