"""The `flxgate-export` hook."""

import argparse
import os
from pathlib import Path

from flxgate.cli.console import FAILED, PASSED, run_command
from flxgate.cli.export_pass import DiskExport, IndexExport
from flxgate.errors import FatalError
from flxgate.reports.export_log import change_lines, refusal_lines
from flxgate.snapshot.locate import require_repository
from flxgate.snapshot.worktree import WorkingTree

# A runner puts unstaged edits away in a patch. Once a hook has changed the index, that patch may no longer apply.
_STAGING_IS_GONE = (
    "flxgate-export no longer takes --stage, because staging under pre-commit or prek can lose unstaged work. "
    "Run `flxgate init`, which takes it out of the hook's args, and commit that change. "
    "To have each commit stage its exports, run `flxgate init --git-hook --stage`"
)


def main() -> int:
    parser = argparse.ArgumentParser(prog="flxgate-export", description="Regenerates the exports of a commit.")
    parser.add_argument("--stage", action="store_true", help=argparse.SUPPRESS)
    return run_command(lambda: _run(parser.parse_args()))


def _run(options: argparse.Namespace) -> int:
    if options.stage:
        raise FatalError(_STAGING_IS_GONE)
    git = require_repository(Path.cwd().resolve(), "Use `flxgate export`")
    in_index = IndexExport(git)
    sources = in_index.sources
    # Git sets this for a commit's hooks. Run by hand, the hook also sees to what is not staged.
    is_committing = "GIT_INDEX_FILE" in os.environ
    _say(in_index.finding_lines())
    if is_committing and not sources:
        return FAILED if in_index.has_errors else PASSED

    tree = WorkingTree(git.root, git)
    applied = DiskExport(tree, lambda source: source in sources or not is_committing).applied
    _say([*change_lines(applied), *refusal_lines(applied)])
    if sources or applied.written or applied.removed:
        _say(["The exports are regenerated, but not staged. Run `flxgate export --stage`, then commit again."])
        return FAILED
    return FAILED if in_index.has_errors or applied.refused else PASSED


def _say(lines: list[str]) -> None:
    for line in lines:
        print(line)
