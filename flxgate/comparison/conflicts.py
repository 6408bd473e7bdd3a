"""What each side of a conflict did to an asset."""

from collections.abc import Iterable
from typing import NamedTuple

from flxgate.comparison.assets import asset_change
from flxgate.comparison.lacking import lacking_changes
from flxgate.comparison.model import Action, AssetChange, Change, Contents, Status
from flxgate.comparison.versions import Version
from flxgate.errors import Failure
from flxgate.index.indexer import Indexer
from flxgate.phrases import first_few
from flxgate.snapshot.conflict import Operation, Side, authors
from flxgate.snapshot.git import Git
from flxgate.snapshot.index import Index, Stage
from flxgate.snapshot.stored import Commit

OURS, THEIRS = "ours", "theirs"


class SideOfAsset(NamedTuple):
    """What one side did to the base."""

    word: str
    """`ours` or `theirs`, as git and `flxgate resolve` call it."""
    label: str
    """Its branch and its authors."""
    change: AssetChange
    unique: list[Change]
    """What would have to be done again if the other side were kept."""

    @property
    def has_deleted(self) -> bool:
        return self.change.status is Status.DELETED


class Conflict(NamedTuple):
    """One asset that both sides changed."""

    path: str
    ours: SideOfAsset
    theirs: SideOfAsset

    @property
    def failure(self) -> Failure | None:
        return self.ours.change.failure or self.theirs.change.failure

    @property
    def overlaps(self) -> list[Change]:
        """For each part that the two sides changed differently, one of our changes to it."""
        if self.ours.has_deleted or self.theirs.has_deleted:
            return []
        theirs = {_part(change) for change in self.theirs.unique}
        return list({_part(change): change for change in self.ours.unique if _part(change) in theirs}.values())

    @property
    def better(self) -> SideOfAsset | None:
        """The side to keep so as to leave less to redo. None if it makes no difference, or cannot be told."""
        ours, theirs = (1 if side.has_deleted else len(side.unique) for side in (self.ours, self.theirs))
        if self.failure or (ours == theirs and not (self.ours.has_deleted or self.theirs.has_deleted)):
            return None
        return self.ours if (ours, self.theirs.has_deleted) > (theirs, self.ours.has_deleted) else self.theirs

    def other_than(self, word: str) -> SideOfAsset:
        return self.theirs if word == OURS else self.ours


def read_conflicts(
    git: Git,
    operation: Operation,
    paths: Iterable[str],
    indexer: Indexer,
    *,
    fetch_lfs: bool = False,
    is_drawn: bool = False,
) -> list[Conflict]:
    """`paths` are conflicted files. Those that are no assets are passed over."""
    commits = {Stage.BASE: operation.base, Stage.OURS: operation.ours.commit, Stage.THEIRS: operation.theirs.commit}
    versions = [Version(Index(git, stage), indexer, Commit(git, at) if at else None) for stage, at in commits.items()]
    conflicts = []
    for path in sorted(paths):
        base, ours, theirs = (read_version(version, path, fetch_lfs=fetch_lfs) for version in versions)
        if ours or theirs:
            sides = [
                _side(word, _label(git, operation, side, path), path, (base, own, other), is_drawn)
                for word, side, own, other in (
                    (OURS, operation.ours, ours, theirs),
                    (THEIRS, operation.theirs, theirs, ours),
                )
            ]
            conflicts.append(Conflict(path, *sides))
    return conflicts


def read_version(version: Version, path: str, *, fetch_lfs: bool) -> Contents | Failure | None:
    """None if the version has no asset there."""
    if not version.has_asset(path):
        return None
    contents = version.read(path)
    while fetch_lfs and isinstance(contents, Failure) and version.fetch([contents.path]):
        contents = version.read(path)
    return contents


def _side(
    word: str, label: str, path: str, versions: tuple[Contents | Failure | None, ...], is_drawn: bool
) -> SideOfAsset:
    base, own, other = versions
    change = asset_change(None, path, base, own, is_drawn)
    if isinstance(base, Failure) or isinstance(own, Failure) or isinstance(other, Failure):
        return SideOfAsset(word, label, change, change.changes)
    return SideOfAsset(word, label, change, lacking_changes(base, own, other, other))


def _label(git: Git, operation: Operation, side: Side, path: str) -> str:
    names = authors(git, operation.base, side.commit, path)
    return f"{side.label}, by {first_few(names, 3)}" if names else side.label


def _part(change: Change) -> tuple[str, ...]:
    """The node, the row or the like that it is in. Of the asset's own properties, each is a part."""
    is_field = change.action is Action.CHANGED and change.kind != "asset"
    return (change.kind, change.where or "", change.id) if change.id else change.key[: -1 if is_field else None]
