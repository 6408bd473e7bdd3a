"""What the editor calls a function. C++ metadata decides that, and no asset holds it."""

from functools import cache, lru_cache
from pathlib import Path

import msgspec

from flxgate.blueprints.stored import StoredNode
from flxgate.text.identifiers import unspaced
from flxgate.unreal.engine import is_titled_by_engine, read_rows
from flxgate.unreal.model import Ref
from flxgate.unreal.paths import is_native

_FUNCTION_HOLDERS = frozenset(
    {"functionreference", "eventreference", "proxyfactoryfunctionname", "callfunctionprototype"}
)


class Function(msgspec.Struct, frozen=True):
    """The function that a node calls or overrides."""

    name: str
    owner: Ref | None
    """Its class, where the node tells."""
    is_blueprints: bool = False
    """Whether a Blueprint defines it, so that it has no display name."""

    @property
    def is_engines(self) -> bool:
        return self.owner is not None and is_titled_by_engine(self.owner.path)

    @property
    def known_title(self) -> str | None:
        """The title that does not depend on the saving editor, if there is one."""
        if self.is_blueprints:
            return self.name
        if self.owner and is_native(self.owner.path) and not self.is_engines:
            return None
        return _engine_display_name(self.name, self.owner.name if self.owner else "")


def function_of(node: StoredNode) -> Function | None:
    if not node.has_any(_FUNCTION_HOLDERS):
        return None
    stored = node.properties
    if node.kind == "AnimGraphNode_CallFunction" and (call := stored.target("CallFunctionPrototype")):
        node, stored = StoredNode(call), call.properties
    if factory := stored.name("ProxyFactoryFunctionName"):
        return Function(factory, stored.ref("ProxyFactoryClass"))
    reference = stored.struct("EventReference" if node.kind == "Event" else "FunctionReference")
    if node.kind == "FunctionResult" or not (name := reference.text("MemberName")):
        return None
    # This names the Blueprint's parent, even where it is the engine that declares the function.
    if node.kind == "CallParentFunction" and _engine_display_name(name, ""):
        return Function(name, None)
    owner = reference.ref("MemberParent")
    if node.kind == "FunctionEntry":
        return Function(name, owner, not (owner and is_native(owner.path)) and name != "UserConstructionScript")
    if owner is None and (target := node.pin("self")):
        owner = target.type.object
    has_guid = bool(reference.guid("MemberGuid"))
    return Function(name, owner, has_guid and not (owner and is_native(owner.path)))


@cache
def _display_names() -> dict[tuple[str, str], str]:
    rows = ([*row, "", ""] for row in read_rows(Path(__file__).with_name("display_names.tsv")))
    return {(row[0].lower(), row[2]): row[1] or row[0] for row in rows}


def stored_names(shown: str) -> set[str]:
    """In lower case, the engine's functions and events that a node shows under a name, however that is spaced."""

    wanted = {unspaced(shown), unspaced(shown).removeprefix("event")}
    return {function for (function, _), title in _display_names().items() if unspaced(title) in wanted}


@lru_cache(maxsize=4096)
def _engine_display_name(function: str, owner: str) -> str | None:
    names = _display_names()
    return names.get((function.lower(), owner)) or names.get((function.lower(), "")) or _operator(function)


_SYMBOLS = {
    "Add": "+",
    "Subtract": "-",
    "Multiply": "*",
    "Divide": "/",
    "Less": "<",
    "LessEqual": "<=",
    "Greater": ">",
    "GreaterEqual": ">=",
}
_OPERANDS = {
    "Double": "float",
    "Float": "float",
    "Int": "int",
    "Int64": "integer64",
    "Byte": "Byte",
    "Vector": "vector",
    "Vector2D": "vector2d",
    "DateTime": "DateTime",
    "Timespan": "Timespan",
}
_OPERAND_PAIRS = {left + right: (a, b) for left, a in _OPERANDS.items() for right, b in _OPERANDS.items()}


def _operator(function: str) -> str | None:
    """The maths library names its operators to a pattern: `Add_VectorFloat` is `vector + float`."""
    operation, _, operands = function.partition("_")
    if operation in ("And", "Or", "Xor", "Not") and operands in ("Int", "IntInt", "Int64", "Int64Int64"):
        return f"Bitwise {operation.upper()}"
    if operation in _SYMBOLS and operands in _OPERAND_PAIRS:
        return f" {_SYMBOLS[operation]} ".join(_OPERAND_PAIRS[operands])
    return None
