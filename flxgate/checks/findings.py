"""What the rules produce and the reports show."""

from collections.abc import Sequence
from typing import NamedTuple

from flxgate.project.config import ERROR
from flxgate.rooms.faults import Fault
from flxgate.rooms.grid import Room


class Finding(NamedTuple):
    """One thing that is wrong."""

    path: str
    message: str
    line: int | None = None
    source: str = ""
    """The asset that it is really about, where `path` is an export."""
    subject: str = ""
    """What it is about within that, in words that survive unrelated edits."""
    users: tuple[str, ...] = ()
    """For something that is gone, the files that need it. The subject alone then tells one finding from another."""
    diff: str = ""
    fault: Fault | None = None
    severity: str = ""
    """A rule sets this only to depart from its usual one."""
    is_new: bool = False
    """Whether the base lacks it. A rule sets this only where comparing the two would not show that."""
    rule: str = ""
    """Filled in when the rule is run."""

    @property
    def files(self) -> set[str]:
        """All that it concerns."""
        return {self.path, self.source, *self.users} - {""}


class DrawnRoom(NamedTuple):
    """A room that a report can draw."""

    path: str
    source: str
    room: Room
    geometry_files: Sequence[str] = ()
    footprint: Sequence[Sequence[float]] = ()
    """Where its geometry stands, as (low x, low y, high x, high y, floor) in cells."""


class Report(NamedTuple):
    """The outcome of a check, from which every form of report is written."""

    findings: list[Finding]
    checked: dict[str, list[str]]
    """Paths by kind."""
    rooms: list[DrawnRoom]
    touched: list[str] | None
    """The Blueprints and rooms that a change touches. None when everything is judged."""
    notes: list[str]

    @property
    def error_count(self) -> int:
        return sum(finding.severity == ERROR for finding in self.findings)
