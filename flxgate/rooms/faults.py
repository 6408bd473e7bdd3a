"""What is wrong with a room, in a form that a plan can mark."""

from typing import NamedTuple

from flxgate.rooms.grid import Place, Room


class Fault(NamedTuple):
    """A door that is wrong, to be marked on its room's plan."""

    room: Room
    door: int
    better: Place | None = None

    @property
    def places(self) -> list[Place]:
        return [self.room.doors[self.door].place, *([self.better] if self.better else [])]
