"""Finds the assets of which a merge may lack one side's work."""

from collections.abc import Iterator
from typing import NamedTuple

from flxgate.index.indexer import Indexer
from flxgate.merges.records import File, MergedAsset
from flxgate.project.paths import assets_among
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.changes import Changes, changes_between, changes_since, commit_being_replayed
from flxgate.snapshot.git import Git
from flxgate.snapshot.stored import Commit
from flxgate.snapshot.trees import entries_at


class Merges(NamedTuple):
    """Looks into the merges of one repository. It keeps nothing of one merge while it looks at the next."""

    git: Git
    snapshot: Snapshot
    indexer: Indexer
    fetch_lfs: bool

    def in_progress(self, against_parents: list[Changes]) -> Iterator[MergedAsset]:
        if len(against_parents) > 1:
            yield from self._of_merge("", against_parents)
        else:
            yield from self._of_replay(against_parents[0])

    def since(self, base: str) -> Iterator[MergedAsset]:
        for line in self.git.line("rev-list", "--merges", "--parents", f"{base}..HEAD", "--").splitlines():
            merge, *parents = line.split()
            yield from self._of_merge(merge, [changes_between(self.git, parent, merge) for parent in parents])

    def _of_replay(self, against_head: Changes) -> Iterator[MergedAsset]:
        """A rebase, a squash or a cherry-pick has two sides too, though its commit will name only one."""
        theirs, base = commit_being_replayed(self.git)
        if theirs and base:
            yield from self._of_merge("", [against_head, changes_since(self.snapshot, self.git, theirs)], base)

    def _of_merge(self, merge: str, against_parents: list[Changes], known_base: str = "") -> Iterator[MergedAsset]:
        for against in against_parents:
            others = [changes.base for changes in against_parents if changes is not against]
            if not (others and assets_among(against.touched)):
                continue
            if base := known_base or self.git.line("merge-base", against.base, *others):
                yield from self._of_side(merge, changes_between(self.git, base, against.base), against, others[0])

    def _of_side(self, merge: str, by_side: Changes, by_merge: Changes, other: str) -> Iterator[MergedAsset]:
        base, side = by_side.base, by_merge.base
        if not (paths := assets_among(by_side.touched & by_merge.touched)):
            return
        old_paths = self.renames(by_side, side)
        new_paths = {old: new for new, old in self.renames(by_merge, merge).items()}
        paths -= set(old_paths.values())
        places = {*paths, *old_paths.values(), *new_paths.values()}
        in_other = entries_at(self.git, other, places)
        in_result = entries_at(self.git, merge, places) if merge else {}
        for path in sorted(paths):
            old_path, new_path = old_paths.get(path, path), new_paths.get(path, path)
            other_path = new_path if new_path in in_other else old_path
            yield MergedAsset(
                merge,
                base,
                side,
                base=File(old_path, by_side.earlier.get(old_path, "")),
                side=File(path, by_merge.earlier.get(path, "")),
                other=File(other_path, in_other.get(other_path, "")),
                result=File(new_path, in_result.get(new_path, "")),
            )

    def renames(self, changes: Changes, commit: str, *, with_redirectors: bool = False) -> dict[str, str]:
        """The old path, by the new one. With no commit, the changes lead to the snapshot.

        Finding those that left a redirector costs a look at every asset that was changed.
        """
        assets = assets_among(changes.touched)
        in_old, in_new = assets & changes.earlier.keys(), assets - changes.deleted
        left = in_old if with_redirectors else in_old - in_new
        if not (left and in_new - in_old):
            return {}
        from flxgate.comparison.renames import find_renames
        from flxgate.comparison.versions import Version

        old = Version(Commit(self.git, changes.base), self.indexer)
        new = Version(Commit(self.git, commit) if commit else self.snapshot, self.indexer)
        if self.fetch_lfs:
            old.fetch(left)
            new.fetch(in_new - (in_old - left))
        return find_renames(old, new, in_old, in_new)
