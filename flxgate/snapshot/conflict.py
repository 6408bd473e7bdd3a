"""The conflicts of a merge, a rebase, a cherry-pick or a stash pop, and who is on each side."""

import re
from typing import NamedTuple

from flxgate.errors import ReadError
from flxgate.snapshot.git import Git, join_paths, split_paths
from flxgate.snapshot.index import Stage
from flxgate.snapshot.stored import StoredFiles
from flxgate.snapshot.writer import delete_even_if_read_only

_MARKER = re.compile(rb"(?:<{7}|={7}|>{7}|\|{7})(?: .*)?")
_LARGEST_TEXT = 1 << 26

Entries = dict[Stage, str]
"""A conflicted file's versions, each written as the index would write it once the conflict is resolved."""


class Side(NamedTuple):
    """One side of a conflict."""

    commit: str
    """Empty for a stash, of which git keeps no note."""
    label: str


class Operation(NamedTuple):
    """What git was doing when it stopped."""

    name: str
    base: str
    ours: Side
    theirs: Side
    way_on: str
    """The command that finishes it, if one is needed."""


def conflicted_files(git: Git) -> dict[str, Entries]:
    files: dict[str, Entries] = {}
    for entry, _, path in (row.partition("\t") for row in split_paths(git.run("ls-files", "-z", "--unmerged"))):
        files.setdefault(path, {})[Stage(int(entry[-1]))] = f"{entry[:-1]}0"
    return files


def current_operation(git: Git) -> Operation:
    head = git.head
    here = Side(head, git.line("symbolic-ref", "--quiet", "--short", "HEAD") or commit_label(git, head))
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
    if (git.own_dir / "SQUASH_MSG").exists():
        return Operation("merge", "", here, Side("", "the squashed branch"), "git commit")
    return Operation("stash pop", "", here, Side("", "your stashed changes"), "")


def commit_label(git: Git, commit: str) -> str:
    """A branch that it is the tip of, or else its id."""
    names = git.line("for-each-ref", f"--points-at={commit}", "--format=%(refname:short)", "refs/heads", "refs/remotes")
    return next((name for name in names.splitlines() if not name.endswith("HEAD")), commit[:10])


def authors(git: Git, base: str, commit: str, path: str) -> list[str]:
    """Who changed a file on one side, the latest first."""
    if not commit:
        return [name] if (name := git.line("config", "user.name")) else []
    revisions = [f"{base}..{commit}"] if base else ["-1", commit]
    names = git.line("log", "--no-show-signature", "--format=%aN", *revisions, "--", f":(top,literal){path}")
    return list(dict.fromkeys(names.splitlines()))


def is_as_git_left_it(git: Git, path: str, entries: Entries) -> bool:
    """Whether the file on the disk holds nothing but what the conflict's own versions do."""
    file = git.root / path
    if not file.exists():
        return True
    versions = StoredFiles(git, {str(stage): entry for stage, entry in entries.items()})
    # As `git add` would store it, so that LFS and line ends are no difference.
    stored = {git.line("hash-object", *options, "--", path) for options in ((), ("--no-filters",))}
    if any(entry.split()[1] in stored for entry in entries.values()):
        return True
    if file.stat().st_size > _LARGEST_TEXT:
        return False
    # Git leaves markers in a text, and so in an LFS pointer, among the lines of its versions.
    lines = file.read_bytes().splitlines()
    known: set[bytes] = set()
    try:
        for stage in versions.paths:
            with versions.open_raw(stage) as stream:
                known.update(stream.read(_LARGEST_TEXT).splitlines())
    except ReadError:
        return False
    return any(map(_MARKER.fullmatch, lines)) and all(line in known or _MARKER.fullmatch(line) for line in lines)


def take_side(git: Git, path: str, entry: str | None, stage: Stage) -> None:
    """Puts one side's bytes on the disk and in the index. With no entry, that side deleted the file."""
    if entry:
        git.run("checkout-index", "--force", f"--stage={stage:d}", "--", path)
    else:
        delete_even_if_read_only(git.root / path)
    rows = [f"0 {'0' * len(git.head)}\t{path}", *[f"{entry}\t{path}"] * bool(entry)]
    git.run("update-index", "-z", "--index-info", given=join_paths(rows))
