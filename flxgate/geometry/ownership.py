"""Which rooms a USD file belongs to."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from flxgate.project.paths import GEOMETRY_FOLDER, file_stem


def owners(path: str, stamp: str, rooms: Mapping[str, Any]) -> list[str]:
    """The keys of the file's rooms. `rooms` holds each room's JSON data.

    Rooms that refer to the file come first. Failing that, it is the room whose name the Blender add-on wrote into
    the file (`stamp`), and failing that, the room that is named like the file.
    """
    inside = path.lower().partition(GEOMETRY_FOLDER.lower())[2]
    reference = re.compile(
        rf"usdassets/rooms/{re.escape(inside.rpartition('.')[0])}(?:\.[^/]*)?$|^{re.escape(inside.rpartition('/')[2])}$"
    )
    names = {key: data["room_name"].lower() for key, data in rooms.items()}
    stem = file_stem(path).lower()
    return (
        [key for key, data in rooms.items() if any(map(reference.search, _strings(data)))]
        or [key for key, name in names.items() if name == stamp.lower()]
        or [key for key, name in names.items() if name == stem]
        or [key for key, name in names.items() if name.removeprefix("room_") == stem.removeprefix("room_")]
    )


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value.lower().replace("\\", "/")
    elif isinstance(value, (dict, list)):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _strings(part)
