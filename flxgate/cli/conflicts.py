"""`flxgate conflicts`"""

import sys
from pathlib import Path
from typing import NamedTuple

from flxgate.cli.console import FAILED, PASSED, wants_colour
from flxgate.cli.indexing import open_indexer
from flxgate.cli.page_file import PageFile
from flxgate.comparison.conflicts import read_conflicts
from flxgate.exports.conflicted import conflicted_exports
from flxgate.phrases import printable
from flxgate.reports.conflict_report import conflicts_json, conflicts_markdown, conflicts_text
from flxgate.snapshot.conflict import conflicted_files, current_operation
from flxgate.snapshot.disputes import find_disputes, foresee_merge
from flxgate.snapshot.index import Index, Stage
from flxgate.snapshot.locate import require_repository


class Options(NamedTuple):
    """The command line of `conflicts`."""

    folder: Path
    ref: str | None
    format: str
    html: str | None
    fetch_lfs: bool


def run(options: Options) -> int:
    page = PageFile(options.folder, options.html) if options.html else None
    git = require_repository(options.folder, "Run this where git reported the conflict")
    ours = Index(git, Stage.OURS)
    indexer = open_indexer(ours)
    if options.ref is None:
        files, operation = conflicted_files(git), current_operation(git)
        disputes = find_disputes(git, operation, files)
    else:
        operation, disputes = foresee_merge(git, options.ref)
        files = {dispute.path: dispute.entries for dispute in disputes}
    conflicts = read_conflicts(git, operation, disputes, indexer, fetch_lfs=options.fetch_lfs, is_drawn=bool(page))
    generated = conflicted_exports(git, files, indexer.projects(ours, is_history=True))
    told = {path for item in conflicts for path in (item.path, item.ours.change.path, item.theirs.change.path)}
    others = sorted(files.keys() - generated - told)
    indexer.cache.save()
    if options.format == "json":
        sys.stdout.write(conflicts_json(conflicts))
    elif options.format == "markdown":
        sys.stdout.write(conflicts_markdown(conflicts, operation, others))
    else:
        here = options.folder.relative_to(git.root).as_posix()
        sys.stdout.write(conflicts_text(conflicts, operation, others, here, colour=wants_colour()))
        if generated and not (conflicts or operation.is_foreseen):
            print("Only exports are left of that. `flxgate export --stage` resolves them.")
    if page:
        from flxgate.reports.review.pages import conflicts_page

        page.write(conflicts_page(conflicts, operation, others))
    failures = [conflict.failure for conflict in conflicts if conflict.failure]
    if options.format == "json":
        for failure in failures:
            print(printable(f"{failure.path}: not read: {failure.cause}."), file=sys.stderr)
    return FAILED if failures else PASSED
