"""`flxgate who`"""

import json
from pathlib import Path
from typing import NamedTuple

from flxgate.cli.console import PASSED
from flxgate.cli.queries import open_workspace
from flxgate.grouping import grouped
from flxgate.merges.elsewhere import find_work_elsewhere
from flxgate.merges.records import WorkElsewhere
from flxgate.phrases import counted, printable
from flxgate.project.paths import assets_among
from flxgate.snapshot.changes import changes_since
from flxgate.snapshot.locate import require_repository


class Options(NamedTuple):
    """The command line of `who`."""

    folder: Path
    paths: list[str]
    format: str


def run(options: Options) -> int:
    git = require_repository(options.folder, "Branches are git's")
    with open_workspace(options.folder) as workspace:
        if options.paths:
            # A file may be on another branch alone.
            named = (workspace.assets(typed, may_be_absent=True) for typed in options.paths)
            paths = assets_among({path for files in named for path in files})
        else:
            paths = assets_among(changes_since(workspace.tree, git, git.head).touched)
        by_path = grouped(
            (work.path, work) for work in find_work_elsewhere(git, workspace.tree, workspace.indexer, paths)
        )
    print(_json(by_path) if options.format == "json" else _text(by_path, len(paths), is_named=bool(options.paths)))
    return PASSED


def _json(by_path: dict[str, list[WorkElsewhere]]) -> str:
    def row(work: WorkElsewhere) -> dict[str, str]:
        latest = work.latest
        return {
            "branch": work.branch,
            "commit": latest.commit,
            "author": latest.author.name,
            "date": latest.author.date,
        }

    assets = [{"path": path, "branches": list(map(row, works))} for path, works in by_path.items()]
    return json.dumps({"assets": assets}, indent=2)


def _text(by_path: dict[str, list[WorkElsewhere]], count: int, *, is_named: bool) -> str:
    if not (count or is_named):
        return "No asset is edited here. Name one, or a folder."
    lines = [line for path, works in by_path.items() for line in (path, *(f"  {work.summary}" for work in works))]
    lines.append(f"Changed on other branches: {len(by_path) or 'none'} of {counted(count, 'assets')}.")
    lines.append("Not seen: work that is not pushed, or not fetched. `git fetch` brings the latest.")
    return "\n".join(map(printable, lines))
