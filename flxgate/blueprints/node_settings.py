"""What matters about a node and is not one of its pins."""

import re
from collections import Counter
from collections.abc import Iterator

from flxgate.blueprints.flags import function_flags
from flxgate.blueprints.function_names import Function
from flxgate.blueprints.identities import unique_fields
from flxgate.blueprints.pin_text import pin_literal
from flxgate.blueprints.roles import shown_elsewhere
from flxgate.blueprints.stored import Blueprint, StoredNode
from flxgate.blueprints.titles import title_property
from flxgate.graphs.model import Node
from flxgate.text.identifiers import identifier, letters, one_line, quote
from flxgate.text.items import Field, flag, worded
from flxgate.text.noise import UNTYPED
from flxgate.text.readable import Readable
from flxgate.text.values import member_fields
from flxgate.unreal.engine import is_titled_by_engine
from flxgate.unreal.labels import Labels
from flxgate.unreal.model import EnumValue, Object, Pin, Ref, Struct
from flxgate.unreal.paths import class_label, is_native, package_name
from flxgate.unreal.plain import Plain

STATE_AND_NOTE = frozenset({"enabledstate", "bisnodeenabled", "nodecomment"})
_STATES = {"Disabled": "disabled", "DevelopmentOnly": "development only"}
_PLACEHOLDER_NOTE = "This node is disabled and will not be called."
_GENERATED_PIN = re.compile(r"^__CustomProperty_(.*)_[0-9A-F]{32}$")
_CORE_NODE_MODULES = ("/Script/BlueprintGraph.", "/Script/InputBlueprintNodes.", "/Script/UMGEditor.")
# Each of these has the title and the pins of a node of another class.
_TITLED_ALIKE = ("Message", "GetSubsystem", "GetEngineSubsystem", "GetEditorSubsystem", "GetSubsystemFromPC")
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
        declared |= {node.properties.text("CustomFunctionName") for node in blueprint.nodes() if "Event" in node.kind}
        counts = Counter(map(_squashed, declared))
        self._lookalikes = {name for name in declared if name and counts[_squashed(name)] > 1}

    def of(
        self, node: Node, stored: StoredNode, function: Function | None, node_names: dict[Object, str]
    ) -> list[Field]:
        """The node's links must be resolved first."""
        if not stored.has_block:
            return unique_fields(self._exact_member(stored)) if self._lookalikes else []
        fields = list(_identity(node, stored, function))
        if self._lookalikes:
            fields += self._exact_member(stored)
        if stored.object.children:
            files = (self._graph_files[child] for child in stored.object.children if child in self._graph_files)
            fields += [worded("graph", file) for file in sorted(files)]
        if names := stored.properties.keys() - shown_elsewhere(stored):
            fields += self._properties(stored, names, node_names)
        fields += self._pin_facts(node, stored)
        return unique_fields(fields) if fields else fields

    def _exact_member(self, node: StoredNode) -> Iterator[Field]:
        """Tells apart members such as `Is Open` and `IsOpen?`, which an export would name alike."""
        names = (node.member_name(reference) for reference in _REFERENCES)
        return (worded("member", quote(name)) for name in names if name in self._lookalikes)

    def _pin_facts(self, node: Node, stored: StoredNode) -> Iterator[Field]:
        for pin in stored.pins:
            if pin.is_hidden and pin.default != pin.original_default and _holds_a_choice(pin, stored):
                yield Field(f"hidden {identifier(pin.name)}", pin_literal(pin, self._labels))
        if orphans := [port.name for port in node.ports if port.is_orphaned]:
            yield Field("orphaned", ", ".join(orphans), "orphaned: {value}")
        # A switch's empty case is logic, as it keeps Default from running. So may a plugin's empty pin be.
        if "Switch" in stored.kind or not node.class_path.startswith(_CORE_NODE_MODULES):
            exits = [port for port in node.ports if port.is_output and port.is_exec]
            if len(exits) > 1 and (unlinked := [port.name for port in exits if not port.links]):
                yield Field("not linked", ", ".join(unlinked), "not linked: {value}")

    def _properties(self, node: StoredNode, names: set[str], node_names: dict[Object, str]) -> Iterator[Field]:
        settings = Struct({name: value for name, value in node.properties.items() if name in names})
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
                yield Field(f"binding of {identifier(pin)}", path, f"{identifier(pin)} is bound to {{value}}")
        settings.pop("PropertyBindings", None)

        # A dump does not say what type a struct is.
        readable = Readable(self._labels, owners=(node.object,), names=node_names, roles={"": UNTYPED})
        readable.written.update(child for child in node.object.children if child in self._graph_files)
        plain = readable.struct(settings, owner=node.object.class_name)
        if isinstance(details := plain.get("Node"), dict):  # Where an animation node keeps its Details panel.
            del plain["Node"]
            plain = details | plain
        pruned = {name: kept for name, value in plain.items() if (kept := _without_empty_structs(value)) != {}}
        yield from (Field(name, value) for name, value in member_fields(pruned))


def _identity(node: Node, stored: StoredNode, function: Function | None) -> Iterator[Field]:
    """What the node is, as far as its name does not say."""
    kind = stored.kind
    if kind == "CustomEvent":
        yield from map(flag, function_flags(stored.properties.integer("FunctionFlags")))
    is_plugins = not is_titled_by_engine(node.class_path) and "." in node.class_path
    if kind in _TITLED_ALIKE or (is_plugins and letters(kind.rpartition("Node_")[2]) != letters(node.title)):
        yield worded("class", one_line(stored.object.class_name))
    if function and "AnimGraphNode" not in kind and not title_property(stored) and _hides_name(node, function):
        yield worded("function", function.name)
    is_core = function and function.owner and function.owner.path.startswith("/Script/Engine.")
    if (kind == "MacroInstance" or (function and not is_core)) and (origin := _origin(stored)):
        yield worded("from", one_line(origin))


def _hides_name(node: Node, function: Function) -> bool:
    """Whether a search for a function of the project's C++ would miss this node."""
    if function.is_engines or function.known_title is not None or not function.name.isidentifier():
        return False
    return f"_{function.name}_" not in f"_{node.name}_"


def _holds_a_choice(pin: Pin, node: StoredNode) -> bool:
    """Other hidden pins are filled in by the compiler, or are split into pins that are shown."""
    is_filled_in = pin.type.category == "object" or pin.name == "LatentInfo" or pin.name == title_property(node)
    is_split = any(other.parent_id == pin.id for other in node.pins)
    return not (pin.is_output or pin.links or is_filled_in or is_split)


def _without_empty_structs(value: Plain) -> Plain:
    """A struct may be left empty once its noise is gone."""
    if isinstance(value, list):
        items = [_without_empty_structs(item) for item in value]
        return {} if items and all(item == {} for item in items) else items
    if isinstance(value, dict):
        # A map must stay one, to be written by its keys.
        return type(value)(
            {name: kept for name, member in value.items() if (kept := _without_empty_structs(member)) != {}}
        )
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
    if owner is None or node.kind == "CallParentFunction":
        return ""
    return owner.name if is_native(owner.path) else class_label(owner.name)


def _squashed(name: str) -> str:
    return identifier(name, spell_operators=True).replace("_", "").lower()
