"""What a kind of asset must provide."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping
from enum import Enum, auto
from typing import ClassVar, NamedTuple, Protocol, Self

from flxgate.errors import Failure
from flxgate.graphs.text import GraphText
from flxgate.kinds.facts import Facts
from flxgate.project.export_folders import ExportFolder
from flxgate.rooms.document import RoomDocument
from flxgate.rooms.settings import RoomSettings
from flxgate.text.items import Item
from flxgate.unreal.library import Library
from flxgate.unreal.model import Asset
from flxgate.unreal.symbols import Symbols


class Glance(NamedTuple):
    """What can be told of a file without decoding its objects."""

    class_path: str
    """Of the asset itself."""
    object_classes: Collection[str]
    names: Collection[str]
    """Every property's name is among them."""
    custom_versions: Mapping[str, int] | None
    """None for a dump, which does not record them."""
    is_selection: bool = False


class Match(Enum):
    """Whether a file is of a kind, going by a glance."""

    NO = auto()
    MAYBE = auto()
    SURELY = auto()
    """If it then turns out not to be, it is damaged."""


class Surroundings(Library, Protocol):
    """The project around an asset. It notes what is asked of it, so that the cache knows what a result rests on."""

    def room_settings(self) -> RoomSettings: ...

    def report(self, failure: Failure) -> None:
        """For another file that could not be read, where the exports can be written without it."""


class Subject(NamedTuple):
    """The asset that a kind is asked to read."""

    asset: Asset
    name: str
    source: str
    """Its path from the project's folder."""
    project: Surroundings
    companions: tuple[Asset, ...] = ()
    """For copied nodes, the other graphs of the same Blueprint."""


class View(ABC):
    """One asset, understood as one kind."""

    node_kind: ClassVar[str] = "node"
    """What a comparison calls a block of its graphs. A `node` is known by its GUID."""

    @abstractmethod
    def text(self, *, for_diff: bool) -> str:
        """What `flxgate show` prints. For a diff it names no path, as git gives old versions temporary ones."""

    def files(self) -> dict[str, str]:
        """Its exports, by their path inside its own place in the export folder."""
        return {}

    def items(self) -> list[Item]:
        """All that its text holds outside its graphs."""
        return []

    def graphs(self) -> list[GraphText]:
        return []

    def room(self) -> RoomDocument | None:
        """What a plan can be drawn from."""
        return None

    def symbols(self, *, is_whole: bool) -> Symbols:
        """What it declares and refers to. Unless it `is_whole`, without the references that no other file can break."""
        return Symbols()

    def facts(self) -> Facts:
        return Facts()

    def differences(self, dump: Self) -> Iterable[str]:
        """Where a dump of this asset says something else."""
        return ()


class Kind(NamedTuple):
    """One kind of asset."""

    name: str
    """As a message calls it."""
    folder: ExportFolder | None
    """Where its exports are committed, if they are."""
    recognise: Callable[[Glance], Match]
    read: Callable[[Subject], View | None]
    """None if the asset is not of this kind after all."""
    group: str = ""
    """If not every project exports it, the group of `export_folders` that it is exported with."""
