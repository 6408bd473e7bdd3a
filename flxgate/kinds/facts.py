"""What the index keeps of an asset, beside the digests of its exports."""

from typing import NamedTuple

from flxgate.rooms.facts import RoomFacts
from flxgate.unreal.wiring import Wiring


class Facts(NamedTuple):
    """Plain data for the rules. A kind fills in what it has."""

    room: RoomFacts | None = None
    public_digest: str = ""
    """Of the part that other assets' exports can depend on. Empty if that is the whole file."""
    wiring: Wiring | None = None
