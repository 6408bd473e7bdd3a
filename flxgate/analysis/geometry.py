"""Reads a project's USD files and measures them against their rooms, through the cache."""

import importlib.util
import os
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from flxgate.analysis.plan import Plan
from flxgate.analysis.results import Failure, Geometry, Measured, failure
from flxgate.analysis.workers import run_isolated
from flxgate.errors import DependencyError, ReadError
from flxgate.geometry.ownership import owners
from flxgate.project.layout import USD_SUFFIXES
from flxgate.rooms.grid import room_from_json
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.changes import Changes

_NO_EXTRA = (
    "reading USD needs flxgate's `usd` extra. Install flxgate again with [usd] after its path, or for the hooks "
    "add `additional_dependencies: [usd-core, numpy]` to flxgate-check in .pre-commit-config.yaml"
)


class _Context(NamedTuple):
    snapshot: Snapshot
    rooms: dict[str, Any]
    margin: float
    waivers: list[str]


def affected_geometry(plan: Plan, changes: Changes) -> list[str]:
    """The files that a change may concern. Only reading one shows its stamp and its layers."""
    rooms = plan.room_data()
    changed_rooms = {entry.path for entry in plan.rooms if plan.covers(entry.path, entry.source)}
    named = {path: owners(path, "", rooms) for path in plan.project.geometry}
    # A changed file that is no room's may be a layer of any.
    is_layer_changed = any(path.lower().endswith(USD_SUFFIXES) and not named.get(path) for path in changes.touched)
    return [
        path
        for path, keys in named.items()
        if is_layer_changed or plan.covers(path) or changed_rooms.intersection(keys or rooms)
    ]


def read_geometry(plan: Plan, paths: list[str]) -> Geometry:
    geometry = Geometry({}, {})
    if not all(map(importlib.util.find_spec, ("pxr", "numpy"))):
        geometry.failures.update({path: failure(path, ReadError(_NO_EXTRA)) for path in paths})
        return geometry

    snapshot, config = plan.analysis.snapshot, plan.project.config
    context = _Context(snapshot, plan.room_data(), config.geometry_margin, config.geometry_waivers)
    table = plan.analysis.cache.table(f"{snapshot.name}-geometry")
    for path in paths:
        if entry := table.get(path):
            key, pointers, measured = entry
            if key == _key(path, measured, context) and all(snapshot.has_content(*pointer[:2]) for pointer in pointers):
                geometry.measured[path] = measured

    pending = [path for path in paths if path not in geometry.measured]
    for path, answer in zip(pending, run_isolated(_measure_file, context, pending), strict=True):
        if answer is None or isinstance(answer, Failure):
            geometry.failures[path] = answer or failure(path, ReadError("it crashed the USD library. Export it again"))
            continue
        geometry.measured[path], pointers, stamps = answer
        key = _key(path, geometry.measured[path], context)
        if all(stamps) and key[0] == stamps:
            table.put(path, [key, pointers, geometry.measured[path]])
    return geometry


def _key(path: str, measured: Measured, context: _Context) -> list[Any]:
    snapshot = context.snapshot
    stamps = [snapshot.stamp(layer) if layer in snapshot.paths else "" for layer in measured["layers"]]
    rooms = {key: context.rooms[key] for key in owners(path, measured["stamp"], context.rooms)}
    return [stamps, rooms, context.margin, context.waivers]


def _measure_file(context: _Context, path: str) -> tuple[Measured, list[Any], list[str]] | Failure:
    """Also gives the layers' LFS pointers and stamps."""
    # The library prints its own warnings, and all that matters in them is in the findings.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    from flxgate.analysis.assets import one_file
    from flxgate.geometry.layers import open_stage
    from flxgate.geometry.measuring import measure
    from flxgate.geometry.meshes import read_scene

    snapshot = context.snapshot
    stamps: dict[str, str] = {}
    try:
        with one_file(), tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            scene = read_scene(open_stage(path, snapshot, Path(folder), stamps))
            rooms = {key: room_from_json(context.rooms[key]) for key in owners(path, scene.stamp, context.rooms)}
            verdicts = {key: measure(scene, room, context.margin, context.waivers) for key, room in rooms.items()}
    except DependencyError as error:
        return failure(error.path, error.cause)
    except ReadError as error:
        return failure(path, error)
    pointers = [snapshot.pointers[layer] for layer in stamps if layer in snapshot.pointers]
    return Measured(stamp=scene.stamp, layers=list(stamps), verdicts=verdicts), pointers, list(stamps.values())
