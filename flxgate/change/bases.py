"""The commits that a change is set against."""

from collections.abc import Sequence
from functools import cached_property
from typing import TypeVar

from flxgate.index.indexer import Indexer
from flxgate.index.project_index import ProjectIndex
from flxgate.index.records import Survey
from flxgate.names.resolver import Resolver
from flxgate.project.paths import PACKAGE_SUFFIXES, file_stem
from flxgate.project.project import Project
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.changes import Changes
from flxgate.snapshot.earlier_files import EarlierFiles
from flxgate.snapshot.git import Git

T = TypeVar("T")

# Dating a commit costs a call of git, and each fork costs an index of what has changed since.
_MOST_DATED, _MOST_FORKS = 24, 5


class Base:
    """A commit that the change starts from. A merge has one for each side."""

    def __init__(self, changes: Changes, indexer: Indexer, snapshot: Snapshot, now: list[ProjectIndex]) -> None:
        self.changes = changes
        self.snapshot = EarlierFiles(snapshot, snapshot.git, changes) if snapshot.git and changes.touched else snapshot
        self._indexer = indexer
        self._now = now

    @cached_property
    def resolvers(self) -> list[Resolver]:
        """One for each project."""
        if not self.changes.touched:
            return list(map(Resolver, self._now))
        if all(map(self._is_edited_in_place, self.changes.touched)):
            self.snapshot.prepare(self.changes.touched)
            return [Resolver(index.with_other_packages(self.snapshot, self.changes.touched)) for index in self._now]
        unchanged: dict[str, Survey] = {}
        for index in self._now:
            unchanged |= index.surveys
        for path in self.changes.touched:
            unchanged.pop(path, None)
        return list(map(Resolver, self._indexer.index(self.snapshot, is_history=True, at_hand=unchanged)))

    def _is_edited_in_place(self, path: str) -> bool:
        """Whether it is a package or an export that both versions have. Such edits leave the projects' layout alone."""
        is_in_both = path in self.changes.earlier and path not in self.changes.deleted
        return is_in_both and path.lower().endswith((*PACKAGE_SUFFIXES, ".txt"))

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
    """The commits before the base that the work since then was written on, and whose names it may use."""
    log = git.line("log", "--no-show-signature", "--boundary", "--format=%m %H %at %ct %P", f"{base}..HEAD", "--")
    rows = [line.split() for line in log.splitlines()]
    forks = [(int(committed), commit) for mark, commit, _, committed, *_ in rows if mark == "-"]
    work = [
        (written, int(committed)) for mark, _, written, committed, *parents in rows if mark != "-" and len(parents) < 2
    ]
    if not forks:
        return []
    found = []
    for written, committed in _spread(work, _MOST_DATED):
        fork = next((commit for time, commit in forks if time <= committed), forks[-1][1])
        # A rebase moves the fork, but keeps the time at which the work was written.
        found.append(git.line("rev-list", "-1", "--first-parent", f"--min-age={written}", fork, "--") or fork)
    found.append(forks[-1][1])
    return _spread([commit for commit in dict.fromkeys(found) if commit != base], _MOST_FORKS)


def _spread(items: list[T], most: int) -> list[T]:
    """Some of them at even steps, with the first and the last."""
    if len(items) <= most:
        return items
    return [items[step * (len(items) - 1) // (most - 1)] for step in range(most)]
