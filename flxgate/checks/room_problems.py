"""What the rules on rooms share: where a room's finding belongs."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from flxgate.checks.evidence import Evidence, RoomForm
from flxgate.checks.findings import Finding, Parts
from flxgate.exports.room_folder import RoomEntry
from flxgate.rooms.faults import Fault
from flxgate.rooms.grid import Room, Vector


class Problem(NamedTuple):
    """Something wrong with a room, before it is known which file to report it on."""

    field: str
    """Its path in the room's JSON."""
    message: str
    subject: str = ""
    fault: Fault | None = None
    parts: Parts | None = None


def on_shapes(evidence: Evidence, judge: Callable[[Room, dict[str, Any]], Iterable[Problem]]) -> Iterator[Finding]:
    """Applies a rule to each room that fits the schema."""
    return on_forms(evidence, lambda form, _: judge(form.room, form.document.data) if form.room else ())


def on_forms(evidence: Evidence, judge: Callable[[RoomForm, RoomEntry], Iterable[Problem]]) -> Iterator[Finding]:
    """Applies a rule to each room's asset and to its file. An export that is up to date has its asset's faults."""
    for entry, of_asset, of_file in evidence.rooms:
        told = set()
        if of_asset:
            for problem in judge(of_asset, entry):
                told.add(problem.message)
                yield on_asset(problem, entry)
        if of_file and not (
            of_asset and of_file.document.data == of_asset.document.data and not of_file.document.violations
        ):
            yield from (on_file(problem, entry) for problem in judge(of_file, entry) if problem.message not in told)


def on_asset(problem: Problem, entry: RoomEntry, *, is_mended_there: bool = True) -> Finding:
    """On the JSON where that is up to date, so that it lands on a line of the pull request's diff."""
    finding = on_file(problem, entry)
    if entry.committed is None or not entry.is_current:
        return finding._replace(path=entry.source, line=None)
    return finding._replace(message=f"{finding.message} Mend it in {entry.source}.") if is_mended_there else finding


def on_file(problem: Problem, entry: RoomEntry) -> Finding:
    message = problem.message if problem.message.endswith("?") else f"{problem.message}."
    line = entry.committed.lines.get(problem.field, 1) if entry.committed else None
    return Finding(entry.path, message, line, entry.source, problem.subject, parts=problem.parts, fault=problem.fault)


def corners(room: Room, data: dict[str, Any]) -> dict[str, Vector]:
    """By their field in the JSON."""
    points = {name: Vector(*(data[name][axis] for axis in "xyz")) for name in ("first_point", "second_point")}
    for index, box in enumerate(room.boxes if "boxes" in data else ()):
        points |= {f"boxes[{index}].min": box.low, f"boxes[{index}].max": box.high}
    return points


def has_sound_bounds(room: Room, data: dict[str, Any]) -> bool:
    """Doors are judged only against sound bounds, or every one would be blamed for them."""
    has_volume = bool(room.boxes) and all(box.has_volume for box in room.boxes)
    return has_volume and all(corner.is_whole for corner in corners(room, data).values())
