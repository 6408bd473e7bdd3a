"""The `flxgate-export` hook."""

import argparse
import os
from pathlib import Path

from flxgate.cli.console import FAILED, PASSED, run_command
from flxgate.cli.exporting import DiskExport, IndexExport
from flxgate.reports.export_log import change_lines, listed, refusal_lines
from flxgate.snapshot.cache import open_cache
from flxgate.snapshot.changes import is_merging_cleanly
from flxgate.snapshot.locate import require_repository
from flxgate.snapshot.staging import set_aside
from flxgate.snapshot.worktree import WorkingTree


def main() -> int:
    parser = argparse.ArgumentParser(prog="flxgate-export", description="Regenerates the exports of a commit.")
    parser.add_argument("--stage", action="store_true", help="add them to the commit, and let it through")
    return run_command(lambda: _run(parser.parse_args().stage))


def _run(should_stage: bool) -> int:
    git = require_repository(Path.cwd().resolve(), "Use `flxgate export`")
    in_index = IndexExport(git)
    sources = {edit.source for edit in in_index.edits}
    # Git sets this for a commit's hooks. Run by hand, the hook also sees to what is not staged.
    is_committing = "GIT_INDEX_FILE" in os.environ
    _say(in_index.finding_lines())
    if is_committing and not sources:
        return FAILED if in_index.has_errors else PASSED
    if unstaged := sorted(set_aside(git) & {edit.path for edit in in_index.edits}):
        _say(["These exports have changes that are not staged. Run `flxgate export --stage`, then commit again:"])
        _say(listed(" ", unstaged))
        return FAILED

    tree = WorkingTree(git.root, git)
    applied = DiskExport(tree, open_cache(tree), lambda source: source in sources or not is_committing).applied
    _say([*change_lines(applied), *refusal_lines(applied)])
    if should_stage:
        in_index.stage()
        if sources and is_merging_cleanly():
            _say(
                ["The exports are staged, but git has already settled this merge's files. Run `git commit` to finish."]
            )
            return FAILED
    elif sources or applied.written or applied.removed:
        _say(["The exports are regenerated, but not staged. Run `flxgate export --stage`, then commit again."])
        return FAILED
    return FAILED if in_index.has_errors or applied.refused else PASSED


def _say(lines: list[str]) -> None:
    for line in lines:
        print(line)
