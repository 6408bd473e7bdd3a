"""Node titles, from the Find-in-Blueprints index that the editor saves among a package's registry tags."""

import re
from collections.abc import Iterator

from flxgate.errors import ReadError
from flxgate.unreal.package.record import Record, Tables
from flxgate.unreal.package.registry import read_registry
from flxgate.unreal.package.texts import read_text
from flxgate.unreal.package.versions import (
    EDITOR_CultureInvariantTextSerializationKeyStability,
    FORTNITE_AddDevNotesToFText,
)

_SUBTRACT_ONE = bytes((byte - 1) % 256 for byte in range(256))
_FIRST_MEMBER = re.compile(r'\{\s*"([0-9]{1,10})":\s*"([0-9]{1,10})"')
_SHORT_STRING = rb"(?:\0\0\0\0|[^\0]\0\0\0[^\0]*+\0)"
# A key and flags; then the mark of a text that is never translated, or a namespace and a key; then the string.
_USUAL_TEXT = re.compile(
    rb"(....)....(?:(\xff\x01\0\0\0)|\0" + _SHORT_STRING * 2 + rb")([^\0])\0\0\0([^\0]*+)\0", re.DOTALL
)


def read_titles(registry: bytes, tables: Tables) -> dict[str, list[tuple[str, str]]]:
    """(graph name, title) by node GUID. A GUID can recur in other graphs."""
    titles: dict[str, list[tuple[str, str]]] = {}
    for index in _search_indexes(Record(registry, tables)):
        words, document = _split_index(index, tables)
        for guid, graph, title in _nodes(document, words):
            titles.setdefault(guid, []).append((graph, title))
    return titles


def _search_indexes(record: Record) -> Iterator[str]:
    indexes = (value for _, key, value in read_registry(record, lambda key: key == "FiBData") if value)
    return iter(dict.fromkeys(indexes))


def _split_index(index: str, tables: Tables) -> tuple[dict[int, str], str]:
    """The index is a binary table of texts, then JSON in which every word is a key of that table."""
    start = Record(_to_bytes(index[:8]), tables)
    start.i32()  # version
    end = 8 + start.i32()
    if not 8 <= end <= len(index):
        raise ReadError("its table of texts does not fit")
    record = Record(_to_bytes(index[8:end]), tables)
    words = _read_words(record)
    record.expect_position(end - 8, "its table of texts")
    return words, index[end:]


def _read_words(record: Record) -> dict[int, str]:
    """A large index has thousands of texts, so the two usual kinds are read in one step each."""
    words = {}
    data, match_usual = record.data, _USUAL_TEXT.match
    has_notes = record.versions.fortnite >= FORTNITE_AddDevNotesToFText
    has_invariant_texts = record.versions.editor >= EDITOR_CultureInvariantTextSerializationKeyStability
    for _ in range(record.count(9)):
        usual = match_usual(data, record.position)
        if usual:
            key, invariant, length, text = usual.groups()
            if (has_invariant_texts if invariant else not has_notes) and length[0] == len(text) + 1:
                words[int.from_bytes(key, "little")] = text.decode("latin-1")
                record.position = usual.end()
                continue
        number = record.i32()
        words[number] = read_text(record, names_are_strings=True)
    return words


def _to_bytes(characters: str) -> bytes:
    """The editor stores binary data in a string, with each byte as the character whose code is one higher."""
    return characters.encode("utf-16-le", "replace")[::2].translate(_SUBTRACT_ONE)


def _nodes(document: str, words: dict[int, str]) -> Iterator[tuple[str, str, str]]:
    """Most of the JSON is about pins, so it is searched and not parsed.

    A graph starts `{Name: ..., Nodes: [` and a node `{Name: ..., NodeGuid: ...`, with no other object between.
    """
    keys = "|".join(str(key) for key, word in words.items() if word in ("Nodes", "NodeGuid"))
    if not keys:
        return
    graph = ""
    for member in re.finditer(rf'"({keys})":\s*(?:"([0-9]{{1,10}})"|\[)', document):
        first = _FIRST_MEMBER.match(document, document.rfind("{", 0, member.start()))
        name = words.get(int(first[2]), "") if first and words.get(int(first[1])) == "Name" else ""
        if words[int(member[1])] == "Nodes":
            graph = name
        elif member[2]:
            yield words.get(int(member[2]), ""), graph, name
