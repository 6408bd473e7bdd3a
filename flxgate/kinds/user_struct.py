"""Blueprint structs, by member."""

from collections.abc import Iterator

from flxgate.assets.parts import group, make_item, word
from flxgate.kinds.item_view import ItemView, kind_for
from flxgate.text.items import Item, told
from flxgate.unreal.model import Struct
from flxgate.unreal.plain import Plain, type_name
from flxgate.unreal.value_types import struct_member_type

_IN_HEADING = frozenset(
    "VarName VarGuid FriendlyName Category SubCategory SubCategoryObject PinValueType ContainerType "
    "DefaultValue CurrentDefaultValue".split()
)


class StructView(ItemView):
    """Each member's type, label and default, in order."""

    noun = "struct"

    def describe(self) -> Iterator[Item]:
        data = self.stored.target("EditorData")
        more = self.describer.members(data, without=["VariablesDescriptions"]) if data else {}
        yield self.head(without=["EditorData", "Defaults"], more=more)
        yield group("members", map(self._member, data.properties.structs("VariablesDescriptions") if data else []))

    def _member(self, description: Struct) -> Item:
        stored_name, label = description.text("VarName"), description.text("FriendlyName")
        kind, defaults = struct_member_type(description), self.stored.struct("Defaults")
        default: Plain = description.text("DefaultValue")
        if stored_name in defaults:
            default = self.describer.value(defaults[stored_name], kind.object.path if kind.object else "", 0, True)
        options = Struct({name: value for name, value in description.items() if name not in _IN_HEADING})
        members = self.describer.struct(options, is_whole=True)
        if default not in (None, "", "None", 0, [], {}):
            members = {"Default": default} | members
        written = type_name(kind, is_declaration=True)
        fields = [told("Type", written), told("Name", label)]
        identity = description.text("VarGuid") or stored_name
        return make_item("member", identity, f"member {written} {word(label)}", members, name=label, fields=fields)


KIND = kind_for("UserDefinedStruct", StructView)
