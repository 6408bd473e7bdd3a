"""Any asset's stored properties, as plain data."""

from flxgate.unreal.labels import Labels
from flxgate.unreal.library import Library
from flxgate.unreal.model import Asset, Object
from flxgate.unreal.plain import Plain, Simplifier, Word


def outline(asset: Asset, library: Library) -> dict[str, Plain]:
    """The asset's own properties, then every other object's by its path."""
    simplifier = Simplifier(Labels(asset, library))
    main = asset.main
    others = sorted((item for item in asset.objects if item is not main), key=lambda item: item.path)
    return {
        "name": main.name if main else None,
        "class": Word(main.class_path) if main else None,
        "properties": simplifier.struct(main.properties) if main else {},
        "objects": {item.path: _described(item, simplifier) for item in others if item.class_name != "MetaData"},
    }


def _described(item: Object, simplifier: Simplifier) -> Plain:
    return {"class": Word(item.class_path), "properties": simplifier.struct(item.properties)}
