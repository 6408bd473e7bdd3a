"""A door that no other in the project can connect to."""

from collections.abc import Iterator

from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding, parts_named
from flxgate.checks.room_problems import (
    Problem,
    on_asset,
)
from flxgate.checks.rule import Rule
from flxgate.project.config import WARNING
from flxgate.rooms.facts import DoorType
from flxgate.rooms.faults import Fault
from flxgate.rooms.grid import Room


def check(evidence: Evidence) -> Iterator[Finding]:
    assets = [room.entry.asset for room in evidence.rooms if room.entry.asset]
    types = {kind.identity: kind for asset in assets for kind in asset.door_types if kind}.values()
    files = (room.of_file.room for room in evidence.rooms if room.of_file and not room.of_asset)
    # JSON gives only a type's name, so a type that no asset uses might fit anything.
    if {door.type for room in files if room for door in room.doors} - {"Default", *(kind.name for kind in types)}:
        return
    for entry, of_asset, _ in evidence.rooms:
        if entry.asset and of_asset and of_asset.room:
            for index, kind in enumerate(entry.asset.door_types):
                if kind and not any(_fit(kind, other) for other in types):
                    yield on_asset(_problem(of_asset.room, index, kind), entry)


def _fit(first: DoorType, second: DoorType) -> bool:
    if first.identity == second.identity:
        return first.fits_itself
    return second.identity in first.fits or first.identity in second.fits


def _problem(room: Room, index: int, kind: DoorType) -> Problem:
    place = room.doors[index].place
    message = (
        f"doors[{index}] at {place} is a {kind.name}, which does not connect to its own type, "
        "and no door in the project has a type that it does connect to. Add one, or widen its Compatibility"
    )
    return Problem(f"doors[{index}]", message, str(place), Fault(room, index), parts_named(kind.name))


RULE = Rule(
    "door-unmatchable",
    WARNING,
    why="No door in the project can connect to this one.",
    mend="Give another door a compatible type, or make the type compatible with itself.",
    check=check,
)
