"""Exports that are in conflict. They are generated, so nobody need merge them."""

import json

from flxgate.errors import ReadError
from flxgate.project.export_folders import ROOMS
from flxgate.project.project import Project
from flxgate.rooms.comparison import recorded_source
from flxgate.snapshot.conflict import Entries
from flxgate.snapshot.git import Git
from flxgate.snapshot.stored import StoredFiles


def conflicted_exports(git: Git, files: dict[str, Entries], projects: list[Project]) -> set[str]:
    """A room file that a studio's tool wrote is left out, as it may hold fields that nothing else does."""
    places = [(f"{place.lower()}/", kind) for project in projects for kind, place in project.export_folders.items()]
    return {
        path
        for path, entries in files.items()
        for place, kind in places
        if path.lower().startswith(place)
        and path.lower().endswith(kind.suffix)
        and (kind != ROOMS or _is_own_room_file(git, entries))
    }


def _is_own_room_file(git: Git, entries: Entries) -> bool:
    versions = StoredFiles(git, {str(stage): entry for stage, entry in entries.items()})
    try:
        return all(recorded_source(json.loads(versions.read_text(stage))) for stage in versions.paths)
    except (ReadError, ValueError, RecursionError):
        return False
