"""The parts that a Blueprint's objects play. A file does not name a class's ancestors, so noise goes by these."""

from flxgate.blueprints.stored import StoredNode
from flxgate.text import noise
from flxgate.unreal.engine import is_titled_by_engine
from flxgate.unreal.model import Object
from flxgate.unreal.paths import class_label


def roles_within(item: Object, role: str = "") -> dict[str, str]:
    """By class, for an object that plays `role` and those inside it."""
    roles = {}
    for each in (item, *item.descendants()):
        if each.name.endswith("_CAT"):  # The template of a child actor component's actor.
            roles[each.class_name] = noise.ACTOR_TEMPLATE
        elif class_label(each.class_name).endswith("Component"):
            roles[each.class_name] = noise.COMPONENT_TEMPLATE
    return roles | {item.class_name: role} if role else roles


def shown_elsewhere(node: StoredNode) -> frozenset[str]:
    """The node's properties that are layout, or are told by its title, its pins or MEMBERS.txt."""
    if is_titled_by_engine(node.object.class_path):
        return noise.noise_of(noise.BLUEPRINT_NODE, noise.ENGINE_NODE)
    plays = {
        noise.COMMENT_NODE: node.is_comment,
        noise.CALL_NODE: "FunctionReference" in node.properties,
        noise.TASK_NODE: "ProxyFactoryFunctionName" in node.properties,
        noise.POSE_NODE: "AnimGraphNode" in node.kind,
    }
    return noise.noise_of(noise.BLUEPRINT_NODE, *(role for role in plays if plays[role]))
