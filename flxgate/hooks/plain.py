"""The plain git hook: the check and, before it if the clone has asked for that, the export."""

import argparse
import os
import sys
from pathlib import Path

from flxgate.adoption import probe
from flxgate.adoption.clone_settings import wants_staging
from flxgate.cli.console import COULD_NOT_RUN, FAILED, PASSED, run_command
from flxgate.hooks import check
from flxgate.phrases import counted
from flxgate.snapshot.changes import is_merging_cleanly
from flxgate.snapshot.locate import require_repository
from flxgate.snapshot.worktree import WorkingTree


def main() -> int:
    parser = argparse.ArgumentParser(prog="flxgate.hooks.plain", description=__doc__)
    parser.add_argument("--no-stage", action="store_true", help="only check, as the caller has stashed unstaged edits")
    # pre-commit and prek set this once they have stashed. They start the plain hook before that.
    may_stage = not (parser.parse_args().no_stage or "PRE_COMMIT" in os.environ or probe.is_asked())
    status = (run_command(_stage_exports) if may_stage else PASSED) or check.main([])
    if status == COULD_NOT_RUN:
        _point_to_setup_script()
    return status


def _point_to_setup_script() -> None:
    """A newer release's format or config key stops this one, and the team's script installs that release."""
    from flxgate.adoption.setup_scripts import RUN_THE_SCRIPT, release_of_scripts

    if release_of_scripts(Path.cwd()):
        print(f"This repository may need a newer flxgate. {RUN_THE_SCRIPT}", file=sys.stderr)


def _stage_exports() -> int:
    """What cannot be exported is left for the check to report."""
    git = require_repository(Path.cwd().resolve(), "Use `flxgate export`")
    if not wants_staging(git):
        return PASSED
    # Most clones only check, and the check loads its own code while git answers.
    from flxgate.cli.export_pass import DiskExport, IndexExport
    from flxgate.reports.export_log import refusal_lines

    in_index = IndexExport(git)
    if not in_index.sources:
        return PASSED
    on_disk = DiskExport(WorkingTree(git.root, git), in_index.sources.__contains__)
    staged = in_index.stage()
    print("\n".join([*refusal_lines(on_disk.applied), f"Staged {counted(len(staged), 'exports')}."]))
    if staged and is_merging_cleanly():
        print("Git had already settled this merge's files. Commit once more to finish it.")
        return FAILED
    return PASSED


if __name__ == "__main__":
    raise SystemExit(main())
