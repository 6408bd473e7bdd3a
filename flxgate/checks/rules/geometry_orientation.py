"""Geometry that is mirrored or turned."""

from collections.abc import Iterator

from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding, parts_named
from flxgate.checks.geometry_faults import faulty_geometry, misfit
from flxgate.checks.rule import Rule
from flxgate.project.config import ERROR


def check(evidence: Evidence) -> Iterator[Finding]:
    for path, verdict, room in faulty_geometry(evidence):
        if verdict.orientation:
            advice = "Line it up with the markers of File > Import > Room Data, and use Export Room"
            drawn = misfit(room, verdict, orientation=verdict.orientation, misplaced=verdict.misplaced)
            message = f"It is {verdict.orientation}: it would otherwise fit {room.name}. {advice}."
            yield Finding(path, message, parts=parts_named(verdict.orientation), misfit=drawn)


RULE = Rule(
    "geometry-orientation",
    ERROR,
    why="A room's geometry is mirrored or turned.",
    mend="Model against the add-on's markers, and export with Export Room.",
    check=check,
)
