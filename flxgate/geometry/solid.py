"""Many triangles, and which of them reach into a box."""

from collections.abc import Sequence

import numpy as np

from flxgate.geometry.meshes import Mesh
from flxgate.geometry.triangulation import Array
from flxgate.rooms.grid import Box, Vector

_BATCH = 100_000
# A vector times one of these is its cross product with an axis, at a fraction of the cost of `np.cross`.
_CROSSES = [np.cross(np.identity(3), unit) for unit in np.identity(3)]


class Solid:
    """All the triangles of a room's meshes in one array, for finding those that reach into a box."""

    def __init__(self, meshes: Sequence[Mesh]) -> None:
        self.names = [mesh.name for mesh in meshes]
        _, self._object_of_mesh = np.unique(self.names, return_inverse=True)
        self.triangles = np.concatenate([mesh.triangles for mesh in meshes])
        self.mesh_of = np.repeat(np.arange(len(meshes), dtype=np.int32), [len(mesh.triangles) for mesh in meshes])
        first, second, third = self.triangles.transpose(1, 2, 0)
        # By axis and then triangle, which makes comparing one axis several times faster.
        self.lows = np.ascontiguousarray(np.minimum(np.minimum(first, second), third))
        self.highs = np.ascontiguousarray(np.maximum(np.maximum(first, second), third))
        self.extent = Box(Vector(*self.lows.min(axis=1).tolist()), Vector(*self.highs.max(axis=1).tolist()))

    def touching(self, box: Box, among: Array | None = None) -> Array:
        """The indices of the triangles that reach inside."""
        lows, highs = (self.lows, self.highs) if among is None else (self.lows[:, among], self.highs[:, among])
        is_near = np.ones(lows.shape[1], bool)
        for axis in range(3):
            is_near &= (lows[axis] < box.high[axis]) & (highs[axis] > box.low[axis])
        near = np.flatnonzero(is_near) if among is None else among[is_near]
        is_within = ((box.low <= self.lows[:, near].T) & (box.high >= self.highs[:, near].T)).all(axis=1)
        unsure = near[~is_within]
        batches = (unsure[start : start + _BATCH] for start in range(0, len(unsure), _BATCH))
        return np.concatenate([near[is_within], *(batch[_overlap(self.triangles[batch], box)] for batch in batches)])

    def named(self, name: str, among: Array | None = None) -> Array:
        """The indices of one object's triangles."""
        is_its = np.array([other == name for other in self.names])
        return np.flatnonzero(is_its[self.mesh_of]) if among is None else among[is_its[self.mesh_of[among]]]

    def object_of(self, triangles: Array) -> Array:
        """A number for each, which all the meshes of one name share."""
        return self._object_of_mesh[self.mesh_of[triangles]]

    def by_object(self, triangles: Array) -> dict[str, Array]:
        """For each object, in order of name, the positions in `triangles` that are its own."""
        objects = self.object_of(triangles)
        order = np.argsort(objects, kind="stable")
        groups = np.split(order, np.flatnonzero(np.diff(objects[order])) + 1)
        return {self.names[self.mesh_of[triangles[group[0]]]]: group for group in groups if len(group)}


def clipped(triangle: Array, box: Box) -> list[Array]:
    """The corners of its part inside the box."""
    polygon = list(triangle)
    for axis in range(3):
        for limit, sign in ((box.low[axis], 1), (box.high[axis], -1)):
            kept = []
            for start, end in zip(polygon, polygon[1:] + polygon[:1], strict=True):
                before, after = sign * (start[axis] - limit), sign * (end[axis] - limit)
                if before >= 0:
                    kept.append(start)
                if before * after < 0:
                    kept.append(start + (end - start) * before / (before - after))
            polygon = kept
    return polygon


def _overlap(triangles: Array, box: Box) -> Array:
    """Which triangles touch the box, by the separating axis test. Their bounding boxes are known to overlap it."""
    corners = triangles.astype(float) - np.array(box.centre)
    half = np.array(box.size) / 2
    edges = corners[:, [1, 2, 0]] - corners
    axes = [np.cross(edges[:, 0], edges[:, 1]), *(edges[:, n] @ cross for n in range(3) for cross in _CROSSES)]
    overlaps = np.ones(len(corners), bool)
    for axis in axes:
        along, reach = np.einsum("tca,ta->ct", corners, axis), np.abs(axis) @ half
        overlaps &= (along.min(axis=0) <= reach) & (along.max(axis=0) >= -reach)
    return overlaps
