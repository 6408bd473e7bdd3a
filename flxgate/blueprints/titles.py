"""Node titles.

One editor records `Get Owner` and the next `GetOwner`, so a title is made from what the node stores wherever it can be.
The recorded one is for what only C++ knows, such as a function's display name.
"""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import NamedTuple

from flxgate.blueprints.function_names import Function
from flxgate.blueprints.key_names import key_title
from flxgate.blueprints.stored import Blueprint, StoredGraph, StoredNode
from flxgate.text.identifiers import friendly, letters
from flxgate.unreal.model import EnumValue, Struct
from flxgate.unreal.paths import class_label

_FIXED = {
    "AddComponentByClass": "Add Component by Class",
    "AssignmentStatement": "Assign",
    "CreateDelegate": "Create Event",
    "CreateWidget": "Create Widget",
    "EaseFunction": "Ease",
    "EnumEquality": "Equal (Enum)",
    "EnumInequality": "Not Equal (Enum)",
    "ExecutionSequence": "Sequence",
    "FormatText": "Format Text",
    "FunctionResult": "Return Node",
    "GenericCreateObject": "Construct Object from Class",
    "GetClassDefaults": "Get Class Defaults",
    "GetDataTableRow": "Get Data Table Row",
    "GetEnumeratorNameAsString": "Enum to String",
    "IfThenElse": "Branch",
    "InputTouch": "InputTouch",
    "LoadAsset": "Async Load Asset",
    "LoadAssetClass": "Async Load Class Asset",
    "MakeArray": "Make Array",
    "MakeMap": "Make Map",
    "MakeSet": "Make Set",
    "MultiGate": "MultiGate",
    "PropertyAccess": "Property Access",
    "Select": "Select",
    "Self": "Self-Reference",
    "SwitchInteger": "Switch on Int",
    "SwitchName": "Switch on Name",
    "SwitchString": "Switch on String",
    "GameplayTagsK2Node_SwitchGameplayTag": "Switch on Gameplay Tag",
    "AnimGraphNode_BlendListByBool": "Blend Poses by bool",
    "AnimGraphNode_ComponentToLocalSpace": "Component To Local",
    "AnimGraphNode_LayeredBoneBlend": "Layered blend per bone",
    "AnimGraphNode_LocalToComponentSpace": "Local To Component",
    "AnimGraphNode_MultiWayBlend": "Blend Multi",
    "AnimGraphNode_TwoWayBlend": "Blend",
    "AnimGraphNode_Root": "Output Pose",
    "AnimGraphNode_StateResult": "Output Animation Pose",
    "AnimGraphNode_TransitionResult": "Result",
}

# A pattern, and the property whose name or object fills it.
_NAMED = {
    "AnimGraphNode_SaveCachedPose": ("Save cached pose '{}'", "CacheName"),
    "AnimGraphNode_StateMachine": ("{}", "EditorStateMachineGraph"),
    "AnimGraphNode_UseCachedPose": ("Use cached pose '{}'", "NameOfCache"),
    "AnimStateAliasNode": ("{}", "StateAliasName"),
    "AnimStateConduitNode": ("{}", "BoundGraph"),
    "AnimStateNode": ("{}", "BoundGraph"),
    "CastByteToEnum": ("Byte to Enum {}", "Enum"),
    "ClassDynamicCast": ("Cast To {} Class", "TargetType"),
    "Composite": ("{}", "BoundGraph"),
    "DynamicCast": ("Cast To {}", "TargetType"),
    "EnhancedInputAction": ("EnhancedInputAction {}", "InputAction"),
    "EnumLiteral": ("Literal enum {}", "Enum"),
    "ForEachElementInEnum": ("ForEach {}", "Enum"),
    "GetEditorSubsystem": ("Get {}", "CustomClass"),
    "GetEngineSubsystem": ("Get {}", "CustomClass"),
    "GetInputActionValue": ("Get {}", "InputAction"),
    "GetInputAxisKeyValue": ("Get {}", "InputAxisKey"),
    "GetInputAxisValue": ("Get {}", "InputAxisName"),
    "GetInputVectorAxisValue": ("Get {}", "InputAxisKey"),
    "GetSubsystem": ("Get {}", "CustomClass"),
    "GetSubsystemFromPC": ("Get {}", "CustomClass"),
    "InputAction": ("InputAction {}", "InputActionName"),
    "InputAxisEvent": ("InputAxis {}", "InputAxisName"),
    "InputAxisKeyEvent": ("{}", "AxisKey"),
    "InputDebugKey": ("Debug Key {}", "InputKey"),
    "InputKey": ("{}", "InputKey"),
    "InputVectorAxisEvent": ("{}", "AxisKey"),
    "Literal": ("{}", "ObjectRef"),
    "MathExpression": ("{}", "Expression"),
    "SwitchEnum": ("Switch on {}", "Enum"),
    "Timeline": ("{}", "TimelineName"),
}

# Each release words these anew. A title, and the member of `Node` that holds what is played.
_PLAYERS = {
    "AnimGraphNode_BlendSpaceEvaluator": ("Blendspace Evaluator", "BlendSpace"),
    "AnimGraphNode_BlendSpacePlayer": ("Blendspace Player", "BlendSpace"),
    "AnimGraphNode_RotationOffsetBlendSpace": ("AimOffset", "BlendSpace"),
    "AnimGraphNode_SequenceEvaluator": ("Sequence Evaluator", "Sequence"),
    "AnimGraphNode_SequencePlayer": ("Sequence Player", "Sequence"),
}

_DELEGATE_VERBS = {
    "AddDelegate": "Bind Event to",
    "AssignDelegate": "Assign",
    "CallDelegate": "Call",
    "ClearDelegate": "Unbind all Events from",
    "RemoveDelegate": "Unbind Event from",
}
_STRUCT_VERBS = {"BreakStruct": "Break", "MakeStruct": "Make", "SetFieldsInStruct": "Set members in"}

_FUNCTION_PREFIXES = {"CallParentFunction": "Parent: ", "Event": "Event "}
# The recorded title has an actor's label, or the name of a key that a plugin defines.
_BEST_RECORDED = ("Literal", "InputKey", "InputDebugKey", "InputAxisKeyEvent", "InputVectorAxisEvent")


class Title(NamedTuple):
    """A node's title as the editor shows it, and as its name in the text spells it."""

    shown: str
    written: str


def _plain(title: str) -> Title:
    return Title(title, title)


def _stored(name: str, prefix: str = "", suffix: str = "") -> Title:
    """A name that the editor spaces and the text does not, so that a search for it finds the node."""
    return Title(prefix + friendly(name) + suffix, prefix + name + suffix)


def title_property(node: StoredNode) -> str:
    """The property that the node's title already shows, if the title is just that."""
    return _NAMED[node.kind][1] if node.kind in _NAMED and node.kind != "Literal" else ""


class Titles:
    """Gives each node of one Blueprint its title. Without `trusts_recorded`, it is the one that a dump would give."""

    def __init__(self, blueprint: Blueprint, *, trusts_recorded: bool = True) -> None:
        self._read_recorded = blueprint.asset.recorded_titles if trusts_recorded else dict
        self._notifying = {
            variable.text("VarName").lower() for variable in blueprint.variables if variable.name("RepNotifyFunc")
        }
        self._rules: dict[str, Callable[[StoredNode], Title]] = {
            **dict.fromkeys(_PLAYERS, _player),
            "AddComponent": _add_component,
            "AnimGraphNode_LinkedAnimGraph": _linked_graph,
            "AnimGraphNode_LinkedAnimLayer": _linked_layer,
            "ComponentBoundEvent": lambda node: _bound_event(node, _name_in(node.properties, "ComponentPropertyName")),
            "CustomEvent": lambda node: _stored(node.properties.text("CustomFunctionName")),
            "GetArrayItem": _array_item,
            "MacroInstance": _macro,
            "SpawnActorFromClass": _spawn_actor,
            "Tunnel": lambda node: _plain("Inputs" if node.properties.flag("bCanHaveOutputs") else "Outputs"),
            "VariableGet": lambda node: Title("Get", f"Get {node.variable_name}"),
            "VariableSet": self._variable_set,
        }

    @cached_property
    def _all_recorded(self) -> Mapping[str, list[tuple[str, str]]]:
        return self._read_recorded()

    def _recorded(self, node: StoredNode, graph: StoredGraph) -> str:
        candidates = self._all_recorded.get(node.guid, [])
        if len({title for _, title in candidates}) > 1:
            # A duplicated graph keeps its nodes' GUIDs. The index has its display name.
            wanted = letters(graph.name)
            candidates = [candidate for candidate in candidates if letters(candidate[0]) == wanted]
        titles = {title for _, title in candidates}
        return titles.pop() if len(titles) == 1 else ""

    def of(self, node: StoredNode, graph: StoredGraph, function: Function | None) -> Title:
        """`function` is the node's, from `function_of`."""
        kind, stored = node.kind, node.properties
        if kind in _FIXED:
            return _plain(_FIXED[kind])
        if kind in self._rules:
            return self._rules[kind](node)
        if kind in _NAMED:
            pattern, name = _NAMED[kind]
            recorded = self._recorded(node, graph) if kind in _BEST_RECORDED else ""
            return _plain(recorded or pattern.format(_name_in(stored, name)))
        if kind in _DELEGATE_VERBS:
            return _stored(node.member_name("DelegateReference"), f"{_DELEGATE_VERBS[kind]} ")
        if kind in _STRUCT_VERBS:
            return _stored(_name_in(stored, "StructType"), f"{_STRUCT_VERBS[kind]} ")
        if kind == "ActorBoundEvent":
            label = self._recorded(node, graph).partition(" (")[2].removesuffix(")")
            return _bound_event(node, label or _name_in(stored, "EventOwner"))
        if kind == "Event" and not stored.flag("bOverrideFunction"):
            if custom := stored.name("CustomFunctionName"):
                return _stored(custom)
        elif kind == "FunctionEntry" and (function.name if function else graph.name) == "UserConstructionScript":
            return _plain("Construction Script")
        elif kind == "FunctionEntry" and not function:
            return _stored(graph.name)
        if function and (kind == "AnimGraphNode_CallFunction" or "Anim" not in kind):
            return self._function(function, node, graph)
        derived, recorded = friendly(kind.rpartition("Node_")[2]), self._recorded(node, graph)
        return _plain(recorded if recorded and letters(recorded) != letters(derived) else derived)

    def _function(self, function: Function, node: StoredNode, graph: StoredGraph) -> Title:
        prefix, known = _FUNCTION_PREFIXES.get(node.kind, ""), function.known_title
        title = known or self._recorded(node, graph).removeprefix(prefix)
        if title in ("", function.name) or letters(title) == letters(function.name):
            return _stored(function.name, prefix)
        # Unreal 5 put spaces in many of the engine's display names.
        is_spaced = function.is_engines and (not known or " (" in known)
        return Title(prefix + title, prefix + (friendly(title) if is_spaced else title))

    def _variable_set(self, node: StoredNode) -> Title:
        name = node.variable_name
        if any(pin.parent_id and not pin.is_output for pin in node.pins):
            return Title("Set", f"Set {name}")
        is_own = node.properties.struct("VariableReference").flag("bSelfContext")
        prefix = "Set with Notify " if is_own and name.lower() in self._notifying else "Set "
        is_bool = any(pin.name == name and pin.type.category == "bool" for pin in node.pins)
        return Title(prefix + friendly(name, is_bool), prefix + name)


def _bound_event(node: StoredNode, owner: str) -> Title:
    return _stored(node.properties.text("DelegatePropertyName"), suffix=f" ({owner})")


def _macro(node: StoredNode) -> Title:
    reference = node.properties.struct("MacroGraphReference")
    macro, name = reference.ref("MacroGraph"), _name_in(reference, "MacroGraph")
    return _plain(friendly(name)) if macro and macro.path.startswith("/Engine/") else _stored(name)


def _player(node: StoredNode) -> Title:
    title, member = _PLAYERS[node.kind]
    played = node.properties.struct("Node").ref(member)
    if (pin := node.pin(member)) and not pin.is_hidden:
        played = None if pin.links else pin.default_object
    return _plain(f"{title} '{played.name}'" if played else title)


def _linked_graph(node: StoredNode) -> Title:
    return _plain(_name_in(node.properties.struct("Node"), "InstanceClass") or "Linked Anim Graph")


def _linked_layer(node: StoredNode) -> Title:
    settings = node.properties.struct("Node")
    return _plain(f"{_name_in(settings, 'Interface') or 'Self'} - {settings.text('Layer') or 'None'}")


def _spawn_actor(node: StoredNode) -> Title:
    pin = node.pin("Class")
    if pin is None or pin.links:
        return _plain("SpawnActor")
    return _stored(class_label(pin.default_object.name) if pin.default_object else "NONE", "SpawnActor ")


def _add_component(node: StoredNode) -> Title:
    pin = node.pin("ReturnValue")
    return _stored(class_label(pin.type.object.name) if pin and pin.type.object else "Component", "Add ")


def _array_item(node: StoredNode) -> Title:
    by_reference = any(pin.is_output and pin.type.is_reference for pin in node.pins)
    return _plain("Get (a ref)" if by_reference else "Get (a copy)")


def _name_in(stored: Struct, name: str) -> str:
    value = stored.find(name)
    if isinstance(value, Struct):
        return key_title(value.text("KeyName"))
    if isinstance(value, EnumValue):
        return key_title(value.entry)  # A dump writes a key as a bare word.
    if isinstance(value, str):
        return value
    ref = stored.ref(name)
    return class_label(ref.name) if ref else ""
