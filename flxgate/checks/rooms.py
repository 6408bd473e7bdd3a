"""Applies the room rules to a project's room assets and room JSON, and says where each finding belongs."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from flxgate.analysis.plan import Plan, RoomEntry
from flxgate.checks.findings import Fault, Finding, RoomView
from flxgate.checks.room_shape import Problem, shape_problems
from flxgate.rooms.comparison import same_value
from flxgate.rooms.document import RoomDocument
from flxgate.rooms.grid import Room, Vector, room_from_json

if TYPE_CHECKING:
    from flxgate.rooms.export import DoorType


def room_views(plan: Plan) -> list[RoomView]:
    rooms = plan.room_data()
    files: dict[str, list[str]] = {path: [] for path in rooms}
    footprints: dict[str, list[list[float]]] = {path: [] for path in rooms}
    for file, measured in plan.geometry.measured.items():
        for path, verdict in measured["verdicts"].items():
            files[path].append(file)
            footprints[path] += verdict["footprint"]
    sources = {entry.path: entry.source for entry in plan.rooms}
    return [RoomView(path, sources[path], room_from_json(rooms[path]), files[path], footprints[path]) for path in rooms]


def check_rooms(plan: Plan, views: list[RoomView]) -> Iterator[Finding]:
    units = [view.room.unit for view in views if view.source]
    doors = _Doors(plan)
    for entry in plan.rooms:
        of_asset: list[Problem] = []
        if entry.asset:
            of_asset = [*_problems(entry.asset["document"]), *_level_problems(entry), *doors.unmatchable(entry)]
            yield from (_on_asset(problem, entry) for problem in of_asset)
        if entry.committed:
            of_file = [*_problems(entry.committed), *_unit_problems(entry, plan, units)]
            # An export that is up to date has its asset's faults. Without the asset's boxes it would have others.
            lacks_boxes = entry.asset and "boxes" in entry.asset["document"]["data"]
            told = {(problem.rule, problem.message) for problem in of_asset}
            for problem in of_file:
                is_misled = (
                    lacks_boxes and problem.rule == "door-off-boundary" and "boxes" not in entry.committed["data"]
                )
                if (problem.rule, problem.message) not in told and not is_misled:
                    yield _finding(problem, entry.path, _line(entry.committed, problem.field), entry.source)


def _room_in(document: RoomDocument | None) -> Room | None:
    return room_from_json(document["data"]) if document and not document["violations"] else None


def _problems(document: RoomDocument) -> list[Problem]:
    if room := _room_in(document):
        return shape_problems(room, document["data"])
    violations = document["violations"]
    return [Problem("room-schema", field, f"{field or 'The file'} {fault}", field) for field, fault in violations]


def _unit_problems(entry: RoomEntry, plan: Plan, asset_units: list[Vector]) -> Iterator[Problem]:
    """An asset's unit is right by definition, even one from per-room settings."""
    room, sizes = _room_in(entry.committed), plan.analysis.room_settings.sizes
    if room is None or not sizes["is_configured"] or (entry.source and entry.is_current):
        return
    unit = Vector(*sizes["unit"])
    is_outdated_export = entry.source and entry.committed and "source" in entry.committed["data"]
    allowed = (list(map(float, other)) for other in (unit, *asset_units))
    if not is_outdated_export and not any(same_value(list(map(float, room.unit)), other) for other in allowed):
        message = f"room_unit is {room.unit}, but the project's RoomUnit is {unit}. Use that, or change the setting"
        yield Problem("grid-alignment", "room_unit", message, "unit")


def _level_problems(entry: RoomEntry) -> Iterator[Problem]:
    if entry.asset is None:
        return
    level, data = entry.asset["level"]["level"], entry.asset["level"]["data"]
    if not level:
        yield Problem("room-level", "", "The room names no level. Set its Level")
    elif data == "":
        message = f"Its level {level} points at no room. Derive the level's Blueprint from RoomLevel and set its Data"
        yield Problem("room-level", "level", message)
    elif data is not None and data != entry.source:
        message = (
            f"Its level {level} points back at {data}, and a level serves one room. "
            "Choose this room's own level, or set Data in that level's Blueprint"
        )
        yield Problem("room-level", "level", message)


class _Doors:
    """The door types that the project's rooms use."""

    def __init__(self, plan: Plan) -> None:
        assets = [entry.asset for entry in plan.rooms if entry.asset]
        self._types = {kind["identity"]: kind for asset in assets for kind in asset["door_types"] if kind}
        others = (_room_in(entry.committed) for entry in plan.rooms if not entry.asset)
        # JSON gives only a type's name, so a type that no asset uses might fit anything.
        named = {door.type for room in others if room for door in room.doors} - {"Default"}
        self._has_unknown = bool(named - {kind["name"] for kind in self._types.values()})

    def unmatchable(self, entry: RoomEntry) -> Iterator[Problem]:
        room = _room_in(entry.asset["document"]) if entry.asset and not self._has_unknown else None
        for index, kind in enumerate(entry.asset["door_types"] if entry.asset and room else ()):
            if room and kind and not any(_fit(kind, other) for other in self._types.values()):
                place = room.doors[index].place
                message = (
                    f"doors[{index}] at {place} is a {kind['name']}, which does not connect to its own type, "
                    "and no door in the project has a type that it does connect to. Add one, or widen its Compatibility"
                )
                yield Problem("door-unmatchable", f"doors[{index}]", message, str(place), Fault(room, index))


def _fit(first: DoorType, second: DoorType) -> bool:
    if first["identity"] == second["identity"]:
        return first["fits_itself"]
    return second["identity"] in first["fits"] or first["identity"] in second["fits"]


def _on_asset(problem: Problem, entry: RoomEntry) -> Finding:
    """On the JSON where that is up to date, so that it lands on a line of the pull request's diff."""
    if entry.committed is None or not entry.is_current:
        return _finding(problem, entry.source, None, entry.source)
    finding = _finding(problem, entry.path, _line(entry.committed, problem.field), entry.source)
    return finding._replace(message=f"{finding.message} Mend it in {entry.source}.")


def _finding(problem: Problem, path: str, line: int | None, source: str) -> Finding:
    message = problem.message if problem.message.endswith("?") else f"{problem.message}."
    return Finding(problem.rule, path, message, line, source, problem.subject, fault=problem.fault)


def _line(document: RoomDocument, field: str) -> int:
    return document["lines"].get(field, 1)
