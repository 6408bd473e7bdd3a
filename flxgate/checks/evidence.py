"""What a rule is given."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from flxgate.change.left_behind import HalfMap, HalfRename
from flxgate.change.needs import Needs
from flxgate.change.on_disk import Unadded
from flxgate.checks.findings import Finding
from flxgate.exports.folder import Difference, Export
from flxgate.exports.inventory import Inventory
from flxgate.exports.room_folder import RoomEntry
from flxgate.index.project_index import ProjectIndex
from flxgate.index.records import Geometry
from flxgate.merges.records import DroppedWork, WorkElsewhere
from flxgate.names.audit import Audit
from flxgate.names.earlier import Earlier
from flxgate.names.fitting import Fitting
from flxgate.names.lost_values import RenamedComponent, RetypedValue
from flxgate.rooms.document import RoomDocument
from flxgate.rooms.grid import Room, room_from_json
from flxgate.shipping.cook import Cook
from flxgate.snapshot.changes import Changes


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
    audit: Audit
    changes: Changes = field(default_factory=lambda: Changes("", set(), set(), {}))
    base: ProjectIndex | None = None
    """The project before the change. None if it has no history."""
    needs: Needs = field(default_factory=Needs)
    wants_every_file: bool = False
    """Whether a file that is only an LFS pointer is an error even if the change does not concern it."""
    is_contained: bool = False
    """Whether the change is known to take no name or file away, and to alter none."""
    geometry: Geometry = field(default_factory=lambda: Geometry({}, {}))
    differences: dict[Export, Difference] = field(default_factory=dict)
    """For each stale export whose source could be read again."""
    ignored_exports: set[str] = field(default_factory=set)
    unadded: dict[str, Unadded] = field(default_factory=dict)
    """By location in lower case, the missing packages that are on the disk."""
    half_maps: list[HalfMap] = field(default_factory=list)
    half_renames: list[HalfRename] = field(default_factory=list)
    raw_packages: dict[str, bool] = field(default_factory=dict)
    """Those that should be in LFS and are not, each with whether the change makes that so."""
    breaches: list[Finding] = field(default_factory=list)
    """Of the team's policies."""
    dropped_work: list[DroppedWork] = field(default_factory=list)
    work_elsewhere: list[WorkElsewhere] = field(default_factory=list)
    retyped_values: list[RetypedValue] = field(default_factory=list)
    renamed_components: list[RenamedComponent] = field(default_factory=list)
    export_advice: str = "Run `flxgate export` and commit the result."

    @property
    def index(self) -> ProjectIndex:
        return self.inventory.index

    @property
    def change(self) -> Earlier | None:
        """What the change does to the base's names. None if there is no base, or no change."""
        return next((item for item in self.audit.earlier if item.before.index is self.base), None)

    @cached_property
    def fitting(self) -> Fitting:
        return Fitting(self.audit)

    @cached_property
    def cook(self) -> Cook:
        return Cook(self.audit.resolver)

    @cached_property
    def rooms(self) -> list[JudgedRoom]:
        return [
            JudgedRoom(entry, _form(entry.asset.document if entry.asset else None), _form(entry.committed))
            for entry in self.inventory.rooms.entries
        ]


def _form(document: RoomDocument | None) -> RoomForm | None:
    return RoomForm(document, None if document.violations else room_from_json(document.data)) if document else None
