"""Turns an inventory into edits, and carries them out on the disk."""

from collections.abc import Callable, Container
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from flxgate.errors import ReadError
from flxgate.exports.inventory import Inventory
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.conflict import conflicted_files
from flxgate.snapshot.ledger import Ledger, text_digest
from flxgate.snapshot.markers import is_as_git_left_it
from flxgate.snapshot.writer import remove_file, write_file


class Edit(NamedTuple):
    """One file to write or remove."""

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
    """What became of some edits."""

    written: list[str]
    removed: list[str]
    refused: dict[str, str]
    """Why, by path."""
    spared: Spared


def needed_edits(inventory: Inventory, is_wanted: Callable[[str], bool], conflicted: Container[str] = ()) -> list[Edit]:
    """An export that is in conflict is written even if it is right."""
    removals, writes = [], []
    for folder in inventory.folders:
        removals += [Edit(path, None, source, folder.root) for path, source in folder.orphans if is_wanted(source)]
        wanted = (export for export in folder.exports if is_wanted(export.source))
        outdated = [export for export in wanted if not export.is_current or export.path in conflicted]
        writes += [Edit(export.path, text, export.source, folder.root) for export, text in folder.texts(outdated)]
    return removals + writes


def harmless_edits(edits: list[Edit], snapshot: Snapshot, ledger: Ledger) -> tuple[list[Edit], Spared]:
    """Leaves out the removals that would lose someone's work, and saves what a write would lose."""
    spared = Spared([], {})
    at_risk = [edit for edit in edits if edit.path in snapshot.paths and not ledger.is_expendable(edit.path)]
    git = snapshot.git
    conflicts = conflicted_files(git) if git and at_risk else {}
    for edit in at_risk:
        # Git can make a conflict again, but not what was typed into one.
        if git and edit.path in conflicts and is_as_git_left_it(git, edit.path, conflicts[edit.path]):
            continue
        if edit.text is None:
            spared.left.append(edit.path)
        else:
            with suppress(ReadError):  # A file that cannot be opened is refused when it is written.
                spared.copies[edit.path] = ledger.keep_copy(edit.path)
    left = set(spared.left)
    return [edit for edit in edits if edit.path not in left], spared


def export_digests(inventories: list[Inventory], edits: list[Edit]) -> dict[str, str]:
    """Of the exports that are, or are about to be, just as flxgate writes them."""
    digests = {edit.path: text_digest(edit.text) for edit in edits if edit.text is not None}
    for inventory in inventories:
        for folder in inventory.folders:
            digests |= folder.current_digests()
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
