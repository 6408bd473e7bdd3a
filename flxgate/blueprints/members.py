"""Writes MEMBERS.txt: what the My Blueprint panel and Class Defaults show."""

from collections.abc import Iterator
from typing import NamedTuple

from flxgate.blueprints.components import component_lines, indented, timeline_lines, widget_lines
from flxgate.blueprints.flags import function_flags, variable_flags
from flxgate.blueprints.graph_builder import BuiltGraph
from flxgate.blueprints.noise import is_compiled_default, is_noise, is_setting_noise
from flxgate.blueprints.pin_text import literal
from flxgate.blueprints.stored import Blueprint, StoredGraph, StoredNode
from flxgate.text.identifiers import one_line, quote, variable_name
from flxgate.text.values import facts, member_facts
from flxgate.unreal.labels import Labels
from flxgate.unreal.model import Pin, Ref, Struct
from flxgate.unreal.paths import package_name
from flxgate.unreal.plain import CLASS_KEY, Plain, Simplifier, Word, type_name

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
)


class MembersText(NamedTuple):
    """MEMBERS.txt from its third line on. The first two name the source and the format."""

    text: str
    variable_lines: list[int]
    """The line of the file that each variable is on."""


class MembersWriter:
    """Writes the members of one Blueprint."""

    def __init__(self, blueprint: Blueprint, labels: Labels, graphs: list[BuiltGraph]) -> None:
        self.graphs = {built.stored: built for built in graphs}
        self.blueprint = blueprint
        self.labels = labels
        self.defaults = blueprint.asset.class_defaults(blueprint.definitions[0]) if blueprint.definitions else None
        owners = (self.defaults,) if self.defaults else ()
        self.simplifier = Simplifier(labels, owners=owners, is_noise=is_noise)

    def write(self) -> MembersText:
        blueprint, labels = self.blueprint, self.labels
        lines = list(self._class_lines())

        def add(section: list[str]) -> None:
            lines.extend(["", *section] if section else [])

        add([*component_lines(blueprint, labels), *widget_lines(blueprint, labels)])
        add([line for built in self.graphs.values() for line in self._graph_lines(built)])
        lines += [""] * bool(blueprint.variables)
        variable_lines = []
        for variable in blueprint.variables:
            variable_lines.append(len(lines) + 3)
            lines += self._variable_lines(variable)
        add(list(timeline_lines(blueprint, labels)))
        add([f"default {fact}" for fact in self._class_defaults()])
        # Last, as writing the rest is what looks labels up.
        add([f"labels-from {one_line(name)}" for name in sorted(labels.consulted)])
        return MembersText("".join(f"{line.rstrip()}\n" for line in lines), variable_lines)

    def _class_lines(self) -> Iterator[str]:
        stored = self.blueprint.properties
        for definition in self.blueprint.definitions[:1]:
            yield f"kind {one_line(definition.class_name)}"
        if parent := stored.ref("ParentClass"):
            yield f"parent {_class_path(parent)}"
        for interface in stored.structs("ImplementedInterfaces"):
            if ref := interface.ref("Interface"):
                yield f"interface {_class_path(ref)}"
        settings = Struct({name: stored[name] for name in _CLASS_SETTINGS if name in stored})
        yield from (f"setting {fact}" for fact in member_facts(self.simplifier.members(settings)))

    def _graph_lines(self, built: BuiltGraph) -> Iterator[str]:
        graph = built.stored
        if graph.parent:
            parent = self.graphs[graph.parent]
            holders = (node for node in parent.graph.blocks if parent.origins[node].object is graph.object.outer)
            yield f"graph {built.graph.name} in {parent.graph.name}{next((f' at {n.name}' for n in holders), '')}"
        else:
            yield f"{graph.role} {built.graph.name}"
            yield from indented(self._signature(graph))
        events = {node.name: stored for node, stored in built.origins.items() if stored.kind == "CustomEvent"}
        for name in sorted(events):
            yield f"event {name}"
            yield from indented(self._parameters("input", events[name], is_output=True))

    def _signature(self, graph: StoredGraph) -> Iterator[str]:
        if entry := graph.entry:
            yield from function_flags(entry.properties.integer("ExtraFlags"))
            metadata = Simplifier(self.labels, is_noise=_is_metadata_noise).members(entry.properties.struct("MetaData"))
            yield from member_facts(metadata)
            yield from self._parameters("input", entry, is_output=True)
        if graph.exit:
            yield from self._parameters("output", graph.exit, is_output=False)
        for local in entry.properties.structs("LocalVariables") if entry else []:
            yield f"local {_declaration(local)}{self._declared_default(local)}"

    def _parameters(self, keyword: str, node: StoredNode, *, is_output: bool) -> Iterator[str]:
        has_exec_parameters = node.kind == "Tunnel"
        for pin in node.pins:
            is_builtin = pin.name in ("OutputDelegate", "__WorldContext") or (pin.is_exec and not has_exec_parameters)
            if pin.is_output == is_output and not (is_builtin or pin.parent_id or pin.is_orphaned):
                kind = type_name(pin.type, is_declaration=True)
                yield f"{keyword} {kind} {variable_name(pin.name)}{self._parameter_details(pin)}"

    def _parameter_details(self, pin: Pin) -> str:
        details = " by reference" if pin.type.is_reference else ""
        default = pin.default_object.path if pin.default_object else pin.default
        return f"{details} = {literal(default, pin.type, self.labels)}" if default and pin.is_output else details

    def _declared_default(self, variable: Struct) -> str:
        default = variable.text("DefaultValue")
        return f" = {literal(default, variable.pin_type('VarType'), self.labels)}" if default else ""

    def _variable_lines(self, variable: Struct) -> Iterator[str]:
        name, pin_type = variable.text("VarName"), variable.pin_type("VarType")
        heading = f"variable {_declaration(variable)}"
        if self.defaults is None:
            yield heading + self._declared_default(variable)
        elif (stored := self.defaults.properties.find(name)) is None:
            yield heading
        else:
            plain = self.simplifier.value(stored, pin_type.object.path if pin_type.object else "")
            lines = list(facts("default", plain))
            if len(lines) == 1 and lines[0].startswith("default = "):
                yield heading + lines[0].removeprefix("default")
            else:
                yield heading
                yield from indented(lines)
        yield from indented(_variable_details(variable))

    def _class_defaults(self) -> Iterator[str]:
        if self.defaults is None:
            return
        own = {variable.text("VarName").lower() for variable in self.blueprint.variables}
        names = sorted(name for name in self.defaults.properties if name.lower() not in own)
        stored = Struct({name: self.defaults.properties[name] for name in names if not is_compiled_default(name)})
        plain = self.simplifier.members(stored)
        for child in sorted(self.defaults.children, key=lambda item: item.name):
            if child not in self.simplifier.written and not child.class_name.endswith("ImportData"):
                plain.setdefault(child.name, self.simplifier.object(child))
        # A parent class's components are stored whether or not this class changes them, some under two names.
        components = [child for child in self.defaults.children if child.class_name.endswith("Component")]
        untouched: list[Plain] = [child.name for child in components]
        untouched += [{CLASS_KEY: child.class_name} for child in components]
        yield from member_facts({name: value for name, value in plain.items() if not _is_among(value, untouched)})


def _is_among(value: Plain, untouched: list[Plain]) -> bool:
    return isinstance(value, (Word, dict)) and value in untouched


def _is_metadata_noise(owner: str, name: str) -> bool:
    return is_setting_noise(owner, name) or name in ("HasLatentFunctions", "InstanceTitleColor")


def _class_path(ref: Ref) -> str:
    return one_line(package_name(ref.path) if ref.path.endswith("_C") and not ref.target else ref.path)


def _declaration(variable: Struct) -> str:
    pin_type = variable.pin_type("VarType")
    kind = "Dispatcher" if pin_type.category == "mcdelegate" else type_name(pin_type, is_declaration=True)
    return f"{kind} {variable_name(variable.text('VarName'))}"


def _variable_details(variable: Struct) -> Iterator[str]:
    name = variable.text("VarName")
    if name != variable_name(name):
        yield f"name {quote(name)}"
    if (category := variable.text("Category")) not in ("", "Default"):
        yield f"category {quote(category)}"
    yield from variable_flags(variable.integer("PropertyFlags"))
    if (notify := variable.text("RepNotifyFunc")) not in ("", "None"):
        yield f"notifies {variable_name(notify)}"
    if (condition := variable.text("ReplicationCondition")) not in ("", "COND_None"):
        yield f"condition {variable_name(condition)}"
    metadata = sorted((item.text("DataKey"), item.text("DataValue")) for item in variable.structs("MetaDataArray"))
    yield from (f"meta {variable_name(key)} = {quote(value)}" for key, value in metadata)
