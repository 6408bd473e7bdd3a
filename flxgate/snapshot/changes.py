"""What differs from a commit."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from flxgate.errors import FatalError
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.git import Git, split_paths
from flxgate.snapshot.index import RAW_DIFF, Index, staged_diff
from flxgate.snapshot.worktree import WorkingTree


class Changes(NamedTuple):
    """How a snapshot differs from a commit."""

    base: str
    """The commit."""
    touched: set[str]
    """Added, modified or deleted."""
    deleted: set[str]
    earlier: dict[str, str]
    """The commit's entry for each touched file that it has, written as the index would."""


def changes_since(snapshot: Snapshot, git: Git, base: str) -> Changes:
    if isinstance(snapshot, Index) and base == git.head:
        return _changes(base, snapshot.diff_with_head)
    if not isinstance(snapshot, WorkingTree):
        return _changes(base, git.run(*staged_diff(base)))
    changes = _changes(base, _diff_with_disk(git, base))
    untracked = snapshot.untracked
    return changes._replace(touched=changes.touched | untracked, deleted=changes.deleted - untracked)


def changes_between(git: Git, base: str, commit: str) -> Changes:
    return _changes(base, git.run("diff-tree", "-r", *RAW_DIFF, base, commit, "--"))


def commits_being_joined(git: Git) -> list[str]:
    """The other sides of a merge in progress."""
    listed = git.own_dir / "MERGE_HEAD"
    return _heads_being_merged() or (listed.read_text().split() if listed.exists() else [])


def commit_being_replayed(git: Git) -> tuple[str, str]:
    """In a squash, a cherry-pick or a rebase, the commit whose work is being brought here, and its base."""
    if not any((git.own_dir / note).exists() for note in ("MERGE_MSG", "SQUASH_MSG")):
        return "", ""
    from flxgate.snapshot.conflict import current_operation

    operation = current_operation(git)
    return ("", "") if operation.name == "revert" else (operation.theirs.commit, operation.base)


def is_rebasing(git: Git) -> bool:
    return any((git.own_dir / name).is_dir() for name in ("rebase-merge", "rebase-apply"))


def is_merging_cleanly() -> bool:
    """Whether this is the hook of a merge that had no conflict, which has written its tree already."""
    return bool(_heads_being_merged())


def _heads_being_merged() -> list[str]:
    # `git merge` runs its hook before it writes MERGE_HEAD, and names the other side in the environment.
    return [name.removeprefix("GITHEAD_").lower() for name in os.environ if name.startswith("GITHEAD_")]


def staged_paths(git: Git, base: str) -> set[str]:
    """Those that the index has otherwise than a commit."""
    return set(split_paths(git.run("diff-index", "--cached", "-z", "--name-only", "--no-renames", base, "--")))


def unstaged_paths(git: Git) -> set[str]:
    return _changes("", _diff_with_disk(git)).touched


def differing_paths(git: Git, folder: Path, revisions: list[str], pathspecs: list[str]) -> set[str]:
    """Those that `git diff` would list if it were run in this folder."""
    return _changes("", _diff_with_disk(git, *revisions, folder=folder, pathspecs=pathspecs)).touched


def merge_base(git: Git, revision: str, other: str = "HEAD") -> str:
    commit = git.commit(revision)
    if base := commit and (tip := git.commit(other)) and git.line("merge-base", commit, tip):
        return base
    is_shallow = git.is_shallow
    if commit and not is_shallow:
        raise FatalError(f"{revision} and {other} have no commit in common")
    fetch = f"git fetch{' --unshallow' if is_shallow else ''} {_fetch_arguments(git, revision)}"
    problem = f"no commit that {other} shares with {revision}" if commit else f"no commit {revision}"
    raise FatalError(f"this {'shallow ' if is_shallow else ''}clone has {problem}. Fetch it with `{fetch}`")


def _fetch_arguments(git: Git, revision: str) -> str:
    remotes = git.line("remote").split()
    remote, _, branch = revision.partition("/")
    if remote in remotes and branch:
        return f"{remote} +refs/heads/{branch}:refs/remotes/{revision}"
    remote = "origin" if "origin" in remotes or not remotes else remotes[0]
    is_branch = not (set(revision) & set("~^@") or set(revision) <= set("0123456789abcdef"))
    return f"{remote} {revision}:{revision}" if is_branch else remote


def _diff_with_disk(git: Git, *revisions: str, folder: Path | None = None, pathspecs: Sequence[str] = ()) -> bytes:
    # Unlike the plumbing, `git diff` sees that a file which was only touched is unchanged. It would also
    # note that in the index, so it is given a copy.
    with git.copy_of_index() as environment:
        command = ("-c", "diff.autoRefreshIndex=true", "diff", *RAW_DIFF, "--no-relative", "--no-ext-diff")
        return git.run(*command, *revisions, "--", *pathspecs, environment=environment, folder=folder)


def _changes(base: str, listing: bytes) -> Changes:
    fields = split_paths(listing)
    changes = Changes(base, set(fields[1::2]), set(), {})
    for row, path in zip(fields[::2], fields[1::2], strict=True):
        old_mode, _, old_id, _, status = row[1:].split()
        if int(old_mode):
            changes.earlier[path] = f"{old_mode} {old_id} 0"
        if status == "D":
            changes.deleted.add(path)
    return changes
