"""Finds what was saved while its class, struct or enum was missing. Restoring the type does not bring it back."""

from collections.abc import Iterator

from flxgate.blueprints.stored import Blueprint, StoredNode
from flxgate.project.export_names import MEMBERS
from flxgate.unreal.model import PinType
from flxgate.unreal.symbols import Site
from flxgate.unreal.wiring import Flaw

# By kind of node, the property that it cannot do without, and what that holds.
_NEEDED = {
    **dict.fromkeys(("DynamicCast", "ClassDynamicCast"), ("TargetType", "class")),
    **dict.fromkeys(("BreakStruct", "MakeStruct", "SetFieldsInStruct"), ("StructType", "struct")),
    **dict.fromkeys(("SwitchEnum", "EnumLiteral", "CastByteToEnum", "ForEachElementInEnum"), ("Enum", "enum")),
    **dict.fromkeys(("AsyncAction", "LatentAbilityCall", "LatentGameplayTaskCall"), ("ProxyFactoryClass", "class")),
}
_MEMBER_KEYS = {
    **dict.fromkeys(("CallFunction", "Message"), "FunctionReference"),
    **dict.fromkeys(("VariableGet", "VariableSet"), "VariableReference"),
    **dict.fromkeys(("AddDelegate", "RemoveDelegate", "ClearDelegate", "CallDelegate"), "DelegateReference"),
}


def lost_in_node(stored: StoredNode) -> str:
    """In words that follow "was saved without". Empty if it lacks nothing."""
    kind, properties = stored.kind, stored.properties
    if kind in _MEMBER_KEYS:
        member = properties.struct(_MEMBER_KEYS[kind])
        if member and not (member.find("MemberParent") or member.find("bSelfContext") or member.find("MemberScope")):
            return f'the class that has "{member.text("MemberName")}"'
    elif kind in _NEEDED and not properties.find(_NEEDED[kind][0]):
        return f"its {_NEEDED[kind][1]}"
    elif kind == "MacroInstance" and "MacroGraphReference" in properties:
        macro = properties.struct("MacroGraphReference")
        return "" if macro.find("MacroGraph") or macro.find("GraphBlueprint") else "its macro"
    return ""


def lost_in_declarations(stored: StoredNode, site: Site) -> Iterator[Flaw]:
    """Of the parameters and locals that a function's or an event's node declares."""
    kinds = [(f'its pin "{pin.name}"', pin.type) for pin in stored.pins if not (pin.is_orphaned or pin.parent_id)]
    for local in stored.properties.structs("LocalVariables"):
        kinds.append((f'its local "{local.text("VarName")}"', local.pin_type("VarType")))
    return (_flaw(site, lost, f"the {lost} of {what}") for what, kind in kinds if (lost := _lost(kind)))


def lost_in_variables(blueprint: Blueprint, lines: list[int]) -> Iterator[Flaw]:
    for variable, line in zip(blueprint.variables, lines, strict=True):
        name = variable.text("VarName")
        if lost := "struct" if name in blueprint.compiled_without_type else _lost(variable.pin_type("VarType")):
            yield _flaw(Site(MEMBERS, line, f'The variable "{name}"', variable.text("VarGuid")), lost, f"its {lost}")


def _flaw(site: Site, lost: str, what: str) -> Flaw:
    # The compiler takes a plain Object for a class that is lost, and has nothing to take for a struct.
    return Flaw(site, what, still_compiles=lost == "class")


def _lost(kind: PinType) -> str:
    """An enum that is lost leaves a plain byte, which cannot be told from one that was meant."""
    for part in (kind, kind.map_value):
        if part and not (part.object or part.sub_category) and part.category in ("struct", "object", "interface"):
            return "struct" if part.category == "struct" else "class"
    return ""
