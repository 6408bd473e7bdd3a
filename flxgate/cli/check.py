"""`flxgate check`"""

import sys
from pathlib import Path
from typing import NamedTuple

from flxgate.checks.case import Case
from flxgate.checks.causes import gathered
from flxgate.checks.coverage import rules_that_are_off
from flxgate.checks.findings import Report
from flxgate.checks.judge import judge
from flxgate.cli.console import FAILED, PASSED, wants_colour
from flxgate.cli.indexing import open_indexer
from flxgate.cli.report_files import ReportFiles
from flxgate.errors import FatalError, ReadError
from flxgate.project.config import BASELINE_FILE
from flxgate.snapshot.base import Snapshot, refuse_conflicts
from flxgate.snapshot.changes import merge_base
from flxgate.snapshot.index import Index
from flxgate.snapshot.locate import open_working_tree, require_repository
from flxgate.snapshot.worktree import WorkingTree
from flxgate.snapshot.writer import write_file
from flxgate.workers import leave_to_the_system


class Options(NamedTuple):
    """The command line of `check`. The defaults are the parser's, for the hook, which does without it."""

    folder: Path
    all: bool = False
    since: str | None = None
    fetch_lfs: bool = False
    format: str = "text"
    junit: str | None = None
    html: str | None = None
    update_baseline: bool = False
    no_cache: bool = False


def run(options: Options) -> int:
    files = ReportFiles(options.folder, options.junit, options.html, options.format)
    with files.saying_if_it_fails():
        if options.fetch_lfs and options.since is None:
            raise FatalError("--fetch-lfs goes with --since. To fetch everything, run `git lfs fetch`")
        if options.update_baseline and not options.all:
            raise FatalError("--update-baseline goes with --all")
        case, report = _judge(options)
        _print(report, options.format)
        sys.stdout.flush()
        if options.junit or options.html:
            from flxgate.checks.heading import heading_of

            files.write(report, heading_of(case, options.since))
        files.write_summary(report)
    leave_to_the_system(case)
    return FAILED if report.error_count else PASSED


def _judge(options: Options) -> tuple[Case, Report]:
    snapshot, since = _snapshot(options)
    indexer = open_indexer(snapshot, has_cache=not options.no_cache)
    try:
        case = Case(snapshot, indexer, since, fetch_lfs=options.fetch_lfs)
        report = judge(case)
        case.remember_verdicts(report.findings)
        baseline = _record_baseline(report, snapshot) if options.update_baseline else _read_baseline(snapshot)
        if baseline is not None:
            from flxgate.checks.baseline import without_accepted

            report = without_accepted(report, baseline, case)
    finally:
        indexer.cache.save(snapshot.paths)
    # The hook would say it again at every commit.
    if options.all or options.since is not None or options.html or options.format != "text":
        report.notes.extend(rules_that_are_off(case))
    return case, gathered(report)


def _snapshot(options: Options) -> tuple[Snapshot, str]:
    """The files to judge and, under --since, their base."""
    if options.all:
        return open_working_tree(options.folder), ""
    git = require_repository(options.folder, "Use `flxgate check --all`")
    if options.since is None:
        return Index(git), ""
    return WorkingTree(git.root, git), merge_base(git, options.since)


def _read_baseline(snapshot: Snapshot) -> str | None:
    try:
        return refuse_conflicts(snapshot.read_text(BASELINE_FILE)) if BASELINE_FILE in snapshot.paths else None
    except ReadError as error:
        raise FatalError(f"{BASELINE_FILE}: {error}") from None


def _record_baseline(report: Report, snapshot: Snapshot) -> str:
    from flxgate.checks.baseline import baseline_text

    baseline = baseline_text(report.findings)
    try:
        write_file(snapshot.root, BASELINE_FILE, baseline)
    except OSError as error:
        raise FatalError(f"could not change {BASELINE_FILE}: {error.strerror}") from None
    report.notes.append(f"Wrote {BASELINE_FILE}. Commit it.")
    return baseline


def _print(report: Report, form: str) -> None:
    if form == "json":
        from flxgate.reports.json_report import json_report

        sys.stdout.write(json_report(report))
    elif form == "gitlab":
        from flxgate.reports.gitlab import gitlab_report

        sys.stdout.write(gitlab_report(report))
    elif form == "github":
        from flxgate.reports.github import github_log

        sys.stdout.write(github_log(report))
    else:
        from flxgate.reports.text import text_report

        sys.stdout.write(text_report(report, colour=wants_colour()))
