"""What differs from a commit."""

import os
from typing import NamedTuple

from flxgate.errors import FatalError
from flxgate.snapshot.git import Git, split_paths
from flxgate.snapshot.worktree import WorkingTree


class Changes(NamedTuple):
    touched: set[str]
    """Added, modified or deleted."""
    deleted: set[str]


def staged_changes(git: Git) -> Changes:
    """In a merge, what came unchanged from the other side is not this commit's change."""
    changes = _diff(git, "--cached", git.head)
    for other_side in commits_being_joined(git):
        changes.touched.intersection_update(_diff(git, "--cached", other_side).touched)
    return changes


def commits_being_joined(git: Git) -> list[str]:
    """The other sides of a merge in progress."""
    return list(filter(None, map(git.commit, _heads_being_merged() or ["MERGE_HEAD"])))


def is_merging_cleanly() -> bool:
    """Whether this is the hook of a merge that had no conflict, which has written its tree already."""
    return bool(_heads_being_merged())


def _heads_being_merged() -> list[str]:
    # `git merge` runs its hook before it writes MERGE_HEAD, and names the other side in the environment.
    return [name.removeprefix("GITHEAD_").lower() for name in os.environ if name.startswith("GITHEAD_")]


def unstaged_paths(git: Git) -> set[str]:
    return _diff(git).touched


def working_changes(tree: WorkingTree, base: str = "") -> Changes:
    if tree.git is None:
        return Changes(set(), set())
    touched, deleted = _diff(tree.git, base or tree.git.head)
    return Changes(touched | tree.untracked, deleted - tree.untracked)


def merge_base(git: Git, revision: str) -> str:
    commit = git.commit(revision)
    if base := commit and git.commit("HEAD") and git.line("merge-base", commit, "HEAD"):
        return base
    is_shallow = git.line("rev-parse", "--is-shallow-repository") == "true"
    if commit and not is_shallow:
        raise FatalError(f"{revision} and HEAD have no commit in common")
    fetch = f"git fetch{' --unshallow' if is_shallow else ''} {_fetch_arguments(git, revision)}"
    problem = f"no commit that HEAD shares with {revision}" if commit else f"no commit {revision}"
    raise FatalError(f"this {'shallow ' if is_shallow else ''}clone has {problem}. Fetch it with `{fetch}`")


def _fetch_arguments(git: Git, revision: str) -> str:
    remotes = git.line("remote").split()
    remote, _, branch = revision.partition("/")
    if remote in remotes and branch:
        return f"{remote} +refs/heads/{branch}:refs/remotes/{revision}"
    remote = "origin" if "origin" in remotes or not remotes else remotes[0]
    is_branch = not (set(revision) & set("~^@") or set(revision) <= set("0123456789abcdef"))
    return f"{remote} {revision}:{revision}" if is_branch else remote


def _diff(git: Git, *arguments: str) -> Changes:
    options = ("-z", "--name-status", "--no-renames", "--no-relative", "--no-ext-diff", "--ignore-submodules")
    # Unlike the plumbing, `git diff` sees that a file which was only touched is unchanged. It would also
    # note that in the index, so it is given a copy.
    with git.copy_of_index() as environment:
        fields = split_paths(git.run("diff", *options, *arguments, "--", environment=environment))
    statuses = dict(zip(fields[1::2], fields[::2], strict=True))
    return Changes(set(statuses), {path for path, status in statuses.items() if status == "D"})
