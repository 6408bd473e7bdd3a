"""String tables, by key."""

from collections.abc import Iterator

from flxgate.assets.parts import group, make_item, word
from flxgate.kinds.item_view import ItemView, kind_for
from flxgate.text.identifiers import natural_order
from flxgate.text.items import Item
from flxgate.unreal.model import Struct
from flxgate.unreal.plain import Plain


class StringTableView(ItemView):
    """Each string with its notes. They are sorted, as the table keeps no order."""

    noun = "string-table"

    def describe(self) -> Iterator[Item]:
        yield self.head(without=["Strings", "MetaData"])
        texts = {str(key): str(text) for key, text in self.stored.pairs("Strings")}
        notes = {str(key): value for key, value in self.stored.pairs("MetaData") if isinstance(value, Struct)}
        rows = []
        for key in sorted(texts, key=natural_order):
            cells: dict[str, Plain] = {"Text": texts[key], "Notes": self.describer.struct(notes.get(key, Struct()))}
            rows.append(make_item("string", key, f"row {word(key)}", cells))
        yield group("rows", rows, is_ordered=False)


KIND = kind_for("StringTable", StringTableView)
