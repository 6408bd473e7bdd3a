"""Blackboards, by key."""

from collections.abc import Iterator

from flxgate.assets.parts import group, make_item, word
from flxgate.kinds.item_view import ItemView, kind_for
from flxgate.text.items import Item, told
from flxgate.unreal.model import Struct
from flxgate.unreal.paths import class_label


class BlackboardView(ItemView):
    """Each key's type and name."""

    noun = "blackboard"

    def describe(self) -> Iterator[Item]:
        yield self.head(without=["Keys"])
        yield group("keys", map(self._key, self.stored.structs("Keys")))

    def _key(self, key: Struct) -> Item:
        name, held = key.text("EntryName"), key.target("KeyType")
        kind = class_label(held.class_name).removeprefix("BlackboardKeyType_") if held else "None"
        options = Struct({member: value for member, value in key.items() if member not in ("EntryName", "KeyType")})
        members = (self.describer.members(held) if held else {}) | self.describer.struct(options, is_whole=True)
        return make_item("key", name, f"key {kind} {word(name)}", members, fields=[told("Type", kind)])


KIND = kind_for("BlackboardData", BlackboardView)
