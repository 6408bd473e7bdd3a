"""A room whose level is not there, or does not belong to it."""

from collections.abc import Iterator

from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding, parts_named
from flxgate.checks.missing_packages import MissingPackage, missing_packages
from flxgate.checks.room_problems import Problem, on_asset
from flxgate.checks.rule import Rule
from flxgate.project.config import ERROR
from flxgate.project.paths import is_map, is_package
from flxgate.rooms.facts import LevelLink
from flxgate.snapshot.git import add_command

_FAILS = "so the room fails to load in play"


def check(evidence: Evidence) -> Iterator[Finding]:
    entries = evidence.inventory.rooms.entries
    packages = missing_packages(evidence) if entries else []
    missing_levels = {room: package for package in packages if package.is_only_a_level for room in package.rooms}
    for entry in entries:
        if missing := missing_levels.get(entry.source):
            if missing.earlier_file or missing.unadded or _keeps_levels(evidence, entry.source):
                parts = parts_named(missing.now.name.lower())
                absence = Problem("level", _absence(missing), "missing level", parts=parts)
                finding = on_asset(absence, entry, is_mended_there=False)
                yield finding._replace(is_blamed=not missing.unadded)
        elif entry.asset and (problem := _mismatch(entry.asset.level, entry.source)):
            yield on_asset(problem, entry)


def _keeps_levels(evidence: Evidence, room: str) -> bool:
    """A repository of dumps, or one with no map at all, keeps its levels somewhere else."""
    maps = (path for path in evidence.index.project.packages if is_map(path))
    return is_package(room) and any(maps)


def _absence(missing: MissingPackage) -> str:
    level = f"Its level {missing.now.name}"
    if unadded := missing.unadded:
        command = add_command(unadded.path, is_ignored=unadded.is_ignored)
        return f"{level} is on disk but not in the commit, {_FAILS}. Run `{command}`"
    state, mend = (
        ("is deleted by this change", "Restore") if missing.earlier_file else ("is not in the repository", "Add")
    )
    return f"{level} {state}, {_FAILS}. {mend} it, or choose another Level"


def _mismatch(link: LevelLink, room: str) -> Problem | None:
    if not link.level:
        message = "The room names no level, so it fails to load in play. Set its Level"
        return Problem("", message, parts=parts_named("no level"))
    if not link.is_room_level:
        mend = "Derive the level's Blueprint from RoomLevel and set its Data"
        parts = parts_named("the level's class", "the level's Data")
        return Problem("level", f"Its level {link.level} is not a RoomLevel, {_FAILS}. {mend}", parts=parts)
    if link.data is None or link.data == room:
        return None
    target = f"back at {link.data}" if link.data else "at no room"
    return Problem(
        "level",
        f"Its level {link.level} points {target}. The room still loads, but the plugin logs an error. "
        "Set Data in that level's Blueprint, or choose this room's own level",
        parts=parts_named("the level's Data"),
    )


RULE = Rule(
    "room-level",
    ERROR,
    why="A room's level is unset, missing or not a RoomLevel, so it fails to load in play. "
    "Or the level does not point back at the room, which the plugin logs as an error.",
    mend="Set the room's Level and commit it, and set Data in that level's Blueprint to the room.",
    check=check,
)
