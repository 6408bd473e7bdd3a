"""Finds the work that a change drops. Git's history rules out most changes, and no asset is then read."""

from flxgate.errors import ReadError
from flxgate.index.indexer import Indexer
from flxgate.index.project_index import ProjectIndex
from flxgate.merges.records import DroppedWork
from flxgate.merges.sides import sides_in_progress, sides_since
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.changes import Changes


def find_dropped_work(
    snapshot: Snapshot,
    indexer: Indexer,
    indexes: list[ProjectIndex],
    changes: list[Changes],
    since: str,
    fetch_lfs: bool,
) -> dict[str, list[DroppedWork]]:
    """By each project's folder. `changes` are those against `since`, or else against each parent of the next commit."""
    found: dict[str, list[DroppedWork]] = {index.project.folder: [] for index in indexes}
    git = snapshot.git
    if git is None or not indexes:
        return found
    if sides := list(sides_since(git, since) if since else sides_in_progress(git, changes)):
        from flxgate.merges.reading import read_dropped_work

        for work in read_dropped_work(sides, git, snapshot, indexer, fetch_lfs=fetch_lfs):
            index = next((index for index in indexes[::-1] if work.path.startswith(index.project.folder)), indexes[0])
            # A result that cannot be read, as while its conflict is open, is an error already.
            is_reported = (failure := index.failures.get(work.path)) and failure.rule == ReadError.rule
            if not (is_reported or index.project.excludes(work.path)):
                found[index.project.folder].append(work)
    return found
