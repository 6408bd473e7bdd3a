"""A level's actors, each with its components."""

from collections.abc import Iterator

from flxgate.assets.describer import Describer, stored
from flxgate.assets.folders import Folders
from flxgate.assets.parts import make_item, word
from flxgate.assets.placement import TRANSFORM, transform_of, world_position
from flxgate.text.identifiers import natural_order
from flxgate.text.items import Field, Item, told
from flxgate.text.noise import ACTOR, COMPONENT, has_derived_class_data
from flxgate.text.values import inline
from flxgate.unreal.model import Object, Ref, Struct, Value
from flxgate.unreal.paths import class_label, is_native, package_name
from flxgate.unreal.plain import Plain, Word

_IN_HEADING = ("ActorLabel", "FolderPath", "FolderGuid")
_SPAWNING = "SpawnCollisionHandlingMethod"
_COMPONENT_SIGNS = ("CreationMethod", "AttachParent", "UCSSerializationIndex")
_FORTNITE_RELEASE = "E70863686B234C5884391B7016265E91"
_FORTNITE_RELEASE_SPARSE_UCS_PROPERTIES = 4
_UCS_PROPERTY_BYTES = 28
_UNPAINTED_LOD_BYTES = 48


class Actors:
    """Describes the actors of one file. References call an actor by its object name, which relabelling leaves alone."""

    def __init__(self, describer: Describer, folders: Folders, actors: list[Object]) -> None:
        self._folders = folders
        self._describer = describer
        self._actors = sorted(dict.fromkeys(actors), key=lambda actor: natural_order(actor.name))
        self._components: dict[Object, list[Object]] = {}
        for actor in self._actors:
            components = _components_of(actor)
            generated = {item for item in components if _is_generated(stored(item))}
            self._components[actor] = [item for item in components if item not in generated]
            describer.hide(generated)
            describer.names.update(dict.fromkeys(generated, "<generated>"))
        for actor, components in self._components.items():
            describer.names[actor] = actor.name
            describer.names.update((component, f"{actor.name}.{component.name}") for component in components)

    def items(self) -> Iterator[Item]:
        return map(self._actor, self._actors)

    def _actor(self, actor: Object) -> Item:
        describer, properties, components = self._describer, stored(actor), self._components[actor]
        describer.names.update((component, component.name) for component in components)
        label = properties.text("ActorLabel") or actor.name
        fields = [told("Label", label), Field("Class", _class_of(actor), "class {value}")]
        if folder := self._folders.path_of(actor):
            fields.append(Field("Folder", word(folder), "folder {value}"))
        members: dict[str, Plain] = {}
        root = properties.target("RootComponent")
        if root:
            members |= _attachment(root) | transform_of(root)
        # Each component stands below under its own name, so the variable that holds it says nothing more.
        own = set(components)
        handles = {name for name, value in properties.items() if _holds_only(value, own)}
        # The editor spawns an actor this way to place it, and the actor keeps the setting.
        by_placing = [_SPAWNING] if properties.text(_SPAWNING) == "AlwaysSpawn" else []
        for name, value in describer.members(actor, role=ACTOR, without={*_IN_HEADING, *handles, *by_placing}).items():
            members[f"{name} (variable)" if name in members else name] = value
        if isinstance(brush := members.get("Brush"), dict) and isinstance(faces := brush.get("Polys"), dict):
            members["Brush"] = _brush(faces)
        children = [item for component in components if (item := self._component(component, root))]
        children += [*describer.wanted_objects(), *describer.take_data()]
        describer.names.update((component, f"{actor.name}.{component.name}") for component in components)
        heading = f"actor {word(label)}" + (f" ({actor.name})" if label != actor.name else "")
        item = make_item("actor", actor.name, heading, members, name=label, fields=fields, children=children)
        return item._replace(position=world_position(root) if root else None)

    def _component(self, component: Object, root: Object | None) -> Item | None:
        """None if it is just as the actor's class makes it."""
        describer, properties = self._describer, stored(component)
        is_added = properties.text("CreationMethod") == "Instance"
        members = {} if component is root else transform_of(component)
        if is_added and component is not root:
            members = _attachment(component) | members
        told_above = ["AttachSocketName"] if is_added or component is root else []
        told_above += filter(lambda name: _is_bound_by_class(properties[name]), properties)
        members |= describer.members(component, role=COMPONENT, without={*TRANSFORM, "AttachParent", *told_above})
        describer.note_data(component, self._own_data(component))
        data = describer.take_data()
        if not (members or data or is_added):
            return None
        class_name = class_label(component.class_name)
        heading = f"{'added-component' if is_added else 'component'} {class_name} {word(component.name)}"
        fields = [told("Class", class_name), told("Added", str(is_added).lower())]
        return make_item("component", component.name, heading, members, fields=fields, children=data)

    def _own_data(self, component: Object) -> bytes:
        """What follows its properties, if that is someone's work: instances, or painted vertices."""
        if not stored(component) or has_derived_class_data(component.class_name):
            return b""
        data = component.undecoded()
        versions = self._describer.asset.custom_versions or {}
        if versions.get(_FORTNITE_RELEASE, -1) >= _FORTNITE_RELEASE_SPARSE_UCS_PROPERTIES:
            # First comes a list of what the construction script has changed.
            data = data[4 + _UCS_PROPERTY_BYTES * int.from_bytes(data[:4], "little") :]
        if "Instanced" in component.class_name:
            return data
        # A mesh stores an id of its baked lighting for each level of detail, and other components a flag or two.
        lods = int.from_bytes(data[:4], "little") if "Mesh" in component.class_name else 0
        return data if len(data) > _UNPAINTED_LOD_BYTES * (min(lods, 8) + 1) else b""


def _components_of(actor: Object) -> list[Object]:
    properties = stored(actor)
    listed = [*properties.targets("InstanceComponents"), *properties.targets("BlueprintCreatedComponents")]
    listed += filter(None, [properties.target("RootComponent")])

    def is_component(child: Object) -> bool:
        return "Component" in child.class_name or any(sign in stored(child) for sign in _COMPONENT_SIGNS)

    listed += filter(is_component, actor.children)
    return sorted(dict.fromkeys(listed), key=lambda item: natural_order(item.name))


def _is_generated(component: Struct) -> bool:
    """Whether a script or the editor makes it anew, under a new name, from what the actor's other properties say."""
    return (
        component.text("CreationMethod") == "UserConstructionScript"
        or component.flag("bIsVisualizationComponent")
        or "PCG Generated Component" in component.array("ComponentTags")
    )


def _is_bound_by_class(value: Value) -> bool:
    """Whether it is an event that only calls what the actor's Blueprint has bound to it."""
    calls = value if isinstance(value, list) else []
    names = (call.get("Function") if isinstance(call, Struct) else None for call in calls)
    return bool(calls) and all(isinstance(name, str) and name.startswith("BndEvt__") for name in names)


def _holds_only(value: Value, components: set[Object]) -> bool:
    if isinstance(value, list):
        return bool(value) and all(_holds_only(element, components) for element in value)
    return isinstance(value, Ref) and value.target in components


def _brush(faces: dict[str, Plain]) -> dict[str, Plain]:
    size = f" from {inline(faces['Min'])} to {inline(faces['Max'])}" if "Min" in faces and "Max" in faces else ""
    shape = Word(f"<{faces.get('Faces', 0)} faces{size}, hash {faces.get('Hash', 'none')}>")
    return {"Shape": shape, "Materials": faces.get("Materials", {})}


def _class_of(actor: Object) -> str:
    return actor.class_name if is_native(actor.class_path) else package_name(actor.class_path) or actor.class_name


def _attachment(component: Object) -> dict[str, Plain]:
    parent, socket = stored(component).ref("AttachParent"), stored(component).name("AttachSocketName")
    if parent is None:
        return {}
    members: dict[str, Plain] = {"AttachedTo": Word(parent.path.rpartition("PersistentLevel.")[2])}
    return members | {"Socket": socket} if socket else members
