"""Keeps the ids of a Blueprint's parts and the names of their fields unique, so that versions can be matched."""

from collections import Counter
from collections.abc import Iterable

from flxgate.text.identifiers import UniqueNames
from flxgate.text.items import Field, Item


def unique_ids(guids: list[str], names: list[str]) -> list[str]:
    """Each part's GUID, or its name where it has none of its own."""
    counts, taken = Counter(guids), UniqueNames()
    pairs = zip(guids, names, strict=True)
    return [taken.take(guid if guid.strip("0") and counts[guid] == 1 else name) for guid, name in pairs]


def with_unique_ids(items: Iterable[Item]) -> list[Item]:
    """For items whose ids are the GUIDs that they store, which can be missing or repeated."""
    listed = list(items)
    # Items of different kinds may share an id, as an input and an output may share a name.
    if len({(item.kind, item.id) for item in listed if item.id.strip("0")}) == len(listed):
        return listed
    ids = unique_ids([item.id for item in listed], [item.name for item in listed])
    return [item if item.id == new else item._replace(id=new) for item, new in zip(listed, ids, strict=True)]


def unique_fields(fields: Iterable[Field]) -> list[Field]:
    """Numbers the names that repeat. A name that the text shows is the last to be changed."""
    listed = list(fields)
    if len(listed) > 1 and len({field.name for field in listed}) < len(listed):
        taken = UniqueNames()
        for index in sorted(range(len(listed)), key=lambda index: "{name}" not in listed[index].form):
            listed[index] = listed[index]._replace(name=taken.take(listed[index].name))
    return listed
