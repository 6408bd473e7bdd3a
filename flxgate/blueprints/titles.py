"""Node titles: those that the editor recorded, or else what it would have."""

from collections.abc import Callable

from flxgate.blueprints.function_names import engine_display_name
from flxgate.blueprints.stored import Blueprint, StoredGraph, StoredNode
from flxgate.text.identifiers import friendly
from flxgate.unreal.model import FORTNITE_MAIN, EnumValue, Struct
from flxgate.unreal.paths import class_label, is_native

_FIXED = {
    "AddComponentByClass": "Add Component by Class",
    "AssignmentStatement": "Assign",
    "CreateDelegate": "Create Event",
    "EaseFunction": "Ease",
    "EnumEquality": "Equal (Enum)",
    "EnumInequality": "Not Equal (Enum)",
    "ExecutionSequence": "Sequence",
    "FunctionResult": "Return Node",
    "GenericCreateObject": "Construct Object from Class",
    "GetEnumeratorNameAsString": "Enum to String",
    "IfThenElse": "Branch",
    "InputTouch": "InputTouch",
    "LoadAsset": "Async Load Asset",
    "LoadAssetClass": "Async Load Class Asset",
    "Self": "Self-Reference",
    "SwitchInteger": "Switch on Int",
    "SwitchName": "Switch on Name",
    "SwitchString": "Switch on String",
    "GameplayTagsK2Node_SwitchGameplayTag": "Switch on Gameplay Tag",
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

_DELEGATE_VERBS = {
    "AddDelegate": "Bind Event to",
    "AssignDelegate": "Assign",
    "CallDelegate": "Call",
    "ClearDelegate": "Unbind all Events from",
    "RemoveDelegate": "Unbind Event from",
}
_STRUCT_VERBS = {"BreakStruct": "Break", "MakeStruct": "Make", "SetFieldsInStruct": "Set members in"}

# From Unreal 5.5 on, only the engine's own functions have their names spaced. A dump is taken to be that new.
_ENGINE_MODULES = ("/Script/Engine.", "/Script/UMG.", "/Script/AIModule.", "/Script/GameplayTags.")
_UE_5_5 = 170


def title_property(node: StoredNode) -> str:
    """The property that the node's title already shows, if the title is just that."""
    return _NAMED[node.kind][1] if node.kind in _NAMED and node.kind != "Literal" else ""


class Titles:
    """Gives each node of one Blueprint its title."""

    def __init__(self, blueprint: Blueprint) -> None:
        self._recorded = blueprint.asset.recorded_titles()
        versions = blueprint.asset.custom_versions
        self._spaces_functions = versions is not None and versions.get(FORTNITE_MAIN, -1) < _UE_5_5
        self._notifying = {
            variable.text("VarName").lower()
            for variable in blueprint.variables
            if variable.text("RepNotifyFunc") not in ("", "None")
        }
        self._rules: dict[str, Callable[[StoredNode, StoredGraph], str]] = {
            "ActorBoundEvent": self._bound_event,
            "AddComponent": self._add_component,
            "CallParentFunction": lambda node, graph: f"Parent: {self._call(node)}",
            "ComponentBoundEvent": self._bound_event,
            "CustomEvent": lambda node, graph: friendly(node.properties.text("CustomFunctionName")),
            "Event": self._event,
            "FunctionEntry": self._function_entry,
            "GetArrayItem": self._array_item,
            "MacroInstance": self._macro,
            "SpawnActorFromClass": self._spawn_actor,
            "Tunnel": lambda node, graph: "Inputs" if node.properties.flag("bCanHaveOutputs") else "Outputs",
            "VariableGet": lambda node, graph: "Get",
            "VariableSet": self._variable_set,
        }

    def of(self, node: StoredNode, graph: StoredGraph) -> str:
        return self._recorded_title(node, graph) or self.derive(node, graph)

    def _recorded_title(self, node: StoredNode, graph: StoredGraph) -> str:
        candidates = self._recorded.get(node.guid, [])
        if len({title for _, title in candidates}) > 1:
            # A duplicated graph keeps its nodes' GUIDs. The index has its display name.
            wanted = _squashed(graph.name)
            candidates = [candidate for candidate in candidates if _squashed(candidate[0]) == wanted]
        titles = {title for _, title in candidates}
        return titles.pop() if len(titles) == 1 else ""

    def derive(self, node: StoredNode, graph: StoredGraph) -> str:
        kind, stored = node.kind, node.properties
        if kind in _FIXED:
            return _FIXED[kind]
        if kind in self._rules:
            return self._rules[kind](node, graph)
        if kind in _NAMED:
            pattern, name = _NAMED[kind]
            return pattern.format(_name_in(stored, name))
        if kind in _DELEGATE_VERBS:
            return f"{_DELEGATE_VERBS[kind]} {friendly(node.member_name('DelegateReference'))}"
        if kind in _STRUCT_VERBS:
            name = _name_in(stored, "StructType")
            return f"{_STRUCT_VERBS[kind]} {name if self._spaces_functions else friendly(name)}"
        if node.member_name("FunctionReference"):
            return self._call(node)
        if factory := stored.text("ProxyFactoryFunctionName"):
            return self._function(factory, _name_in(stored, "ProxyFactoryClass"))
        return friendly(kind.rpartition("Node_")[2])

    def _function(self, name: str, owner: str | None, *, is_engines: bool = False) -> str:
        """`owner` is None for a function that a Blueprint defines."""
        known = None if owner is None else engine_display_name(name, owner)
        return known or (friendly(name) if is_engines or self._spaces_functions else name)

    def _member(self, node: StoredNode, property_name: str) -> str:
        reference = node.properties.struct(property_name)
        name, parent, target = reference.text("MemberName"), reference.ref("MemberParent"), node.pin("self")
        owner = parent or (target.type.object if target else None)
        if reference.text("MemberGuid").strip("0") and not (owner and is_native(owner.path)):
            return self._function(name, None)
        is_engines = parent is not None and parent.path.startswith(_ENGINE_MODULES)
        return self._function(name, owner.name if owner else "", is_engines=is_engines)

    def _call(self, node: StoredNode) -> str:
        return self._member(node, "FunctionReference")

    def _event(self, node: StoredNode, graph: StoredGraph) -> str:
        custom = node.properties.text("CustomFunctionName")
        if custom not in ("", "None") and not node.properties.flag("bOverrideFunction"):
            return custom
        return f"Event {self._member(node, 'EventReference')}"

    def _bound_event(self, node: StoredNode, graph: StoredGraph) -> str:
        owner = _name_in(node.properties, "ComponentPropertyName") or _name_in(node.properties, "EventOwner")
        return f"{friendly(node.properties.text('DelegatePropertyName'))} ({owner})"

    def _function_entry(self, node: StoredNode, graph: StoredGraph) -> str:
        name = node.member_name("FunctionReference") or graph.name
        if name == "UserConstructionScript":
            return "Construction Script"
        is_override = node.properties.struct("FunctionReference").ref("MemberParent") is not None
        return self._function(name, "" if is_override else None)

    def _variable_set(self, node: StoredNode, graph: StoredGraph) -> str:
        name = node.variable_name
        if any(pin.parent_id and not pin.is_output for pin in node.pins):
            return "Set"
        is_own = node.properties.struct("VariableReference").flag("bSelfContext")
        return f"Set with Notify {name}" if is_own and name.lower() in self._notifying else f"Set {name}"

    def _macro(self, node: StoredNode, graph: StoredGraph) -> str:
        return friendly(_name_in(node.properties.struct("MacroGraphReference"), "MacroGraph"))

    def _spawn_actor(self, node: StoredNode, graph: StoredGraph) -> str:
        pin = node.pin("Class")
        if pin is None or pin.links:
            return "SpawnActor"
        return f"SpawnActor {friendly(class_label(pin.default_object.name)) if pin.default_object else 'NONE'}"

    def _add_component(self, node: StoredNode, graph: StoredGraph) -> str:
        pin = node.pin("ReturnValue")
        return f"Add {friendly(class_label(pin.type.object.name)) if pin and pin.type.object else 'Component'}"

    def _array_item(self, node: StoredNode, graph: StoredGraph) -> str:
        by_reference = any(pin.is_output and pin.type.is_reference for pin in node.pins)
        return "Get (a ref)" if by_reference else "Get (a copy)"


def _name_in(stored: Struct, name: str) -> str:
    value = stored.find(name)
    if isinstance(value, Struct):
        return friendly(value.text("KeyName"))
    if isinstance(value, EnumValue):
        return friendly(value.entry)  # A dump writes a key as a bare word.
    if isinstance(value, str):
        return value
    ref = stored.ref(name)
    return class_label(ref.name) if ref else ""


def _squashed(name: str) -> str:
    return "".join(filter(str.isalnum, name)).lower()
