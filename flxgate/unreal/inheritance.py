"""The defaults that an asset inherits from the Blueprint classes above it."""

from typing import NamedTuple

from flxgate.errors import DependencyError, ParentLoopError
from flxgate.unreal.library import Library
from flxgate.unreal.model import Asset, Object, Struct
from flxgate.unreal.paths import is_native


class Layer(NamedTuple):
    """One object that sets values in a `Lineage`: a Blueprint's class defaults, or the asset itself."""

    asset: Asset
    object: Object

    @property
    def stored(self) -> Struct:
        return self.object.properties


class Lineage(NamedTuple):
    """An asset's class and that class's ancestors, with the values that each of them sets."""

    layers: list[Layer]
    """The furthest ancestor's class defaults first, and the asset's own properties last."""
    classes: list[str]
    """The asset's class first. The last is a C++ class, or a Blueprint that the project does not have."""
    variables: dict[str, str]
    """The variables that the Blueprints declare, by lower-case name, each with the path of its struct or enum."""


def class_chain(class_path: str, library: Library) -> Lineage:
    lineage = Lineage([], [class_path], {})
    files: list[str] = []
    while not is_native(class_path) and (asset := library.find(class_path)) and asset.blueprints:
        if asset.file in files:
            raise DependencyError(ParentLoopError().of(min(files[files.index(asset.file) :])))
        files.append(asset.file)
        blueprint = asset.blueprints[0]
        if defaults := asset.class_defaults(blueprint):
            lineage.layers.insert(0, Layer(asset, defaults))
        for variable in blueprint.properties.structs("NewVariables"):
            held = variable.pin_type("VarType").object
            lineage.variables[variable.text("VarName").lower()] = held.path if held else ""
        parent = blueprint.properties.ref("ParentClass")
        if parent is None:
            break
        lineage.classes.append(class_path := parent.path)
    return lineage


def lineage_of(asset: Asset, library: Library) -> Lineage:
    if asset.main is None:
        return Lineage([], [""], {})
    lineage = class_chain(asset.main.class_path, library)
    lineage.layers.append(Layer(asset, asset.main))
    return lineage


def inherited(lineage: Lineage) -> Struct:
    """Each property as the nearest layer stores it. A struct stores only the members that it changes."""
    merged = Struct()
    for layer in lineage.layers:
        merged = overlay(merged, layer.stored)
    return merged


def overlay(base: Struct, changes: Struct) -> Struct:
    merged = Struct(base)
    merged.type_name = changes.type_name or base.type_name
    for name, value in changes.items():
        old = merged.get(name)
        merged[name] = overlay(old, value) if isinstance(old, Struct) and isinstance(value, Struct) else value
    return merged
