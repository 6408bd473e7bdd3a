"""What the rules on a room's USD geometry share."""

from collections.abc import Iterator
from typing import Any

from flxgate.checks.evidence import Evidence
from flxgate.geometry.verdicts import Misfit, Verdict
from flxgate.phrases import first_few
from flxgate.rooms.grid import Room, room_from_json

WAIVE = "waive it under `geometry` in .flxgate.yaml"
_MOST_OBJECTS = 5


def faulty_geometry(evidence: Evidence) -> Iterator[tuple[str, Verdict, Room]]:
    """Each USD file that has something wrong, with what that is and the room that it was measured against."""
    for path, measured in evidence.geometry.measured.items():
        for key, verdict in measured.verdicts.items():
            if verdict.has_faults:
                yield path, verdict, room_from_json(evidence.inventory.rooms.data[key])


def misfit(room: Room, verdict: Verdict, **faults: Any) -> Misfit:
    """For the plan of one finding. `faults` holds the verdict's fields that the finding is about."""
    return Misfit(room, Verdict({}, None, "", [], [], verdict.footprint)._replace(**faults))


def listed(names: list[str]) -> str:
    return first_few(names, _MOST_OBJECTS)
