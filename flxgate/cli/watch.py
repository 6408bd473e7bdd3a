"""`flxgate export --watch`"""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import watchfiles

from flxgate.change.elsewhere import work_on_edits
from flxgate.checks.rules.changed_elsewhere import RULE, message
from flxgate.cli.console import PASSED
from flxgate.cli.export_pass import DiskExport, Selector
from flxgate.errors import FatalError, ReadError
from flxgate.index.indexer import Indexer
from flxgate.phrases import printable
from flxgate.project.paths import DUMP_SUFFIXES, PACKAGE_SUFFIXES, is_generated
from flxgate.reports.export_log import change_lines, refusal_lines
from flxgate.snapshot.changes import changes_since
from flxgate.snapshot.locate import open_working_tree

# No suffix is a folder, which can be moved or deleted with everything in it.
_WATCHED = (*PACKAGE_SUFFIXES, *DUMP_SUFFIXES, ".ini", ".h", ".cs", ".yaml", ".uproject", ".uplugin", "")
_QUIET_MILLISECONDS = 50
_LONGEST_BURST_MILLISECONDS = 400
# Releasing a lock raises no event, so a file that failed is tried again for a while.
_RETRY_MILLISECONDS, _RETRIES = 400, 25


def watch(root: Path, indexer: Indexer, is_wanted: Selector) -> int:
    with suppress(KeyboardInterrupt):  # It is the one way to stop.
        _export_on_saves(root, indexer, is_wanted)
    return PASSED


def _export_on_saves(root: Path, indexer: Indexer, is_wanted: Selector) -> None:
    def matters(change: watchfiles.Change, path: str) -> bool:
        inside = Path(os.path.relpath(path, root))
        return (
            inside.suffix.lower() in _WATCHED
            and ".git" not in inside.parts
            and not is_generated(f"{inside.as_posix()}/")
        )

    events = watchfiles.watch(
        root,
        watch_filter=matters,
        debounce=_LONGEST_BURST_MILLISECONDS,
        step=_QUIET_MILLISECONDS,
        rust_timeout=_RETRY_MILLISECONDS,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    # The first pass waits for the watcher to start, so that no save can fall between them.
    retries, greeting = 1, ["Watching for saves. Ctrl-C stops."]
    told: list[str] = []
    warned: set[tuple[str, str]] = set()
    for changes in events:
        retries = _RETRIES if changes else retries
        if not retries:
            continue
        done, problems, may_be_passing = _export(root, indexer, is_wanted)
        # A save in progress looks like a damaged file, so that is told only once it has outlasted the saves.
        if problems != told and not (changes and may_be_passing):
            _say(told := problems)
        _say([*done, *_warnings(root, indexer, warned), *greeting])
        retries, greeting = retries - 1 if may_be_passing else 0, []


def _export(root: Path, indexer: Indexer, is_wanted: Selector) -> tuple[list[str], list[str], bool]:
    """What was done, what could not be, and whether trying again might help."""
    try:
        run = DiskExport(open_working_tree(root), is_wanted, indexer)
    except FatalError as error:  # Such as a config that is half typed.
        return [], [printable(str(error))], True
    may_be_passing = bool(run.applied.refused) or any(finding.rule == ReadError.rule for finding in run.findings)
    return change_lines(run.applied), [*run.finding_lines(), *refusal_lines(run.applied)], may_be_passing


def _warnings(root: Path, indexer: Indexer, warned: set[tuple[str, str]]) -> Iterator[str]:
    """Once for each version that another branch has of an asset which is being edited here."""
    with suppress(FatalError):  # The export has said why.
        tree = open_working_tree(root)
        touched = changes_since(tree, tree.git, tree.git.head).touched if tree.git else set()
        for work in work_on_edits(tree, indexer, indexer.projects(tree), touched):
            if (work.path, work.latest.new) not in warned:
                warned.add((work.path, work.latest.new))
                yield printable(f"{work.path}: warning [{RULE.name}] {message([work])}")


def _say(lines: list[str]) -> None:
    for line in lines:
        print(f"{time.strftime('%H:%M:%S')} {line}" if line else "", flush=True)
