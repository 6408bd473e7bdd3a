"""The notes that the editor keeps about a package's objects, such as the descriptions of an enum's entries."""

from typing import BinaryIO

from flxgate.unreal.model import Object
from flxgate.unreal.package.cursor import reading
from flxgate.unreal.package.record import Record, Tables


def read_metadata(item: Object, tables: Tables, stream: BinaryIO) -> dict[str, str]:
    """Those of one of its outermost objects. Unreal 5.6 moved them from an object of their own into the header."""
    summary = tables.header.summary
    with reading("the package's metadata"):
        if is_in_header := summary.metadata_offset > 0:
            stream.seek(summary.metadata_offset)
            data = stream.read(max(0, summary.header_size - summary.metadata_offset))
        else:
            data = next((other.undecoded() for other in tables.objects if other.class_name == "MetaData"), b"")
        record = Record(data, tables)
        count = record.count(8) if data else 0
        if is_in_header:
            record.i32()  # how many notes on the package itself follow these
        for _ in range(count):
            owner = record.soft_path() if is_in_header else record.ref()
            notes = {record.name(): record.string() for _ in range(record.count(12))}
            if owner and ":" not in owner.path and owner.name.lower() == item.name.lower():
                return notes
    return {}
