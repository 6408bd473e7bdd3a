"""What the arguments of `flxgate diff` mean, which is what they mean to `git diff`."""

from pathlib import Path
from typing import NamedTuple

from flxgate.errors import FatalError
from flxgate.project.paths import has_wildcard, with_slashes
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.changes import differing_paths, merge_base
from flxgate.snapshot.git import Git
from flxgate.snapshot.index import Index
from flxgate.snapshot.stored import Commit
from flxgate.snapshot.worktree import WorkingTree


class Range(NamedTuple):
    """Two versions of a repository, and the files that differ between them."""

    old: Snapshot
    new: Snapshot
    paths: set[str]
    title: str


def open_range(git: Git, folder: Path, words: list[str], paths: list[str], *, is_staged: bool) -> Range:
    """`words` are revisions, though as in git they may end with paths that need no `--` before them."""
    count = next((place for place, word in enumerate(words) if _is_path(word, folder, git)), len(words))
    commits, names = _commits(git, words[:count])
    if len(commits) > (1 if is_staged else 2):
        raise FatalError("--staged takes one revision at most" if is_staged else "give two revisions at most")
    if is_staged and not commits:
        commits, names = [git.head], ["HEAD"]
    snapshots: list[Snapshot] = [Commit(git, commit) for commit in commits]
    if len(commits) < 2 and (is_staged or not commits):
        snapshots.append(Index(git))
        names.append("the index")
    if len(snapshots) < 2:
        snapshots.append(WorkingTree(git.root, git))
        names.append("the working tree")
    pathspecs = [_pathspec(path) for path in (*words[count:], *paths)]
    changed = differing_paths(git, folder, ["--cached", *commits] if is_staged else commits, pathspecs)
    return Range(snapshots[0], snapshots[1], changed, " to ".join(names))


def _is_path(word: str, folder: Path, git: Git) -> bool:
    return (has_wildcard(word) or (folder / with_slashes(word)).exists()) and not git.commit(word)


def _pathspec(typed: str) -> str:
    """Git expands the wildcards. It minds letter case even where the disk does not, and would then list nothing."""
    return with_slashes(typed if typed.startswith(":") else f":(icase){typed}")


def _commits(git: Git, words: list[str]) -> tuple[list[str], list[str]]:
    if len(words) == 1 and "..." in words[0]:
        first, second = (name or "HEAD" for name in words[0].split("...", 1))
        return [merge_base(git, first, second), _commit(git, second)], [f"where {second} left {first}", second]
    if len(words) == 1 and ".." in words[0]:
        words = [name or "HEAD" for name in words[0].split("..", 1)]
    return [_commit(git, word) for word in words], list(words)


def _commit(git: Git, revision: str) -> str:
    # A tree will do too, such as the empty one.
    found = git.commit(revision) or git.line(
        "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{tree}}"
    )
    if not found:
        raise FatalError(f"this clone has no commit {revision}. Fetch it or, if it is a path, put `--` before it")
    return found
