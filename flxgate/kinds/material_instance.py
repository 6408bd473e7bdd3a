"""Material instances and parameter collections, by parameter."""

from collections.abc import Iterator

from flxgate.assets.parts import group, make_item, word
from flxgate.kinds.item_view import ItemView, kind_for
from flxgate.project.export_folders import MATERIALS
from flxgate.text.identifiers import natural_order
from flxgate.text.items import Item, told
from flxgate.text.values import inline
from flxgate.unreal.model import Struct
from flxgate.unreal.plain import Plain

# Where static switches are kept depends on the release.
_STATIC = ("StaticParameters", "StaticParametersRuntime")
_OVERRIDES, _FLAG = "BasePropertyOverrides", "bOverride_"
_LIST_ENDINGS = ("ParameterValues", "Parameters")
_ADDED_BY_EDITOR = "parameter Scalar RefractionDepthBias = 0"
_NAMING = ("ParameterInfo", "ParameterName", "bOverride", "Id")


class MaterialInstanceView(ItemView):
    """The parent, and each parameter that is set. They are sorted, as the stored order is that of editing."""

    noun = "material-instance"

    def describe(self) -> Iterator[Item]:
        editor_data = self.stored.target("EditorOnlyData")
        holders = [self.stored, *([editor_data.properties] if editor_data else [])]
        statics = [holder.struct(name) for holder in holders for name in _STATIC]
        lists = [(name, holder) for holder in (self.stored, *statics) for name in holder if _is_list(name, holder)]
        without = {"EditorOnlyData", _OVERRIDES, *_STATIC, *(name for name, _ in lists)}
        more = self.describer.members(editor_data, without=without) if editor_data else {}
        for static in statics:
            more |= self.describer.struct(Struct({name: static[name] for name in static if name not in without}))
        yield self.head(without=without, more=more | self._overrides())
        entries = ((name, entry) for name, holder in lists for entry in holder.structs(name))
        parameters = [self._parameter(name, entry) for name, entry in entries if entry.get("bOverride", True)]
        parameters = [item for item in parameters if item.heading != _ADDED_BY_EDITOR]
        yield group("parameters", sorted(parameters, key=lambda item: natural_order(item.id)), is_ordered=False)

    def _overrides(self) -> dict[str, Plain]:
        """The editor also stores the parent's values here, so only those that are ticked count."""
        values = self.stored.struct(_OVERRIDES)
        ticked = [name.removeprefix(_FLAG) for name, value in values.items() if name.startswith(_FLAG) and value]
        found = {name: values.get(name, values.get(f"b{name}")) for name in ticked}
        return {
            f"Override.{name}": "default" if value is None else self.describer.value(value)
            for name, value in found.items()
        }

    def _parameter(self, list_name: str, entry: Struct) -> Item:
        kind = list_name.removesuffix("Values").removesuffix("s").removesuffix("Parameter")
        info = entry.struct("ParameterInfo")
        name = info.text("Name") or entry.text("ParameterName")
        if (association := info.text("Association")) not in ("", "GlobalParameter"):
            name += f" ({association.removesuffix('Parameter')} {info.integer('Index')})"
        rest = Struct({member: value for member, value in entry.items() if member not in _NAMING})
        rest.type_name = entry.type_name
        key = next((key for key in ("ParameterValue", "Value", "DefaultValue") if key in rest), "")
        value = inline(self.describer.value(rest.pop(key))) if key else ""
        heading = f"parameter {kind} {word(name)}" + (f" = {value}" if key else "")
        members = self.describer.struct(rest, is_whole=True)
        return make_item("parameter", f"{name} {kind}", heading, members, name=name, fields=[told("Value", value)])


def _is_list(name: str, holder: Struct) -> bool:
    return name.endswith(_LIST_ENDINGS) and isinstance(holder[name], list)


KIND = kind_for(
    "MaterialInstanceConstant MaterialFunctionInstance MaterialParameterCollection "
    "MaterialFunctionMaterialLayerInstance MaterialFunctionMaterialLayerBlendInstance",
    MaterialInstanceView,
    MATERIALS,
)
