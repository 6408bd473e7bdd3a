"""Which of the editor's colours and shapes a node or a pin has. graph.css gives each name its colour."""

from flxgate.graphs.model import Node, Port
from flxgate.unreal.paths import object_name

_TYPES = {
    **{name: name for name in "exec bool byte int int64 real name string text struct class interface delegate".split()},
    **dict.fromkeys(("float", "double"), "real"),
    **dict.fromkeys(("object", "softobject"), "object"),
    **dict.fromkeys(("material", "transition"), "plain"),
    "enum": "byte",
    "softclass": "class",
    "mcdelegate": "delegate",
}
_STRUCTS = {"Vector": "vector", "Rotator": "rotator", "Transform": "transform"}
_POSES = ("PoseLink", "ComponentSpacePoseLink")
_SOUND_TYPES = {"Trigger": "plain", "Audio": "string", "Float": "real", "Int32": "int", "Bool": "bool"}
_FLOW = ("IfThenElse", "ExecutionSequence", "MacroInstance", "Composite", "Tunnel", "MultiGate", "DoOnceMultiInput")
_HEADS = {
    **dict.fromkeys(_FLOW, "flow"),
    **dict.fromkeys(("FunctionEntry", "FunctionResult"), "entry"),
    **dict.fromkeys(("DynamicCast", "ClassDynamicCast"), "cast"),
    **dict.fromkeys(("MakeStruct", "BreakStruct", "SetFieldsInStruct"), "struct"),
    "Timeline": "timeline",
    "CallParentFunction": "parent",
}


def kind_of(node: Node) -> str:
    return object_name(node.class_path).removeprefix("K2Node_")


def is_expression(node: Node) -> bool:
    """Whether it is a part of a material or a sound, where pins stand closer together."""
    return kind_of(node).startswith("Material") or any(port.category in ("material", "sound") for port in node.ports)


def head_style(node: Node) -> str:
    kind = kind_of(node)
    if kind == "Material" or (kind.endswith(("_Root", "Result")) and "Anim" in kind):
        return "result"
    if kind.startswith("MaterialExpression"):
        if "Parameter" in kind:
            return "pure"
        if "Constant" in kind:
            return "timeline"
        if kind.endswith(("FunctionInput", "Coordinate", "Position", "Time", "WS")):
            return "event"
        return "call" if "Texture" in kind or "Function" in kind else "math"
    if "AnimGraphNode" in kind:
        return "pure" if "Player" in kind or "Evaluator" in kind else "math"
    if kind.startswith("Switch"):
        return "timeline"
    look = node.look()
    return _HEADS.get(kind) or ("event" if look.is_event else "pure" if look.is_pure else "call")


def type_style(port: Port) -> str:
    if port.is_orphaned:
        return "t-orphan"
    if port.category == "sound":
        return f"t-{_SOUND_TYPES.get(port.type, 'object')}"
    if port.category == "struct":
        inner = port.type.rstrip(">").rpartition("<")[2]
        return "t-plain" if inner in _POSES else f"t-{_STRUCTS.get(inner, 'struct')}"
    return f"t-{_TYPES.get(port.category, 'other')}"


def pin_outline(port: Port) -> str:
    """An SVG path that starts from the pin's middle."""
    if port.is_exec:
        return "m-5-6h4l6 6-6 6h-4z"
    if port.type.startswith(("Array<", "Set<", "Map<")):
        return "m-5-5h10v10h-10zm0 5h10m-5-5v10"
    if port.category in ("delegate", "mcdelegate"):
        return "m-4-4h8v8h-8z"
    return "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0"


def comment_colour(node: Node) -> str:
    """The editor stores linear light, and a page wants sRGB."""
    channels = (min(max(0.0, channel), 1.0) for channel in (node.colour or (1, 1, 1))[:3])
    return "#" + "".join(f"{round(255 * channel ** (1 / 2.2)):02x}" for channel in channels)
