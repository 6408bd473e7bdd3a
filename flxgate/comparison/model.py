"""A change, and an asset that has some."""

from __future__ import annotations

from enum import Enum, StrEnum, auto
from typing import TYPE_CHECKING, NamedTuple

from flxgate.errors import Failure

if TYPE_CHECKING:
    from flxgate.graphs.model import Graph, Node
    from flxgate.rooms.document import RoomDocument
    from flxgate.text.items import Item


class Action(StrEnum):
    """What happened to one part of an asset."""

    ADDED = "added"
    REMOVED = "removed"
    CHANGED = "changed"


class Aspect(Enum):
    """What a changed field is, which decides how the change is worded."""

    VALUE = auto()
    SOURCE = auto()
    """Where an input's wire comes from."""
    TARGET = auto()
    """Where an exec wire goes."""
    PIN = auto()
    """Whether a pin is there, and its type."""
    NAME = auto()
    EFFECT = auto()
    """What follows from an edit, such as that a node no longer runs. Its wording's `field` is flxgate's own phrase."""


class Wording(NamedTuple):
    """A change's fields of these names, as the editor would word them."""

    name: str | None
    field: str | None
    old: str | None
    new: str | None


class Change(NamedTuple):
    """One difference. The first eight fields are those of the JSON."""

    action: Action
    kind: str
    id: str | None = None
    name: str | None = None
    where: str | None = None
    field: str | None = None
    old: str | None = None
    new: str | None = None
    aspect: Aspect = Aspect.VALUE
    distance: float | None = None
    """How far it moved, in centimetres."""
    key: tuple[str, ...] = ()
    """Names the part in any version of the asset, so that two comparisons can be laid side by side."""
    which: str = ""
    """For a wire that moved between two nodes of one title, how to know the node that it now leads to."""
    likeness: tuple[str, str] = ("", "")
    """`old` and `new`, or the whole part, without what would differ if the same work were done again.

    The first line of a whole part says only what and where it is.
    """
    wording: Wording | None = None
    """Set where people know things by other names than the exports do."""
    event: str = ""
    """For a node, the events that run it."""
    inside: str = ""
    """For a node, the title of the state, the transition or the like that holds its graph, if that has another name."""

    @property
    def shown(self) -> Wording:
        return self.wording or Wording(self.name, self.field, self.old, self.new)

    @property
    def is_of_node(self) -> bool:
        """Whether it is to anything in a graph, such as a comment or a material's expression."""
        return self.key[:1] == ("node",)

    @property
    def holders(self) -> list[tuple[str, ...]]:
        """The keys of the parts that it is inside."""
        return [self.key[:length] for length in range(1, len(self.key))]


class Status(StrEnum):
    """What happened to an asset."""

    ADDED = "added"
    DELETED = "deleted"
    RENAMED = "renamed"
    MODIFIED = "modified"
    RESAVED = "resaved"
    """Only noise or layout differs."""
    UNREAD = "unread"


class Contents(NamedTuple):
    """One version of an asset, with all that can be compared or drawn."""

    class_name: str
    engine: str
    """The version of the editor that saved it, if the file says."""
    items: list[Item]
    graphs: list[Graph]
    node_kind: str = "node"
    """What a change calls the blocks of its graphs."""
    room: RoomDocument | None = None


class GraphPair(NamedTuple):
    """A graph before and after, with what became of each node."""

    before: Graph | None
    after: Graph | None
    counterparts: dict[Node, Node]
    """For each node of either version that the other version of the asset has too, that other node."""
    changes: dict[Node, list[Change]]
    """By the node of `after`, or of `before` for one that was removed."""


class Drawable(NamedTuple):
    """What a page needs to draw a change."""

    before: Contents | None
    after: Contents | None
    graphs: list[GraphPair]


class Growth(NamedTuple):
    """How much more a Blueprint loads, in bytes on disk."""

    old: int
    new: int
    through: str
    """The package that brings most of it."""
    holder: str
    is_partial: bool
    """Whether some of what it loads was not read, and may bring more."""


class AssetChange(NamedTuple):
    """What happened to one asset."""

    path: str
    old_path: str | None
    """Set if it was renamed."""
    class_name: str | None
    status: Status
    changes: list[Change]
    engines: tuple[str, str] | None = None
    """Set if another version of the editor saved it."""
    failure: Failure | None = None
    drawable: Drawable | None = None
    growth: Growth | None = None
