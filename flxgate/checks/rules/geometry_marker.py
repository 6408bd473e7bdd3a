"""The add-on's markers, exported with the geometry."""

from collections.abc import Iterator

from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding, parts_named
from flxgate.checks.geometry_faults import faulty_geometry, listed, misfit
from flxgate.checks.rule import Rule
from flxgate.project.config import ERROR


def check(evidence: Evidence) -> Iterator[Finding]:
    for path, verdict, room in faulty_geometry(evidence):
        if verdict.markers:
            message = f"It holds the markers {listed(list(verdict.markers))}. Use Export Room, which writes only Geo."
            drawn = misfit(room, verdict, markers=verdict.markers)
            yield Finding(path, message, parts=parts_named(*verdict.markers), misfit=drawn)


RULE = Rule(
    "geometry-marker",
    ERROR,
    why="One of the add-on's markers was exported with the geometry.",
    mend="Export with Export Room, which writes only Geo.",
    check=check,
)
