"""A stage's triangles, where Unreal would put them, by the Blender object that each came from."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from pxr import Usd, UsdGeom

from flxgate import limits
from flxgate.errors import ReadError
from flxgate.geometry.triangulation import Array, triangulate
from flxgate.geometry.verdicts import Point

_TIME = Usd.TimeCode.EarliestTime()
_OBJECT_NAME = "userProperties:blender:object_name"
_STAMP = "userProperties:flxgate_room"
_MARKER_PROPERTIES = ("userProperties:flxgate_marker", "userProperties:door_direction")
_WIRE_MARKER = re.compile(r"_(Bounds|Grid|DoorBox)_")
_DOOR_MARKER = re.compile(r"Door_(North|East|South|West)_\d+([._]\d+)?")
_SHAPES = ("Cube", "Sphere", "Cylinder", "Cylinder_1", "Cone", "Capsule", "Capsule_1", "Plane")
_BOX_FACES = np.array([0, 1, 3, 2, 4, 6, 7, 5, 0, 4, 5, 1, 2, 3, 7, 6, 0, 2, 6, 4, 1, 5, 7, 3])


class Mesh(NamedTuple):
    """The triangles of one object, in Unreal's units and axes, under the name that it has in Blender."""

    name: str
    triangles: Array
    """Indexed by triangle, corner and axis."""


class Scene(NamedTuple):
    """What a USD file holds: its meshes, and the name and place of each of the add-on's markers among them."""

    meshes: list[Mesh]
    markers: dict[str, Point]
    stamp: str
    """The name of the room that the Blender add-on exported it for, or empty."""


def read_scene(stage: Any) -> Scene:
    reader = _Reader()
    to_unreal = _to_unreal(stage.GetRootLayer().pseudoRoot)
    meshes = [Mesh(name, triangles) for name, triangles in reader.meshes(stage.GetPseudoRoot(), to_unreal, 0)]
    if not all(np.isfinite(mesh.triangles).all() for mesh in meshes):
        raise ReadError("a point is not a finite number")
    return Scene(meshes, dict(sorted(reader.markers.items())), min(reader.stamps, default=""))


def _to_unreal(root: Any) -> Array:
    # Read from the layer, as the stage refuses the 32-bit unit that Blender 2.8 and 2.9 wrote.
    scale = float(root.GetInfo("metersPerUnit") if root.HasInfo("metersPerUnit") else 0.01) / 0.01
    is_z_up = root.HasInfo("upAxis") and root.GetInfo("upAxis") == "Z"
    matrix = np.identity(4)
    matrix[:3, :3] = scale * (np.diag([1, -1, 1]) if is_z_up else np.identity(3)[[0, 2, 1]])
    return matrix


class _Reader:
    def __init__(self) -> None:
        self.markers: dict[str, Point] = {}
        self.stamps: set[str] = set()
        self._transforms = UsdGeom.XformCache(_TIME)
        self._prims = self._triangles = 0

    def meshes(self, top: Any, after: Array, depth: int) -> Iterator[tuple[str, Array]]:
        """Each object's name and triangles. `after` is a matrix to apply once a prim is in world space."""
        limits.check_nesting(depth, "point instancers")
        prims = iter(
            Usd.PrimRange(
                top, Usd.TraverseInstanceProxies(Usd.PrimAllPrimsPredicate if depth else Usd.PrimDefaultPredicate)
            )
        )
        for prim in prims:
            self._spend(prims=1)
            if stamp := _text(prim, _STAMP):
                self.stamps.add(stamp)
            if _is_marker(prim):
                self.markers.setdefault(_object_name(prim), self._middle(prim, after))
            elif prim.IsA(UsdGeom.PointInstancer):
                prims.PruneChildren()  # Its children are templates, which appear only where it places them.
                yield from ((_object_name(prim), part) for part in self._instances(prim, after, depth))
            elif prim.IsA(UsdGeom.Mesh) or prim.GetTypeName() in _SHAPES:
                if _is_marker(prim.GetParent()) and not _text(prim, _OBJECT_NAME):
                    continue
                points, faces = _shape(prim)
                self._spend(triangles=len(faces))
                if len(faces):
                    yield _object_name(prim), _moved(points, self._world(prim) @ after)[faces]

    def _world(self, prim: Any) -> Array:
        return np.array(self._transforms.GetLocalToWorldTransform(prim))

    def _middle(self, marker: Any, after: Array) -> Point:
        """Of its wire mesh, or else its origin."""
        wire = next((prim for prim in (marker, *marker.GetChildren()) if prim.IsA(UsdGeom.Mesh)), marker)
        stored = wire.GetAttribute("points").Get(_TIME) if wire.IsA(UsdGeom.Mesh) else None
        points = np.asarray(stored or [(0, 0, 0)], np.float32).reshape(-1, 3)
        x, y, z = np.nan_to_num(_moved(points, self._world(wire) @ after).mean(axis=0)).tolist()
        return x, y, z

    def _instances(self, prim: Any, after: Array, depth: int) -> Iterator[Array]:
        instancer = UsdGeom.PointInstancer(prim)
        choices = np.array(instancer.GetProtoIndicesAttr().Get(_TIME) or [], int)
        everyone = (UsdGeom.PointInstancer.IncludeProtoXform, UsdGeom.PointInstancer.IgnoreMask)
        placements = np.array(instancer.ComputeInstanceTransformsAtTime(_TIME, _TIME, *everyone)).reshape(-1, 4, 4)
        if len(placements) != len(choices):
            raise ReadError(f"the instances of {prim.GetName()} do not match its prototypes")
        is_shown = np.array(instancer.ComputeMaskAtTime(_TIME) or [True] * len(choices), bool)
        for number, target in enumerate(instancer.GetPrototypesRel().GetTargets()):
            prototype = prim.GetStage().GetPrimAtPath(target)
            matrices = placements[(choices == number) & is_shown] @ self._world(prim) @ after
            for _, triangles in self.meshes(prototype, np.linalg.pinv(self._world(prototype)), depth + 1):
                self._spend(triangles=len(triangles) * len(matrices))
                placed = triangles.reshape(-1, 3) @ matrices[:, :3, :3] + matrices[:, 3:, :3]
                if placed.size:
                    yield placed.astype(np.float32).reshape(-1, 3, 3)

    def _spend(self, prims: int = 0, triangles: int = 0) -> None:
        self._prims += prims
        self._triangles += triangles
        if self._prims > limits.USD_PRIMS or self._triangles > limits.USD_TRIANGLES:
            raise ReadError(f"it is past the limit of {limits.USD_PRIMS:,} prims or {limits.USD_TRIANGLES:,} triangles")


def _shape(prim: Any) -> tuple[Array, Array]:
    def numbers(name: str, kind: type) -> Array:
        value = prim.GetAttribute(name).Get(_TIME)
        return np.asarray(value if value is not None else [], kind)

    if prim.IsA(UsdGeom.Mesh):
        points = numbers("points", np.float32).reshape(-1, 3)
        counts, indices, holes = (
            numbers(name, np.int32) for name in ("faceVertexCounts", "faceVertexIndices", "holeIndices")
        )
        try:
            return points, triangulate(points, counts, indices, holes)
        except ReadError as error:
            raise ReadError(f"the mesh {prim.GetName()}: {error.cause}", mend=error.mend) from None
    # Any other solid counts as the box around it.
    extent = np.array(UsdGeom.Boundable.ComputeExtentFromPlugins(UsdGeom.Boundable(prim), _TIME))
    points = np.array([[x, y, z] for x in extent[:, 0] for y in extent[:, 1] for z in extent[:, 2]])
    return points, triangulate(points, np.full(6, 4), _BOX_FACES, np.empty(0, int))


def _moved(points: Array, matrix: Array) -> Array:
    return np.asarray(points @ matrix[:3, :3] + matrix[3, :3], np.float32)


def _text(prim: Any, name: str) -> str:
    return str(prim.GetAttribute(name).Get() or "") if prim.HasAttribute(name) else ""


def _object_name(prim: Any) -> str:
    """Blender writes an object as a transform, with a mesh inside that is named for the object's data."""
    parent = prim.GetParent()
    is_data = prim.IsA(UsdGeom.Gprim) and not _text(prim, _OBJECT_NAME) and parent.GetTypeName() == "Xform"
    holder = parent if is_data and (_text(parent, _OBJECT_NAME) or len(parent.GetChildren()) == 1) else prim
    return _text(holder, _OBJECT_NAME) or str(holder.GetName())


def _is_marker(prim: Any) -> bool:
    name = str(prim.GetName())
    if _WIRE_MARKER.match(name) or any(map(prim.HasAttribute, _MARKER_PROPERTIES)):
        return True
    # A door that an artist modelled may have a marker's name, but it has a mesh too.
    return bool(_DOOR_MARKER.fullmatch(name)) and prim.GetTypeName() == "Xform" and not prim.GetAllChildren()
