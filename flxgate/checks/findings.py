"""What the rules produce and the reports show."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from flxgate.rooms.grid import Place, Room
from flxgate.rules import ERROR


class Fault(NamedTuple):
    """A door that is wrong, to be marked on its room's plan."""

    room: Room
    door: int
    better: Place | None = None

    @property
    def places(self) -> list[Place]:
        return [self.room.doors[self.door].place, *([self.better] if self.better else [])]


class Finding(NamedTuple):
    rule: str
    path: str
    message: str
    line: int | None = None
    source: str = ""
    """The asset that it is really about, where `path` is an export."""
    subject: str = ""
    """What it is about within that, in words that survive unrelated edits."""
    severity: str = ""
    """Left empty by a rule that has only one."""
    diff: str = ""
    fault: Fault | None = None


class RoomView(NamedTuple):
    path: str
    source: str
    room: Room
    geometry_files: Sequence[str] = ()
    footprint: Sequence[Sequence[float]] = ()
    """Where its geometry stands, as (low x, low y, high x, high y, floor) in cells."""


class Report(NamedTuple):
    findings: list[Finding]
    checked: dict[str, list[str]]
    """Paths by kind."""
    rooms: list[RoomView]
    touched: list[str] | None
    """The Blueprints and rooms that a change touches. None when everything is judged."""
    notes: list[str]

    @property
    def error_count(self) -> int:
        return sum(finding.severity == ERROR for finding in self.findings)
