"""A widget Blueprint's view models, and the bindings to them that the engine's MVVM plugin keeps."""

from collections.abc import Iterator

from flxgate.blueprints.identities import unique_fields
from flxgate.blueprints.properties import plain_fields
from flxgate.blueprints.stored import Blueprint
from flxgate.text.identifiers import identifier, variable_name
from flxgate.text.items import Item, told
from flxgate.text.readable import Readable, arranged
from flxgate.unreal.labels import Labels
from flxgate.unreal.model import Object, Struct, Value
from flxgate.unreal.paths import class_label
from flxgate.unreal.plain import Plain, Word

_MODEL_HEADING = ("ViewModelContextId", "NotifyFieldValueClass", "ViewModelName")
# Each under its name in later engines, and then the one that Unreal 5.2 stores.
_SOURCE, _DESTINATION = ("SourcePath", "ViewModelPath"), ("DestinationPath", "WidgetPath")


def view_model_items(blueprint: Blueprint, labels: Labels) -> Iterator[Item]:
    for extension in dict.fromkeys(blueprint.properties.targets("Extensions")):
        if extension.class_name.startswith("MVVM") and (view := extension.properties.target("BlueprintView")):
            yield from _View(view, labels).items()


class _View(Readable):
    """Writes a path as `Model.Health` wherever it is: in a binding, a conversion's argument or an event."""

    is_terse = True

    def __init__(self, view: Object, labels: Labels) -> None:
        super().__init__(labels, owners=(view,))
        self._view = view
        self._models = view.properties.structs("AvailableViewModels")
        self._model_names = {model.text("ViewModelContextId"): model.text("ViewModelName") for model in self._models}

    def items(self) -> Iterator[Item]:
        yield from map(self._model, self._models)
        yield from map(self._binding, self._view.properties.structs("Bindings"))
        rest = self.struct(
            arranged(self._view.properties, ("AvailableViewModels", "Bindings")), owner="MVVMBlueprintView"
        )
        if isinstance(settings := rest.get("Settings"), dict) and len(settings) == 1:  # Only its class.
            del rest["Settings"]
        if fields := unique_fields(plain_fields(rest, "view")):
            yield Item("settings", "view", "View Bindings", "", fields)

    def value(self, value: Value, type_hint: str = "", depth: int = 0, is_whole: bool = False) -> Plain:
        # A dump does not name a struct's type, so each is known by its members.
        if isinstance(value, Struct) and ("Paths" in value or "ContextId" in value):
            return Word(self._path(value))
        if isinstance(value, Struct) and "MemberName" in value:
            owner = value.ref("MemberParent")
            return Word((f"{class_label(owner.name)}." if owner else "") + value.text("MemberName"))
        return super().value(value, type_hint, depth, is_whole)

    def _model(self, model: Struct) -> Item:
        name, held = variable_name(model.text("ViewModelName")), model.ref("NotifyFieldValueClass")
        kind = identifier(class_label(held.name)) if held else "None"
        members = self.struct(arranged(model, _MODEL_HEADING), owner="MVVMBlueprintViewModelContext", is_whole=True)
        fields = unique_fields([told("class", kind), *plain_fields(members)])
        return Item("view-model", model.text("ViewModelContextId"), name, f"view-model {kind} {name}", fields)

    def _binding(self, binding: Struct) -> Item:
        source, target = (
            self._path(binding.struct(new) or binding.struct(old)) for new, old in (_SOURCE, _DESTINATION)
        )
        rest = arranged(binding, (*_SOURCE, *_DESTINATION, "BindingId"))
        members = self.struct(rest, owner="MVVMBlueprintViewBinding", is_whole=True)
        if source == "None" and "Conversion" in members:  # The function has its own arguments.
            source = "<conversion>"
        fields = unique_fields([told("source", source), *plain_fields(members)])
        return Item("binding", binding.text("BindingId"), target, f"binding {target} = {source}", fields)

    def _path(self, path: Struct) -> str:
        start = self._model_names.get(path.text("ContextId")) or path.text("WidgetName")
        if path.text("Source") == "SelfContext":
            start = "self"
        # The oldest paths have one step, stored in the path itself.
        steps = [step.struct("BindingReference").text("MemberName") for step in path.structs("Paths") or [path]]
        return ".".join(variable_name(name) for name in (start, *steps) if name not in ("", "None")) or "None"
