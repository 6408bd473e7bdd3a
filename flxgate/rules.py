"""The catalogue of rules. `flxgate rules`, the config and the manual all draw on it."""

from typing import NamedTuple

ERROR, WARNING, OFF = "error", "warning", "off"


class Rule(NamedTuple):
    severity: str
    why: str
    mend: str


_EXPORT = "Run `flxgate export` and commit the result."

RULES = {
    "stale-export": Rule(ERROR, "An export differs from its source, so reviewers read the wrong logic.", _EXPORT),
    "missing-export": Rule(ERROR, "A Blueprint or room has no export, so its changes go unseen.", _EXPORT),
    "orphan-export": Rule(ERROR, "An export has lost its source.", _EXPORT),
    "ignored-export": Rule(
        ERROR,
        "Git ignores an export, so it would never be committed. Unreal's stock .gitignore does this.",
        "Run `flxgate init`.",
    ),
    "stale-dump": Rule(
        ERROR,
        "A dump's nodes, links or values differ from its package's.",
        "Export the dump again from the editor, or delete it.",
    ),
    "unreadable": Rule(
        ERROR,
        "A file is damaged, holds conflict markers or is too new to read exactly, so it was not checked.",
        "Restore the file or resolve the conflict. For a newer engine, upgrade flxgate.",
    ),
    "lfs-missing": Rule(
        ERROR,
        "Only a Git LFS pointer is here, so the file was not checked. "
        "In the index it is a warning if the commit changes neither the file nor what needs it.",
        "Run the `git lfs fetch` command in the message.",
    ),
    "unsupported-asset": Rule(
        WARNING,
        "A package is cooked, or was saved before Unreal 4.20 and cannot be read.",
        "Resave it in a current editor, or exclude it.",
    ),
    "room-schema": Rule(
        ERROR,
        "Room JSON breaks the schema, so the tools that read it may fail.",
        "Correct the field that the message names.",
    ),
    "room-bounds": Rule(ERROR, "A room or one of its boxes has no volume.", "Make its corners differ on every axis."),
    "grid-alignment": Rule(
        ERROR,
        "A corner or door is not on whole cells, or the unit is not the project's.",
        "Use whole cells, and the RoomUnit of Config/DefaultGame.ini.",
    ),
    "door-off-boundary": Rule(
        ERROR,
        "A door's cell is outside the room, or the door faces a cell of the room, so it leads nowhere.",
        "Move the door to the place that the message names, or resize the room.",
    ),
    "door-duplicate": Rule(ERROR, "Two doors share a cell and a direction.", "Remove or move one."),
    "room-no-doors": Rule(ERROR, "A room has no door, so it cannot join a dungeon.", "Add a door."),
    "door-unmatchable": Rule(
        WARNING,
        "No door in the project can connect to this one.",
        "Give another door a compatible type, or make the type compatible with itself.",
    ),
    "room-level": Rule(
        ERROR,
        "A room asset names no level, or its level does not point back at it, so it fails to load in play.",
        "Set the room's Level, and set Data in that level's Blueprint to the room.",
    ),
    "geometry-bounds": Rule(
        ERROR,
        "A room's geometry passes its bounds by more than the margin, into its neighbours.",
        "Pull the object in, or waive it under `geometry` in the config.",
    ),
    "geometry-scale": Rule(
        ERROR,
        "A room's geometry would fit at another scale.",
        "Model in metres, with a Unit Scale of 1 and no export scale.",
    ),
    "geometry-orientation": Rule(
        ERROR,
        "A room's geometry is mirrored or turned.",
        "Model against the add-on's markers, and export with Export Room.",
    ),
    "geometry-marker": Rule(
        ERROR,
        "One of the add-on's markers was exported with the geometry.",
        "Export with Export Room, which writes only Geo.",
    ),
    "doorway-blocked": Rule(
        ERROR,
        "Geometry stands in a door's opening.",
        "Cut the opening or move the object. Waive a door frame under `geometry` in the config.",
    ),
    "missing-reference": Rule(
        ERROR,
        "An asset needs a project package that the commit lacks. "
        "It is a warning unless the package is on disk but not added, or this change deletes it.",
        "Add or restore the package, or take the reference out in the editor.",
    ),
    "missing-member": Rule(
        WARNING,
        "A node uses a Blueprint's variable or function that is gone.",
        "Replace the node, or restore the member.",
    ),
    "variable-type": Rule(
        WARNING,
        "A node's pin has another type than its variable.",
        "Refresh the node in the editor, check its links, then compile and save.",
    ),
    "variable-shadowed": Rule(
        WARNING, "A Blueprint repeats a variable of its parent.", "Rename or delete the child's variable."
    ),
    "orphaned-pin": Rule(
        WARNING, "A pin that its node no longer has is still linked.", "Break the link, or move it to a current pin."
    ),
    "unresolved-wildcard": Rule(
        WARNING,
        "A linked wildcard pin outside a macro has no type.",
        "Link it to a pin that has one, or refresh the node.",
    ),
}

EXPORT_RULES = ("stale-export", "missing-export", "orphan-export", "ignored-export", "stale-dump")
UNREAD_RULES = ("unreadable", "lfs-missing", "unsupported-asset")
