"""The text of a value that flxgate does not decode: its type, its size and a hash.

Its bytes may hold places in the package's tables, which a save renumbers. So whatever looks like such a place is
hashed as the entry that it stands for. A plain number can look like one too. Then an edit elsewhere in the package may
change the hash, which is better than hiding an edit to the value.
"""

import hashlib
import re
from collections.abc import Iterator

from flxgate.phrases import counted
from flxgate.unreal.model import Opaque

# A name is its place and then a zero, each in 32 bits. An import is a small negative number.
_NAME_OR_IMPORT = re.compile(rb"(?=((?!\0\0)..\0{6}|..\xff\xff))", re.DOTALL)
_SMALL_NUMBER = re.compile(rb"(?=(..)\0\0)", re.DOTALL)


def short_hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:8]


def opaque_text(value: Opaque) -> str:
    digest = value.digest or (short_hash(ascii(list(_meaning(value))).encode()) if value.raw else "none")
    return f"<{value.type_name}, not decoded: {counted(value.size, 'bytes')}, hash {digest}>"


def _meaning(value: Opaque) -> Iterator[bytes | str]:
    raw, end = value.raw, 0
    names, objects, soft_paths = value.tables() or ({}, {}, {})
    # An imported package's name is only there for the import. Such names sort first, where small numbers hit them.
    packages = {path for path in objects.values() if path.startswith("/")}
    for match in _NAME_OR_IMPORT.finditer(raw):
        index = int.from_bytes(match[1], "little", signed=True)
        entry = objects.get(index) if index < 0 else names.get(index)
        if entry is not None and match.start() >= end and (index < 0 or entry not in packages):
            yield from (raw[end : match.start()], entry)
            end = match.end(1)
    yield raw[end:]
    # Nothing tells these from numbers, so the bytes stay, and what they may stand for is added.
    if bytes(8) in raw:
        yield names.get(0, "")
    if soft_paths:
        numbers = {int.from_bytes(found, "little") for found in set(_SMALL_NUMBER.findall(raw))}
        yield from (soft_paths[number] for number in sorted(numbers) if number in soft_paths)
