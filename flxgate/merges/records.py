"""What history makes suspect, and what reading then finds."""

from typing import NamedTuple

from flxgate.errors import Failure
from flxgate.snapshot.history import Revision


class File(NamedTuple):
    """One version of an asset."""

    path: str
    entry: str
    """As the index would write it. Empty if that version has no such file."""


class MergedAsset(NamedTuple):
    """An asset that one side of a merge changed, and that the result has otherwise."""

    merge: str
    """Empty for the merge that is being concluded."""
    base_commit: str
    side_commit: str
    base: File
    side: File
    other: File
    result: File
    """It has no entry until the merge is committed."""

    @property
    def path(self) -> str:
        return self.result.path

    @property
    def files(self) -> list[File]:
        return [self.base, self.side, self.other, self.result]


class Overwrite(NamedTuple):
    """A change to an asset that somebody else had changed lately."""

    change: Revision
    earlier: list[Revision]
    """The commits that led to the version which it changed, the latest first."""

    @property
    def path(self) -> str:
        return self.change.path

    @property
    def files(self) -> list[File]:
        return [File(self.path, entry) for item in (self.change, *self.earlier) for entry in (item.old, item.new)]


Suspect = MergedAsset | Overwrite


class DroppedWork(NamedTuple):
    """What somebody did to an asset, and a merge or a later change lacks."""

    path: str
    commit: str
    """The one that dropped it. Empty for the change that is not committed yet."""
    is_merge: bool
    source: str
    """The commit that has the work."""
    label: str
    authors: list[str]
    summary: str
    changes: str
    failure: Failure | None = None
    """Set if it cannot be told."""


class WorkElsewhere(NamedTuple):
    """What a branch that is not merged here has done to an asset."""

    path: str
    branch: str
    latest: Revision
    base: str
    """The entry of the version that it started from. Empty if it added the asset."""

    @property
    def entries(self) -> tuple[str, str]:
        return self.base, self.latest.new

    @property
    def summary(self) -> str:
        verb = "deleted" if not self.latest.new else "changed" if self.base else "added"
        author = self.latest.author
        return f"{author.name} {verb} it on {self.branch} ({author.date[:10]}, {self.latest.commit[:10]})"
