"""The shapes of a level's brushes and volumes."""

import hashlib
import struct

from flxgate.errors import ReadError
from flxgate.unreal.model import Ref, Struct
from flxgate.unreal.package.record import Record
from flxgate.unreal.package.versions import UE5_LARGE_WORLD_COORDINATES

_POINT = struct.Struct("<3f")
_SURFACE_BYTES = 56


def read_model(record: Record, properties: Struct) -> Struct:
    """A model is built from its polygons, so only the link to those is kept."""
    has_doubles = record.versions.ue5 >= UE5_LARGE_WORLD_COORDINATES
    record.take(2 + 7 * (8 if has_doubles else 4))  # strip flags and bounds
    for _ in ("vectors", "points", "nodes"):
        _skip_bulk_array(record)
    record.take(_SURFACE_BYTES * record.count(_SURFACE_BYTES))
    _skip_bulk_array(record)  # vertices
    record.i32()  # shared sides
    polygons = record.ref()
    if polygons is None or polygons.class_name != "Polys":
        raise ReadError("a model does not name its polygons")
    record.take(record.remaining)
    return Struct(Polys=polygons)


def _skip_bulk_array(record: Record) -> None:
    record.take(record.i32() * record.count(0))


def read_polygons(record: Record, properties: Struct) -> Struct:
    """Their number, bounds and materials, and a hash of the rest, less the links that a save renumbers."""
    digest = hashlib.sha256()
    points: list[tuple[float, ...]] = []
    materials: dict[Ref | None, None] = {}
    count = record.count(100)
    for _ in range(count):
        mapping = record.take(4 * _POINT.size)  # origin, normal and the texture's two axes
        corners = record.take(_POINT.size * record.count(_POINT.size))
        points += _POINT.iter_unpack(corners)
        record.take(16)  # flags, among them whether it is selected; actor; name
        material = record.ref()
        record.take(8)  # its places in the built model
        digest.update(mapping + corners + record.take(40) + (material.path.lower().encode() if material else b""))
        record.name()
        materials[material] = None
    record.expect_position(len(record.data), "the last polygon")
    shape = Struct(Faces=count)
    if points:
        for name, pick in (("Min", min), ("Max", max)):
            shape[name] = Struct(zip("XYZ", (round(pick(axis), 2) for axis in zip(*points, strict=True)), strict=True))
    if any(materials):
        shape["Materials"] = [material for material in materials if material]
    shape["Hash"] = digest.hexdigest()[:8]
    return shape
