"""What the index keeps of an asset, beside the digests of its exports."""

from typing import NamedTuple

from flxgate.rooms.facts import RoomFacts
from flxgate.unreal.symbols import Site
from flxgate.unreal.wiring import Wiring


class Facts(NamedTuple):
    """Plain data for the rules. A kind fills in what it has."""

    room: RoomFacts | None = None
    public_digest: str = ""
    """Of the part that other assets' exports can depend on. Empty if that is the whole file."""
    largest_graph: tuple[str, int] = ("", 0)
    """Its name, and how many nodes it has besides comments and reroutes."""
    empty_ticks: tuple[Site, ...] = ()
    wiring: Wiring | None = None
