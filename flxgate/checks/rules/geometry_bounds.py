"""Geometry that reaches into a room's neighbours."""

from collections.abc import Iterator

from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding
from flxgate.checks.geometry_faults import WAIVE, faulty_geometry, listed, misfit
from flxgate.checks.rule import Rule
from flxgate.project.config import ERROR


def check(evidence: Evidence) -> Iterator[Finding]:
    margin = evidence.index.project.config.settings.geometry_margin
    for path, verdict, room in faulty_geometry(evidence):
        if verdict.overhangs:
            worst, others = (
                verdict.overhangs[0],
                [f"{item.object} by {item.over:g} cm" for item in verdict.overhangs[1:]],
            )
            message = f"{worst.object} passes the {worst.side} side of {room.name} by {worst.over:g} cm"
            message += f", and the margin is {margin:g} cm. " + (f"Also outside: {listed(others)}. " if others else "")
            drawn = misfit(room, verdict, overhangs=verdict.overhangs)
            parts = {item.object: item.sizes for item in verdict.overhangs}
            yield Finding(path, f"{message}Pull it in, or {WAIVE}.", parts=parts, misfit=drawn)


RULE = Rule(
    "geometry-bounds",
    ERROR,
    why="A room's geometry passes its bounds by more than the margin, into its neighbours.",
    mend="Pull the object in, or waive it under `geometry` in the config.",
    check=check,
)
