"""The commits that a change is set against."""

from collections.abc import Sequence
from functools import cached_property

from flxgate.index.indexer import Indexer
from flxgate.index.project_index import ProjectIndex
from flxgate.index.records import Survey
from flxgate.names.resolver import Resolver
from flxgate.project.paths import file_stem
from flxgate.project.project import Project
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.changes import Changes
from flxgate.snapshot.earlier import Earlier
from flxgate.snapshot.git import Git

_MOST_FORKS = 3


class Base:
    """A commit that the change starts from. A merge has one for each side."""

    def __init__(self, changes: Changes, indexer: Indexer, snapshot: Snapshot, now: list[ProjectIndex]) -> None:
        self.changes = changes
        self.snapshot = Earlier(snapshot, snapshot.git, changes) if snapshot.git and changes.touched else snapshot
        self._indexer = indexer
        self._now = now

    @cached_property
    def resolvers(self) -> list[Resolver]:
        """One for each project."""
        if not self.changes.touched:
            return list(map(Resolver, self._now))
        unchanged: dict[str, Survey] = {}
        for index in self._now:
            unchanged |= index.surveys
        for path in self.changes.touched:
            unchanged.pop(path, None)
        return list(map(Resolver, self._indexer.index(self.snapshot, is_history=True, at_hand=unchanged)))

    def version_of(self, project: Project, beside: Sequence[Project]) -> Resolver | None:
        """A project of another commit, as this one has it. `beside` are all of that commit's. It may have moved."""
        by_folder = {item.index.project.folder: item for item in self.resolvers}
        if project.folder in by_folder:
            return by_folder[project.folder]
        folders = {other.folder for other in beside}
        moved = [item for folder, item in by_folder.items() if folder not in folders]
        named = [item for item in moved if file_stem(item.index.project.descriptor) == file_stem(project.descriptor)]
        candidates = named or (moved if len(folders - by_folder.keys()) == 1 else [])
        return candidates[0] if len(candidates) == 1 else None


def fork_points(git: Git, base: str) -> list[str]:
    """The commits before the base that the work since then was built on, and whose names it may use.

    They are where its branch left the base's history, and the last times that it took that history in.
    """
    log = git.line("log", "--no-show-signature", "--boundary", "--format=%m %H %at", f"{base}..HEAD", "--")
    rows = [line.split() for line in log.splitlines()]
    forks = [commit for mark, commit, _ in rows if mark == "-"]
    if not forks:
        return []
    # A rebase moves the fork, but keeps the time at which the work was written.
    began = min(int(time) for mark, _, time in rows if mark != "-")
    before_rebase = git.line("rev-list", "-1", "--first-parent", f"--min-age={began}", forks[-1], "--")
    candidates = dict.fromkeys((before_rebase, forks[-1], *forks))
    return [commit for commit in candidates if commit not in ("", base)][:_MOST_FORKS]
