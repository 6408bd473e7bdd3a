"""`flxgate resolve`"""

import os
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from flxgate.cli.console import FAILED, PASSED, wants_colour
from flxgate.cli.export_pass import DiskExport, IndexExport
from flxgate.cli.indexing import open_indexer
from flxgate.cli.path_arguments import only_match
from flxgate.comparison.conflicts import OURS, Conflict, read_conflicts
from flxgate.errors import FatalError
from flxgate.phrases import counted, first_few, printable
from flxgate.project.paths import with_slashes
from flxgate.reports.diff_text import indented_changes
from flxgate.reports.export_log import copy_lines, left_lines, refusal_lines
from flxgate.snapshot.conflict import Entries, Operation, conflicted_files, current_operation
from flxgate.snapshot.disputes import content_of, copy_if_uncommitted, find_disputes, take_side
from flxgate.snapshot.git import Git
from flxgate.snapshot.index import Index, Stage
from flxgate.snapshot.links import is_behind_link
from flxgate.snapshot.locate import require_repository
from flxgate.snapshot.markers import is_as_git_left_it
from flxgate.snapshot.refusals import HELD_OPEN, is_held_open, is_read_only
from flxgate.snapshot.worktree import WorkingTree

_LOCK_ADVICE = "It is read-only, as it was. Before you edit it, take its lock with `git lfs lock`, or make it writable."


class Options(NamedTuple):
    """The command line of `resolve`."""

    folder: Path
    path: str
    keep: str


def run(options: Options) -> int:
    git = require_repository(options.folder, "Run this where git reported the conflict")
    files, operation = conflicted_files(git), current_operation(git)
    path = _conflicted_path(options, git, list(files))
    dispute = next(item for item in find_disputes(git, operation, files) if path in item.paths.values())
    kept, dropped = (Stage.OURS, Stage.THEIRS) if options.keep == OURS else (Stage.THEIRS, Stage.OURS)
    # This may download it, so it comes before the reading, and before anything is changed.
    content = content_of(git, dispute, kept)
    conflicts = read_conflicts(git, operation, [dispute], open_indexer(Index(git, kept)))
    if not conflicts and dispute.entries.keys() != {Stage.BASE}:
        raise FatalError(f"{path} is no asset. If it is an export, resolve its asset, or run `flxgate export --stage`")
    for place in sorted(files.keys() & dispute.paths.values()):
        _require_untouched(git, place, files[place])
    lines = [line for conflict in conflicts for line in _redo_lines(conflict, options.keep)]
    if copy := copy_if_uncommitted(git, operation, dispute, dropped):
        lines.append(printable(f"No commit here holds the side that was not kept, so it is saved as {copy}"))
    take_side(git, dispute, kept, content)

    export_lines, has_failed, has_exports = _export(git)
    lines += export_lines
    if is_read_only(git.root / dispute.paths[kept]):
        lines.append(_LOCK_ADVICE)
    print("\n".join([*lines, _way_on(git, operation, has_exports)]))
    return FAILED if has_failed else PASSED


def _require_untouched(git: Git, path: str, entries: Entries) -> None:
    if is_behind_link(git.root, path):
        raise FatalError(f"{path} is a symbolic link, or lies behind one, and flxgate follows none")
    if is_held_open(git.root / path):
        raise FatalError(f"could not change {path}: {HELD_OPEN}")
    if not is_as_git_left_it(git, path, entries):
        raise FatalError(
            f"{path} has been edited since the conflict, and that would be lost. To keep it as it is, `git add` it "
            "and run `flxgate export --stage`. To take a side after all, move it away first"
        )


def _conflicted_path(options: Options, git: Git, conflicted: list[str]) -> str:
    """As typed from here, or as git printed it, from the root."""
    typed = with_slashes(options.path)
    from_here = Path(os.path.relpath(options.folder / typed, git.root)).as_posix()
    for wanted in (from_here, typed):
        if wanted in conflicted:
            return wanted
        pattern = wanted.lower().replace("[", "[[]")
        if alike := [path for path in conflicted if fnmatchcase(path.lower(), pattern)]:
            return only_match(options.path, alike)
    raise FatalError(f"{options.path} is not in conflict. `flxgate conflicts` lists what is")


def _export(git: Git) -> tuple[list[str], bool, bool]:
    """Sources that are still in conflict keep their exports, and are no fault of this one's.

    Returns what to say, whether it failed, and whether any project commits its exports.
    """
    in_index = IndexExport(git)
    on_disk = DiskExport(WorkingTree(git.root, git), in_index.sources.__contains__)
    staged = in_index.stage()
    applied = on_disk.applied
    lines = [*copy_lines(applied.spared), *left_lines(applied.spared.left), *refusal_lines(applied)]
    has_exports = any(inventory.is_committed for inventory in in_index.inventories)
    lines.append(f"Staged it, and {counted(len(staged), 'exports')}." if staged else "Staged it.")
    return lines, bool(applied.refused), has_exports


def _redo_lines(conflict: Conflict, kept: str) -> list[str]:
    dropped = conflict.other_than(kept)
    lines = [printable(f"Kept {kept} of {conflict.path}: {conflict.other_than(dropped.word).label}.")]
    who = printable(f"{dropped.word} ({dropped.label})")
    if failure := conflict.failure:
        return [*lines, printable(f"What {who} did is unknown, as {failure.path} was not read: {failure.cause}.")]
    if dropped.has_deleted:
        return [*lines, f"It was deleted by {who}. If that should stand, delete it in the editor."]
    if not dropped.unique:
        return [*lines, f"There is nothing of {who} to redo."]
    return [
        *lines,
        f"To redo in the editor, from {who}:",
        *indented_changes(dropped.unique, "  ", colour=wants_colour()),
    ]


def _way_on(git: Git, operation: Operation, has_exports: bool) -> str:
    if left := sorted(conflicted_files(git)):
        return printable(f"Still in conflict: {first_few(left, 3)}.")
    finish = f", and finish with `{operation.way_on}`" if operation.way_on else ""
    export = ", run `flxgate export --stage`" if has_exports else ""
    return f"No conflict is left. After any edit, `git add` the asset{export}{finish}."
