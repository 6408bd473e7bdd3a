"""Cuts faces into triangles. A plain fan would wall up a doorway that is cut into one face."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from flxgate.errors import ReadError

Array: TypeAlias = NDArray[Any]

_MOST_CORNERS = 20_000


def triangulate(points: Array, counts: Array, indices: Array, holes: Array) -> Array:
    """Rows of three indices into `points`."""
    if (counts < 0).any() or counts.sum() != len(indices) or ((indices < 0) | (indices >= len(points))).any():
        raise ReadError("its faces do not match its points")
    is_solid = np.ones(len(counts), bool)
    is_solid[holes[(holes >= 0) & (holes < len(counts))]] = False
    starts = np.cumsum(counts) - counts
    parts = [np.empty((0, 3), indices.dtype)]
    for count in np.unique(counts[counts >= 3]):
        faces = indices[starts[(counts == count) & is_solid, None] + np.arange(count)]
        parts += [faces] if count == 3 else _cut(points, faces)
    return np.concatenate(parts)


def _cut(points: Array, faces: Array) -> list[Array]:
    corners = points[faces].astype(np.float32)
    corners -= corners[:, :1].copy()
    fan_normals = np.cross(corners[:, 1:-1], corners[:, 2:])
    normals = fan_normals.sum(axis=1)
    # A fan is right as long as none of its triangles folds back.
    can_fan = (np.einsum("ftc,fc->ft", fan_normals, normals) >= 0).all(axis=1)
    parts = [_fan(faces[can_fan])]
    if faces.shape[1] == 4:
        return [*parts, _fan(np.roll(faces[~can_fan], 1, axis=1))]
    folded = zip(faces[~can_fan], corners[~can_fan], normals[~can_fan], strict=True)
    return parts + [face[_clip_ears(_flattened(outline, normal))] for face, outline, normal in folded]


def _fan(faces: Array) -> Array:
    first = np.broadcast_to(faces[:, :1], faces[:, 2:].shape)
    return np.stack([first, faces[:, 1:-1], faces[:, 2:]], axis=2).reshape(-1, 3)


def _flattened(outline: Array, normal: Array) -> Array:
    """In the face's own plane, running anticlockwise."""
    axis = int(np.abs(normal).argmax())
    order = [(axis + 1) % 3, (axis + 2) % 3]
    return outline[:, order if normal[axis] > 0 else order[::-1]].astype(float)


def _clip_ears(outline: Array) -> Array:
    if len(outline) > _MOST_CORNERS:
        raise ReadError(f"a concave face has more than {_MOST_CORNERS} corners", mend="Triangulate it")
    left = list(range(len(outline)))
    triangles = []
    position = failures = 0
    while len(left) > 3:
        position %= len(left)
        ear = [left[position - 1], left[position], left[(position + 1) % len(left)]]
        # An ear is a corner that can be cut off. A face that crosses itself may have none, so any corner is taken.
        if _is_ear(outline[ear], outline[left]) or failures > len(left):
            triangles.append(ear)
            del left[position]
            failures = 0
        else:
            position += 1
            failures += 1
    return np.array([*triangles, left])


def _is_ear(corners: Array, others: Array) -> bool:
    edges = corners[[1, 2, 0]] - corners
    if edges[0, 0] * edges[1, 1] - edges[0, 1] * edges[1, 0] < 0:
        return False
    offsets = others[:, None] - corners
    is_inside = (edges[:, 0] * offsets[..., 1] - edges[:, 1] * offsets[..., 0] >= 0).all(axis=1)
    is_corner = (offsets == 0).all(axis=2).any(axis=1)
    return not (is_inside & ~is_corner).any()
