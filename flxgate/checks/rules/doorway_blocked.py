"""Geometry in a door's opening."""

from collections.abc import Iterator

from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding, Parts
from flxgate.checks.geometry_faults import WAIVE, faulty_geometry, listed, misfit
from flxgate.checks.rule import Rule
from flxgate.geometry.verdicts import Blockage
from flxgate.project.config import ERROR
from flxgate.rooms.grid import Room


def check(evidence: Evidence) -> Iterator[Finding]:
    for path, verdict, room in faulty_geometry(evidence):
        for blockage in verdict.blockages:
            subject, drawn = str(room.doors[blockage.door].place), misfit(room, verdict, blockages=[blockage])
            yield Finding(path, _message(blockage, room), subject=subject, parts=_parts(blockage), misfit=drawn)


def _parts(blockage: Blockage) -> Parts:
    """An object that keeps its size can still do more harm, as when it moves from the side to the middle."""
    (width, height), (clear_width, clear_height) = blockage.opening, blockage.clear
    lost = round(width - clear_width * clear_height / height)
    return blockage.objects | {"the opening": {"lost": lost}}


def _message(blockage: Blockage, room: Room) -> str:
    index, (width, height), (clear_width, clear_height) = blockage.door, blockage.opening, blockage.clear
    place = room.doors[index].place
    left = f"only {clear_width:g} cm wide by {clear_height:g} cm high" if clear_width * clear_height else "0 cm"
    return (
        f"Door_{place.direction}_{index} of {room.name}, at {place}, is blocked by {listed(list(blockage.objects))}: "
        f"of its {width:g} by {height:g} cm, {left} is left clear. Cut the opening, move the object, or {WAIVE}."
    )


RULE = Rule(
    "doorway-blocked",
    ERROR,
    why="Geometry stands in a door's opening.",
    mend="Cut the opening or move the object. Waive a door frame under `geometry` in the config.",
    check=check,
)
