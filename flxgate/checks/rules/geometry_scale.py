"""Geometry that would fit its room at another scale."""

from collections.abc import Iterator

from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding
from flxgate.checks.geometry_faults import faulty_geometry, misfit
from flxgate.checks.rule import Rule
from flxgate.project.config import ERROR


def check(evidence: Evidence) -> Iterator[Finding]:
    for path, verdict, room in faulty_geometry(evidence):
        if scale := verdict.scale:
            times, way = (scale, "too big") if scale > 1 else (1 / scale, "too small")
            message = f"It is {times:g} times {way} for {room.name}. Model in metres, and scale nothing on export."
            drawn = misfit(room, verdict, scale=scale, misplaced=verdict.misplaced)
            yield Finding(path, message, parts={"the scale": {f"percent {way}": round(100 * times)}}, misfit=drawn)


RULE = Rule(
    "geometry-scale",
    ERROR,
    why="A room's geometry would fit at another scale.",
    mend="Model in metres, with a Unit Scale of 1 and no export scale.",
    check=check,
)
