"""Finds what in an asset holds each of its references to other packages, in words for someone who would cut one."""

from collections.abc import Iterator
from contextlib import suppress

from flxgate.errors import ReadError
from flxgate.unreal.model import Asset, Object, PinType, Ref, Struct, Value, values_in
from flxgate.unreal.paths import class_label, is_engine_package, package_name

# The likeliest causes come first. A pin's type mostly follows from one of the others.
_PARENT, _CAST, _MADE, _STORED, _VARIABLE, _USED, _TYPED = range(7)
_NODE_WORDS = {
    "SpawnActorFromClass": "Spawn Actor node",
    "CreateWidget": "Create Widget node",
    "MacroInstance": "macro",
}
# The compiler and the editor fill these from the rest.
_DERIVED_CLASSES = ("GeneratedClass", "Function", "DelegateBinding", "MetaData", "ThumbnailInfo")
_MOST = 3


def read_holders(asset: Asset) -> dict[str, list[str]]:
    """By package, the first few."""
    found: dict[str, list[tuple[int, str]]] = {}
    for item in asset.objects:
        with suppress(ReadError):
            for ref, rank, words in _in_object(item, asset):
                if (package := package_name(ref.path)) and not is_engine_package(package):
                    found.setdefault(package, []).append((rank, words))
    return {package: list(dict.fromkeys(words for _, words in sorted(held)))[:_MOST] for package, held in found.items()}


def _in_object(item: Object, asset: Asset) -> Iterator[tuple[Ref, int, str]]:
    if item.class_name.endswith(_DERIVED_CLASSES) and not item.class_name.startswith(("K2Node", "Material")):
        return
    if "NodeGuid" in item.properties and item.class_name.startswith(("K2Node", "AnimGraphNode")):
        yield from _in_node(item)
    elif item in asset.blueprints:
        yield from _in_blueprint(item.properties)
    else:
        name, is_whole = _name(item), item is asset.main or item.name.startswith("Default__")
        if not item.name.startswith("Default__"):
            sort = "actor" if item.outer and item.outer.class_name == "Level" else "part"
            yield Ref(item.class_path), _PARENT if is_whole else _MADE, "class" if is_whole else f"{sort} {name}"
        for key, value in item.properties.items():
            words = f"property {key}" if is_whole else f"property {key} of {name}"
            yield from ((ref, _STORED if item.class_name != "SCS_Node" else _TYPED, words) for ref in _refs(value))


def _in_blueprint(stored: Struct) -> Iterator[tuple[Ref, int, str]]:
    yield from ((ref, _PARENT, "parent class") for ref in _refs(stored.find("ParentClass")))
    yield from ((ref, _PARENT, "interface") for ref in _refs(stored.find("ImplementedInterfaces")))
    for variable in stored.structs("NewVariables"):
        yield from ((ref, _VARIABLE, f"variable {variable.text('VarName')}") for ref in _refs(variable))


def _in_node(item: Object) -> Iterator[tuple[Ref, int, str]]:
    kind, stored = item.class_name.removeprefix("K2Node_"), item.properties
    where = f" in {item.outer.name}" if item.outer else ""
    member = stored.struct("FunctionReference").text("MemberName") or stored.struct("VariableReference").text(
        "MemberName"
    )
    if kind.endswith("DynamicCast") and (target := stored.ref("TargetType")):
        yield target, _CAST, f"cast to {class_label(target.name)}{where}"
        return
    words = f"{_NODE_WORDS.get(kind) or f'node {member or kind}'}{where}"
    yield from ((ref, _USED, words) for ref in _refs(stored))
    for pin in item.pins:
        yield from ((ref, _MADE, words) for ref in _refs(pin.default_object))
        yield from ((ref, _TYPED, words) for ref in _refs(pin.type))


def _refs(value: Value) -> Iterator[Ref]:
    for inner in values_in(value):
        if isinstance(inner, PinType):
            yield from filter(None, (inner.object, inner.map_value and inner.map_value.object))
        elif isinstance(inner, Ref):
            yield inner


def _name(item: Object) -> str:
    """A placed actor goes by its label, and so do its components."""
    placed = (holder for holder in (item, item.outer) if holder and not holder.name.startswith("Default__"))
    labels = (holder.properties.find("ActorLabel") for holder in placed)
    return next((label for label in labels if isinstance(label, str)), item.name.removesuffix("_GEN_VARIABLE"))
