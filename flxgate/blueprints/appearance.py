"""How the editor draws a node, beyond its title and its pins. None of this is in the text."""

from functools import lru_cache, partial

from flxgate.blueprints.function_names import Function
from flxgate.blueprints.stored import StoredNode
from flxgate.graphs.model import Look, Node, Role
from flxgate.text.identifiers import friendly
from flxgate.text.shorthand import number_of
from flxgate.unreal.paths import class_label, object_name

_BOX_WIDTH, _BOX_HEIGHT = 400, 100
# By a function's name, or else by the part of it before an underscore.
_SYMBOLS = {
    "Add": "+",
    "Subtract": "-",
    "Multiply": "*",
    "Divide": "/",
    "Percent": "%",
    "Less": "<",
    "LessEqual": "<=",
    "Greater": ">",
    "GreaterEqual": ">=",
    "EqualEqual": "==",
    "NotEqual": "!=",
    "Not": "NOT",
    "BooleanAND": "AND",
    "BooleanOR": "OR",
    "BooleanXOR": "XOR",
    "BooleanNAND": "NAND",
    "BooleanNOR": "NOR",
    "Conv": "•",
    "Array_Add": "ADD",
    "Array_AddUnique": "ADDUNIQUE",
    "Array_Clear": "CLEAR",
    "Array_Contains": "CONTAINS",
    "Array_Find": "FIND",
    "Array_Get": "GET",
    "Array_LastIndex": "LAST INDEX",
    "Array_Length": "LENGTH",
    "Array_Remove": "REMOVE INDEX",
    "Array_RemoveItem": "REMOVE",
}
_SYMBOLS_BY_KIND = {"EnumEquality": "==", "EnumInequality": "!=", "GetArrayItem": "GET", "Self": "Self"}
_SUBTITLES = {"CustomEvent": "Custom Event", "Composite": "Collapsed Graph", "Message": "Message"}


def describe(node: Node, stored: StoredNode, function: Function | None) -> None:
    properties = stored.properties
    if node.role is Role.COMMENT:
        node.size = (properties.integer("NodeWidth") or _BOX_WIDTH, properties.integer("NodeHeight") or _BOX_HEIGHT)
        if colour := properties.struct("CommentColor"):
            red, green, blue, alpha = (number_of(colour, name, 1.0) for name in "RGBA")
            node.colour = (red, green, blue, alpha)
        return
    if stored.has_block and "AdvancedPinDisplay" in properties:
        node.shows_advanced = properties.text("AdvancedPinDisplay") == "Shown"
    node.look = partial(_look, node, stored, function)


def _look(node: Node, stored: StoredNode, function: Function | None) -> Look:
    if node.role is not Role.BLOCK:
        return Look(is_pure=node.role is Role.GET)
    if function and function.is_engines:
        symbol = _SYMBOLS.get(function.name) or _SYMBOLS.get(function.name.partition("_")[0], "")
    else:
        symbol = _SYMBOLS_BY_KIND.get(stored.kind, "")

    return Look(
        subtitle=_SUBTITLES.get(stored.kind) or (_target(stored) if function else ""),
        symbol=symbol,
        is_pure=not any(port.is_exec for port in node.ports),
        is_event=node.is_starter and stored.kind not in ("FunctionEntry", "Tunnel", "Composite", "MacroInstance"),
        defines=_defined(stored, function),
        calls=_called(stored, function),
    )


def _defined(node: StoredNode, function: Function | None) -> str:
    if node.kind == "FunctionEntry" or (node.kind == "Tunnel" and node.properties.flag("bCanHaveOutputs")):
        return node.object.outer.name if node.object.outer else ""
    if node.kind == "CustomEvent":
        return node.properties.text("CustomFunctionName")
    return function.name if function and node.kind == "Event" else ""


def _called(node: StoredNode, function: Function | None) -> str:
    if node.kind == "MacroInstance":
        macro = node.properties.struct("MacroGraphReference").target("MacroGraph")
        return macro.name if macro else ""
    if node.kind == "CreateDelegate":
        target = node.pin("self")
        return "" if target and target.links else node.properties.text("SelectedFunctionName")
    if node.kind == "CallFunction" and function:
        reference = node.properties.struct("FunctionReference")
        return function.name if reference.flag("bSelfContext") or reference.target("MemberParent") else ""
    return ""


def _target(node: StoredNode) -> str:
    pin = node.pin("self")
    owner = pin.type.object if pin and not pin.is_hidden else None
    return _target_line(owner.path) if owner else ""


@lru_cache(maxsize=1024)
def _target_line(class_path: str) -> str:
    return f"Target is {friendly(class_label(object_name(class_path)))}"
