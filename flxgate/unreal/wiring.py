"""How a Blueprint's nodes are wired to each other, as far as another file can spoil that, or it is spoilt already."""

import zlib
from enum import Enum, auto
from typing import NamedTuple

from msgspec import msgpack

from flxgate.unreal.symbols import Reference, Site, ValueType


class Manner(Enum):
    """How a pin comes by its type."""

    FIXED = auto()
    ADAPTING = auto()
    """It was a wildcard, and may follow what it is linked to."""
    CAST = auto()
    """It is a cast's input, and is given the type that the cast tries for."""


class End(NamedTuple):
    """One end of a link."""

    site: Site
    pin: str
    type: ValueType
    """As it was saved."""
    member: Reference | None = None
    """What the editor rebuilds the pin from, if another file may declare that."""
    manner: Manner = Manner.FIXED
    needs_wire: bool = False


class Link(NamedTuple):
    """A wire that carries a value, looking through reroutes. A Target with no wire has one from the pin `self`."""

    output: End
    input: End
    is_implied: bool = False


class Flaw(NamedTuple):
    """What is wrong with a node or a variable, whatever other files say."""

    site: Site
    what: str
    still_compiles: bool = False


class Wiring(NamedTuple):
    """Of one Blueprint."""

    unlike: tuple[tuple[ValueType, ValueType], ...] = ()
    """Each pair of different types that a link joins, the narrower first."""
    packed_links: bytes = b""
    """The links are many and seldom wanted, so they stay packed until a type is in doubt."""
    lost_types: tuple[Flaw, ...] = ()
    lacks: tuple[Flaw, ...] = ()
    """The inputs that a node cannot do without, and does not have."""
    messages: tuple[tuple[str, str], ...] = ()
    """By node GUID, the compiler's errors when the asset was saved. Half of these are stale."""
    plugin_nodes: tuple[tuple[Site, str], ...] = ()
    """Each node whose own class is not the engine's, with that class."""

    @property
    def classes(self) -> set[str]:
        """Those whose ancestors decide whether its links fit."""
        kinds = (kind for pair in self.unlike for kind in pair if "byte" not in kind.categories)
        return {path for kind in kinds for path in kind.classes if path}

    def links(self) -> list[Link]:
        return msgpack.decode(zlib.decompress(self.packed_links), type=list[Link]) if self.packed_links else []


def pack(links: list[Link]) -> bytes:
    return zlib.compress(msgpack.encode(links), 1) if links else b""
