"""`flxgate export`"""

import os
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from flxgate.analysis.applying import Applied, apply_edits, needed_edits
from flxgate.analysis.plan import Plan
from flxgate.analysis.repository import plan_everything
from flxgate.checks.findings import Finding
from flxgate.checks.judge import graded
from flxgate.checks.unread import check_unread
from flxgate.cli.console import FAILED, PASSED, wants_colour
from flxgate.errors import FatalError
from flxgate.reports.export_log import export_log
from flxgate.reports.text import finding_lines
from flxgate.rules import ERROR
from flxgate.snapshot.cache import Cache, open_cache
from flxgate.snapshot.locate import open_working_tree
from flxgate.snapshot.worktree import WorkingTree


def run(options: Namespace) -> int:
    tree = open_working_tree(options.folder)
    export_run = ExportRun(tree, open_cache(tree), _selector(tree, options.folder, options.paths))
    absent = [path for path in options.paths if not _resolved(options.folder, path).exists()]
    if absent and not export_run.applied.removed:
        raise FatalError(f"{absent[0]}: there is no such file or folder")
    export_run.print()
    return FAILED if export_run.has_failed else PASSED


class ExportRun:
    """One pass over the working tree."""

    def __init__(self, tree: WorkingTree, cache: Cache, is_wanted: Callable[[str], bool]) -> None:
        self.plans = plan_everything(tree, cache)
        self.applied = Applied([], [], {})
        self.findings: list[Finding] = []
        self.export_count = 0
        for plan in self.plans:
            apply_edits(plan, needed_edits(plan, is_wanted), self.applied)
            self.findings += self._unread(plan, is_wanted)
            self.export_count += sum(is_wanted(export.source) for export in plan.exports)
        cache.save(tree.paths)

    @property
    def has_failed(self) -> bool:
        return bool(self.applied.refused) or any(finding.severity == ERROR for finding in self.findings)

    def print(self) -> None:
        lines = [
            *finding_lines(self.findings, colour=wants_colour()),
            *export_log(self.applied, self.export_count),
        ]
        print("\n".join(lines), flush=True)

    def _unread(self, plan: Plan, is_wanted: Callable[[str], bool]) -> list[Finding]:
        needed = {path for source, paths in plan.analysis.dependencies.items() if is_wanted(source) for path in paths}
        needed |= {room.path for room in plan.rooms if is_wanted(room.source)}
        findings = graded(check_unread(plan, lambda path: True), plan.project.config)
        return [
            finding
            for finding in sorted(findings, key=lambda finding: finding.path)
            if (is_wanted(finding.path) or finding.path in needed) and finding.path not in self.applied.written
        ]


def _resolved(folder: Path, argument: str) -> Path:
    return (folder / argument.replace("\\", os.sep)).resolve()


def _selector(tree: WorkingTree, folder: Path, arguments: list[str]) -> Callable[[str], bool]:
    if not arguments:
        return lambda source: True
    prefixes = []
    for argument in arguments:
        path = _resolved(folder, argument)
        if not path.is_relative_to(tree.root):
            raise FatalError(f"{argument} is outside {tree.root}")
        prefixes.append("" if path == tree.root else f"{path.relative_to(tree.root).as_posix().lower()}/")

    def is_wanted(source: str) -> bool:
        # The source of copied nodes is their folder.
        source = source.lower()
        is_folder = source.endswith("/")
        return any(f"{source}/".startswith(p) or (is_folder and p.startswith(source)) for p in prefixes)

    return is_wanted
