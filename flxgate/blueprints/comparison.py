"""Finds where a dump's logic differs from its package's. Titles, positions and pin ids do not count."""

from collections.abc import Iterator

from flxgate.blueprints.graph_builder import BuiltGraph, build_graphs
from flxgate.blueprints.roles import shown_elsewhere
from flxgate.blueprints.stored import UNLISTED, Blueprint, StoredNode
from flxgate.blueprints.titles import Titles
from flxgate.graphs.model import Node, Port, Role
from flxgate.text.values import inline
from flxgate.unreal.labels import Labels
from flxgate.unreal.library import EmptyLibrary
from flxgate.unreal.model import EnumValue, Ref, Struct
from flxgate.unreal.paths import object_name
from flxgate.unreal.plain import type_name

_REFERENCES = ("FunctionReference", "VariableReference", "EventReference", "DelegateReference")
_OUTSIDE = "a node that was not copied"


def differences(dump: Blueprint, source: Blueprint) -> Iterator[str]:
    # Labels come from other files, and are no difference between these two.
    labels, titles = Labels(source.asset, EmptyLibrary()), Titles(source)
    saved_graphs = build_graphs(source, labels, titles)
    is_selection = dump.asset.is_selection
    matched = set()
    for dumped in build_graphs(dump, labels, titles):
        if saved := _counterpart(dumped, saved_graphs, is_selection):
            matched.add(saved.stored)
            yield from (f"{dumped.stored.name}: {found}" for found in _of_graph(dumped, saved, is_selection))
        else:
            yield f"the graph {dumped.stored.name} is only in the dump"
    if not is_selection:
        missing = (graph for graph in source.graphs if graph not in matched and graph.role != UNLISTED)
        yield from (f"the graph {graph.name} is not in the dump" for graph in missing)
        yield from _unequal(_variables(dump), _variables(source), "the variable ", "absent")


def _place(built: BuiltGraph) -> str:
    return built.stored.object.path.partition(":")[2].lower()


def _counterpart(dumped: BuiltGraph, saved: list[BuiltGraph], is_selection: bool) -> BuiltGraph | None:
    if not is_selection:
        return next((other for other in saved if _place(other) == _place(dumped)), None)
    guids = {node.guid for node in dumped.graph.nodes}
    named = [other for other in saved if other.stored.name.lower() == dumped.stored.name.lower()]
    return max(named, key=lambda other: sum(node.guid in guids for node in other.graph.nodes), default=None)


def _of_graph(dumped: BuiltGraph, saved: BuiltGraph, is_selection: bool) -> Iterator[str]:
    dumped_nodes, saved_nodes = _by_guid(dumped), _by_guid(saved)
    titles = {key: _title(node) for key, node in (*dumped_nodes.items(), *saved_nodes.items())}
    wires = (far for node in dumped.graph.nodes for port in node.ports for far in port.wires)
    # The editor never copies a function's entry, so only a graph with no loose link is known to be whole.
    is_part = is_selection and any(isinstance(far, str) for far in wires)
    for key, node in saved_nodes.items():
        if key not in dumped_nodes and not is_part and saved.origins[node].kind not in ("FunctionEntry", "Tunnel"):
            yield f"{titles[key]} is not in the dump"
    names = {node: titles[key] for key, node in (*dumped_nodes.items(), *saved_nodes.items()) if key in dumped_nodes}
    for key, node in dumped_nodes.items():
        if key not in saved_nodes:
            yield f"{titles[key]} is only in the dump"
            continue
        other, prefix = saved_nodes[key], f"{titles[key]}: "
        yield from _unequal(_settings(dumped.origins[node]), _settings(saved.origins[other]), prefix, "not set")
        in_dump, in_source = _values(node), _values(other)
        shared = in_dump.keys() & in_source.keys()  # Loading an asset can add pins.
        yield from _unequal({k: in_dump[k] for k in shared}, {k: in_source[k] for k in shared}, prefix, "")
        yield from _unequal(_wires(node, names), _wires(other, names), prefix, "nothing")


def _by_guid(built: BuiltGraph) -> dict[str, Node]:
    nodes: dict[str, Node] = {}
    for node, stored in built.origins.items():
        nodes[f"{node.guid} {stored.object.name}" if node.guid in nodes else node.guid] = node
    return nodes


def _title(node: Node) -> str:
    return f"{node.title or ('Comment' if node.role is Role.COMMENT else 'Knot')} ({node.guid[:8]})"


def _values(node: Node) -> dict[str, str]:
    inputs = (port for port in node.ports if not (port.is_output or port.wires or port.is_exec))
    # An object goes by its name, since moving it in the editor changes no logic.
    return {port.key: object_name(port.value) if port.value.startswith("/") else port.value for port in inputs}


def _wires(node: Node, names: dict[Node, str]) -> dict[str, str]:
    def described(far: Port | str) -> str:
        return f"{far.key} of {names[far.node]}" if isinstance(far, Port) and far.node in names else _OUTSIDE

    ends = {port: " and ".join(sorted(map(described, port.wires))) for port in node.ports if port.wires}
    return {f"the link of its {'output' if port.is_output else 'input'} {port.key}": ends[port] for port in ends}


def _settings(node: StoredNode) -> dict[str, str]:
    settings = {"its class": node.kind, "its state": node.state or "Enabled"}
    if node.kind not in ("FunctionEntry", "FunctionResult"):
        settings |= {name: node.member_name(name) for name in _REFERENCES if node.member_name(name)}
    if macro := node.properties.struct("MacroGraphReference").ref("MacroGraph"):
        settings["its macro"] = macro.name
    elsewhere = shown_elsewhere(node)
    for name, value in node.properties.items():
        if isinstance(value, Struct) and "KeyName" in value:
            value = EnumValue("", value.text("KeyName"))
        if name in elsewhere and name not in ("NodeComment", "CustomFunctionName", "FunctionFlags"):
            continue
        # Structs are left out: a dump and a package omit different members of them.
        if isinstance(value, (EnumValue, Ref)) and not (isinstance(value, Ref) and value.target):
            settings[name] = value.entry if isinstance(value, EnumValue) else value.name
        elif isinstance(value, (int, float, str)) and value not in ("", "None"):
            text = inline(round(value, 5) if isinstance(value, float) else value)
            settings[name] = text.replace("\\r\\n", "\\n")
    return settings


def _variables(blueprint: Blueprint) -> dict[str, str]:
    return {
        item.text("VarName"): type_name(item.pin_type("VarType"), is_declaration=True) for item in blueprint.variables
    }


def _unequal(in_dump: dict[str, str], in_source: dict[str, str], prefix: str, absent: str) -> Iterator[str]:
    for name in sorted(in_dump.keys() | in_source.keys()):
        dumped, saved = in_dump.get(name, absent), in_source.get(name, absent)
        if dumped != saved:
            yield f"{prefix}{name} is {dumped} in the dump, but {saved} in the asset"
