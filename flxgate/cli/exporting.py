"""One pass of exporting, on the disk or into the index. The commands and the hook are made of these."""

from collections.abc import Callable
from functools import cache

from flxgate.analysis.applying import Applied, Edit, apply_edits, export_digests, harmless_edits, needed_edits
from flxgate.analysis.plan import Plan
from flxgate.analysis.repository import plan_everything
from flxgate.checks.exports import ignored_exports
from flxgate.checks.findings import Finding
from flxgate.checks.judge import graded
from flxgate.checks.unread import check_unread
from flxgate.cli.console import wants_colour
from flxgate.reports.export_log import export_log
from flxgate.reports.text import finding_lines
from flxgate.rules import ERROR
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.cache import Cache, open_cache
from flxgate.snapshot.changes import Changes, staged_changes
from flxgate.snapshot.git import Git
from flxgate.snapshot.index import Index
from flxgate.snapshot.ledger import Ledger
from flxgate.snapshot.staging import stage
from flxgate.snapshot.worktree import WorkingTree
from flxgate.snapshot.writer import remove_leftovers

Selector = Callable[[str], bool]


def everything(source: str) -> bool:
    return True


class _Pass:
    def __init__(self, snapshot: Snapshot, cache: Cache, is_wanted: Selector, changes: Callable[[], Changes]) -> None:
        self.plans = plan_everything(snapshot, cache)
        ledger = Ledger(snapshot)
        needed = [edit for plan in self.plans for edit in needed_edits(plan, is_wanted)]
        self.edits, self.spared = harmless_edits(needed, snapshot, ledger)
        ledger.record(export_digests(self.plans, self.edits))
        mended = {edit.path for edit in self.edits}
        unread = (finding for plan in self.plans for finding in _unread(plan, is_wanted, changes))
        self.findings = sorted((finding for finding in unread if finding.path not in mended), key=lambda f: f.path)
        cache.save(snapshot.paths)

    @property
    def has_errors(self) -> bool:
        return any(finding.severity == ERROR for finding in self.findings)

    def finding_lines(self) -> list[str]:
        return finding_lines(self.findings, colour=wants_colour())


class DiskExport(_Pass):
    """Creating one brings the working tree's exports up to date."""

    def __init__(self, tree: WorkingTree, cache: Cache, is_wanted: Selector = everything) -> None:
        super().__init__(tree, cache, is_wanted, lambda: Changes(set(), set()))
        remove_leftovers(tree.root, tree.untracked if tree.git else tree.paths)
        self.applied: Applied = apply_edits(tree.root, self.edits, self.spared)
        self._count = sum(is_wanted(export.source) for plan in self.plans for export in plan.exports)

    @property
    def has_failed(self) -> bool:
        return self.has_errors or bool(self.applied.refused)

    def log(self) -> list[str]:
        return [*self.finding_lines(), *export_log(self.applied, self._count)]


class IndexExport(_Pass):
    """The exports that the staged sources call for, so that nothing unstaged can find its way into them."""

    def __init__(self, git: Git, is_wanted: Selector = everything) -> None:
        index = Index(git)
        super().__init__(index, open_cache(index), is_wanted, cache(lambda: staged_changes(git)))
        self._git = git
        self._ignored = git.ignored(edit.path for edit in self.edits if edit.text is not None)
        for plan in self.plans if self._ignored else ():
            sources = {export.path: export.source for export in plan.exports if export.path in self._ignored}
            found = (finding._replace(source=sources[finding.path]) for finding in ignored_exports(set(sources)))
            self.findings += graded(found, plan.project.config)

    def stage(self) -> list[Edit]:
        edits = [edit for edit in self.edits if edit.path not in self._ignored]
        stage(self._git, {edit.path: edit.text for edit in edits})
        return edits


def _unread(plan: Plan, is_wanted: Selector, changes: Callable[[], Changes]) -> list[Finding]:
    needed = {path for source, paths in plan.analysis.dependencies.items() if is_wanted(source) for path in paths}
    needed |= {room.path for room in plan.rooms if is_wanted(room.source)}
    findings = graded(check_unread(plan, changes), plan.project.config)
    return [finding for finding in findings if is_wanted(finding.path) or finding.path in needed]
