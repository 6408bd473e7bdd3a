"""`flxgate check`"""

import sys
from argparse import Namespace
from pathlib import Path

from flxgate.analysis.repository import plan_everything
from flxgate.checks.findings import Report
from flxgate.checks.judge import judge
from flxgate.cli.console import FAILED, PASSED, wants_colour
from flxgate.snapshot.cache import open_cache
from flxgate.snapshot.index import Index
from flxgate.snapshot.locate import open_working_tree, require_repository


def run(options: Namespace) -> int:
    snapshot = (
        open_working_tree(options.folder)
        if options.all
        else Index(require_repository(options.folder, "Use `flxgate check --all`."))
    )
    cache = open_cache(snapshot, is_enabled=not options.no_cache)
    report = judge(plan_everything(snapshot, cache))
    cache.save(snapshot.paths)
    _print(report, options.format)
    if options.junit:
        from flxgate.reports.junit import junit_report

        _save(options.folder / options.junit, junit_report(report))
    return FAILED if report.error_count else PASSED


def _print(report: Report, form: str) -> None:
    if form == "json":
        from flxgate.reports.json_report import json_report

        sys.stdout.write(json_report(report))
    else:
        from flxgate.reports.text import text_report

        sys.stdout.write(text_report(report, colour=wants_colour()))


def _save(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(text.encode())
