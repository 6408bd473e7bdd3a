"""Rules on a room's USD geometry."""

from collections.abc import Callable, Iterator

from flxgate.analysis.plan import Plan
from flxgate.checks.findings import Finding
from flxgate.checks.unread import unread_finding
from flxgate.checks.wording import first_few
from flxgate.geometry.verdicts import Blockage, Verdict
from flxgate.rooms.grid import Room, room_from_json
from flxgate.snapshot.changes import Changes

_MOST_OBJECTS = 5
_WAIVE = "waive it under `geometry` in .flxgate.yaml"


def check_geometry(plan: Plan, changes: Callable[[], Changes]) -> Iterator[Finding]:
    waiting: dict[str, list[str]] = {}
    for path, failure in plan.geometry.failures.items():
        waiting.setdefault(failure.path, []).append(path)
    for paths in waiting.values():
        yield unread_finding(plan.geometry.failures[paths[0]], plan, changes, paths)._replace(source=paths[0])
    rooms = plan.room_data() if plan.geometry.measured else {}
    for path, measured in plan.geometry.measured.items():
        for key, verdict in measured["verdicts"].items():
            for rule, subject, message in _faults(
                verdict, room_from_json(rooms[key]), plan.project.config.geometry_margin
            ):
                yield Finding(rule, path, message, subject=subject)


def _faults(verdict: Verdict, room: Room, margin: float) -> Iterator[tuple[str, str, str]]:
    if markers := verdict["markers"]:
        yield "geometry-marker", "", f"It holds the markers {_listed(markers)}. Use Export Room, which writes only Geo."
    if scale := verdict["scale"]:
        size = f"{scale:g} times too big" if scale > 1 else f"{1 / scale:g} times too small"
        yield "geometry-scale", "", f"It is {size} for {room.name}. Model in metres, and scale nothing on export."
    if orientation := verdict["orientation"]:
        advice = "Line it up with the markers of File > Import > Room Data, and use Export Room"
        yield "geometry-orientation", "", f"It is {orientation}: it would otherwise fit {room.name}. {advice}."
    if overhangs := verdict["overhangs"]:
        worst, others = overhangs[0], [f"{item['object']} by {item['over']:g} cm" for item in overhangs[1:]]
        message = f"{worst['object']} passes the {worst['side']} side of {room.name} by {worst['over']:g} cm"
        message += f", and the margin is {margin:g} cm. " + (f"Also outside: {_listed(others)}. " if others else "")
        yield "geometry-bounds", "", f"{message}Pull it in, or {_WAIVE}."
    for blockage in verdict["blockages"]:
        yield "doorway-blocked", str(room.doors[blockage["door"]].place), _blocked(blockage, room)


def _blocked(blockage: Blockage, room: Room) -> str:
    index, (width, height), (clear_width, clear_height) = blockage["door"], blockage["opening"], blockage["clear"]
    place = room.doors[index].place
    left = f"only {clear_width:g} cm wide by {clear_height:g} cm high" if clear_width * clear_height else "0 cm"
    return (
        f"Door_{place.direction}_{index} of {room.name}, at {place}, is blocked by {_listed(blockage['objects'])}: "
        f"of its {width:g} by {height:g} cm, {left} is left clear. Cut the opening, move the object, or {_WAIVE}."
    )


def _listed(names: list[str]) -> str:
    return first_few(names, _MOST_OBJECTS)
