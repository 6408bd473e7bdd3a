"""Turns a plan into edits, and carries them out on the disk."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from flxgate.analysis.plan import Plan
from flxgate.errors import ReadError
from flxgate.snapshot.base import Snapshot, refuse_conflicts
from flxgate.snapshot.ledger import Ledger, text_digest
from flxgate.snapshot.writer import remove_file, write_file


class Edit(NamedTuple):
    path: str
    text: str | None
    """None to remove the file."""
    source: str
    folder: str
    """The export folder that it is in."""


class Spared(NamedTuple):
    """The files that held something which neither git nor flxgate could bring back."""

    left: list[str]
    """Those that would have been deleted."""
    copies: dict[str, Path]
    """Where each of those that are replaced was saved."""


class Applied(NamedTuple):
    written: list[str]
    removed: list[str]
    refused: dict[str, str]
    """Why, by path."""
    spared: Spared


def needed_edits(plan: Plan, is_wanted: Callable[[str], bool]) -> list[Edit]:
    project = plan.project

    def edit(path: str, text: str | None, source: str) -> Edit:
        return Edit(
            path, text, source, project.room_folder if path.lower().endswith(".json") else project.blueprint_folder
        )

    outdated = [export for export in plan.exports if not export.is_current and is_wanted(export.source)]
    removals = [edit(orphan.path, None, orphan.source) for orphan in plan.orphans if is_wanted(orphan.source)]
    return removals + [edit(export.path, text, export.source) for export, text in plan.texts(outdated)]


def harmless_edits(edits: list[Edit], snapshot: Snapshot, ledger: Ledger) -> tuple[list[Edit], Spared]:
    """Leaves out the removals that would lose someone's work, and saves what a write would lose."""
    spared = Spared([], {})
    for edit in edits:
        if edit.path not in snapshot.paths or ledger.is_expendable(edit.path):
            continue
        if edit.text is None:
            spared.left.append(edit.path)
        else:
            # Git can make a conflict again, and a file that cannot be opened is refused when it is written.
            with suppress(ReadError):
                refuse_conflicts(snapshot.read_text(edit.path, errors="replace"))
                spared.copies[edit.path] = ledger.keep_copy(edit.path)
    left = set(spared.left)
    return [edit for edit in edits if edit.path not in left], spared


def export_digests(plans: list[Plan], edits: list[Edit]) -> dict[str, str]:
    """Of the exports that are, or are about to be, just as flxgate writes them."""
    digests = {edit.path: text_digest(edit.text) for edit in edits if edit.text is not None}
    for plan in plans:
        current = [export for export in plan.exports if export.is_current]
        digests |= {export.path: plan.committed.texts[export.path].digest for export in current if export.file}
        digests |= {room.path: text_digest(text) for room, text in plan.texts([e for e in current if not e.file])}
    return digests


def apply_edits(root: Path, edits: list[Edit], spared: Spared) -> Applied:
    applied = Applied([], [], {}, spared)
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
