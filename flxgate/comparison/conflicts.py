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
from flxgate.snapshot.disputes import Dispute, side_of
from flxgate.snapshot.git import Git
from flxgate.snapshot.index import Index, Stage
from flxgate.snapshot.stored import Commit, StoredFiles

OURS, THEIRS = "ours", "theirs"
_SIDES = (Stage.OURS, Stage.THEIRS)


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
    """If each side moved it elsewhere, where it was before."""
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
    disputes: list[Dispute],
    indexer: Indexer,
    *,
    fetch_lfs: bool = False,
    is_drawn: bool = False,
) -> list[Conflict]:
    """The files that are no assets are passed over."""
    versions = {
        stage: Version(side_of(git, disputes, stage), indexer, Commit(git, commit) if commit else Index(git, stage))
        for stage, commit in operation.commits.items()
    }
    assets = [item for item in disputes if any(versions[side].has_asset(item.paths[side]) for side in _SIDES)]
    if fetch_lfs:
        entries = {entry: entry for asset in assets for entry in asset.entries.values()}
        StoredFiles(git, entries).fetch_lfs(list(entries))

    def read(asset: Dispute) -> Conflict:
        contents = {
            stage: version.read(path) if version.has_asset(path := asset.paths[stage]) else None
            for stage, version in versions.items()
        }
        return Conflict(asset.path, *(_side(git, operation, asset, stage, contents, is_drawn) for stage in _SIDES))

    conflicts = list(map(read, assets))
    # Labels and parent classes come from other files, and what those need is known only once they are here.
    while fetch_lfs and _fetch_what_is_wanted(versions.values(), conflicts):
        conflicts = [read(asset) if old.failure else old for asset, old in zip(assets, conflicts, strict=True)]
    return conflicts


def _fetch_what_is_wanted(versions: Iterable[Version], conflicts: list[Conflict]) -> bool:
    failures = (side.change.failure for conflict in conflicts for side in (conflict.ours, conflict.theirs))
    wanted = {failure.path for failure in failures if failure and failure.pointer}
    return sum(version.fetch(wanted) for version in versions) > 0


def _side(
    git: Git,
    operation: Operation,
    asset: Dispute,
    stage: Stage,
    contents: dict[Stage, Contents | Failure | None],
    is_drawn: bool,
) -> SideOfAsset:
    is_ours = stage is Stage.OURS
    word, side = (OURS, operation.ours) if is_ours else (THEIRS, operation.theirs)
    base, own, other = contents[Stage.BASE], contents[stage], contents[Stage.THEIRS if is_ours else Stage.OURS]
    path = asset.paths[stage]
    label = _label(git, operation, side, path)
    if path == asset.path:
        change = asset_change(None, path, base, own, is_drawn)
    else:
        change = asset_change(asset.path, path, base, own, is_drawn)
        label += f", where it is {path}"
    if isinstance(base, Failure) or isinstance(own, Failure) or isinstance(other, Failure):
        return SideOfAsset(word, label, change, change.changes)
    return SideOfAsset(word, label, change, lacking_changes(base, own, other, other))


def _label(git: Git, operation: Operation, side: Side, path: str) -> str:
    names = first_few(authors(git, operation.base, side.commit, path), 3) if side.commit else side.author
    return f"{side.label}, by {names}" if names else side.label


def _part(change: Change) -> tuple[str, ...]:
    """The node, the row or the like that it is in. Of the asset's own properties, each is a part."""
    is_field = change.action is Action.CHANGED and change.kind != "asset"
    return (change.kind, change.where or "", change.id) if change.id else change.key[: -1 if is_field else None]
