"""Blueprint enums, by entry."""

from collections.abc import Iterator

from flxgate.assets.parts import group, make_item, word
from flxgate.kinds.item_view import ItemView, kind_for
from flxgate.text.items import Item, told
from flxgate.unreal.plain import Plain


class EnumView(ItemView):
    """Each entry in order: its label, the name that other assets store it under, and its description."""

    noun = "enum"

    def describe(self) -> Iterator[Item]:
        notes = {key.lower(): text for key, text in self.subject.asset.metadata(self.main).items()}
        own: dict[str, Plain] = {"Bitflags": True} if "bitflags" in notes else {}
        if notes.get("tooltip") and "EnumDescription" not in self.stored:
            own["EnumDescription"] = notes["tooltip"]
        yield self.head(without=["DisplayNameMap", "Entries"], more=own)
        labels = {str(name): str(label) for name, label in self.stored.pairs("DisplayNameMap")}
        names = [name for name in self.stored.struct("Entries") or labels if not name.endswith("_MAX")]
        entries = (_entry(name, labels.get(name, name), notes.get(f"{name}.tooltip".lower(), "")) for name in names)
        yield group("entries", entries)


def _entry(name: str, label: str, description: str) -> Item:
    members = {"Description": description} if description else {}
    heading = f"entry {word(label)} ({name})"
    return make_item("entry", name, heading, members, name=label, fields=[told("Label", label)])


KIND = kind_for("UserDefinedEnum", EnumView)
