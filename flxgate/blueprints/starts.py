"""Which of a Blueprint's nodes run though nothing leads to them. Where that is in doubt, a node does."""

from flxgate.blueprints.stored import UNLISTED, Blueprint, StoredGraph, StoredNode
from flxgate.graphs.flow import Start
from flxgate.graphs.model import Graph, Node, Role
from flxgate.unreal.engine import is_titled_by_engine

# In other graphs, such as a state machine or a Control Rig, a wire does not mean what it does in an event graph.
_WIRED_SCHEMAS = frozenset(
    """
    EdGraphSchema_K2 WidgetGraphSchema GameplayAbilityGraphSchema AnimationGraphSchema AnimationStateGraphSchema
    AnimationTransitionSchema AnimationConduitGraphSchema AnimationCustomTransitionSchema
    """.split()
)


def find_starts(
    blueprint: Blueprint, stored: StoredGraph, graph: Graph, origins: dict[Node, StoredNode]
) -> dict[Node, Start]:
    schema = stored.object.properties.ref("Schema")
    # An interface's functions are only signatures.
    is_interface = blueprint.properties.text("BlueprintType") == "BPTYPE_Interface"
    # An animation node that calls a function keeps the call alone in a graph of its own.
    is_call = graph.holder is not None and graph.holder.class_path.endswith(".AnimGraphNode_CallFunction")
    if is_interface or is_call or stored.role == UNLISTED or (schema and schema.name not in _WIRED_SCHEMAS):
        return dict.fromkeys(origins, Start.WITH_GRAPH)
    # A collapsed graph and its node pass execution to each other, pin by pin.
    passing = (graph.entry, graph.exit) if graph.holder and graph.entry and graph.exit else ()
    starts = {}
    for node, origin in origins.items():
        if node.role is Role.BLOCK and node not in passing and (start := _start(node, origin)):
            starts[node] = start
    return starts


def _start(node: Node, stored: StoredNode) -> Start | None:
    kind = stored.kind
    # A timeline can play by itself, or be played through its variable.
    if kind == "Timeline" or not _is_understood(stored):
        return Start.ALWAYS
    if kind in ("Tunnel", "AnimGraphNode_LinkedInputPose", "AnimGraphNode_SubInput") or kind.startswith("AnimState"):
        return Start.WITH_GRAPH
    has_outputs = has_exits = False
    for port in node.ports:
        if port.is_output:
            has_outputs = True
            has_exits = has_exits or port.is_exec
        elif port.is_exec:
            return None
    return Start.ALWAYS if has_exits else None if has_outputs else Start.WITH_GRAPH


def _is_understood(node: StoredNode) -> bool:
    """A plugin's node can ask the compiler to keep it, unless it is only a call or a step of an animation."""
    return (
        is_titled_by_engine(node.object.class_path)
        or "AnimGraphNode" in node.kind
        or "FunctionReference" in node.properties
        or "ProxyFactoryFunctionName" in node.properties
    )
