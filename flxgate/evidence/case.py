"""Gathers the evidence on every project of a snapshot, and on the commits that it is compared with."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property

from flxgate.errors import FatalError
from flxgate.evidence import from_git
from flxgate.evidence.affected import affected_files, with_what_they_need
from flxgate.evidence.evidence import Evidence, Geometry
from flxgate.evidence.needs import needs_of, possible_redirectors
from flxgate.evidence.references import find_broken_references
from flxgate.exports.format import require_current_format
from flxgate.exports.inventory import Inventory
from flxgate.index.indexer import Indexer
from flxgate.index.project_index import ProjectIndex
from flxgate.index.records import Survey
from flxgate.merges.dropped_work import find_dropped_work
from flxgate.project.layout import stray_sources
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.changes import Changes, changes_since, commits_being_joined
from flxgate.snapshot.earlier import Earlier
from flxgate.snapshot.worktree import WorkingTree


class Base:
    """A commit that the change starts from. A merge has one for each side."""

    def __init__(self, changes: Changes, indexer: Indexer, snapshot: Snapshot, now: list[ProjectIndex]) -> None:
        self.changes = changes
        self.snapshot = Earlier(snapshot, snapshot.git, changes) if snapshot.git and changes.touched else snapshot
        self._indexer = indexer
        self._now = now

    @cached_property
    def indexes(self) -> list[ProjectIndex]:
        if not self.changes.touched:
            return self._now
        unchanged: dict[str, Survey] = {}
        for index in self._now:
            unchanged |= index.surveys
        for path in self.changes.touched:
            unchanged.pop(path, None)
        return self._indexer.index(self.snapshot, is_history=True, at_hand=unchanged)

    def index_of(self, folder: str) -> ProjectIndex | None:
        return next((index for index in self.indexes if index.project.folder == folder), None)

    def evidence(self, now: list[Evidence], measured: Iterable[str] = ()) -> list[Evidence]:
        """Enough to tell which of today's findings it has too. The geometry in `measured` is measured in any case."""
        faulty = {path for item in now for path in item.geometry.failures}
        for item in now:
            files = item.geometry.measured.items()
            faulty.update(path for path, file in files if any(v.has_faults for v in file.verdicts.values()))
        if faulty:
            faulty |= self.changes.deleted  # A faulty file may only have moved.
        faulty.update(measured)
        ignored = {path for item in now for path in item.ignored_exports}
        earlier = []
        for inventory in map(Inventory, self.indexes):
            geometry = _measure(inventory, [path for path in inventory.project.geometry if path in faulty])
            still_ignored = ignored.intersection(export.path for export in inventory.exports if not export.exists)
            earlier.append(Evidence(inventory, geometry=geometry, ignored_exports=still_ignored))
            find_broken_references(earlier[-1], looks_on_disk=False)
        return earlier


class Case:
    """One run of `check`. Creating it does all the reading, and any fetching."""

    def __init__(self, snapshot: Snapshot, indexer: Indexer, since: str = "", *, fetch_lfs: bool = False) -> None:
        """`since` is the base of a check that covers only what the change concerns."""
        self.snapshot = snapshot
        self._indexer = indexer
        self._since = since
        self._asked_for: set[tuple[str, str]] = set()
        self._gather()
        # What has just arrived may need more, so this goes round until nothing does.
        while fetch_lfs and self._fetch():
            self._gather()
        self._add_dropped_work(fetch_lfs)
        self.lists_everything = isinstance(snapshot, WorkingTree) and not since
        self.strays = stray_sources(
            snapshot, [item.index.project for item in self.evidence], indexer.config_of(snapshot)
        )
        self.unadded_settings = from_git.unadded_settings(snapshot, [item.index.project for item in self.evidence])

    def against(self, base: Base) -> list[Evidence]:
        """The evidence as it would be if this side of a merge were the only base."""
        return [self._evidence_on(item.inventory, base, base.changes, set()) for item in self.evidence]

    def before(self, changes: Changes, measured: Iterable[str]) -> list[Evidence]:
        """The evidence on the commit that these changes start from, as `Base.evidence` gives it."""
        base = Base(changes, self._indexer, self.snapshot, [item.index for item in self.evidence])
        return base.evidence([], measured)

    def _gather(self) -> None:
        indexes = self._indexer.index(self.snapshot)
        all_changes = self._changes
        has_history = bool(self.snapshot.git and self.snapshot.git.has_commits)
        self.bases = [Base(changes, self._indexer, self.snapshot, indexes) for changes in all_changes if has_history]
        self.scope: set[str] | None = set() if self._since else None
        """The files that the change concerns, or None if all are judged."""
        # In a merge, what came unchanged from the other side is not this commit's change.
        touched = set.intersection(*(changes.touched for changes in all_changes))
        first = self.bases[0] if self.bases else None
        self.evidence = [self._evidence_on(Inventory(index), first, all_changes[0], touched) for index in indexes]

    @cached_property
    def _changes(self) -> list[Changes]:
        git = self.snapshot.git
        if git is None:
            return [Changes("", set(), set(), {})]
        commits = [self._since] if self._since else [git.head, *commits_being_joined(git)]
        return [changes_since(self.snapshot, git, commit) for commit in commits]

    def _evidence_on(self, inventory: Inventory, side: Base | None, changes: Changes, touched: set[str]) -> Evidence:
        require_current_format(inventory)
        index = inventory.index
        base = side.index_of(index.project.folder) if side else None
        evidence = Evidence(inventory, changes, base)
        evidence.wants_every_file = isinstance(self.snapshot, WorkingTree) and not self._since
        for folder in inventory.folders:
            evidence.differences |= {item: folder.difference(item, text) for item, text in folder.texts(folder.stale())}
        evidence.needs = needs_of(inventory, base, touched)
        # The cache may know a file's header, and not the values that this change puts in question.
        if undecoded := {path for path, failure in evidence.unread_on_demand.items() if failure.pointer}:
            wider, cause = evidence.needs.wider | undecoded, evidence.needs.cause or "takes away a name"
            evidence.needs = evidence.needs._replace(wider=wider - evidence.needs.direct, cause=cause)
        evidence.ignored_exports = from_git.ignored_exports(inventory)
        find_broken_references(evidence, looks_on_disk=True)
        evidence.export_advice = from_git.export_advice(self.snapshot)
        if self.scope is not None:
            self.scope |= affected_files(inventory, base, changes) | evidence.needs.direct
        if index.project.geometry:
            self._add_geometry(evidence, touched)
        return evidence

    def _add_geometry(self, evidence: Evidence, touched: set[str]) -> None:
        from flxgate.evidence.geometry import affected_geometry

        inventory = evidence.inventory
        if self.scope is None:
            evidence.geometry = _measure(inventory, inventory.project.geometry)
            if not any(failure.pointer for failure in evidence.geometry.failures.values()):
                return
            affected = affected_geometry(inventory, affected_files(inventory, evidence.base, evidence.changes))
        else:
            affected = affected_geometry(inventory, self.scope)
            evidence.geometry = _measure(inventory, affected)
            rooms = {entry.path for entry in inventory.rooms.entries if {entry.path, entry.source} & self.scope}
            self.scope.update(evidence.geometry.failures)
            for path, measured in evidence.geometry.measured.items():
                if rooms.intersection(measured.verdicts) or touched.intersection(measured.layers):
                    self.scope.add(path)
        failures = (evidence.geometry.failures.get(path) for path in affected)
        absent = {failure.path for failure in failures if failure and failure.pointer}
        evidence.needs = evidence.needs._replace(direct=evidence.needs.direct | absent)

    def _add_dropped_work(self, fetch_lfs: bool) -> None:
        indexes = [item.index for item in self.evidence]
        found = find_dropped_work(self.snapshot, self._indexer, indexes, self._changes, self._since, fetch_lfs)
        for item in self.evidence:
            item.dropped_work = found[item.index.project.folder]

    def _fetch(self) -> bool:
        """The changed files come first, as they tell whether any others are needed."""
        if not self.bases:
            return False
        base = self.bases[0]
        touched = base.changes.touched
        now = {path for item in self.evidence for path in item.needs.direct | possible_redirectors(item.index, touched)}
        before = {path for index in base.indexes for path in with_what_they_need(touched, index) & index.absent}
        before.update(path for item in self.evidence for path in item.geometry.measured if path in base.changes.earlier)
        before.update(path for index in base.indexes for path, item in index.contents.failures.items() if item.pointer)
        has_fetched = self._fetch_from(self.snapshot, "", now)
        # Without its earlier version a file's faults count as new, which is the safe side to err on.
        with suppress(FatalError):
            has_fetched |= self._fetch_from(base.snapshot, base.changes.base, before)
        return has_fetched or self._fetch_from(
            self.snapshot, "", {p for item in self.evidence for p in item.needs.wider}
        )

    def _fetch_from(self, snapshot: Snapshot, commit: str, paths: set[str]) -> bool:
        fresh = sorted(path for path in paths if (commit, path) not in self._asked_for)
        self._asked_for.update((commit, path) for path in fresh)
        snapshot.fetch_lfs(fresh)
        return bool(fresh)


def _measure(inventory: Inventory, paths: list[str]) -> Geometry:
    if not paths:
        return Geometry({}, {})
    from flxgate.evidence.geometry import read_geometry

    return read_geometry(inventory, paths)
