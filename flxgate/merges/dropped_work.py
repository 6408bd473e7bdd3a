"""Finds the work that a change drops. Git's history rules out most changes, and no asset is then read."""

from flxgate.errors import ReadError
from flxgate.index.indexer import Indexer
from flxgate.index.project_index import ProjectIndex
from flxgate.merges.overwrites import find_overwrites
from flxgate.merges.records import DroppedWork, Suspect
from flxgate.merges.sides import Merges
from flxgate.project.layout import project_of
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.changes import Changes, changes_since, commits_being_joined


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
    if not (git and git.has_commits and indexes):
        return found
    merges = Merges(git, snapshot, indexer, fetch_lfs)
    if since:
        merged = list(merges.since(since))
        uncommitted = changes_since(snapshot, git, git.head)
    else:
        merged = list(merges.in_progress(changes))
        uncommitted = changes[0]
    # A merge is judged by its sides, and so is a rebase or a squash for as long as git knows them.
    by_sides = {asset.path for asset in merged if not asset.merge}
    overwrites = find_overwrites(git, None if commits_being_joined(git) else uncommitted, since)
    suspects: list[Suspect] = [*merged]
    suspects += (item for item in overwrites if item.change.commit or item.path not in by_sides)

    by_project = {index.project: index for index in indexes}

    def index_of(path: str) -> ProjectIndex:
        return by_project[project_of(path, list(by_project))]

    def is_judged(path: str) -> bool:
        # A result that cannot be read, as while its conflict is open, is an error already.
        failure = index_of(path).failures.get(path)
        return not ((failure and failure.rule == ReadError.rule) or index_of(path).project.excludes(path))

    if suspects := [suspect for suspect in suspects if is_judged(suspect.path)]:
        from flxgate.merges.losses import find_losses

        for work in find_losses(suspects, git, snapshot, indexer, fetch_lfs):
            found[index_of(work.path).project.folder].append(work)
    return found
