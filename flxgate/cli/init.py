"""`flxgate init`"""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from flxgate.adoption.attributes import add_export_attributes, add_script_attributes, keep_packages_binary
from flxgate.adoption.clone_settings import configure_git
from flxgate.adoption.diff_driver import set_diff_driver
from flxgate.adoption.export_choice import choose_exports
from flxgate.adoption.github_workflow import write_workflow
from flxgate.adoption.hook_setup import set_up_hooks
from flxgate.adoption.ignore_lines import unignore_exports, unignore_settings
from flxgate.adoption.reach import require_reach
from flxgate.adoption.runner_hooks import runner_configs
from flxgate.adoption.setup_scripts import SCRIPTS, other_release_note, require_writable_scripts, write_setup_scripts
from flxgate.adoption.starter_config import engine_note, write_starter_config
from flxgate.adoption.upgrade import upgrade_hooks, upgrade_projects
from flxgate.cli.console import FAILED, PASSED
from flxgate.cli.export_pass import DiskExport
from flxgate.cli.indexing import open_indexer
from flxgate.errors import FatalError
from flxgate.phrases import printable, printable_lines
from flxgate.project.project import Project
from flxgate.snapshot.git import Git
from flxgate.snapshot.locate import require_repository
from flxgate.snapshot.worktree import WorkingTree


class Options(NamedTuple):
    """The command line of `init`."""

    folder: Path
    git_hook: bool
    stage: bool | None
    diff_driver: bool | None
    exports: bool | None
    github: str | None
    setup_script: str | None
    clone_only: bool


def run(options: Options) -> int:
    if options.stage and not options.git_hook:
        raise FatalError("--stage goes with --git-hook. Staging under pre-commit or prek can lose unstaged work")
    git = require_repository(options.folder, "Run `git init` first")
    if options.clone_only:
        return _set_up_clone(git, options)
    if options.setup_script is not None:
        require_writable_scripts(git.root, options.setup_script)
    changes = 0 if options.github is None else _tell(write_workflow(git, options.github))
    # Before the export, because a config that git ignores is not read.
    changes += _tell(unignore_settings(git, WorkingTree(git.root, git).paths))
    if options.exports is not None:
        changes += _tell(write_starter_config(git.root))
        changes += _tell(choose_exports(git.root, _projects(git), options.exports))
    tree = WorkingTree(git.root, git)
    export = DiskExport(tree, may_upgrade=True)
    print("\n".join(export.log()))
    changes += len(export.edits) + _tell(_set_up_git(git, export, options.diff_driver))

    for inventory in export.inventories:
        if note := engine_note(inventory.index):
            print(printable(note))

    needs_usd = any(inventory.project.geometry for inventory in export.inventories)
    hook_changes, is_hooked = _set_up_hooks(git, options, needs_usd)
    changes += hook_changes
    if options.setup_script is not None:
        changes += _tell(write_setup_scripts(git, options.setup_script, needs_usd=needs_usd))
        changes += _tell(add_script_attributes(git))
    elif note := other_release_note(git.root):
        print(printable(note))
    scripts = SCRIPTS if options.setup_script else ()
    changes += _tell(unignore_settings(git, tree.paths, [*runner_configs(git), *scripts]))
    if not is_hooked:
        return FAILED
    print("Next, add and commit what `git status` lists." if changes else "Already set up: nothing was changed.")
    return FAILED if export.has_failed else PASSED


def _set_up_clone(git: Git, options: Options) -> int:
    """It reads no asset, so a teammate's unfinished work or absent LFS content cannot make it fail."""
    if options.exports is not None or options.github is not None or options.setup_script is not None:
        raise FatalError("--clone-only cannot go with an option that changes the repository")
    # This reads the configs, and so refuses a repository that needs a newer flxgate.
    needs_usd = any(project.geometry for project in _projects(git))
    _tell(configure_git(git))
    _tell(set_diff_driver(git, options.diff_driver))
    _, is_hooked = _set_up_hooks(git, options, needs_usd)
    return PASSED if is_hooked else FAILED


def _set_up_hooks(git: Git, options: Options, needs_usd: bool) -> tuple[int, bool]:
    """Returns how many steps changed something, and whether commits now reach flxgate."""
    changes = 0
    try:
        changes += _tell(upgrade_hooks(git))
        changes += _tell(
            set_up_hooks(git, wants_plain_hook=options.git_hook, should_stage=options.stage, needs_usd=needs_usd)
        )
        print(require_reach(git))
    except FatalError as error:
        print("flxgate: the hooks are not set up:", "\n".join(printable_lines(str(error))), file=sys.stderr)
        return changes, False
    return changes, True


def _projects(git: Git) -> list[Project]:
    tree = WorkingTree(git.root, git)
    return open_indexer(tree).projects(tree)


def _set_up_git(git: Git, export: DiskExport, wants_diff_driver: bool | None) -> Iterator[str]:
    yield from write_starter_config(git.root)
    yield from upgrade_projects(git, [inventory.project for inventory in export.inventories])
    for inventory in export.inventories:
        yield from unignore_exports(git, inventory.project, [export.path for export in inventory.exports])
        if inventory.is_committed:
            yield from add_export_attributes(git, inventory.project)
    yield from keep_packages_binary(git, WorkingTree(git.root, git).paths)
    yield from configure_git(git)
    yield from set_diff_driver(git, wants_diff_driver)


def _tell(changes: Iterable[str]) -> int:
    """Carries the steps out, and returns how many changed something."""
    count = 0
    for change in changes:
        print(printable(change), flush=True)
        count += 1
    return count
