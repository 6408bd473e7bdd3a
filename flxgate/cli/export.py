"""`flxgate export`"""

import os
from pathlib import Path
from typing import NamedTuple

from flxgate.cli.console import FAILED, PASSED
from flxgate.cli.export_pass import DiskExport, IndexExport, Selector, everything
from flxgate.cli.indexing import open_indexer
from flxgate.cli.path_arguments import expanded
from flxgate.errors import FatalError
from flxgate.phrases import counted
from flxgate.project.paths import folders_above
from flxgate.reports.export_log import left_lines, listed
from flxgate.reports.text import finding_lines
from flxgate.snapshot.changes import unstaged_paths
from flxgate.snapshot.git import Git
from flxgate.snapshot.locate import open_working_tree, real_place, require_repository
from flxgate.snapshot.worktree import WorkingTree


class Options(NamedTuple):
    """The command line of `export`."""

    folder: Path
    paths: list[str]
    stage: bool
    watch: bool


def run(options: Options) -> int:
    if options.stage and "PRE_COMMIT" in os.environ and "GIT_INDEX_FILE" in os.environ:
        raise FatalError(
            "staging under pre-commit or prek can lose unstaged work. Use the flxgate-export hook or, "
            "to have each commit stage its exports, run `flxgate init --git-hook --stage`"
        )
    git = require_repository(options.folder, "Leave out --stage") if options.stage else None
    tree = open_working_tree(options.folder)
    paths = [real_place(options.folder / path) for typed in options.paths for path in expanded(options.folder, typed)]
    is_wanted = _selector(tree.root, paths)
    if options.watch:
        from flxgate.cli.watch import watch

        return watch(tree.root, open_indexer(tree), is_wanted)

    on_disk = DiskExport(tree, is_wanted)
    if (absent := [path for path in paths if not path.exists()]) and not on_disk.applied.removed:
        raise FatalError(f"{absent[0]}: there is no such file or folder")
    print("\n".join(on_disk.log()))
    is_staged = git is None or _stage(git, tree, on_disk, is_wanted)
    return PASSED if is_staged and not on_disk.has_failed else FAILED


def _stage(git: Git, tree: WorkingTree, on_disk: DiskExport, is_wanted: Selector) -> bool:
    in_index = IndexExport(git, is_wanted)
    staged = in_index.stage()
    told = {finding.path for finding in on_disk.findings}
    lines = finding_lines([finding for finding in in_index.findings if finding.path not in told])
    lines += left_lines([path for path in in_index.spared.left if path not in on_disk.spared.left])
    lines.append(f"Staged {counted(len(staged), 'exports')}.")
    unstaged = unstaged_paths(git) | (tree.untracked - {edit.path for edit in staged})
    exports = (export for inventory in on_disk.inventories for export in inventory.exports if is_wanted(export.source))
    if waiting := sorted({export.source for export in exports if export.path in unstaged} & unstaged):
        lines.append(
            "These sources are not staged, so their exports are not either. `git add` them, then run this again:"
        )
        lines += listed(" ", waiting)
    print("\n".join(lines))
    return not in_index.has_errors


def _selector(root: Path, paths: list[Path]) -> Selector:
    if not paths:
        return everything
    if outside := [path for path in paths if not path.is_relative_to(root)]:
        raise FatalError(f"{outside[0]} is outside {root}")
    prefixes = {"" if path == root else f"{path.relative_to(root).as_posix().lower()}/" for path in paths}
    around = {folder for prefix in prefixes for folder in folders_above(prefix)}

    def is_wanted(source: str) -> bool:
        # The source of copied nodes is their folder.
        source = source.lower()
        return not prefixes.isdisjoint(folders_above(f"{source}/")) or (source.endswith("/") and source in around)

    return is_wanted
