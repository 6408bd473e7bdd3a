"""What is wrong with a room, in a form that a plan can mark."""

from typing import NamedTuple

from flxgate.rooms.grid import Place, Room


class Fault(NamedTuple):
    """A door that is wrong, to be marked on its room's plan."""

    room: Room
    door: int
    better: Place | None = None
    unturned: Place | None = None
    """A second choice, where the better place would turn the door."""

    @property
    def is_off_grid(self) -> bool:
        return not self.room.doors[self.door].place.cell.is_whole

    @property
    def places(self) -> list[Place]:
        return [self.room.doors[self.door].place, *([self.better] if self.better else [])]
