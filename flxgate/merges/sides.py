"""Finds the assets of which a merge may lack one side's work. Most merges have none, and no asset is then read."""

from collections.abc import Iterator
from typing import NamedTuple

from flxgate.project.paths import DUMP_SUFFIXES, PACKAGE_SUFFIXES
from flxgate.snapshot.changes import Changes, differing_paths
from flxgate.snapshot.git import Git


class MergedSide(NamedTuple):
    """One parent of a merge, with the assets that it changed and that the result has otherwise."""

    merge: str
    """Empty for the merge that is being concluded."""
    base: str
    side: str
    other: str
    paths: list[str]
    changed_by_side: set[str]
    differing: set[str]
    """All the files in which the result is not as this side has it."""


def sides_in_progress(git: Git, against_parents: list[Changes]) -> Iterator[MergedSide]:
    return _sides(git, "", {changes.base: changes.touched for changes in against_parents})


def sides_since(git: Git, base: str) -> Iterator[MergedSide]:
    for line in git.line("rev-list", "--merges", "--parents", f"{base}..HEAD", "--").splitlines():
        merge, *parents = line.split()
        yield from _sides(git, merge, {parent: _between(git, parent, merge) for parent in parents})


def _sides(git: Git, merge: str, differing: dict[str, set[str]]) -> Iterator[MergedSide]:
    parents = list(differing)
    for side in parents if len(parents) > 1 else ():
        assets = {path for path in differing[side] if path.lower().endswith(PACKAGE_SUFFIXES + DUMP_SUFFIXES)}
        others = [parent for parent in parents if parent != side]
        if assets and (base := git.line("merge-base", side, *others)):
            changed = _between(git, base, side)
            if paths := sorted(assets & changed):
                yield MergedSide(merge, base, side, others[0], paths, changed, differing[side])


def _between(git: Git, first: str, second: str) -> set[str]:
    return differing_paths(git, git.root, [first, second], [])
