"""One pass of exporting, on the disk or into the index. The commands and the hooks are made of these."""

from collections.abc import Callable, Container, Iterable

from flxgate.change.needs import needs_of
from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding
from flxgate.checks.judge import graded
from flxgate.checks.rules import ignored_export, lfs_missing, unreadable, unsupported_asset
from flxgate.cli.console import wants_colour
from flxgate.cli.indexing import open_indexer
from flxgate.exports.conflicted import conflicted_exports
from flxgate.exports.edits import Applied, Edit, apply_edits, export_digests, harmless_edits, needed_edits
from flxgate.exports.format import require_current_format, require_known_format
from flxgate.exports.inventory import Inventory
from flxgate.index.indexer import Indexer
from flxgate.names.audit import Audit
from flxgate.names.resolver import Resolver
from flxgate.project.config import ERROR
from flxgate.reports.export_log import change_lines, export_log, left_lines, refusal_lines
from flxgate.reports.text import finding_lines
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.changes import changes_since, commits_being_joined
from flxgate.snapshot.conflict import conflicted_files
from flxgate.snapshot.git import Git
from flxgate.snapshot.index import Index
from flxgate.snapshot.ledger import Ledger
from flxgate.snapshot.staging import stage
from flxgate.snapshot.worktree import WorkingTree
from flxgate.snapshot.writer import remove_leftovers

Selector = Callable[[str], bool]

_RULES = (unreadable.RULE, unsupported_asset.RULE, lfs_missing.RULE, ignored_export.RULE)


def everything(source: str) -> bool:
    return True


def _evidence_on(inventory: Inventory, *, wants_every_file: bool = False) -> Evidence:
    return Evidence(inventory, Audit(Resolver(inventory.index)), wants_every_file=wants_every_file)


class _Pass:
    def __init__(
        self,
        snapshot: Snapshot,
        indexer: Indexer,
        is_wanted: Selector,
        may_upgrade: bool = False,
        conflicted: Container[str] = (),
    ) -> None:
        self._is_wanted = is_wanted
        self.inventories = [Inventory(index) for index in indexer.index(snapshot)]
        for inventory in self.inventories:
            (require_known_format if may_upgrade else require_current_format)(inventory)
        ledger = Ledger(snapshot)
        needed = [edit for inventory in self.inventories for edit in needed_edits(inventory, is_wanted, conflicted)]
        self.edits, self.spared = harmless_edits(needed, snapshot, ledger)
        self.findings: list[Finding] = []
        ledger.record(export_digests(self.inventories, self.edits))
        indexer.cache.save(snapshot.paths)

    @property
    def has_errors(self) -> bool:
        return any(finding.severity == ERROR for finding in self.findings)

    def finding_lines(self) -> list[str]:
        return finding_lines(self.findings, colour=wants_colour())

    def _judge(self, evidence: Iterable[Evidence]) -> None:
        """Finds what stands in the way of the exports that are wanted."""
        is_wanted, mended = self._is_wanted, {edit.path for edit in self.edits}
        for item in evidence:
            needed = {path for source, paths in item.index.dependencies.items() if is_wanted(source) for path in paths}
            needed |= {room.path for room in item.inventory.rooms.entries if is_wanted(room.source)}
            findings = (finding for rule in _RULES for finding in rule.run(item))
            self.findings += (
                finding
                for finding in graded(findings, item.index.project.config)
                if finding.path in item.ignored_exports
                or (finding.path not in mended and (is_wanted(finding.path) or finding.path in needed))
            )
        self.findings.sort(key=lambda finding: finding.path)


class DiskExport(_Pass):
    """Creating one brings the working tree's exports up to date."""

    def __init__(
        self,
        tree: WorkingTree,
        is_wanted: Selector = everything,
        indexer: Indexer | None = None,
        *,
        may_upgrade: bool = False,
    ) -> None:
        super().__init__(tree, indexer or open_indexer(tree), is_wanted, may_upgrade)
        self._judge(_evidence_on(inventory, wants_every_file=True) for inventory in self.inventories)
        remove_leftovers(tree.root, tree.untracked if tree.git else tree.paths)
        self.applied: Applied = apply_edits(tree.root, self.edits, self.spared)

    @property
    def has_failed(self) -> bool:
        return self.has_errors or bool(self.applied.refused)

    def log(self) -> list[str]:
        if self.inventories and not any(inventory.is_committed for inventory in self.inventories):
            done = [*change_lines(self.applied), *refusal_lines(self.applied), *left_lines(self.spared.left)]
            return [*self.finding_lines(), *done, "Exports are off here. `flxgate init --exports` switches them on."]
        count = sum(self._is_wanted(export.source) for inventory in self.inventories for export in inventory.exports)
        return [*self.finding_lines(), *export_log(self.applied, count)]


class IndexExport(_Pass):
    """The exports that the staged sources call for, so that nothing unstaged can find its way into them."""

    def __init__(self, git: Git, is_wanted: Selector = everything) -> None:
        index = Index(git)
        indexer, conflicted = open_indexer(index), set[str]()
        if files := conflicted_files(git):
            conflicted = conflicted_exports(git, files, indexer.projects(index))
            index = Index(git, settled=conflicted)
        super().__init__(index, indexer, is_wanted, conflicted=conflicted)
        self._git = git
        self.sources = {edit.source for edit in self.edits}
        """Those whose staged exports are not what they should be."""
        self._ignored = git.ignored(edit.path for edit in self.edits if edit.text is not None)
        commits = (git.head, *commits_being_joined(git))
        touched = set.intersection(*(changes_since(index, git, commit).touched for commit in commits))
        evidence = [_evidence_on(inventory) for inventory in self.inventories]
        for item in evidence:
            item.needs, item.ignored_exports = needs_of(item.inventory, item.audit.resolver, touched), self._ignored
        self._judge(evidence)

    def stage(self) -> list[Edit]:
        edits = [edit for edit in self.edits if edit.path not in self._ignored]
        stage(self._git, {edit.path: edit.text for edit in edits})
        return edits
