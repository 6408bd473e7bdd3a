"""The branches that this clone knows of, and which of them hold each commit that is not merged here."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from flxgate.snapshot.git import Git, join_lines

_IDLE_SECONDS = 45 * 24 * 3600
_MOST_FORMER_TIPS = "--max-count=100"
_FORMAT = "--format=%(HEAD)%00%(refname)%00%(objectname)%00%(committerdate:unix)%00%(upstream)%00%(symref)"


class Branch(NamedTuple):
    """A local branch, or a remote's as it was last fetched."""

    name: str
    tip: str
    time: int
    """When its tip was committed."""
    is_upstream: bool
    """Whether it is where the current branch is pulled from or pushed to."""
    is_trunk: bool


def active_branches(git: Git) -> list[Branch]:
    """Without the current one. Idleness is counted from the latest commit, so an old clone still tells what it knew."""
    rows = [line.split("\0") for line in git.line("for-each-ref", _FORMAT, "refs/heads", "refs/remotes").split("\n")]
    rows = [row for row in rows if len(row) == 6 and row[3]]
    own, upstream = next(((_short(row[1]), row[4]) for row in rows if row[0] == "*"), ("", ""))
    trunks = {row[5] for row in rows}
    since = min(max((int(row[3]) for row in rows), default=0), time.time()) - _IDLE_SECONDS
    branches = []
    for _, ref, tip, committed, _, target in rows:
        name = _short(ref)
        bare = name.partition("/")[2] if ref.startswith("refs/remotes/") else name
        if tip != git.head and not target and (int(committed) >= since or ref == upstream):
            is_trunk = ref in trunks or bare in ("main", "master")
            branches.append(Branch(name, tip, int(committed), ref == upstream or bare == own, is_trunk))
    return branches


def former_tips(git: Git) -> list[str]:
    """Where the current branch has been, as before an amend or a rebase."""
    return git.run("rev-list", "--walk-reflogs", _MOST_FORMER_TIPS, "HEAD@{0}", "--", accept=(0, 128)).decode().split()


def holders(git: Git, tips: Sequence[str]) -> dict[str, int]:
    """By each commit that HEAD lacks, a bit for each of those tips that has it."""
    held: dict[str, int] = {}
    for place, tip in enumerate(tips):
        held[tip] = held.get(tip, 0) | 1 << place
    given = join_lines([*tips, f"^{git.head}"])
    listing = git.line("rev-list", "--topo-order", "--parents", "--ignore-missing", "--stdin", given=given)
    for line in listing.split("\n"):
        commit, *parents = line.split(" ")
        for parent in parents:
            held[parent] = held.get(parent, 0) | held[commit]
    return held


def _short(ref: str) -> str:
    return ref.split("/", 2)[2]
