"""`flxgate log`"""

import json
import sys
from pathlib import Path
from typing import NamedTuple

from flxgate.cli.console import FAILED, PASSED, wants_colour
from flxgate.cli.queries import open_workspace
from flxgate.comparison.words import is_told_by_outcome, outcome
from flxgate.errors import FatalError
from flxgate.phrases import counted, first_few, printable
from flxgate.reports.diff_json import changes_json
from flxgate.reports.diff_text import indented_changes
from flxgate.snapshot.locate import require_repository
from flxgate.uses.timeline import Entry, only_about, timeline


class Options(NamedTuple):
    """The command line of `log`."""

    folder: Path
    asset: str
    name: str | None
    fetch_lfs: bool
    format: str


def run(options: Options) -> int:
    git = require_repository(options.folder, "The history is git's")
    with open_workspace(options.folder) as workspace:
        path = workspace.file(options.asset)
        entries = timeline(path, git, workspace.indexer, fetch_lfs=options.fetch_lfs) if git.has_commits else []
    if not entries:
        raise FatalError(f"no commit has {path}")
    shown = entries if options.name is None else only_about(options.name, entries)
    gaps = [_unread(entries)] if any(entry.change.failure for entry in entries) else []
    if git.is_shallow:
        gaps.append(
            "This clone is shallow, so its oldest commit stands for all before it. Run `git fetch --unshallow`."
        )
    if options.format == "json":
        print(json.dumps({"commits": list(map(_row, shown))}, indent=2))
        sys.stderr.writelines(f"{line}\n" for line in gaps)
    else:
        lines = [line for entry in shown for line in _lines(entry, is_whole=options.name is None)]
        verb = "may have changed" if any(entry.change.failure for entry in shown) else "changed"
        about = "" if options.name is None else f" {len(shown) or 'None'} of them {verb} {options.name}."
        print(*lines, printable(f"{counted(len(entries), 'commits')} changed {path}.{about}"), *gaps, sep="\n")
    return FAILED if any(entry.change.failure for entry in entries) else PASSED


def _row(entry: Entry) -> dict[str, object]:
    revision, change = entry
    return {
        "commit": revision.commit,
        "author": revision.author.name,
        "date": revision.author.date,
        "subject": revision.subject,
        "path": revision.path,
        "status": change.status,
        "changes": changes_json(change),
    }


def _lines(entry: Entry, *, is_whole: bool) -> list[str]:
    revision, change = entry
    heading = f"{revision.commit[:10]} {revision.author.date[:10]} {revision.author.name}: {revision.subject}"
    lines = [printable(heading)]
    if is_whole or change.failure:
        lines.append(f"  {outcome(change, printable)}")
    if not (is_whole and is_told_by_outcome(change)):
        lines += indented_changes(change.changes, "  ", colour=wants_colour())
    return [*lines, ""]


def _unread(entries: list[Entry]) -> str:
    commits = [entry.revision.commit[:10] for entry in entries if entry.change.failure]
    return f"Not read: {counted(len(commits), 'commits')}, {first_few(commits, 5)}. So this answer is partial."
