"""Writes MEMBERS.txt: what the My Blueprint panel and Class Defaults show."""

from collections.abc import Iterator
from typing import NamedTuple

from flxgate.blueprints.animations import animation_items
from flxgate.blueprints.components import component_items, timeline_items, widget_items
from flxgate.blueprints.graph_builder import BuiltGraph
from flxgate.blueprints.identities import unique_fields, with_unique_ids
from flxgate.blueprints.properties import plain_fields
from flxgate.blueprints.roles import roles_within
from flxgate.blueprints.signatures import graph_items
from flxgate.blueprints.stored import Blueprint
from flxgate.blueprints.variables import declared_default, variable_item
from flxgate.blueprints.view_models import view_model_items
from flxgate.text.identifiers import one_line
from flxgate.text.items import Field, Item, item_lines, told, worded
from flxgate.text.noise import ACTOR_TEMPLATE, COMPONENT_TEMPLATE, is_compiled_default
from flxgate.text.readable import Readable, arranged, is_nothing
from flxgate.text.values import fields
from flxgate.unreal.labels import Labels
from flxgate.unreal.model import Ref, Struct, Value
from flxgate.unreal.paths import class_label, package_name
from flxgate.unreal.plain import CLASS_KEY, Plain, Word

_FIRST_LINE = 3
_CLASS_SETTINGS = (
    "BlueprintType",
    "BlueprintDisplayName",
    "BlueprintDescription",
    "BlueprintCategory",
    "bGenerateAbstractClass",
    "bGenerateConstClass",
    "bDeprecate",
    "bRunConstructionScriptOnDrag",
    "bRunConstructionScriptInSequencer",
    "ComponentClassOverrides",
    "TargetSkeleton",
    "bIsTemplate",
    "bUseMultiThreadedAnimationUpdate",
    "bEnableLinkedAnimLayerInstanceSharing",
    "ParentAssetOverrides",
    "BlueprintNamespace",
    "ImportedNamespaces",
    "HideCategories",
    "CompileMode",
    "ShouldCookPropertyGuidsValue",
    "bWarnAboutBlueprintUsage",
    "PaletteCategory",
    "bCanCallInitializedWithoutPlayerContext",
)


class MembersText(NamedTuple):
    """MEMBERS.txt from its third line on. The first two name the source and the format."""

    text: str
    variable_lines: list[int]
    """The line of the file that each variable is on."""
    items: list[Item]
    """What the text is written from."""


class MembersWriter:
    """Writes the members of one Blueprint."""

    def __init__(self, blueprint: Blueprint, labels: Labels, graphs: list[BuiltGraph]) -> None:
        self.graphs = graphs
        self.blueprint = blueprint
        self.labels = labels
        self.kind = blueprint.definitions[0].class_name if blueprint.definitions else ""
        self.defaults = blueprint.asset.class_defaults(blueprint.definitions[0]) if blueprint.definitions else None
        owners = (self.defaults,) if self.defaults else ()
        roles = roles_within(self.defaults, self._role()) if self.defaults else {}
        self.readable = Readable(labels, owners=owners, roles=roles)
        self.terse = self.readable.terse()

    def _role(self) -> str:
        """Whether the class is an actor or a component, as far as the Blueprint itself shows."""
        stored = self.blueprint.properties
        if "SimpleConstructionScript" in stored or self.kind == "LevelScriptBlueprint":
            return ACTOR_TEMPLATE
        parent = stored.ref("ParentClass")
        return COMPONENT_TEMPLATE if parent and class_label(parent.name).endswith("Component") else ""

    def write(self) -> MembersText:
        lines: list[str] = []
        variable_lines: list[int] = []
        items: list[Item] = []
        for number, section in enumerate(self._sections()):
            if number and any(item.heading or item.fields for item in section):
                lines.append("")
            for item in section:
                if item.kind == "variable":
                    variable_lines.append(len(lines) + _FIRST_LINE)
                lines += item_lines([item])
            items += section
        return MembersText("".join([f"{line.rstrip()}\n" for line in lines]), variable_lines, items)

    def _sections(self) -> Iterator[list[Item]]:
        blueprint, labels = self.blueprint, self.labels
        yield with_unique_ids(self._class_items())
        yield with_unique_ids(component_items(blueprint, labels)) + [
            item for make in (widget_items, animation_items) for item in with_unique_ids(make(blueprint, labels))
        ]
        yield with_unique_ids(view_model_items(blueprint, labels))
        yield graph_items(self.graphs, labels)
        yield with_unique_ids(map(self._variable, blueprint.variables))
        yield with_unique_ids(timeline_items(blueprint, labels))
        defaults = unique_fields(plain_fields(self._class_defaults(), "default"))
        yield [Item("defaults", "defaults", "Class Defaults", "", defaults)] if self.defaults else []

    def _class_items(self) -> Iterator[Item]:
        if not self.kind:
            return
        stored = self.blueprint.properties
        lineage = [worded("kind", one_line(self.kind))]
        if parent := stored.ref("ParentClass"):
            lineage.append(worded("parent", _class_path(parent)))
        yield Item("class", "class", "Class", "", lineage)
        for interface in stored.structs("ImplementedInterfaces"):
            if ref := interface.ref("Interface"):
                yield Item("interface", _class_path(ref), class_label(ref.name), f"interface {_class_path(ref)}")
        settings = Struct({name: stored[name] for name in _CLASS_SETTINGS if name in stored})
        facts = plain_fields(self.readable.struct(settings, owner=self.kind), "setting")
        yield Item("settings", "settings", "Class Settings", "", unique_fields(facts))

    def _variable(self, variable: Struct) -> Item:
        item = variable_item("variable", variable, self._default_of(variable))
        if variable.text("VarName") not in self.blueprint.compiled_without_type:
            return item
        return item._replace(fields=[*item.fields, told("compiled type", "an unknown struct")])

    def _default_of(self, variable: Struct) -> list[Field]:
        if self.defaults is None:
            return declared_default(variable, self.labels)
        if (stored := self.defaults.properties.find(variable.text("VarName"))) is None:
            return []
        held = variable.pin_type("VarType").object
        # No parent has this variable, so a struct in it is stored whole. Unreal does not store a plain zero either.
        default = self.terse.value(stored, held.path if held else "", is_whole=True)
        return [] if is_nothing(stored, default) else [Field(*fact) for fact in fields("default", default)]

    def _class_defaults(self) -> dict[str, Plain]:
        if self.defaults is None:
            return {}
        own = {variable.text("VarName").lower() for variable in self.blueprint.variables}
        stored = Struct(
            (name, value)
            for name, value in arranged(self.defaults.properties).items()
            if not (name.lower() in own or is_compiled_default(self.kind, name) or _is_version_mark(value))
        )
        plain = self.readable.struct(stored, owner=self.defaults.class_name)
        for child in sorted(self.defaults.children, key=lambda item: item.name):
            if child not in self.readable.written and not child.class_name.endswith("ImportData"):
                plain.setdefault(child.name, self.readable.object(child))
        # A parent class's components are stored whether or not this class changes them, some under two names.
        components = [child for child in self.defaults.children if class_label(child.class_name).endswith("Component")]
        untouched: list[Plain] = [child.name for child in components]
        untouched += [{CLASS_KEY: child.class_name} for child in components]
        return {name: value for name, value in plain.items() if not _is_among(value, untouched)}


def _is_version_mark(value: Value) -> bool:
    """A gameplay effect notes that the editor has upgraded it."""
    return isinstance(value, Struct) and value.type_name == "GameplayEffectVersion"


def _is_among(value: Plain, untouched: list[Plain]) -> bool:
    if isinstance(value, dict):
        return {name: member for name, member in value.items() if member != {}} in untouched
    return isinstance(value, Word) and value in untouched


def _class_path(ref: Ref) -> str:
    return one_line(package_name(ref.path) if ref.path.endswith("_C") and not ref.target else ref.path)
