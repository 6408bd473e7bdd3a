"""What a rule is given."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from flxgate.errors import Failure
from flxgate.evidence.code_change import CodeChange
from flxgate.evidence.gone_code import GoneCode
from flxgate.evidence.lost_names import LostNames
from flxgate.exports.folder import Difference, Export
from flxgate.exports.inventory import Inventory
from flxgate.exports.room_folder import RoomEntry
from flxgate.geometry.verdicts import Measured
from flxgate.index.project_index import ProjectIndex
from flxgate.index.references import MissingPackage
from flxgate.merges.records import DroppedWork
from flxgate.rooms.document import RoomDocument
from flxgate.rooms.grid import Room, room_from_json
from flxgate.snapshot.changes import Changes


class Geometry(NamedTuple):
    """A project's USD files, by path."""

    measured: dict[str, Measured]
    failures: dict[str, Failure]
    """By the file that was held up, which is not always the file at fault."""


class Needs(NamedTuple):
    """Of the files that are only LFS pointers here, those without which a change cannot be judged."""

    direct: frozenset[str] = frozenset()
    """The changed files, and what those need."""
    wider: frozenset[str] = frozenset()
    """Any of these may use what the change alters or takes away. A pointer does not say."""
    cause: str = ""
    """What the change does that could break those, such as `deletes Content/Rock.uasset`."""


class Unadded(NamedTuple):
    """A file that is on the disk, but not among those being judged."""

    path: str
    is_ignored: bool


class BrokenReference(NamedTuple):
    """A package that is missing, and how it came to be."""

    package: MissingPackage
    users: list[str]
    """Those that count."""
    deleted: str
    """Its file, if the base has one."""
    unadded: Unadded | None


class BrokenMention(NamedTuple):
    """A path in an ini value or a C++ literal, and the package that is missing there."""

    file: str
    line: int
    reference: BrokenReference


class RoomForm(NamedTuple):
    """A room as its asset has it, or as its file does."""

    document: RoomDocument
    room: Room | None
    """None if it breaks the schema."""


class JudgedRoom(NamedTuple):
    """A room, in each form that the project has it in."""

    entry: RoomEntry
    of_asset: RoomForm | None
    of_file: RoomForm | None


@dataclass
class Evidence:
    """All that is known of one project, and of the change to it."""

    inventory: Inventory
    changes: Changes = field(default_factory=lambda: Changes("", set(), set(), {}))
    base: ProjectIndex | None = None
    """The project before the change. None if it has no history."""
    needs: Needs = field(default_factory=Needs)
    wants_every_file: bool = False
    """Whether a file that is only an LFS pointer is an error even if the change does not concern it."""
    geometry: Geometry = field(default_factory=lambda: Geometry({}, {}))
    differences: dict[Export, Difference] = field(default_factory=dict)
    """For each stale export whose source could be read again."""
    ignored_exports: set[str] = field(default_factory=set)
    broken_references: list[BrokenReference] = field(default_factory=list)
    broken_mentions: list[BrokenMention] = field(default_factory=list)
    missing_levels: dict[str, BrokenReference] = field(default_factory=dict)
    """By room, for a level that nothing else needs."""
    dropped_work: list[DroppedWork] = field(default_factory=list)
    export_advice: str = "Run `flxgate export` and commit the result."

    @property
    def index(self) -> ProjectIndex:
        return self.inventory.index

    @cached_property
    def code_change(self) -> CodeChange | None:
        """None if there is no base, or no change."""
        return CodeChange(self.index, self.base, self.changes.touched) if self.base and self.changes.touched else None

    @cached_property
    def gone_code(self) -> GoneCode:
        return GoneCode(self.index, self.code_change)

    @cached_property
    def lost_names(self) -> LostNames | None:
        return LostNames(self.index, self.base, self.changes.touched) if self.base and self.changes.touched else None

    @cached_property
    def unread_on_demand(self) -> dict[str, Failure]:
        """The headers that did not parse, and what else judging this change's C++, tags and rows could not read."""
        _ = (
            self.gone_code.uses,
            self.lost_names and (self.lost_names.tags, self.lost_names.rows, self.lost_names.row_uses),
        )
        return (self.base.contents.failures if self.base else {}) | self.index.unread_on_demand

    @cached_property
    def rooms(self) -> list[JudgedRoom]:
        return [
            JudgedRoom(entry, _form(entry.asset.document if entry.asset else None), _form(entry.committed))
            for entry in self.inventory.rooms.entries
        ]


def _form(document: RoomDocument | None) -> RoomForm | None:
    return RoomForm(document, None if document.violations else room_from_json(document.data)) if document else None
