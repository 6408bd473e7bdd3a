"""A short array or struct is one field, and a longer one has a field for each part. This compares across the two."""

import re
from collections.abc import Iterator, Sequence

from flxgate import limits
from flxgate.text.items import Field, Item
from flxgate.text.undecoded import PartlyDecoded

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|[(\[<)\]>]|, ')
_STEP = re.compile(r"[.\[]")


def in_one_layout(old: Sequence[Field], new: Sequence[Field]) -> tuple[list[Field], list[Field]]:
    """Takes a field apart wherever the other version has it in parts."""
    return _like(old, new), _like(new, old)


def with_members(item: Item) -> Item:
    """A short element of an array holds its struct as one value. This gives it a field for each member."""
    if item.kind != "element" or [field.name for field in item.fields] != ["Value"]:
        return item
    parts = _parts(item.fields[0]) if item.fields[0].value.startswith("(") else []
    members = [Field(part.name.removeprefix("Value."), part.value) for part in parts if part.value != item.name]
    return item._replace(fields=members) if members else item


def _like(fields: Sequence[Field], others: Sequence[Field]) -> list[Field]:
    names, other_names = ({field.name for field in side} for side in (fields, others))
    split = {
        name[: step.start()] for name in other_names - names for step in _STEP.finditer(name[: limits.NESTING * 8])
    }
    split -= other_names

    def parts(field: Field) -> Iterator[Field]:
        inner = _parts(field) if field.name in split else []
        if inner and names.isdisjoint(part.name for part in inner):
            yield from (each for part in inner for each in parts(part))
        else:
            yield field

    return [part for field in fields for part in parts(field)]


def _parts(field: Field) -> list[Field]:
    """Empty unless it is an array or a struct."""
    brackets, text = field.value[:1] + field.value[-1:], field.value[1:-1]
    # The parts of a value that holds undecoded bytes would lose those.
    if brackets not in ("[]", "()") or not text or isinstance(field.value, PartlyDecoded):
        return []
    pieces, depth, start = [], 0, 0
    for token in _TOKEN.finditer(text):
        depth += (token[0] in "([<") - (token[0] in ")]>")
        if token[0] == ", " and depth == 0:
            pieces.append(text[start : token.start()])
            start = token.end()
    pieces.append(text[start:])
    if brackets == "[]":
        return [Field(f"{field.name}[{place}]", piece) for place, piece in enumerate(pieces)]
    members = {name: value for name, equals, value in (piece.partition("=") for piece in pieces) if equals}
    is_struct = len(members) == len(pieces)
    return [Field(f"{field.name}.{name}", value) for name, value in members.items()] if is_struct else []
