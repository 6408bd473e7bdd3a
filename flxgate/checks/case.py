"""Gathers the evidence on every project of a snapshot, and on the commits that it is compared with."""

from collections.abc import Collection, Iterator
from functools import cached_property

from flxgate.change import on_disk
from flxgate.change.affected import affected_files, affected_geometry
from flxgate.change.bases import Base, fork_points
from flxgate.change.elsewhere import work_on_edits
from flxgate.change.left_behind import half_maps, half_renames
from flxgate.change.needs import needs_of
from flxgate.change.reach import Effect, Reach, effects_of
from flxgate.change.sound_blueprints import SoundBlueprints
from flxgate.checks.evidence import Evidence
from flxgate.checks.fetching import Fetcher
from flxgate.checks.findings import Finding
from flxgate.checks.registry import RULES
from flxgate.exports.format import require_current_format
from flxgate.exports.inventory import Inventory
from flxgate.grouping import grouped
from flxgate.index.indexer import Indexer
from flxgate.index.records import Geometry
from flxgate.merges.dropped_work import find_dropped_work
from flxgate.names.audit import Audit
from flxgate.names.earlier import Earlier
from flxgate.names.lost_values import retyped_values, values_in_renamed_components
from flxgate.names.resolver import Resolver
from flxgate.project.layout import project_of, stray_sources
from flxgate.project.project import Project
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.changes import Changes, changes_since, commit_being_replayed, commits_being_joined
from flxgate.snapshot.worktree import WorkingTree


class Case:
    """One run of `check`. Creating it does all the reading, and any fetching."""

    def __init__(self, snapshot: Snapshot, indexer: Indexer, since: str = "", *, fetch_lfs: bool = False) -> None:
        """`since` is the base of a check that covers only what the change concerns."""
        self.snapshot = snapshot
        self._indexer = indexer
        self._since = since

        self.lists_everything = isinstance(snapshot, WorkingTree) and not since
        self._gather()
        # What has just arrived may need more, so this goes round until nothing does.
        fetcher = Fetcher(snapshot)
        while fetch_lfs and self.bases and fetcher.fetch(self.evidence, self.bases[0], self._forks):
            self._gather()
        self._add_dropped_work(fetch_lfs)
        if not isinstance(snapshot, WorkingTree):
            self._add_work_elsewhere()
        self.strays = stray_sources(snapshot, self._projects, indexer.config_of(snapshot))
        self.unadded_settings = on_disk.unadded_settings(snapshot, self._projects)

    def evidence_at(self, base: Base, files: set[str], *, with_every_user: bool = True) -> list[Evidence]:
        """Evidence on an earlier commit, limited to what tells whether it had the faults of some files."""
        wanted = files | base.changes.deleted  # A faulty file may only have moved.
        ignored = {path for item in self.evidence for path in item.ignored_exports}
        projects = [resolver.index.project for resolver in base.resolvers]
        earlier = []
        for resolver in base.resolvers:
            inventory = Inventory(resolver.index)
            versions = self._earlier(resolver, projects, base)
            item = Evidence(inventory, Audit(resolver, versions, only=wanted, with_every_user=with_every_user))
            item.geometry = _measure(inventory, [path for path in inventory.project.geometry if path in wanted])
            item.ignored_exports = ignored.intersection(
                export.path for export in inventory.exports if not export.exists
            )
            for now in (now for now in self.evidence if now.breaches):
                from flxgate.checks.team_rules import findings_of_base

                if base.version_of(now.index.project, self._projects) is resolver:
                    item.breaches = findings_of_base(item, now.index.project.config, wanted)
            earlier.append(item)
        return earlier

    def remember_verdicts(self, findings: list[Finding]) -> None:
        # References to packages are followed on every run, whatever is remembered.
        faulty = {path for finding in findings if finding.rule != "missing-reference" for path in finding.files}
        for item in self._sound:
            item.remember(faulty)

    def base_at(self, changes: Changes) -> Base:
        return Base(changes, self._indexer, self.snapshot, self._indexes)

    def _gather(self) -> None:
        self._indexes = self._indexer.index(self.snapshot)
        self._projects = [index.project for index in self._indexes]
        has_history = bool(self.snapshot.git and self.snapshot.git.has_commits)
        self.bases = [self.base_at(changes) for changes in self._changes if has_history]
        self._forks = [self.base_at(changes) for changes in self._changes_since_forks]
        self._sound: list[SoundBlueprints] = []
        self.scope: set[str] | None = set() if self._since else None
        """The files that the change concerns, or None if all are judged."""
        # In a merge, what came unchanged from the other side is not this commit's change.
        touched = set.intersection(*(changes.touched for changes in self._changes))
        self.evidence = [self._evidence_on(Inventory(index), touched) for index in self._indexes]

    @cached_property
    def _changes(self) -> list[Changes]:
        git = self.snapshot.git
        if git is None:
            return [Changes("", set(), set(), {})]
        commits = [self._since] if self._since else [git.head, *commits_being_joined(git)]
        return [changes_since(self.snapshot, git, commit) for commit in commits]

    @cached_property
    def _changes_since_forks(self) -> list[Changes]:
        git = self.snapshot.git
        if git is None or not self._changes[0].touched or len(self._changes) > 1:
            return []
        forks = fork_points(git, self._since) if self._since else commit_being_replayed(git)[:1]
        return [changes_since(self.snapshot, git, commit) for commit in forks if commit]

    def _earlier(self, resolver: Resolver, projects: list[Project], own: Base | None = None) -> list[Earlier]:
        """Sets today's version, or that of the base `own`, against each other commit that the change came from."""
        if own is not None and own not in self.bases:
            return []
        earlier = []
        for base in (*self.bases, *self._forks):
            touched = base.changes.touched | (own.changes.touched if own else set())
            if base is not own and touched and (before := base.version_of(resolver.index.project, projects)):
                # What the base lost since a fork was judged then, except for the files that this change brings.
                users = self._changes[0].touched if base in self._forks else None
                earlier.append(Earlier(resolver, before, touched, users))
        return earlier

    def _evidence_on(self, inventory: Inventory, touched: set[str]) -> Evidence:
        require_current_format(inventory)
        index, changes = inventory.index, self._changes[0]
        resolver = Resolver(index)
        earlier = self._earlier(resolver, self._projects)
        is_contained = not changes.deleted and all(map(_is_contained, earlier))
        sound: Collection[str] = ()
        if not isinstance(self.snapshot, WorkingTree):
            self._sound.append(SoundBlueprints(index, self._indexer.cache, is_contained=is_contained))
            sound = self._sound[-1].known - changes.touched
        audit = Audit(resolver, earlier, changes.touched, sound=sound)
        before = self.bases[0].version_of(index.project, self._projects) if self.bases else None
        evidence = Evidence(inventory, audit, changes, before.index if before else None)
        evidence.wants_every_file, evidence.is_contained = self.lists_everything, is_contained
        for folder in inventory.folders:
            evidence.differences |= {item: folder.difference(item, text) for item, text in folder.texts(folder.stale())}
        # Finding these shows which further files are needed, and which of those cannot be read.
        _ = audit.breaks
        if audit.earlier:
            evidence.retyped_values = list(retyped_values(audit, evidence.fitting.types))
            evidence.renamed_components = list(values_in_renamed_components(audit))
        _ = evidence.cook.plugins
        wanted = {path for rule in RULES.values() if rule.wants for path in rule.wants(evidence)}
        if index.project.config.settings.policies:
            from flxgate.checks.team_rules import findings_of_change

            evidence.breaches, for_policies = findings_of_change(evidence, index.project.config)
            wanted |= for_policies
        evidence.needs = needs_of(inventory, audit.resolver, touched, _effects(evidence.change), wanted)
        evidence.ignored_exports = on_disk.ignored_exports(inventory)
        evidence.unadded = on_disk.unadded_packages(self.snapshot, (item.now.location for item in audit.loose_ends))
        if self.bases:
            added = changes._replace(touched=touched)
            evidence.half_maps, evidence.half_renames = half_maps(index, added), half_renames(index, added)
        evidence.raw_packages = on_disk.raw_packages(index, changes._replace(touched=touched), self.lists_everything)
        evidence.export_advice = on_disk.export_advice(self.snapshot)
        if self.scope is not None:
            self.scope |= affected_files(inventory, audit, changes.touched) | evidence.needs.direct
        if index.project.geometry:
            self._add_geometry(evidence, touched)
        return evidence

    def _add_geometry(self, evidence: Evidence, touched: set[str]) -> None:
        inventory = evidence.inventory
        if self.scope is None:
            evidence.geometry = _measure(inventory, inventory.project.geometry)
            if not any(failure.pointer for failure in evidence.geometry.failures.values()):
                return
            affected = affected_geometry(inventory, affected_files(inventory, evidence.audit, evidence.changes.touched))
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
        found = find_dropped_work(self.snapshot, self._indexer, self._indexes, self._changes, self._since, fetch_lfs)
        for item in self.evidence:
            item.dropped_work = found[item.index.project.folder]

    def _add_work_elsewhere(self) -> None:
        works = work_on_edits(self.snapshot, self._indexer, self._projects, self._changes[0].touched)
        by_project = grouped((project_of(work.path, self._projects), work) for work in works)
        for item in self.evidence:
            item.work_elsewhere = by_project.get(item.index.project, [])


def _effects(change: Earlier | None) -> Iterator[Effect]:
    if change:
        yield from effects_of(change)
        yield from (rule.effect(change) for rule in RULES.values() if rule.effect)


def _is_contained(change: Earlier) -> bool:
    return not change.altered and all(effect.reach < Reach.EVERYTHING for effect in _effects(change))


def _measure(inventory: Inventory, paths: list[str]) -> Geometry:
    if not paths:
        return Geometry({}, {})
    from flxgate.index.geometry import read_geometry

    return read_geometry(inventory.index, inventory.rooms.data, paths)
