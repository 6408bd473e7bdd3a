"""Finds the paths of packages that a file spells as plain text, and that no reference stands behind."""

import re
from typing import BinaryIO

from flxgate import limits

_PATH = re.compile(rb"(?<![\w/.:\-])/(?!Script/|Engine/)\w[\w-]*+/[\w\x80-\xff/+&-]*+")


def read_mentions(stream: BinaryIO) -> list[str]:
    """In lower case. A package's table of names is among what is searched, so its references are found too."""
    data = stream.read(limits.OBJECT_BYTES)
    # With every other byte left out, what is in UTF-16 reads as plain text.
    found = {match for text in (data, data[::2], data[1::2]) for match in _PATH.findall(text)}
    return sorted({path.decode(errors="replace").lower() for path in found})
