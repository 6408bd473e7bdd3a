"""The sizes and counts that the editor saves among a package's registry tags, for its content browser."""

import math
from collections.abc import Mapping
from contextlib import suppress

from flxgate.unreal.model import Asset

_FACTS_BY_TAG = {
    "Triangles": "triangles",
    "NaniteTriangles": "nanite-triangles",
    "Vertices": "vertices",
    "LODs": "lods",
    "Materials": "materials",
    "Bones": "bones",
    "SampleRate": "sample-rate",
    "NumChannels": "channels",
    "Duration": "seconds",
    "NumEmitters": "emitters",
}


def read_measures(asset: Asset) -> dict[str, float]:
    """By the names that policies use. One that the package lacks is left out."""
    tags, measures = asset.registry_tags(), {}
    for tag, fact in _FACTS_BY_TAG.items():
        with suppress(KeyError, ValueError):
            if math.isfinite(number := float(tags[tag])):
                measures[fact] = number
    return measures | _dimensions(tags, asset)


def _dimensions(tags: Mapping[str, str], asset: Asset) -> dict[str, float]:
    """The tag has the source's size. The cook halves that until it is within the texture's own limit."""
    sides = tags.get("Dimensions", "").partition("*")[0].split("x")[:2]
    if len(sides) < 2 or not all(side.isdecimal() and 0 < len(side) < 10 and int(side) for side in sides):
        return {}
    width, height = map(int, sides)
    limit = asset.main.properties.integer("MaxTextureSize") if asset.main else 0
    while 0 < limit < max(width, height):
        width, height = max(1, width // 2), max(1, height // 2)
    return {"width": width, "height": height}
