"""Reads the versions of an asset that met in a merge, and tells what its result lacks."""

from collections.abc import Iterable, Iterator
from functools import cache

from flxgate.comparison.conflicts import read_version
from flxgate.comparison.lacking import lacking_changes
from flxgate.comparison.model import Contents
from flxgate.comparison.renames import find_renames
from flxgate.comparison.versions import Version
from flxgate.comparison.words import change_lines, tally
from flxgate.errors import Failure
from flxgate.index.indexer import Indexer
from flxgate.merges.records import DroppedWork
from flxgate.merges.sides import MergedSide
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.conflict import authors, commit_label
from flxgate.snapshot.git import Git
from flxgate.snapshot.stored import Commit


def read_dropped_work(
    sides: Iterable[MergedSide], git: Git, snapshot: Snapshot, indexer: Indexer, *, fetch_lfs: bool
) -> Iterator[DroppedWork]:
    @cache
    def version(commit: str) -> Version:
        return Version(Commit(git, commit) if commit else snapshot, indexer)

    def read(commit: str, path: str) -> Contents | Failure | None:
        return read_version(version(commit), path, fetch_lfs=fetch_lfs)

    for merged in sides:
        old_paths = _renames(version(merged.base), version(merged.side), merged.changed_by_side, fetch_lfs)
        moved = _renames(version(merged.side), version(merged.merge), merged.differing, fetch_lfs)
        new_paths = {old: new for new, old in moved.items()}
        for path in (path for path in merged.paths if path not in old_paths.values()):
            old_path, new_path = old_paths.get(path, path), new_paths.get(path, path)
            other = read(merged.other, new_path) or read(merged.other, old_path)
            versions = [read(merged.base, old_path), read(merged.side, path), other, read(merged.merge, new_path)]
            # It may have been done again in a later commit.
            versions += [read("", new_path)] if merged.merge else []
            if any(lacking := _lacking(versions)):
                names = authors(git, merged.base, merged.side, path)
                yield DroppedWork(new_path, merged.merge, merged.side, commit_label(git, merged.side), names, *lacking)


def _lacking(versions: list[Contents | Failure | None]) -> tuple[str, str, Failure | None]:
    """A few words on what every result lacks, and the list of it. Or why that cannot be told."""
    contents: list[Contents | None] = []
    for version in versions:
        if isinstance(version, Failure):
            return "", "", version
        contents.append(version)
    base, side, other, *results = contents
    if side is None:
        return "its deletion" if all(results) else "", "", None
    first = lacking_changes(base, side, other, results[0])
    for result in results[1:] if first else ():
        still = set(lacking_changes(base, side, other, result))
        first = [change for change in first if change in still]
    return tally(first), "\n".join(line for _, line in change_lines(first, with_ids=True)), None


def _renames(old: Version, new: Version, paths: set[str], fetch_lfs: bool) -> dict[str, str]:
    in_old, in_new = ({path for path in paths if side.has_asset(path)} for side in (old, new))
    if not (in_old - in_new and in_new - in_old):
        return {}
    if fetch_lfs:
        old.fetch(in_old - in_new)
        new.fetch(in_new - in_old)
    return find_renames(old, new, in_old, in_new)
