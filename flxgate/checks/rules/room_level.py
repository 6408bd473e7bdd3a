"""A room whose level does not belong to it."""

from collections.abc import Iterator

from flxgate.checks.findings import Finding
from flxgate.checks.room_problems import (
    Problem,
    on_asset,
)
from flxgate.checks.rule import Rule
from flxgate.evidence.evidence import Evidence
from flxgate.exports.room_folder import RoomEntry
from flxgate.project.config import ERROR


def check(evidence: Evidence) -> Iterator[Finding]:
    for entry in evidence.inventory.rooms.entries:
        yield from (on_asset(problem, entry) for problem in _problems(entry))


def _problems(entry: RoomEntry) -> Iterator[Problem]:
    if entry.asset is None:
        return
    level, data = entry.asset.level
    if not level:
        yield Problem("", "The room names no level. Set its Level")
    elif data == "":
        message = f"Its level {level} points at no room. Derive the level's Blueprint from RoomLevel and set its Data"
        yield Problem("level", message)
    elif data is not None and data != entry.source:
        message = (
            f"Its level {level} points back at {data}, and a level serves one room. "
            "Choose this room's own level, or set Data in that level's Blueprint"
        )
        yield Problem("level", message)


RULE = Rule(
    "room-level",
    ERROR,
    why="A room asset names no level, or its level does not point back at it, so it fails to load in play.",
    mend="Set the room's Level, and set Data in that level's Blueprint to the room.",
    check=check,
)
