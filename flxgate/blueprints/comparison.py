"""Finds where a dump's logic differs from its package's. Titles, positions and pin ids do not count."""

from collections.abc import Iterator

from flxgate.blueprints.model import UNLISTED, Blueprint, Graph, Node
from flxgate.blueprints.noise import is_shown_elsewhere
from flxgate.blueprints.pin_text import pin_literal
from flxgate.blueprints.titles import Titles
from flxgate.blueprints.value_text import inline
from flxgate.blueprints.wiring import Wiring
from flxgate.unreal.labels import Labels
from flxgate.unreal.library import EmptyLibrary
from flxgate.unreal.model import EnumValue, Pin, Ref, Struct
from flxgate.unreal.plain import type_name

_REFERENCES = ("FunctionReference", "VariableReference", "EventReference", "DelegateReference")
_OUTSIDE = "a node that was not copied"


def differences(dump: Blueprint, source: Blueprint) -> list[str]:
    return list(_Comparison(dump, source).differences())


def _place(graph: Graph) -> str:
    return graph.object.path.partition(":")[2].lower()


class _Comparison:
    def __init__(self, dump: Blueprint, source: Blueprint) -> None:
        self.dump, self.source = dump, source
        self.titles = Titles(source)
        self.labels = Labels(source.asset, EmptyLibrary())

    def differences(self) -> Iterator[str]:
        matched = set()
        for graph in self.dump.graphs:
            if other := self._counterpart(graph):
                matched.add(other)
                yield from (f"{graph.name}: {difference}" for difference in self._of_graph(graph, other))
            else:
                yield f"the graph {graph.name} is only in the dump"
        if not self.dump.asset.is_selection:
            missing = (graph for graph in self.source.graphs if graph not in matched and graph.role != UNLISTED)
            yield from (f"the graph {graph.name} is not in the dump" for graph in missing)
            yield from _unequal(_variables(self.dump), _variables(self.source), "the variable ", "absent")

    def _counterpart(self, graph: Graph) -> Graph | None:
        if not self.dump.asset.is_selection:
            return next((other for other in self.source.graphs if _place(other) == _place(graph)), None)
        guids = {node.guid for node in graph.nodes}
        named = [other for other in self.source.graphs if other.name.lower() == graph.name.lower()]
        return max(named, key=lambda other: sum(node.guid in guids for node in other.nodes), default=None)

    def _of_graph(self, dumped: Graph, saved: Graph) -> Iterator[str]:
        dumped_nodes, saved_nodes = _by_guid(dumped), _by_guid(saved)
        dumped_wiring, saved_wiring = Wiring(dumped), Wiring(saved)
        titles = {key: self._title(node, dumped) for key, node in dumped_nodes.items()}
        titles |= {key: self._title(node, saved) for key, node in saved_nodes.items()}
        links = (link for node in dumped.nodes for pin in node.pins for link in pin.links)
        # The editor never copies a function's entry, so only a graph with no loose link is known to be whole.
        is_part = self.dump.asset.is_selection and not all(map(dumped_wiring.far_pin, links))
        for key in saved_nodes:
            if key not in dumped_nodes and not is_part and saved_nodes[key].kind not in ("FunctionEntry", "Tunnel"):
                yield f"{titles[key]} is not in the dump"
        dumped_keys = {node: key for key, node in dumped_nodes.items()}
        saved_keys = {node: key for key, node in saved_nodes.items() if key in dumped_nodes}
        for key, node in dumped_nodes.items():
            if key not in saved_nodes:
                yield f"{titles[key]} is only in the dump"
                continue
            other, prefix = saved_nodes[key], f"{titles[key]}: "
            yield from _unequal(_settings(node), _settings(other), prefix, "not set")
            in_dump, in_source = self._values(node), self._values(other)
            shared = in_dump.keys() & in_source.keys()  # Loading an asset can add pins.
            yield from _unequal({k: in_dump[k] for k in shared}, {k: in_source[k] for k in shared}, prefix, "")
            in_dump = _links(node, dumped_wiring, dumped_keys, titles)
            yield from _unequal(in_dump, _links(other, saved_wiring, saved_keys, titles), prefix, "nothing")

    def _title(self, node: Node, graph: Graph) -> str:
        title = f"Get {node.variable_name}" if node.is_inlined_get else self.titles.of(node, graph)
        return f"{title} ({node.guid[:8]})"

    def _values(self, node: Node) -> dict[str, str]:
        inputs = (pin for pin in node.pins if not (pin.is_output or pin.links or pin.is_hidden or pin.is_exec))
        # An object goes by its name, since moving it in the editor changes no logic.
        return {
            pin.name: pin.default_object.name if pin.default_object else pin_literal(pin, self.labels) for pin in inputs
        }


def _by_guid(graph: Graph) -> dict[str, Node]:
    nodes: dict[str, Node] = {}
    for node in graph.nodes:
        nodes[f"{node.guid} {node.object.name}" if node.guid in nodes else node.guid] = node
    return nodes


def _links(node: Node, wiring: Wiring, keys: dict[Node, str], titles: dict[str, str]) -> dict[str, str]:
    def far_ends(pin: Pin) -> Iterator[str]:
        for far in map(wiring.far_pin, pin.links):
            yield f"{far[1].name} of {titles[keys[far[0]]]}" if far and far[0] in keys else _OUTSIDE

    return {
        f"the link of its {'output' if pin.is_output else 'input'} {pin.name}": " and ".join(sorted(far_ends(pin)))
        for pin in node.pins
        if pin.links
    }


def _settings(node: Node) -> dict[str, str]:
    settings = {"its class": node.kind, "its state": node.state or "Enabled"}
    if node.kind not in ("FunctionEntry", "FunctionResult"):
        settings |= {name: node.member_name(name) for name in _REFERENCES if node.member_name(name)}
    if macro := node.properties.struct("MacroGraphReference").ref("MacroGraph"):
        settings["its macro"] = macro.name
    for name, value in node.properties.items():
        if isinstance(value, Struct) and "KeyName" in value:
            value = EnumValue("", value.text("KeyName"))
        if is_shown_elsewhere(name) and name not in ("NodeComment", "CustomFunctionName", "FunctionFlags"):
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
