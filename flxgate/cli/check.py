"""`flxgate check`"""

import os
import sys
from argparse import Namespace
from pathlib import Path

from flxgate.analysis.repository import plan_changes, plan_everything
from flxgate.checks.baseline import baseline_text, read_baseline, without_accepted
from flxgate.checks.coverage import unread_settings_notes
from flxgate.checks.findings import Report
from flxgate.checks.judge import judge
from flxgate.cli.console import FAILED, PASSED, wants_colour
from flxgate.errors import FatalError
from flxgate.project.config import BASELINE_FILE
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.cache import open_cache
from flxgate.snapshot.changes import Changes, merge_base, staged_changes, working_changes
from flxgate.snapshot.index import Index
from flxgate.snapshot.locate import open_working_tree, require_repository
from flxgate.snapshot.worktree import WorkingTree
from flxgate.snapshot.writer import write_file


def run(options: Namespace) -> int:
    if options.fetch_lfs and options.since is None:
        raise FatalError("--fetch-lfs goes with --since. To fetch everything, run `git lfs fetch`")
    if options.update_baseline and not options.all:
        raise FatalError("--update-baseline goes with --all")
    report = _judge(options)
    _print(report, options.format)
    if options.junit:
        from flxgate.reports.junit import junit_report

        _save(options.folder / options.junit, junit_report(report))
    if options.html:
        from flxgate.reports.html_report import html_report

        _save(options.folder / options.html, html_report(report))
    return FAILED if report.error_count else PASSED


def _judge(options: Namespace) -> Report:
    snapshot: Snapshot
    since: Changes | None = None
    if options.all:
        snapshot = open_working_tree(options.folder)
    else:
        git = require_repository(options.folder, "Use `flxgate check --all`")
        if options.since is None:
            snapshot = Index(git)
        else:
            snapshot = WorkingTree(git.root, git)
            since = working_changes(snapshot, merge_base(git, options.since))

    def find_changes() -> Changes:
        return since or (working_changes(snapshot) if isinstance(snapshot, WorkingTree) else staged_changes(git))

    cache = open_cache(snapshot, is_enabled=not options.no_cache)
    plans = (
        plan_changes(snapshot, cache, since, fetch_lfs=options.fetch_lfs)
        if since
        else plan_everything(snapshot, cache, with_geometry=True)
    )
    report = judge(plans, find_changes)
    cache.save(snapshot.paths)
    report.notes.extend(unread_settings_notes(snapshot, [plan.project for plan in plans]))
    baseline = _record_baseline(report, snapshot) if options.update_baseline else read_baseline(snapshot)
    return report if baseline is None else without_accepted(report, baseline)


def _record_baseline(report: Report, snapshot: Snapshot) -> str:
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
    elif form == "github":
        from flxgate.reports.github import github_log, step_summary

        sys.stdout.write(github_log(report))
        if summary_file := os.environ.get("GITHUB_STEP_SUMMARY"):
            with open(summary_file, "ab") as stream:
                stream.write(step_summary(report).encode())
    else:
        from flxgate.reports.text import text_report

        sys.stdout.write(text_report(report, colour=wants_colour()))


def _save(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(text.encode())
