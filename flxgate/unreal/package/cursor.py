"""The primitives of the package format."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from flxgate.errors import ReadError, UnsupportedError

I32 = struct.Struct("<i")
_GUID, _GUID_AS_WRITTEN = struct.Struct("<4I"), struct.Struct(">4I")

OVERRUNS = (struct.error, IndexError)
"""What reading past a record's end, or an index past a table's, raises."""


@contextmanager
def reading(what: str) -> Iterator[None]:
    """Names the record in any failure inside the block."""
    try:
        yield
    except (ReadError, *OVERRUNS) as error:
        raise failure_in(what, error) from None


def failure_in(what: str, error: Exception) -> ReadError:
    """For code that runs too often to afford `reading`."""
    if not isinstance(error, ReadError):
        return ReadError(f"{what} is cut short or points outside the file's tables")
    return error if isinstance(error, UnsupportedError) else ReadError(f"{what}: {error.cause}", mend=error.mend)


class Cursor:
    """A position in some bytes. Each method reads one little-endian value there, and moves past it."""

    __slots__ = ("data", "position")

    def __init__(self, data: bytes, position: int = 0) -> None:
        if not 0 <= position <= len(data):
            raise ReadError(f"the offset {position} is outside the file")
        self.data = data
        self.position = position

    @property
    def remaining(self) -> int:
        return len(self.data) - self.position

    def unpack(self, layout: struct.Struct) -> tuple[Any, ...]:
        values = layout.unpack_from(self.data, self.position)
        self.position += layout.size
        return values

    def take(self, size: int) -> bytes:
        end = self.position + size
        if size < 0 or end > len(self.data):
            raise ReadError(f"a length of {size} runs past the end of its record")
        chunk = self.data[self.position : end]
        self.position = end
        return chunk

    def u8(self) -> int:
        self.position += 1
        return self.data[self.position - 1]

    def i32(self) -> int:
        value: int = I32.unpack_from(self.data, self.position)[0]
        self.position += 4
        return value

    def bool32(self) -> bool:
        value: int = I32.unpack_from(self.data, self.position)[0]
        self.position += 4
        if value not in (0, 1):
            raise ReadError(f"found {value} where a boolean should be")
        return value == 1

    def count(self, element_size: int = 1) -> int:
        count: int = I32.unpack_from(self.data, self.position)[0]
        self.position += 4
        if count < 0 or count * element_size > len(self.data) - self.position:
            raise ReadError(f"a count of {count} does not fit in its record")
        return count

    def guid(self) -> str:
        """Four numbers, each written with its highest byte first."""
        return _GUID_AS_WRITTEN.pack(*self.unpack(_GUID)).hex().upper()

    def string(self) -> str:
        data, start = self.data, self.position + 4
        (length,) = I32.unpack_from(data, start - 4)
        self.position = end = start + (length if length >= 0 else -2 * length)
        if length == 0:
            return ""
        if data[end - 1] or (length < 0 and data[end - 2]):
            raise ReadError("a string does not end where its length says")
        if length > 0:
            return data[start : end - 1].decode("latin-1")
        return data[start : end - 2].decode("utf-16-le", "replace")

    def strings(self, count: int, gap: int) -> list[str]:
        """A table of strings, each followed by `gap` bytes that are skipped."""
        # Nearly every string has one byte for each letter, so the text is decoded once and cut up.
        data, text, start = self.data, self.data.decode("latin-1"), self.position
        strings = []
        for _ in range(count):
            (length,) = I32.unpack_from(data, start)
            end = start + 4 + length
            if length > 0 and not data[end - 1]:
                strings.append(text[start + 4 : end - 1])
            else:
                self.position = start
                strings.append(self.string())
                end = self.position
            start = end + gap
        self.position = start
        return strings

    def skip_string(self) -> None:
        (length,) = I32.unpack_from(self.data, self.position)
        self.position += 4 + (length if length >= 0 else -2 * length)
        if self.position > len(self.data):
            raise ReadError(f"a string of {abs(length)} characters runs past the end of its record")

    def expect_position(self, position: int, what: str) -> None:
        if self.position != position:
            raise ReadError(
                f"{what} ends at byte {self.position}, not {position} as the file says, "
                "so it is damaged or newer than this flxgate"
            )
