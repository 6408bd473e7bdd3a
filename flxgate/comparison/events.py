"""Finds the events that run each node of a graph."""

from collections import deque

from flxgate.graphs.model import Graph, Node

# A node is passed once for each event that it keeps, so a limit keeps the time linear.
MOST_EVENTS = 3
_ENTRIES = (".K2Node_FunctionEntry", ".K2Node_Tunnel", ".AnimStateEntryNode")
# A new Animation Blueprint has this beside its event.
_ANIMATION_PLACEHOLDER = "Try_Get_Pawn_Owner"


def events_of(graph: Graph) -> dict[Node, list[Node]]:
    """A function or a macro has none, as its graph's name says it all. A pure node has those of its readers."""
    starts = sorted(filter(_is_event, graph.blocks), key=lambda node: node.position[1])
    onward = {node: _onward(node) for node in graph.blocks} if starts else {}
    pure = {node for node in onward if not any(port.is_exec for port in node.ports)}
    events: dict[Node, list[Node]] = {}
    for start in starts:
        pending = deque([(start, True)])
        while pending:
            node, is_run = pending.popleft()
            if not is_run and node not in pure:
                continue
            found = events.setdefault(node, [])
            if start not in found and len(found) <= MOST_EVENTS:
                found.append(start)
                pending += onward.get(node, ())
    return events


def placeholders(graph: Graph) -> set[Node]:
    """The disabled events that the editor puts into a new Blueprint, with their calls to the parent class."""
    found: set[Node] = set()
    for node in graph.nodes:
        if node.is_disabled and node.class_path.endswith(".K2Node_Event"):
            ends = {far if isinstance(far, str) else far.node for port in node.ports for far in port.wires}
            calls = {end for end in ends if isinstance(end, Node) and _is_idle_call_to_parent(end)}
            if calls == ends:
                found |= {node, *calls}
        elif node.is_disabled and node.name == _ANIMATION_PLACEHOLDER and not any(port.wires for port in node.ports):
            found.add(node)
    return found


def _is_idle_call_to_parent(node: Node) -> bool:
    leads_on = any(port.wires for port in node.ports if port.is_output)
    return node.is_disabled and node.class_path.endswith(".K2Node_CallParentFunction") and not leads_on


def _is_event(node: Node) -> bool:
    return node.is_starter and not node.class_path.endswith(_ENTRIES)


def _onward(node: Node) -> list[tuple[Node, bool]]:
    """The nodes that it runs or reads, each with whether it runs it."""
    return [(link.port.node, port.is_exec) for port in node.ports for link in port.links if link.port]
