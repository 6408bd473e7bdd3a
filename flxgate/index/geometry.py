"""Reads a project's USD files and measures them against their rooms, through the cache."""

import importlib.util
import json
import os
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from flxgate.errors import DependencyError, Failure, ReadError
from flxgate.geometry.ownership import owners
from flxgate.geometry.verdicts import Measured
from flxgate.index.project_index import ProjectIndex
from flxgate.index.records import Geometry
from flxgate.index.store import one_file
from flxgate.rooms.grid import room_from_json
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.cache import Memo
from flxgate.workers import run_isolated

_NO_EXTRA = ReadError(
    "reading USD needs flxgate's `usd` extra",
    mend="Install flxgate again with [usd] after its path, or for the hooks "
    "add `additional_dependencies: [usd-core, numpy]` to flxgate-check in .pre-commit-config.yaml",
)
_CRASHED = ReadError("it crashed the USD library", mend="Export it again")


class _Context(NamedTuple):
    snapshot: Snapshot
    rooms: dict[str, Any]
    margin: float
    waivers: tuple[str, ...]


class _Entry(NamedTuple):
    measured: Measured
    inputs: str


def read_geometry(index: ProjectIndex, rooms: dict[str, Any], paths: list[str]) -> Geometry:
    if not all(map(importlib.util.find_spec, ("pxr", "numpy"))):
        return Geometry({}, {path: _NO_EXTRA.of(path) for path in paths})

    geometry = Geometry({}, {})
    snapshot, settings = index.snapshot, index.project.config.settings
    context = _Context(snapshot, rooms, settings.geometry_margin, settings.geometry_waivers)
    memo = Memo(index.cache, "geometry", _Entry)
    for path in paths:
        for entry in memo.versions(path, snapshot.stamp(path)):
            if entry.inputs == _inputs(path, entry.measured, context):
                geometry.measured[path] = entry.measured

    pending = [path for path in paths if path not in geometry.measured]
    for path, answer in zip(pending, run_isolated(_measure_file, context, pending), strict=True):
        if answer is None or isinstance(answer, Failure):
            geometry.failures[path] = answer or _CRASHED.of(path)
            continue
        geometry.measured[path], stamps = answer
        if all(
            stamp and stamp == snapshot.stamp(layer) and snapshot.is_unchanged(layer) for layer, stamp in stamps.items()
        ):
            memo.put(path, snapshot.stamp(path), _Entry(answer[0], _inputs(path, answer[0], context)))
    return Geometry({path: geometry.measured[path] for path in paths if path in geometry.measured}, geometry.failures)


def _inputs(path: str, measured: Measured, context: _Context) -> str:
    """All that a measurement rests on."""
    snapshot = context.snapshot
    stamps = [snapshot.stamp(layer) if layer in snapshot.paths else "" for layer in measured.layers]
    rooms = {key: context.rooms[key] for key in owners(path, measured.stamp, context.rooms)}
    return json.dumps([stamps, rooms, context.margin, context.waivers])


def _measure_file(context: _Context, path: str) -> tuple[Measured, dict[str, str]] | Failure:
    """Also gives the stamp that each layer had when it was read."""
    # The library prints its own warnings, and all that matters in them is in the findings.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    from flxgate.geometry.layers import open_stage
    from flxgate.geometry.measuring import measure
    from flxgate.geometry.meshes import read_scene

    stamps: dict[str, str] = {}
    try:
        with one_file(), tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            scene = read_scene(open_stage(path, context.snapshot, Path(folder), stamps))
            rooms = {key: room_from_json(context.rooms[key]) for key in owners(path, scene.stamp, context.rooms)}
            verdicts = {key: measure(scene, room, context.margin, context.waivers) for key, room in rooms.items()}
    except DependencyError as error:
        return error.failure
    except ReadError as error:
        return error.of(path)
    return Measured(scene.stamp, list(stamps), verdicts), stamps
