"""Blueprint enums, by entry."""

from collections.abc import Iterator

from flxgate.assets.parts import group, make_item, word
from flxgate.kinds.item_view import ItemView, kind_for
from flxgate.text.items import Item, told


class EnumView(ItemView):
    """Each entry in order: its label, and the name that other assets store it under."""

    noun = "enum"

    def describe(self) -> Iterator[Item]:
        yield self.head(without=["DisplayNameMap", "Entries"])
        labels = {str(name): str(label) for name, label in self.stored.pairs("DisplayNameMap")}
        names = [name for name in self.stored.struct("Entries") or labels if not name.endswith("_MAX")]
        yield group("entries", (_entry(name, labels.get(name, name)) for name in names))


def _entry(name: str, label: str) -> Item:
    return make_item("entry", name, f"entry {word(label)} ({name})", {}, name=label, fields=[told("Label", label)])


KIND = kind_for("UserDefinedEnum", EnumView)
