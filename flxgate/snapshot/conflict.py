"""The files in conflict, what git was doing when it stopped, and who is on each side."""

import re
from typing import NamedTuple

from flxgate.snapshot.git import Git, split_paths
from flxgate.snapshot.index import Stage
from flxgate.snapshot.trees import entries_at

_MOST_CANDIDATES = "--max-count=20"

Entries = dict[Stage, str]
"""A conflicted file's versions, each written as the index would write it once the conflict is resolved."""


class Side(NamedTuple):
    """One side of a conflict."""

    commit: str
    """Empty if no commit is known to hold it."""
    label: str
    author: str = ""
    """Set for a patch, which has an author and no commit."""


class Operation(NamedTuple):
    """What git was doing when it stopped."""

    name: str
    base: str
    ours: Side
    theirs: Side
    way_on: str
    """The command that finishes it, if one is needed."""
    is_foreseen: bool = False
    """Whether it has not been started, and is only asked about."""

    @property
    def commits(self) -> dict[Stage, str]:
        return {Stage.BASE: self.base, Stage.OURS: self.ours.commit, Stage.THEIRS: self.theirs.commit}


def conflicted_files(git: Git) -> dict[str, Entries]:
    files: dict[str, Entries] = {}
    for entry, _, path in (row.partition("\t") for row in split_paths(git.run("ls-files", "-z", "--unmerged"))):
        files.setdefault(path, {})[Stage(int(entry[-1]))] = f"{entry[:-1]}0"
    return files


def current_side(git: Git) -> Side:
    return Side(git.head, git.branch or commit_label(git, git.head))


def current_operation(git: Git) -> Operation:
    head, here = git.head, current_side(git)
    if theirs := git.commit("MERGE_HEAD"):
        base = git.line("merge-base", head, theirs)
        return Operation("merge", base, here, Side(theirs, commit_label(git, theirs)), "git commit")
    state = next((folder for name in ("rebase-merge", "rebase-apply") if (folder := git.own_dir / name).is_dir()), None)
    if state and (theirs := git.commit("REBASE_HEAD")) and (state / "onto").exists():
        branch, onto = ((state / name).read_text("utf-8", "replace").strip() for name in ("head-name", "onto"))
        ours = Side(head, f"{commit_label(git, onto)}, which you are rebasing onto")
        replayed = Side(theirs, f"{branch.removeprefix('refs/heads/')}, which you are rebasing")
        return Operation("rebase", git.commit(f"{theirs}^"), ours, replayed, "git rebase --continue")
    if theirs := git.commit("CHERRY_PICK_HEAD"):
        picked = Side(theirs, f"{commit_label(git, theirs)}, which you are picking")
        return Operation("cherry-pick", git.commit(f"{theirs}^"), here, picked, "git cherry-pick --continue")
    if reverted := git.commit("REVERT_HEAD"):
        undoing = Side(git.commit(f"{reverted}^"), f"the undoing of {reverted[:10]}")
        return Operation("revert", reverted, here, undoing, "git revert --continue")
    if squashed := re.search(r"^commit ([0-9a-f]{40,})$", _note(git, "SQUASH_MSG"), re.MULTILINE):
        theirs = git.commit(squashed[1])  # The branch's tip is listed first.
        branch_side = Side(theirs, f"{commit_label(git, squashed[1])}, which you are squashing")
        return Operation("squash", theirs and git.line("merge-base", head, theirs), here, branch_side, "git commit")
    if (git.own_dir / "rebase-apply/applying").exists():
        headers = dict(re.findall(r"^(\w+): (.*)", _note(git, "rebase-apply/info"), re.MULTILINE))
        patch = Side("", f'the patch "{headers.get("Subject", "")}"', headers.get("Author", ""))
        return Operation("run of git am", "", here, patch, "git am --continue")
    # `git cherry-pick -n` notes only the commit's message, and a stash pop notes nothing.
    if subject := _note(git, "MERGE_MSG").partition("\n")[0]:
        search = ("--fixed-strings", f"--grep={subject}", "--ignore-missing", "--all", "FETCH_HEAD", f"^{head}")
        theirs = _holder_of_theirs(git, git.line("rev-list", _MOST_CANDIDATES, *search, "--"))
        name = commit_label(git, theirs) if theirs else f'"{subject}"'
        picked = Side(theirs, f"{name}, which you are picking")
        return Operation("cherry-pick", theirs and git.commit(f"{theirs}^"), here, picked, "git commit")
    stashes = git.line("rev-list", _MOST_CANDIDATES, "--walk-reflogs", "--ignore-missing", "refs/stash", "--")
    if stash := _holder_of_theirs(git, stashes):
        return Operation("stash pop", git.commit(f"{stash}^"), here, Side(stash, "your stashed changes"), "")
    # As after `git switch -m` or `git apply --3way`.
    return Operation("working tree", "", here, Side("", "your uncommitted changes"), "")


def _note(git: Git, name: str) -> str:
    file = git.own_dir / name
    return file.read_text("utf-8", "replace") if file.exists() else ""


def _holder_of_theirs(git: Git, commits: str) -> str:
    """The first of these that has their side of every conflict."""
    files = conflicted_files(git)
    theirs = {path: entries[Stage.THEIRS] for path, entries in files.items() if Stage.THEIRS in entries}
    return next((commit for commit in commits.split() if files and entries_at(git, commit, files) == theirs), "")


def commit_label(git: Git, commit: str) -> str:
    """A branch that it is the tip of, or else its id."""
    names = git.line("for-each-ref", f"--points-at={commit}", "--format=%(refname:short)", "refs/heads", "refs/remotes")
    return next((name for name in names.splitlines() if not name.endswith("HEAD")), commit[:10])


def authors(git: Git, base: str, commit: str, path: str) -> list[str]:
    """Who changed a file on one side, the latest first."""
    revisions = [f"{base}..{commit}"] if base else ["-1", commit]
    names = git.line("log", "--no-show-signature", "--format=%aN", *revisions, "--", f":(top,literal){path}")
    return list(dict.fromkeys(names.splitlines()))
