"""What a project's ini files and C++ headers say about its rooms."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from flxgate.errors import Failure
from flxgate.rooms.grid import Vector
from flxgate.unreal.paths import object_name

ROOM_DATA = "roomdata"


class Sizes(NamedTuple):
    """How large a project makes a grid cell and a door, in Unreal units."""

    unit: Vector = Vector(1000, 1000, 400)
    door_size: Vector = Vector(40, 640, 400)
    door_offset: float = 0
    is_configured: bool = False
    """Whether the project has the plugin's settings at all."""


class RoomSettings(NamedTuple):
    """All that a project's ini files, headers and config say about its rooms."""

    sizes: Sizes
    classes: dict[str, bool]
    """For each class that the project defines or names, in lower case, whether it is a room's."""
    failure: Failure | None = None
    """Why the sizes are unknown. It matters only to a project that has rooms."""

    @property
    def room_classes(self) -> set[str]:
        return {name for name, is_room in self.classes.items() if is_room}


def room_classes(parents: dict[str, str], configured: Iterable[str]) -> dict[str, bool]:
    """For each class that the project defines or names, whether it is a room's."""
    rooms = {ROOM_DATA}
    for name in map(object_name, configured):
        rooms |= {name.lower(), f"{name.lower()}_c", re.sub("^U(?=[A-Z])", "", name).lower()}
    verdicts = dict.fromkeys(rooms, True)
    # Where each class's line of parents ends, so that a long chain of redirects is walked once.
    ends: dict[str, str] = {}
    for name in parents:
        seen, ancestor = set(), name
        while ancestor in parents and ancestor not in rooms and ancestor not in seen and ancestor not in ends:
            seen.add(ancestor)
            ancestor = parents[ancestor]
        ancestor = ends.get(ancestor, ancestor)
        ends |= dict.fromkeys(seen, ancestor)
        if ancestor in rooms:
            verdicts[name] = True
        elif ancestor in ("object", "dataasset", "primarydataasset"):
            verdicts[name] = False
    return verdicts
