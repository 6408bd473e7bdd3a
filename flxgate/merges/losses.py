"""Tells what a merge lacks of one side, and which commits a change undoes."""

from collections.abc import Iterator
from typing import NamedTuple

from flxgate.comparison.contents import compare_contents
from flxgate.comparison.lacking import lacking_changes
from flxgate.comparison.model import Action, Change, Contents
from flxgate.comparison.words import change_lines, tally
from flxgate.errors import Failure
from flxgate.index.indexer import Indexer
from flxgate.merges.reading import Past, PastReader
from flxgate.merges.records import DroppedWork, File, MergedAsset, Overwrite, Suspect
from flxgate.phrases import first_few
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.conflict import authors, commit_label
from flxgate.snapshot.git import Git
from flxgate.snapshot.history import Revision

_DELETION = "its deletion"
_REDIRECTOR = "ObjectRedirector"


class _Step(NamedTuple):
    """What one commit did, or several if the versions between them were not read."""

    revisions: list[Revision]
    before: Contents
    after: Contents | None
    older: list[Revision]


def find_losses(
    suspects: list[Suspect], git: Git, snapshot: Snapshot, indexer: Indexer, fetch_lfs: bool
) -> Iterator[DroppedWork]:
    reader = PastReader(git, snapshot, indexer, (file for suspect in suspects for file in suspect.files), fetch_lfs)
    # The suspects of one asset share versions, which are then read once.
    for suspect in sorted(suspects, key=lambda suspect: suspect.path):
        if not reader.is_asset(suspect.path):
            continue
        if isinstance(suspect, MergedAsset):
            work = _lost_in_merge(suspect, reader, git)
        else:
            work = _lost_in_overwrite(suspect, reader)
        if work:
            yield work


def _lost_in_merge(asset: MergedAsset, reader: PastReader, git: Git) -> DroppedWork | None:
    versions = [reader.past(file) for file in (asset.base, asset.side, asset.other)]
    if asset.merge:
        versions.append(reader.past(asset.result))
    # It may have been done again in a later commit.
    summary, changes, failure = _lacking([*versions, reader.today(asset.result.path)])
    if not (summary or failure):
        return None
    side = asset.side_commit
    label, names = commit_label(git, side), authors(git, asset.base_commit, side, asset.side.path)
    return DroppedWork(asset.result.path, asset.merge, True, side, label, names, summary, changes, failure)


def _lacking(versions: list[Past]) -> tuple[str, str, Failure | None]:
    """A few words on what every result lacks, and the list of it. Or why that cannot be told."""
    contents: list[Contents | None] = []
    for version in versions:
        if isinstance(version, Failure):
            return "", "", version
        contents.append(version)
    base, side, other, *results = contents
    if side is None:
        return _DELETION if all(results) else "", "", None
    lacking = _lacking_in_all(base, side, other, results)
    return tally(lacking), _listed(lacking), None


def _lost_in_overwrite(overwrite: Overwrite, reader: PastReader) -> DroppedWork | None:
    change = overwrite.change
    start, today = reader.past(File(change.path, change.old)), reader.today(change.path)
    result = reader.past(File(change.path, change.new)) if change.commit else today
    if isinstance(start, Failure) or not (isinstance(result, Contents) and isinstance(today, Contents)):
        return None
    # A move leaves a redirector, and the work goes with the asset.
    if result.class_name == _REDIRECTOR or not _changes(start, result):
        return None
    undone: list[Revision] = []
    lacking: list[Change] = []
    others = [revision for revision in overwrite.earlier if not revision.author.is_same_person(change.author)]
    for step in _steps(overwrite.earlier, start, reader):
        by_others = [revision for revision in step.revisions if revision in others]
        if by_others and (found := _undone(step, start, result, today)) and not _only_put_back(step, reader):
            undone += by_others
            lacking += found
        if others[-1] in step.revisions:
            break
    if not undone:
        return None
    label = first_few([revision.commit[:10] for revision in undone], 3)
    names = list(dict.fromkeys(revision.author.name for revision in undone))
    summary, changes = (_DELETION, "") if start is None else (tally(lacking), _listed(lacking))
    return DroppedWork(change.path, change.commit, False, undone[0].commit, label, names, summary, changes)


def _steps(earlier: list[Revision], after: Contents | None, reader: PastReader) -> Iterator[_Step]:
    """A pull brings only the LFS content of its last commit, so the versions on the way there are often absent."""
    pending = []
    for count, revision in enumerate(earlier, 1):
        pending.append(revision)
        if isinstance(before := reader.past(File(revision.path, revision.old)), Contents):
            yield _Step(pending, before, after, earlier[count:])
            pending, after = [], before


def _undone(step: _Step, start: Contents | None, result: Contents, today: Contents) -> list[Change]:
    """What is lacking of a step, if the change from `start` to `result` leaves none of it standing."""
    before, after = step.before, step.after
    done = _changes(before, after)
    if after is None:
        # A new asset may take the name of one that was deleted.
        is_back = len(_standing(done, _changes(result, None))) * 2 > len(done)
        return done if is_back else []
    if start is None or not done or _standing(done, since := _changes(before, result)):
        return []
    taken = done if start is after else _standing(done, _changes(before, start))
    # To set a value anew, or to delete what holds it, is to go on from there. Something must be as it was before.
    altered = {change.key for change in since}
    put_back = {change for change in taken if altered.isdisjoint(_part_and_holders(change))}
    lacking = set(_lacking_in_all(before, after, before, [result, today]) if put_back else ())
    return [change for change in taken if change in lacking] if put_back & lacking else []


def _changes(before: Contents | None, after: Contents | None) -> list[Change]:
    return compare_contents(before, after)[0]


def _part_and_holders(change: Change) -> Iterator[tuple[str, ...]]:
    return (change.key[: length + 1] for length in range(len(change.key)))


def _standing(done: list[Change], others: list[Change]) -> list[Change]:
    """Those of `done` that are among the others too."""
    marks = set(map(_mark, others))
    return [change for change in done if _mark(change) in marks]


def _mark(change: Change) -> tuple[object, ...]:
    """A part that was added stands however it has been edited since. A value stands only as it was set."""
    if change.action is Action.CHANGED:
        return change.key, change.likeness[1]
    return change.key, change.action


def _only_put_back(step: _Step, reader: PastReader) -> bool:
    """Whether it was itself an old copy saved over newer work. To undo that is to mend it."""
    if any(revision.is_revert for revision in step.revisions):
        return False
    versions = (reader.past(File(revision.path, revision.old)) for revision in step.older)
    return any(isinstance(old, Contents) and not _changes(old, step.after) for old in versions)


def _lacking_in_all(
    base: Contents | None, side: Contents, other: Contents | None, results: list[Contents | None]
) -> list[Change]:
    lacking = lacking_changes(base, side, other, results[0])
    for result in results[1:]:
        if lacking and result is not results[0]:
            still = set(lacking_changes(base, side, other, result))
            lacking = [change for change in lacking if change in still]
    return lacking


def _listed(changes: list[Change]) -> str:
    return "\n".join(line for _, line in change_lines(changes, with_ids=True))
