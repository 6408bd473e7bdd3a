"""Finds the changes to assets that somebody else had changed lately. Only those can undo another's work."""

import time
from collections.abc import Iterator
from contextlib import suppress

from flxgate.errors import FatalError
from flxgate.merges.records import Overwrite
from flxgate.project.paths import assets_among
from flxgate.snapshot.changes import Changes
from flxgate.snapshot.git import Git
from flxgate.snapshot.history import Author, Revision, next_author, revisions

_RECENT_SECONDS = 30 * 24 * 3600
_MOST_COMMITS = 1000
_MOST_OF_ONE_ASSET = 5


def find_overwrites(git: Git, uncommitted: Changes | None, since: str) -> Iterator[Overwrite]:
    """Each commit after `since` is judged as its hook would have judged it."""
    judged = list(_next_revisions(git, uncommitted)) if uncommitted else []
    if since:
        judged += revisions(git, [git.head, f"^{since}"])
    if not (paths := assets_among({revision.path for revision in judged})):
        return
    start, earliest = since or git.head, min(revision.author.time for revision in judged) - _RECENT_SECONDS
    histories: dict[str, list[Revision]] = {path: [] for path in sorted(paths)}
    older: list[Revision] = []
    with suppress(FatalError):  # A clone without past trees cannot list them offline, and must still commit.
        older = revisions(git, [start, f"^{start}~{_MOST_COMMITS}"], paths, earliest)
    for revision in (*judged, *older):
        if revision.path in histories:
            histories[revision.path].append(revision)
    judged_commits = {revision.commit for revision in judged if not (revision.is_merge or revision.is_revert)}
    for history in histories.values():
        for place, change in enumerate(history):
            # A deletion is plain to see, and nobody makes one by saving an old copy.
            is_saved = change.new or not change.commit
            if change.commit in judged_commits and is_saved:
                earlier = _leading_to(change, history[place + 1 :])
                if not all(revision.author.is_same_person(change.author) for revision in earlier):
                    yield Overwrite(change, earlier)


def _next_revisions(git: Git, changes: Changes) -> Iterator[Revision]:
    paths = assets_among(changes.touched - changes.deleted)
    if paths and not _is_reverting(git):
        author = next_author(git) or Author("", frozenset(), int(time.time()))
        yield from (Revision("", author, author.time, path, changes.earlier.get(path, ""), "") for path in paths)


def _is_reverting(git: Git) -> bool:
    return (git.own_dir / "MERGE_MSG").exists() and bool(git.commit("REVERT_HEAD"))


def _leading_to(change: Revision, older: list[Revision]) -> list[Revision]:
    """The recent commits, the latest first. Each made the version that the one before it in the list changed."""
    line = [change]
    for revision in older:
        if revision.new != line[-1].old:
            continue  # It is on another branch.
        is_recent = revision.time >= change.author.time - _RECENT_SECONDS
        if len(line) > _MOST_OF_ONE_ASSET or not (is_recent and revision.old):
            break
        line.append(revision)
    return line[1:]
