"""What the rules produce and the reports show."""

from collections.abc import Sequence
from typing import NamedTuple

from flxgate.geometry.verdicts import Misfit
from flxgate.project.config import ERROR
from flxgate.rooms.faults import Fault
from flxgate.rooms.grid import Room

Parts = dict[str, dict[str, int]]
"""Each thing that is at fault, such as an object or a pin, with any sizes that say how badly. Larger is worse."""


def parts_named(*names: str) -> Parts:
    """Parts that have no sizes."""
    return {name: {} for name in names}


class Place(NamedTuple):
    """One of the places at which a cause bites."""

    path: str
    line: int | None
    message: str


class Cause(NamedTuple):
    """What a finding has in common with others, which are then shown as one."""

    key: str
    headline: str
    """The message for them all."""
    places: tuple[Place, ...]
    """This finding's own."""
    is_certain: bool = True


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
    """For something that is gone, the files that need it. One more of them makes an old finding new."""
    parts: Parts | None = None
    """For a subject that can be at fault in several ways. One more part, or a larger one, makes an old finding new."""
    node: str = ""
    """The GUID of the node that it is on."""
    runs: bool = True
    """False on a node that never runs."""
    diff: str = ""
    paste: tuple[str, ...] = ()
    """Lines of config that mend it."""
    cause: Cause | None = None
    places: tuple[Place, ...] = ()
    """Set once the findings of one cause have been gathered into this one."""
    fault: Fault | None = None
    misfit: Misfit | None = None
    severity: str = ""
    """A rule sets this only to depart from its usual one."""
    is_blamed: bool = False
    """Set by a rule for a finding that is an error when new and a warning when old, if its others are not."""
    is_new: bool = False
    """Whether the base lacks it. A rule sets this only where comparing the two would not show that."""
    is_old: bool = False
    """Likewise, for one that the base has too."""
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


class Heading(NamedTuple):
    """What a check was of, in words, for the reports that are kept as files."""

    project: str
    commit: str
    """Its id, branch and subject. Empty outside git, and before the first commit."""
    judged: str
    base: str
    """The id of the commit that new findings are not in, if there is one."""


class Report(NamedTuple):
    """The outcome of a check, from which every form of report is written."""

    findings: list[Finding]
    checked: dict[str, list[str]]
    """Paths by kind."""
    rooms: list[DrawnRoom]
    touched: list[str] | None
    """The Blueprints and rooms that a change touches. None when everything is judged."""
    notes: list[str]
    not_read: Sequence[tuple[str, int]] = ()
    """Why some files were not read, each with how many."""
    lists_old_warnings: bool = True
    gaps: Sequence[str] = ()
    """Those of the notes which say that something was not checked."""
    policies: Sequence[tuple[str, str]] = ()
    """The id and the reason of each of the team's own rules."""

    @property
    def listed(self) -> list[Finding]:
        """The findings that are worth a person's time. A commit is not nagged about what it found broken."""
        return [item for item in self.findings if self.lists_old_warnings or item.is_new or item.severity == ERROR]

    @property
    def error_count(self) -> int:
        return sum(finding.severity == ERROR for finding in self.findings)
