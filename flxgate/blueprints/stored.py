"""A Blueprint's graphs and nodes as Unreal stores them, picked out of its asset's objects."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from flxgate.unreal.model import Asset, Object, Pin, Struct

_GRAPH_LISTS = {
    "UbergraphPages": "graph",
    "FunctionGraphs": "function",
    "MacroGraphs": "macro",
    "DelegateSignatureGraphs": "dispatcher",
}
UNLISTED = "other-graph"
_ENGINE_GRAPH_MODULES = ("/Script/Engine.", "/Script/AnimGraph.", "/Script/UnrealEd.", "/Script/UMG.")


@lru_cache(maxsize=4096)
def _lowered(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(str.lower, names))


class StoredNode:
    """A node's object, with the few facts that everything asks of it."""

    def __init__(self, item: Object) -> None:
        self.object = item
        self.properties = item.properties
        self._lowered_names = _lowered(tuple(self.properties))
        self.pins = item.pins
        self.kind = item.class_name.removeprefix("K2Node_")
        guid = self.properties.find("NodeGuid")
        self.guid = guid if isinstance(guid, str) and len(guid) == 32 and guid.isalnum() else "0" * 32
        self.is_comment = not self.pins and "Comment" in self.kind
        self.is_reroute = self.kind == "Knot"
        self.is_inlined_get = self.kind == "VariableGet" and not any(pin.is_exec for pin in self.pins)
        self.has_block = not (self.is_comment or self.is_reroute or self.is_inlined_get)

    def has_any(self, names: frozenset[str]) -> bool:
        """Whether it stores any of these properties, named in lower case. One look is quicker than one for each."""
        return not names.isdisjoint(self._lowered_names)

    def pin(self, name: str) -> Pin | None:
        wanted = name.lower()
        for pin in self.pins:
            if pin.name.lower() == wanted:
                return pin
        return None

    def member_name(self, reference: str) -> str:
        return self.properties.struct(reference).text("MemberName") if self.properties.find(reference) else ""

    @property
    def variable_name(self) -> str:
        if name := self.member_name("VariableReference"):
            return name
        return next((pin.name for pin in self.pins if not pin.is_exec and pin.name != "self"), "")

    @property
    def state(self) -> str:
        """`Disabled`, `DevelopmentOnly` or empty."""
        if self.properties.find("bIsNodeEnabled") is False:
            return "Disabled"
        state = self.properties.text("EnabledState")
        return "" if state == "Enabled" else state


@dataclass(eq=False)
class StoredGraph:
    """A graph's object, and the nodes that it lists."""

    object: Object
    role: str
    """`graph`, `function`, `macro`, `dispatcher` or UNLISTED; for a nested graph, that of the one it is in."""
    parent: StoredGraph | None
    nodes: list[StoredNode]

    @property
    def name(self) -> str:
        return self.object.name

    @property
    def outermost(self) -> StoredGraph:
        graph = self
        while graph.parent:
            graph = graph.parent
        return graph

    @cached_property
    def entry(self) -> StoredNode | None:
        """The node whose outputs are the graph's parameters."""
        return self._terminal("FunctionEntry", "bCanHaveOutputs")

    @cached_property
    def exit(self) -> StoredNode | None:
        return self._terminal("FunctionResult", "bCanHaveInputs")

    def _terminal(self, kind: str, tunnel_flag: str) -> StoredNode | None:
        for node in self.nodes:
            if node.kind == kind or (node.kind == "Tunnel" and node.properties.flag(tunnel_flag)):
                return node
        return None


@dataclass(eq=False)
class Blueprint:
    """A Blueprint class with all its graphs, or some nodes that were copied from one."""

    asset: Asset
    definitions: list[Object]
    """The Blueprint objects. Copied nodes have none, and a level sequence can have several."""
    graphs: list[StoredGraph] = field(default_factory=list)

    @property
    def properties(self) -> Struct:
        return self.definitions[0].properties if self.definitions else Struct()

    @property
    def variables(self) -> list[Struct]:
        return self.properties.structs("NewVariables")

    @cached_property
    def compiled_without_type(self) -> set[str]:
        """The variables that lost their struct in the generated class, though the Blueprint itself still names it."""
        has_structs = any(variable.pin_type("VarType").category == "struct" for variable in self.variables)
        generated = self.properties.target("GeneratedClass") if has_structs else None
        return set(self.asset.fields_without_struct(generated)) if generated else set()

    def nodes(self) -> Iterator[StoredNode]:
        for graph in self.graphs:
            yield from graph.nodes


def read_blueprint(asset: Asset) -> Blueprint | None:
    if asset.is_selection and asset.main:
        return read_selections([asset])
    blueprint = Blueprint(asset, asset.blueprints)
    seen: set[Object] = set()
    for definition in blueprint.definitions:
        for item, role in _listed_graphs(definition).items():
            blueprint.graphs += _with_nested(item, role, seen)
        # A plugin may keep graphs in properties of its own.
        for item in sorted(filter(_is_graph, definition.descendants()), key=lambda graph: graph.path):
            if not (asset.has_leftovers and item.class_path.startswith(_ENGINE_GRAPH_MODULES)):
                blueprint.graphs += _with_nested(item, UNLISTED, seen)
    return blueprint if blueprint.definitions else None


def read_selections(selections: list[Asset]) -> Blueprint | None:
    """Makes one Blueprint of several graphs' copied nodes. Those of a material or the like make none."""
    imports = [ref for selection in selections for ref in selection.imports]
    blueprint = Blueprint(Asset([], None, is_selection=True, imports=imports), [])
    for selection in selections:
        if selection.main and not any(map(_is_foreign_node, selection.main.children)):
            is_function = any(node.class_name == "K2Node_FunctionEntry" for node in selection.main.children)
            blueprint.graphs += _with_nested(selection.main, "function" if is_function else "graph", set())
    return blueprint if blueprint.graphs else None


def _is_foreign_node(item: Object) -> bool:
    return item.class_name.startswith(("MaterialGraphNode", "Niagara", "PCGEditor", "SoundCue", "Metasound"))


def _listed_graphs(definition: Object) -> dict[Object, str]:
    stored = definition.properties
    roles = {item: role for name, role in _GRAPH_LISTS.items() for item in stored.targets(name)}
    for interface in stored.structs("ImplementedInterfaces"):
        roles.update(dict.fromkeys(interface.targets("Graphs"), "function"))
    return roles


def _is_graph(item: Object) -> bool:
    return "Graph" in item.class_name and "Schema" in item.properties


def _with_nested(top: Object, role: str, seen: set[Object]) -> list[StoredGraph]:
    """The graph and those inside it, leaving out deleted nodes, which can linger unlisted."""
    graphs = []
    pending: list[tuple[Object, StoredGraph | None]] = [] if top in seen else [(top, None)]
    seen.add(top)
    while pending:
        item, parent = pending.pop()
        listed = dict.fromkeys(item.properties.targets("Nodes"))
        graph = StoredGraph(item, role, parent, [StoredNode(node) for node in listed])
        graphs.append(graph)
        nested = [child for node in listed for child in _graphs_of(node)]
        nested += [child for child in item.properties.targets("SubGraphs") if _is_graph(child)]
        fresh = [child for child in dict.fromkeys(nested) if child not in seen]
        seen.update(fresh)
        pending += [(child, graph) for child in reversed(fresh)]
    return graphs


def _graphs_of(node: Object) -> list[Object]:
    if not node.children:
        return []
    return sorted(filter(_is_graph, node.children), key=lambda child: child.name)
