"""What the rules need to know of a room asset."""

from typing import NamedTuple

from flxgate.rooms.document import RoomDocument


class DoorType(NamedTuple):
    """A door type, and those that it connects to. Two assets of one name are different types."""

    identity: str
    name: str
    fits_itself: bool
    fits: list[str]


class LevelLink(NamedTuple):
    """A room's level, and the room that the level says it belongs to."""

    level: str
    """Empty if the room names none."""
    data: str | None = None
    """The file of the room that the level points at, empty if it points at none, and None if that is unknown."""
    is_room_level: bool = True
    """False only if the level's Blueprint certainly does not derive from RoomLevel."""


class RoomFacts(NamedTuple):
    """A room's JSON, and what the JSON does not hold."""

    document: RoomDocument
    door_types: list[DoorType | None]
    level: LevelLink
    has_empty_custom_data: bool
