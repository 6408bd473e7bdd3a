"""An asset's contents as a tree of things with identities. Its text is written from this, and so is a comparison."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple


class Field(NamedTuple):
    """One fact about a node or an item."""

    name: str
    value: str
    form: str = "{name} = {value}"
    """How the text words it."""

    def __str__(self) -> str:
        return self.form.format(name=self.name, value=self.value)


class Item(NamedTuple):
    """A part of an asset that its owner would point at: a row, an actor, a variable, a key mapping."""

    kind: str
    id: str
    """What it is still known by after an edit or a resave. No other of its kind under the same parent has it."""
    name: str
    """What its owner calls it. Empty for an array's element that is known only by its place."""
    heading: str
    """Its line of the text. If that is empty, its fields and children are not indented."""
    fields: Sequence[Field] = ()
    """Their names are unique. One that the heading already tells has an empty form, and gets no line."""
    children: Sequence["Item"] = ()
    is_ordered: bool = False
    """Whether the order of its children means something."""
    position: tuple[float, float, float] | None = None
    """For an actor, where it stands in the world, in centimetres."""


def told(name: str, value: str) -> Field:
    """A fact that its item's heading already tells."""
    return Field(name, value, "")


def worded(keyword: str, value: str) -> Field:
    """A fact that is written `keyword value`."""
    return Field(keyword, value, f"{keyword} {{value}}")


def flag(words: str) -> Field:
    """A fact that is only there or not. Words after a comma are its details."""
    return Field(words.partition(",")[0], words, "{value}")


def item_lines(items: Iterable[Item], indent: str = "") -> Iterator[str]:
    for item in items:
        inner = f"{indent}  " if item.heading else indent
        if item.heading:
            yield indent + item.heading
        yield from (f"{inner}{field}" for field in item.fields if field.form)
        yield from item_lines(item.children, inner)
