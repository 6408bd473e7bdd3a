"""Finds the members that stored values name: gameplay attributes, view model bindings and choosers' columns.

Each kind is one function in `_EXTRACTORS`. The rules and `uses` then see it in any asset.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from flxgate.errors import ReadError
from flxgate.unreal.model import Asset, FieldPath, Object, Ref, Struct, Value, values_in
from flxgate.unreal.paths import is_native
from flxgate.unreal.symbols import How, Reference, Sort


def bindings_outside_graphs(asset: Asset) -> Iterator[Reference]:
    """What is in a Blueprint's graphs is read with each node, which tells where it is and whether it runs."""
    keys = [key for key in _EXTRACTORS if asset.names is None or key in asset.names]
    if not keys:
        return
    for item in (item for item in asset.objects if not _is_in_graph(item)):
        # An object that cannot be decoded is left to the search by name.
        with suppress(ReadError):
            for struct in (
                value for value in values_in(item.properties, with_removed=True) if isinstance(value, Struct)
            ):
                for key in filter(struct.__contains__, keys):
                    with suppress(ReadError):  # A game's own struct may use the same key for something else.
                        yield from _EXTRACTORS[key](struct, asset)


def member_reference(stored: Struct, sort: Sort, how: How) -> Reference | None:
    """From the engine's FMemberReference. None if that names nothing, or a local."""
    name, parent, guid = stored.name("MemberName"), stored.ref("MemberParent"), stored.guid("MemberGuid")
    is_own = stored.flag("bSelfContext") or bool(parent and parent.target)
    if not name or stored.text("MemberScope") or not (is_own or parent):
        return None
    owner = parent.path if parent and not is_own else ""
    return Reference(sort, how, name, owner, guid="" if is_native(owner) else guid)


def along(path: Iterable[Value], owner: str = "") -> Iterator[Reference]:
    """One for each step of a path such as `Weapon.Ammo`."""
    names = tuple(step.partition("[")[0] for step in path if isinstance(step, str) and step)
    return (Reference(Sort.MEMBER, How.READ, name, owner, names[:place]) for place, name in enumerate(names))


def _attribute(struct: Struct, _: Asset) -> Iterator[Reference]:
    """The owner is left out where it is the same as in a parent's value, but the property itself always has it."""
    field, name = struct.find("Attribute"), struct.text("AttributeName")
    owner = field.owner if isinstance(field, FieldPath) and field.owner else struct.ref("AttributeOwner")
    path = owner.path if owner else field.path.partition(":")[0] if isinstance(field, Ref) else ""
    if name and is_native(path):
        yield Reference(Sort.PROPERTY, How.READ, name, path, declared_in=(path,))


def _view_model_binding(struct: Struct, _: Asset) -> Iterable[Reference]:
    return filter(None, [member_reference(struct.struct("BindingReference"), Sort.MEMBER, How.READ)])


def _chooser_column(struct: Struct, asset: Asset) -> Iterable[Reference]:
    """Its path starts at one of the classes and structs that the table lists as its context."""
    table = asset.main.properties if asset.main else Struct()
    contexts = table.structs("ContextData") or [Struct(Class=table.ref("ContextObjectType"))]
    place = max(0, struct.integer("ContextIndex"))
    context = next((value for value in values_in(list(contexts[place : place + 1])) if isinstance(value, Ref)), None)
    return along(struct.array("PropertyBindingChain"), context.path) if context else ()


_EXTRACTORS: dict[str, Callable[[Struct, Asset], Iterable[Reference]]] = {
    "AttributeName": _attribute,
    "BindingReference": _view_model_binding,
    "PropertyBindingChain": _chooser_column,
}
"""By a key that tells the struct from others. A package whose names lack all of them is not searched."""


def _is_in_graph(item: Object | None) -> bool:
    while item and not item.class_name.endswith("Graph"):
        item = item.outer
    return item is not None and item.outer is not None
