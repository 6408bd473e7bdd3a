"""Tells whether a package has lost or gained bytes, by a few landmarks, without reading its pixels or vertices.

Git's conversion of line ends is the usual cause. It leaves the first and last bytes alone and shifts all between.
"""

import re
import struct
from typing import BinaryIO

from flxgate.errors import ReadError
from flxgate.unreal.package.header import Header
from flxgate.unreal.package.summary import TAG
from flxgate.unreal.package.versions import VER_UE4_ASSETREGISTRY_DEPENDENCYFLAGS

# From Unreal 5 on, bulk data follows the package in a trailer of its own, which ends with its length and the tag.
_FOOTER = struct.Struct("<QQ4s")
_FOOTER_TAG, _TRAILER_TAG = 0x29BFCA045138DE76, struct.pack("<Q", 0xD1C43B2E80A5F697)
# Before that it follows the objects. Most payloads are compressed in one of two ways, which say how long they are.
_BLOCKS = struct.Struct("<8xqqq")
_BUFFER, _BUFFER_TAG = struct.Struct(">24xQ"), b"\xb7ucb"
_DAMAGED_PNG = re.compile(rb"\x89PNG(?!\r\n\x1a\n)")
_MOST_PAYLOADS = 64
_LARGEST_READ_WHOLE = 1 << 16


def check_integrity(header: Header, stream: BinaryIO) -> None:
    def read(offset: int, size: int) -> bytes:
        if not 0 <= offset <= header.file_size:
            raise _shifted()
        stream.seek(offset)
        return stream.read(size)

    size = header.file_size
    footer_tag, trailer_size, tag = _FOOTER.unpack(read(size - _FOOTER.size, _FOOTER.size))
    if tag != TAG:
        raise ReadError("it is truncated: it does not end with the package tag")
    end = size - len(TAG)
    summary = header.summary
    if footer_tag == _FOOTER_TAG:
        end -= trailer_size
        if summary.trailer_offset != end + len(TAG) or read(end, 12) != TAG + _TRAILER_TAG:
            raise _shifted()
    if 0 < summary.asset_registry_offset < summary.header_size:
        _check_registry(read(summary.asset_registry_offset, 16), header)

    position = summary.bulk_data_offset
    for _ in range(_MOST_PAYLOADS if position > 0 else 0):
        if position == end:
            return
        start = read(position, _BLOCKS.size)
        if position > end or _DAMAGED_PNG.match(start):
            raise _shifted()
        if not (length := _payload_length(start)):
            # Raw data, whose length only its object knows. Or one byte too many for each line end.
            data = read(0, size) if size <= _LARGEST_READ_WHOLE else b""
            if data.count(b"\n") == data.count(b"\r\n") == end - position:
                raise _shifted()
            return
        position += length


def _payload_length(start: bytes) -> int:
    if len(start) < _BLOCKS.size:
        return 0
    if start.startswith(_BUFFER_TAG):
        return int(_BUFFER.unpack(start)[0])
    block_size, compressed_size, whole_size = _BLOCKS.unpack(start)
    if not start.startswith(TAG + bytes(4)) or min(block_size, compressed_size, whole_size) <= 0:
        return 0
    return int(_BLOCKS.size + 16 * -(-whole_size // block_size) + compressed_size)


def _check_registry(start: bytes, header: Header) -> None:
    """It follows the thumbnails, and starts with an offset inside the header, or a count of a few assets."""
    summary = header.summary
    if summary.versions.ue4 >= VER_UE4_ASSETREGISTRY_DEPENDENCYFLAGS:
        offset = int.from_bytes(start[:8], "little", signed=True)
        is_sound = offset == -1 or summary.asset_registry_offset < offset <= summary.header_size
    else:
        is_sound = int.from_bytes(start[:4], "little") <= len(header.exports)
    if not is_sound:
        raise _shifted()


def _shifted() -> ReadError:
    return ReadError(
        "bytes have been added to it or taken out, as happens when git takes a package for text",
        mend="Restore it, and run `flxgate init`, which keeps packages binary",
    )
