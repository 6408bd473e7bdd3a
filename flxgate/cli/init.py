"""`flxgate init`"""

from argparse import Namespace
from collections.abc import Iterator

from flxgate.adoption.diff_drivers import add_attributes, configure_git
from flxgate.adoption.ignore_lines import unignore_exports
from flxgate.adoption.plain_hook import install_plain_hooks
from flxgate.adoption.runner_entry import add_runner_entry, install_runner_hooks
from flxgate.adoption.starter_config import write_starter_config
from flxgate.cli.console import FAILED, PASSED
from flxgate.cli.exporting import DiskExport
from flxgate.reports.wording import printable
from flxgate.snapshot.cache import open_cache
from flxgate.snapshot.git import Git
from flxgate.snapshot.locate import require_repository
from flxgate.snapshot.worktree import WorkingTree


def run(options: Namespace) -> int:
    git = require_repository(options.folder, "Run `git init` first")
    tree = WorkingTree(git.root, git)
    export = DiskExport(tree, open_cache(tree))
    print("\n".join(export.log()))
    has_changed = bool(export.edits)
    for change in _set_up(git, export, options.git_hook):
        print(printable(change), flush=True)
        has_changed = True
    print("Next, add and commit what `git status` lists." if has_changed else "Already set up: nothing was changed.")
    return FAILED if export.has_failed else PASSED


def _set_up(git: Git, export: DiskExport, wants_plain_hook: bool) -> Iterator[str]:
    yield from write_starter_config(git.root)
    for plan in export.plans:
        yield from unignore_exports(git, plan)
        yield from add_attributes(git, plan.project)
    yield from configure_git(git)
    if wants_plain_hook:
        yield from install_plain_hooks(git)
    else:
        yield from add_runner_entry(git, needs_usd=any(plan.project.geometry for plan in export.plans))
        yield from install_runner_hooks(git)
