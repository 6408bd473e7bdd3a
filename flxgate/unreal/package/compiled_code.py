"""Finds the C++ members in a Blueprint's compiled code, which names the very type that declares each."""

import re
import struct
from collections.abc import Iterator
from typing import BinaryIO

from flxgate import limits
from flxgate.unreal.engine import may_be_projects
from flxgate.unreal.package.header import Header

# A function is an import, and so was a property before Unreal 4.25. Since then a property is a count of 1, a name and
# the import of its owner. That is too distinct to turn up by chance, so the code is searched and not parsed.
_PROPERTY = re.compile(rb"\x01\0\0\0(?=(..\0\0..\0\0..\xff\xff))", re.DOTALL)
_NAME_AND_OWNER = struct.Struct("<IIi")


def compiled_members(header: Header, stream: BinaryIO) -> Iterator[tuple[str, str]]:
    owners = {}
    for place, ref in enumerate(header.imports, 1):
        if may_be_projects(ref.path):
            owner, _, name = ref.path.partition(":")
            if ref.class_name in ("Class", "ScriptStruct"):
                owners[-place] = owner
            elif name and ref.class_name.endswith(("Function", "Property")):
                yield owner, name
    if not owners:
        return
    for export in header.exports:
        if header.path_of(export.class_index) == "/Script/CoreUObject.Function":
            stream.seek(export.offset)
            for found in set(_PROPERTY.findall(stream.read(min(export.size, limits.OBJECT_BYTES)))):
                index, number, owner_index = _NAME_AND_OWNER.unpack(found)
                if owner_index in owners and index < len(header.names):
                    yield owners[owner_index], header.name(index, number)
