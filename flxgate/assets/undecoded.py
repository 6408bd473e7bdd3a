"""How the text tells of bytes that flxgate does not decode."""

import json
from pathlib import PureWindowsPath

from flxgate.phrases import counted
from flxgate.text.identifiers import one_line
from flxgate.text.items import Item, told
from flxgate.unreal.model import Asset, Object
from flxgate.unreal.plain import Plain

# From Unreal 5.1 on, a package with no bulk data still has a table of it.
_EMPTY_BULK_BYTES = 48


def data_item(identity: str, what: str, size: int, digest: str) -> Item:
    heading = f"not decoded: {one_line(what)}, {counted(size, 'bytes')}, hash {digest}"
    return Item("data", identity, what, heading, [told("Size", str(size)), told("Hash", digest)])


def bulk_items(asset: Asset) -> list[Item]:
    bulk = asset.bulk_data()
    if bulk is None or bulk.size == _EMPTY_BULK_BYTES:
        return []
    return [data_item("bulk data", "bulk data", bulk.size, bulk.raw_digest)]


def imported_files(item: Object, *, with_hashes: bool) -> list[Plain]:
    """The files that an object was imported from, less their folders and times, which differ between machines."""
    for child in item.children:
        if child.class_name.endswith("ImportData"):
            data = child.undecoded()
            length = int.from_bytes(data[:4], "little", signed=True)
            text, encoding = (
                (data[4 : 3 + length], "latin-1") if length > 0 else (data[4 : 2 - 2 * length], "utf-16-le")
            )
            try:
                files = json.loads(text.decode(encoding).replace("\\", "/"))
                names = [(PureWindowsPath(file["RelativeFilename"]).name, file["FileMD5"][:8]) for file in files]
            except (ValueError, KeyError, TypeError, RecursionError):
                return []
            return [f"{name}, MD5 {md5}" if with_hashes and md5 else name for name, md5 in names if name]
    return []
