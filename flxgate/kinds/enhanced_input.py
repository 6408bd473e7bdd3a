"""Enhanced Input's actions, and its mapping contexts by key and action."""

from collections.abc import Iterator

from flxgate.assets.parts import group, make_item
from flxgate.kinds.item_view import ItemView, kind_for
from flxgate.text.items import Item, told
from flxgate.text.values import inline
from flxgate.unreal.model import Struct


class InputView(ItemView):
    """An action's settings, or each mapping with its triggers and modifiers."""

    noun = "input"

    def describe(self) -> Iterator[Item]:
        # Unreal 5.7 moved the list into a struct.
        mappings = self.stored.struct("DefaultKeyMappings").structs("Mappings") or self.stored.structs("Mappings")
        yield self.head(without=["Mappings", "DefaultKeyMappings"])
        yield group("mappings", map(self._mapping, mappings))

    def _mapping(self, mapping: Struct) -> Item:
        members = self.describer.struct(mapping, is_whole=True)
        key, action = inline(members.pop("Key", None)), inline(members.pop("Action", None))
        name = f"{key} -> {action.rpartition('/')[2]}"
        fields = [told("Key", key), told("Action", action)]
        return make_item("mapping", name, f"mapping {key} -> {action}", members, fields=fields)


KIND = kind_for("InputAction InputMappingContext", InputView)
