"""Reads how a Blueprint's nodes are wired, and what they lack whatever other files say."""

from collections.abc import Mapping

from flxgate.blueprints.export import BlueprintExport
from flxgate.blueprints.graph_builder import BuiltGraph
from flxgate.blueprints.lost_types import lost_in_declarations, lost_in_node, lost_in_variables
from flxgate.blueprints.stored import UNLISTED, Blueprint, StoredNode
from flxgate.graphs.model import Node, Port
from flxgate.graphs.text import GraphText
from flxgate.unreal.engine import is_engines, may_be_projects
from flxgate.unreal.model import Pin, PinType
from flxgate.unreal.paths import is_native, object_name
from flxgate.unreal.symbols import TARGET, Reference, object_type
from flxgate.unreal.value_types import value_type
from flxgate.unreal.wiring import End, Flaw, Link, Manner, Wiring, pack

# Any other kind of node may have wildcard pins, which are saved with the type that they took from their links.
_FIXED = frozenset(
    """
    CallFunction CallParentFunction Message CallDelegate AddDelegate AssignDelegate RemoveDelegate ClearDelegate
    CommutativeAssociativeBinaryOperator VariableGet VariableSet Event CustomEvent ComponentBoundEvent FunctionEntry
    FunctionResult BreakStruct MakeStruct SetFieldsInStruct IfThenElse SwitchEnum SwitchInteger SwitchName SwitchString
    Self DynamicCast AsyncAction LatentAbilityCall LatentGameplayTaskCall SpawnActorFromClass CreateWidget Timeline
    GetSubsystem GetSubsystemFromPC GetEngineSubsystem EnumLiteral Literal
    """.split()
)
_WILDCARD_LIBRARIES = ("BlueprintMapLibrary", "BlueprintSetLibrary", "KismetArrayLibrary", "InstancedStructLibrary")
_WITH_TARGET = frozenset(
    "CallFunction VariableGet VariableSet CallDelegate AddDelegate AssignDelegate RemoveDelegate ClearDelegate".split()
)
_DECLARING = ("FunctionEntry", "FunctionResult", "CustomEvent")
_ERROR = 1
_QUOTED = 300


def read_wiring(blueprint: Blueprint, export: BlueprintExport, unsettled: Mapping[Node, list[Reference]]) -> Wiring:
    """`unsettled` has each node's references that another file could break."""
    if len(blueprint.definitions) != 1:
        return Wiring()
    links: list[Link] = []
    lacks: list[Flaw] = []
    lost = list(lost_in_variables(blueprint, export.members.variable_lines))
    messages, plugin_nodes = {}, []
    for built, text in export.graphs:
        if built.stored.role == UNLISTED:
            continue
        graph = _GraphWiring(built, text, unsettled)
        for node in built.graph.compiled_nodes:
            stored = built.origins[node]
            if what := lost_in_node(stored):
                lost.append(Flaw(text.site(node), what))
            else:
                graph.read(node, stored)
            if may_be_projects(node.class_path) and not is_engines(node.class_path):
                plugin_nodes.append((text.site(node), node.class_path))
            if stored.kind in _DECLARING and built.stored.role != "dispatcher":
                lost += lost_in_declarations(stored, text.site(node))
            if "ErrorMsg" in stored.properties and stored.properties.find("ErrorType") == _ERROR:
                messages[node.guid] = " ".join(stored.properties.text("ErrorMsg").partition("\n")[0].split())[:_QUOTED]
        links += graph.links
        lacks += graph.lacks
    pairs = ((link.output.type, link.input.type)[:: -1 if link.input.manner is Manner.CAST else 1] for link in links)
    unlike = tuple(dict.fromkeys((first, second) for first, second in pairs if first[1:] != second[1:]))
    return Wiring(unlike, pack(links), tuple(lost), tuple(lacks), tuple(messages.items()), tuple(plugin_nodes))


class _GraphWiring:
    def __init__(self, built: BuiltGraph, text: GraphText, unsettled: Mapping[Node, list[Reference]]) -> None:
        self._built = built
        self._text = text
        self._unsettled = unsettled
        self.links: list[Link] = []
        self.lacks: list[Flaw] = []

    def read(self, node: Node, stored: StoredNode) -> None:
        for port in node.ports:
            if not (port.is_output or port.is_exec or port.is_orphaned):
                if port.is_linked:
                    self._read_links(port)
                elif node.is_compiled and (port.key == TARGET or stored.kind != "CallFunction"):
                    self._read_unlinked(port, stored)
        if node.is_compiled and stored.kind == "CreateDelegate" and not stored.properties.name("SelectedFunctionName"):
            self.lacks.append(Flaw(self._text.site(node), "has no function chosen"))

    def _read_links(self, port: Port) -> None:
        pin = self._pin(port)
        wanted = _cast_type(self._built.origins[port.node]) or pin.type
        for far in port.far_ends():
            if isinstance(far, Port) and not (far.is_orphaned or far.is_exec):
                other = self._pin(far)
                is_in_doubt = self._member_node(port.node) in self._unsettled or far.node in self._unsettled
                if is_in_doubt or (other.type is not wanted and _may_not_fit(other.type, wanted)):
                    output, given = self._end(far, other), self._end(port, pin)
                    if not (output.site.runs and given.site.runs):  # The compiler drops the link with either node.
                        output, given = (end._replace(site=end.site._replace(runs=False)) for end in (output, given))
                    self.links.append(Link(output, given))

    def _read_unlinked(self, port: Port, stored: StoredNode) -> None:
        is_target = port.key == TARGET and (stored.kind in _WITH_TARGET or stored.kind == "Message")
        if not (is_target or _needs_wire(port, stored)):
            return
        pin, site = self._pin(port), self._text.site(port.node)
        if pin.default_object or any(other.parent_id == pin.id for other in stored.pins):
            return
        sources = [far.node for far in port.far_ends() if isinstance(far, Port)]
        # A macro or a collapsed graph can give a value though it is never entered.
        if any(self._built.origins[node].kind not in _FIXED for node in sources):
            return
        if is_target and stored.kind != "Message":
            if not (pin.is_hidden or _is_self_context(stored)):
                self.links.append(Link(End(site, TARGET, object_type("")), self._end(port, pin), is_implied=True))
        elif sources:
            self.lacks.append(Flaw(site, f"takes its {port.name} from {sources[0].name}, which never runs"))
        else:
            self.lacks.append(Flaw(site, f"has no wire on its {port.name}"))

    def _pin(self, port: Port) -> Pin:
        for pin in self._built.origins[port.node].pins:
            if pin.name == port.key and pin.is_output == port.is_output and pin.is_orphaned == port.is_orphaned:
                return pin
        raise AssertionError("every port is made from a pin")

    def _member_node(self, node: Node) -> Node:
        """A Return node's pins belong to its function's first node."""
        origins = self._built.origins
        if origins[node].kind != "FunctionResult":
            return node
        return next((other for other in self._unsettled if origins.get(other) is self._built.stored.entry), node)

    def _end(self, port: Port, pin: Pin) -> End:
        stored = self._built.origins[port.node]
        kind, manner = value_type(pin.type), Manner.FIXED
        if not pin.is_output and (wanted := _cast_type(stored)):
            kind, manner = value_type(wanted), Manner.CAST
        elif stored.kind not in _FIXED or _owner_name(stored).endswith(_WILDCARD_LIBRARIES):
            manner = Manner.ADAPTING
        member = None
        for reference in self._unsettled.get(self._member_node(port.node), ()):
            if use := reference.node:
                pins = tuple(item for item in use.pins if item.name == pin.name)
                if pins or (pin.name == TARGET and member is None):
                    member = reference._replace(node=use._replace(pins=pins))
        needs_wire = not pin.is_output and (pin.name == TARGET or _needs_wire(port, stored))
        return End(self._text.site(port.node), pin.name, kind, member, manner, needs_wire)


def _cast_type(stored: StoredNode) -> PinType | None:
    wanted = stored.properties.ref("TargetType") if stored.kind == "DynamicCast" else None
    return PinType("object", "", wanted) if wanted else None


def _may_not_fit(output: PinType, given: PinType) -> bool:
    """The editor let the link be made, so between two of the engine's own classes it still holds."""
    first, second = value_type(output), value_type(given)
    if first[1:] == second[1:]:
        return False
    if first[1:3] != second[1:3] or first.categories != ("object",):
        return True
    return any(
        path is not None and (may_be_projects(path) or not is_native(path)) for path in first.classes + second.classes
    )


def _needs_wire(port: Port, stored: StoredNode) -> bool:
    """Whether it is an input for which no default will do, whatever the function."""
    if stored.kind in ("BreakStruct", "DynamicCast"):
        return True
    if stored.kind == "MacroInstance":
        macro = stored.properties.struct("MacroGraphReference").ref("MacroGraph")
        return port.key == "Array" and macro is not None and macro.path.startswith("/Engine/")
    return stored.kind == "CallArrayFunction" and port.key == "TargetArray"


def _is_self_context(stored: StoredNode) -> bool:
    keys = ("FunctionReference", "VariableReference", "DelegateReference")
    return any(key in stored.properties and stored.properties.struct(key).flag("bSelfContext") for key in keys)


def _owner_name(stored: StoredNode) -> str:
    owner = stored.properties.struct("FunctionReference").ref("MemberParent") if stored.kind == "CallFunction" else None
    return object_name(owner.path) if owner else ""
