"""Turns a plan into edits, and carries them out on the disk."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from flxgate.analysis.plan import Plan
from flxgate.snapshot.writer import remove_file, write_file


class Edit(NamedTuple):
    path: str
    text: str | None
    """None to remove the file."""
    source: str
    folder: str
    """The export folder that it is in."""


class Applied(NamedTuple):
    written: list[str]
    removed: list[str]
    refused: dict[str, str]
    """Why, by path."""


def needed_edits(plan: Plan, is_wanted: Callable[[str], bool]) -> list[Edit]:
    project = plan.project

    def edit(path: str, text: str | None, source: str) -> Edit:
        return Edit(
            path, text, source, project.room_folder if path.lower().endswith(".json") else project.blueprint_folder
        )

    outdated = [export for export in plan.exports if not export.is_current and is_wanted(export.source)]
    removals = [edit(orphan.path, None, orphan.source) for orphan in plan.orphans if is_wanted(orphan.source)]
    return removals + [edit(export.path, text, export.source) for export, text in plan.texts(outdated)]


def apply_edits(root: Path, edits: list[Edit]) -> Applied:
    applied = Applied([], [], {})
    for edit in edits:
        try:
            if edit.text is None:
                remove_file(root, edit.path, edit.folder)
                applied.removed.append(edit.path)
            else:
                write_file(root, edit.path, edit.text)
                applied.written.append(edit.path)
        except OSError as error:
            applied.refused[edit.path] = error.strerror or str(error)
    return applied
