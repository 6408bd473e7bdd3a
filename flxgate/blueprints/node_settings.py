"""What matters about a node and is not one of its pins."""

import re
from collections import Counter
from collections.abc import Iterator

from flxgate.blueprints.flags import function_flags
from flxgate.blueprints.noise import is_setting_noise, is_shown_elsewhere
from flxgate.blueprints.stored import Blueprint, StoredNode
from flxgate.blueprints.titles import title_property
from flxgate.text.identifiers import identifier, one_line, quote
from flxgate.text.items import Field
from flxgate.text.values import member_fields
from flxgate.unreal.labels import Labels
from flxgate.unreal.model import EnumValue, Object, Ref, Struct
from flxgate.unreal.paths import class_label, is_native, package_name
from flxgate.unreal.plain import Plain, Simplifier

_STATES = {"Disabled": "disabled", "DevelopmentOnly": "development only"}
_PLACEHOLDER_NOTE = "This node is disabled and will not be called."
_GENERATED_PIN = re.compile(r"^__CustomProperty_(.*)_[0-9A-F]{32}$")
_TWO_WORDS = "{name} {value}"
_REFERENCES = ("VariableReference", "FunctionReference", "DelegateReference")


def state_of(node: StoredNode) -> str:
    state = node.state
    return _STATES.get(state, state)


def note_of(node: StoredNode) -> str:
    note = node.properties.text("NodeComment")
    return note if node.is_comment or (note.strip() and not note.startswith(_PLACEHOLDER_NOTE)) else ""


class NodeSettings:
    """Finds the settings of each node of one Blueprint."""

    def __init__(self, blueprint: Blueprint, labels: Labels, graph_files: dict[Object, str]) -> None:
        self._labels = labels
        self._graph_files = graph_files
        declared = {variable.text("VarName") for variable in blueprint.variables}
        declared |= {graph.name for graph in blueprint.graphs if graph.role == "function" and not graph.parent}
        declared |= {node.properties.text("CustomFunctionName") for node in blueprint.nodes()}
        counts = Counter(map(_squashed, declared))
        self._lookalikes = {name for name in declared if name and counts[_squashed(name)] > 1}

    def of(self, node: StoredNode, node_names: dict[Object, str]) -> Iterator[Field]:
        if not node.has_block:
            yield from self._exact_member(node)
            return
        if node.kind == "CustomEvent":
            flags = function_flags(node.properties.integer("FunctionFlags"))
            yield from (Field("flags", word, "{value}") for word in flags)
        if origin := _origin(node):
            yield Field("from", one_line(origin), _TWO_WORDS)
        yield from self._exact_member(node)
        if node.object.children:
            files = sorted(self._graph_files[child] for child in node.object.children if child in self._graph_files)
            yield from (Field("graph", file, _TWO_WORDS) for file in files)
        yield from self._properties(node, node_names)

    def _exact_member(self, node: StoredNode) -> Iterator[Field]:
        """Tells apart members such as `Is Open` and `IsOpen?`, which an export would name alike."""
        if self._lookalikes:
            names = (node.member_name(reference) for reference in _REFERENCES)
            yield from (Field("member", quote(name), _TWO_WORDS) for name in names if name in self._lookalikes)

    def _properties(self, node: StoredNode, node_names: dict[Object, str]) -> Iterator[Field]:
        settings = Struct({name: value for name, value in node.properties.items() if not is_shown_elsewhere(name)})
        if not settings:
            return
        settings.pop(title_property(node), None)
        if node.kind in ("FunctionEntry", "Tunnel"):
            settings.pop("MetaData", None)
        if node.kind == "FormatText":
            settings.pop("PinNames", None)
        if enum := node.properties.ref("BoundEnum"):
            entries = node.properties.array("VisibleEnumEntries")
            settings["VisibleEnumEntries"] = [EnumValue(enum.path, str(e).rpartition("::")[2]) for e in entries]
        # Unreal 5.4 moved an animation node's bindings into an object of their own.
        binding = settings.pop("Binding", None) if "AnimGraphNode" in node.kind else None
        holder = binding.target.properties if isinstance(binding, Ref) and binding.target else settings
        for name, bound in holder.pairs("PropertyBindings"):
            if isinstance(bound, Struct):
                path = ".".join(identifier(str(step)) for step in bound.array("PropertyPath"))
                pin = _GENERATED_PIN.sub(r"\1", str(name))
                yield Field(identifier(pin), path, "{name} is bound to {value}")
        settings.pop("PropertyBindings", None)

        simplifier = Simplifier(self._labels, owners=(node.object,), is_noise=is_setting_noise, names=node_names)
        simplifier.written.update(child for child in node.object.children if child in self._graph_files)
        plain = simplifier.members(settings)
        if isinstance(details := plain.get("Node"), dict):  # Where an animation node keeps its Details panel.
            del plain["Node"]
            plain = details | plain
        pruned = {name: kept for name, value in plain.items() if (kept := _pruned(value)) != {}}
        yield from (Field(name, value) for name, value in member_fields(pruned))


def _pruned(value: Plain) -> Plain:
    """Without the structs that are left empty once their noise is gone."""
    if isinstance(value, list):
        items = [_pruned(item) for item in value]
        return {} if items and all(item == {} for item in items) else items
    if isinstance(value, dict):
        return {name: kept for name, member in value.items() if (kept := _pruned(member)) != {}}
    return value


def _origin(node: StoredNode) -> str:
    """The library of a function or macro, where no Target pin shows it and it is not the engine's."""
    if node.kind == "MacroInstance":
        macro = node.properties.struct("MacroGraphReference").ref("MacroGraph")
        package = package_name(macro.path) if macro else ""
        return "" if package.startswith("/Engine/") else package.rpartition("/")[2]
    owner = node.properties.ref("ProxyFactoryClass")
    if "FunctionReference" in node.properties and (target := node.pin("self")) and target.is_hidden:
        owner = node.properties.struct("FunctionReference").ref("MemberParent")
    if owner is None or owner.path.startswith("/Script/Engine.") or node.kind == "CallParentFunction":
        return ""
    return owner.name if is_native(owner.path) else class_label(owner.name)


def _squashed(name: str) -> str:
    return identifier(name, spell_operators=True).replace("_", "").lower()
