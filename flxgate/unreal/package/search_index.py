"""Node titles, from the Find-in-Blueprints index that the editor saves among a package's registry tags."""

import json
from collections.abc import Iterator

from flxgate.errors import ReadError
from flxgate.unreal.package.record import Record, Tables
from flxgate.unreal.package.texts import read_text
from flxgate.unreal.package.versions import VER_UE4_ASSETREGISTRY_DEPENDENCYFLAGS

_SUBTRACT_ONE = bytes((byte - 1) % 256 for byte in range(256))


def read_titles(registry: bytes, tables: Tables) -> dict[str, list[tuple[str, str]]]:
    """(graph name, title) by node GUID. A GUID can recur in other graphs."""
    titles: dict[str, list[tuple[str, str]]] = {}
    for index in _search_indexes(Record(registry, tables)):
        words, document = _split_index(index, tables)
        for guid, graph, title in _nodes(document, words):
            titles.setdefault(guid, []).append((graph, title))
    return titles


def _search_indexes(record: Record) -> Iterator[str]:
    if record.versions.ue4 >= VER_UE4_ASSETREGISTRY_DEPENDENCYFLAGS:
        record.take(8)  # offset of the dependency data
    seen = set()
    for _ in range(record.count(12)):
        record.skip_string()  # object path
        record.skip_string()  # class
        for _ in range(record.count(8)):
            if record.string() != "FiBData":
                record.skip_string()
            elif (index := record.string()) and index not in seen:
                seen.add(index)
                yield index


def _split_index(index: str, tables: Tables) -> tuple[dict[str, str], object]:
    """The index is a binary table of texts, then JSON in which every word is a key of that table."""
    start = Record(_to_bytes(index[:8]), tables)
    start.i32()  # version
    end = 8 + start.i32()
    if not 8 <= end <= len(index):
        raise ReadError("its table of texts does not fit")
    record = Record(_to_bytes(index[8:end]), tables)
    words = {str(record.i32()): read_text(record, names_are_strings=True) for _ in range(record.count(9))}
    record.expect_position(end - 8, "its table of texts")
    try:
        return words, json.loads(index[end:])
    except (ValueError, RecursionError):
        raise ReadError("it is not valid JSON") from None


def _to_bytes(characters: str) -> bytes:
    """The editor stores binary data in a string, with each byte as the character whose code is one higher."""
    return characters.encode("utf-16-le", "replace")[::2].translate(_SUBTRACT_ONE)


def _nodes(document: object, words: dict[str, str]) -> Iterator[tuple[str, str, str]]:
    pending = [(document, "")]
    while pending:
        item, graph = pending.pop()
        if not isinstance(item, dict):
            continue
        fields = {words.get(key): value for key, value in item.items()}
        name = words.get(str(fields.get("Name")), "")
        if "NodeGuid" in fields:
            yield words.get(str(fields["NodeGuid"]), ""), graph, name
            continue
        for value in reversed(item.values()):
            if isinstance(value, list):
                pending += [(child, name) for child in reversed(value)]
