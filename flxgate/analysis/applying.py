"""Carries a plan out on the disk."""

from collections.abc import Callable
from typing import NamedTuple

from flxgate.analysis.plan import Plan
from flxgate.snapshot.writer import remove_file, write_file


class Edit(NamedTuple):
    path: str
    text: str | None
    """None to remove the file."""
    folder: str
    """The export folder that it is in."""


class Applied(NamedTuple):
    written: list[str]
    removed: list[str]
    refused: dict[str, str]
    """Why, by path."""


def needed_edits(plan: Plan, is_wanted: Callable[[str], bool] = lambda source: True) -> list[Edit]:
    """Removals come first: where case is ignored, an orphan may be the very file that is written next."""
    project = plan.project

    def folder_of(path: str) -> str:
        return project.room_folder if path.lower().endswith(".json") else project.blueprint_folder

    outdated = [export for export in plan.exports if not export.is_current and is_wanted(export.source)]
    edits = [Edit(orphan.path, None, folder_of(orphan.path)) for orphan in plan.orphans if is_wanted(orphan.source)]
    return edits + [Edit(export.path, text, folder_of(export.path)) for export, text in plan.texts(outdated)]


def apply_edits(plan: Plan, edits: list[Edit], applied: Applied) -> None:
    root = plan.analysis.snapshot.root
    for path, text, folder in edits:
        try:
            if text is None:
                remove_file(root, path, folder)
                applied.removed.append(path)
            else:
                write_file(root, path, text)
                applied.written.append(path)
        except OSError as error:
            applied.refused[path] = error.strerror or str(error)
