"""What a node expects of the function, property or macro that it names: which of its pins hold something."""

import re
from collections.abc import Iterable, Iterator

from flxgate.blueprints.graph_builder import BuiltGraph
from flxgate.blueprints.stored import StoredNode
from flxgate.blueprints.symbols import UNDECLARED_PINS
from flxgate.graphs.model import Node
from flxgate.unreal.model import Pin
from flxgate.unreal.symbols import TARGET, Form, Holds, NodePin, NodeUse
from flxgate.unreal.value_types import value_type

# A plugin's own kind of node may have pins that no declaration tells of, so only the engine's are listed.
_FORMS = {
    **dict.fromkeys(("CallFunction", "CallArrayFunction", "CallDataTableFunction"), Form.CALL),
    **dict.fromkeys(("AsyncAction", "LatentAbilityCall", "LatentGameplayTaskCall", "LatentOnlineCall"), Form.TASK),
    **dict.fromkeys(("AddDelegate", "AssignDelegate", "RemoveDelegate", "ClearDelegate"), Form.BIND),
    **dict.fromkeys(("ComponentBoundEvent", "ActorBoundEvent", "CustomEvent"), Form.HANDLER),
    "CallParentFunction": Form.PARENT_CALL,
    "Message": Form.FREE_CALL,
    "MacroInstance": Form.MACRO,
    "Event": Form.EVENT,
    "FunctionEntry": Form.OVERRIDE,
    "VariableGet": Form.GET,
    "VariableSet": Form.SET,
    "CallDelegate": Form.BROADCAST,
}
_INSIDE = (Form.EVENT, Form.OVERRIDE, Form.HANDLER)
_NUMBER = re.compile(r"-?\d++(?:\.\d*+)?")
_ZERO = re.compile(r"[\s(),.0|]*+|false|none|(?:\(?(?:\w++=[0.]++,?)++\)?)")


def use_of(node: Node, built: BuiltGraph) -> NodeUse | None:
    """None for a kind of node whose pins are not understood."""
    stored = built.origins[node]
    form = _FORMS.get(stored.kind)
    if form is None:
        return None
    if form is Form.CALL and "NodePurityOverride" in stored.properties:
        form = Form.FREE_CALL
    elif form is Form.CALL and not any(pin.is_exec for pin in stored.pins):
        form = Form.PURE_CALL
    pins = list(held_pins(node, stored, _wanted(stored, form), is_inside=form in _INSIDE))
    if form is Form.OVERRIDE:
        for other, result in built.origins.items():
            if result.kind == "FunctionResult" and other.is_compiled:
                pins += held_pins(other, result, _wanted(result, form), is_inside=True)
    proxy = stored.properties.ref("ProxyClass") if form is Form.TASK else None
    target = stored.pin(TARGET) if stored.kind == "CallFunction" else None
    is_static = target is not None and target.is_hidden and not target.links
    return NodeUse(form, tuple(dict.fromkeys(pins)), proxy.path if proxy else "", is_static=is_static)


def held_pins(node: Node, stored: StoredNode, pins: Iterable[Pin], *, is_inside: bool = False) -> Iterator[NodePin]:
    """A call takes its inputs on the left. Inside the function, and on an event, they come out on the right."""
    wholes = {pin.parent_id for pin in stored.pins}
    for pin in pins:
        members: tuple[str, ...] = ()
        if pin.links and is_linked(node, pin):
            holds = Holds.ORPHANED_LINK if pin.is_orphaned else Holds.LINK
        elif pin.is_orphaned:
            continue
        elif pin.id in wholes:
            holds = Holds.MEMBERS
            parts = (part for part in stored.pins if part.parent_id == pin.id and _leads_on(node, stored, part))
            members = tuple(part.name.removeprefix(f"{pin.name}_") for part in parts)
        elif (pin.default or pin.default_object) and not (pin.is_output or pin.is_hidden) and _is_edited(pin):
            holds = Holds.VALUE
        else:
            continue
        yield NodePin(pin.name, pin.is_output != is_inside, value_type(pin.type), holds, members)


def is_linked(node: Node, pin: Pin) -> bool:
    for port in node.ports:
        if port.key == pin.name and port.is_output == pin.is_output and port.is_orphaned == pin.is_orphaned:
            return port.is_linked
    return False


def _leads_on(node: Node, stored: StoredNode, part: Pin) -> bool:
    """Whether a split struct's pin is linked, or one of those that it is split into in turn."""
    return any(pin.links and pin.name.startswith(part.name) and is_linked(node, pin) for pin in stored.pins)


def _wanted(stored: StoredNode, form: Form) -> Iterator[Pin]:
    """The pins that stand for parameters, and the Target."""
    has_exec_parameters = form in (Form.MACRO, Form.CALL)
    proxy = stored.properties.ref("ProxyClass") if form is Form.TASK else None
    spawned = stored.properties.array("SpawnParamPins") if form is Form.TASK else []
    for pin in stored.pins:
        is_the_task = proxy is not None and pin.is_output and pin.type.object == proxy
        is_declared = not (pin.parent_id or pin.name in UNDECLARED_PINS or is_the_task or pin.name in spawned)
        if is_declared and (has_exec_parameters or not pin.is_exec):
            yield pin


def _is_edited(pin: Pin) -> bool:
    value = pin.default_object.path if pin.default_object else pin.default
    now, original = (
        _NUMBER.sub(lambda match: f"{float(match[0]):g}", text.lower()) for text in (value, pin.original_default)
    )
    return now != original and not (_ZERO.fullmatch(now) and _ZERO.fullmatch(original))
