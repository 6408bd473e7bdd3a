"""Reads room JSON, and works out where the room's USD belongs."""

from __future__ import annotations

import json
import re
from pathlib import Path

from ..rooms.grid import Room, room_from_json


def load_room(file: Path) -> Room:
    """Raises ValueError with a message for the artist."""
    try:
        room = room_from_json(json.loads(file.read_bytes()))
    except OSError as error:
        raise ValueError(f"{file.name} cannot be opened: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{file.name} is not room JSON: {error}") from None
    if not room.name or min(room.unit) <= 0 or not room.solid_boxes:
        raise ValueError(f"{file.name} has no room_name, or a room_unit or bounds with no volume")
    return room


def project_around(file: Path) -> Path | None:
    for folder in file.resolve().parents:
        if any(folder.glob("*.uproject")) or (folder / "Content").is_dir():
            return folder
    return None


def usd_file(project: Path, domain: str, room_name: str) -> Path:
    folder, name = (re.sub(r"[^\w -]", "_", text).strip() or "_" for text in (domain, room_name))
    return project / "Content/UsdAssets/Rooms" / folder / f"{name}.usd"
