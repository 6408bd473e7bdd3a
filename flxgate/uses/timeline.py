"""What each commit did to one asset, through its renames."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from flxgate.comparison.assets import asset_change
from flxgate.comparison.model import Action, Aspect, AssetChange, Change, Status
from flxgate.index.indexer import Indexer
from flxgate.merges.reading import PastReader
from flxgate.merges.records import File
from flxgate.merges.sides import Merges
from flxgate.snapshot.cache import Memo
from flxgate.snapshot.changes import changes_between
from flxgate.snapshot.git import Git
from flxgate.snapshot.history import Revision, revisions
from flxgate.snapshot.stored import Commit
from flxgate.text.identifiers import unspaced
from flxgate.workers import run_all

_SECONDS_PER_VERSION = 0.03
_MOST_IN_A_RUN = 8


class Entry(NamedTuple):
    """One commit, and what it did."""

    revision: Revision
    change: AssetChange


class _Step(NamedTuple):
    revision: Revision
    before: File

    @property
    def after(self) -> File:
        return File(self.revision.path, self.revision.new)

    @property
    def old_path(self) -> str | None:
        return None if self.before.path == self.revision.path else self.before.path


class _Told(NamedTuple):
    """What the cache keeps of a comparison."""

    class_name: str | None
    status: Status
    changes: list[Change]
    engines: tuple[str, str] | None


def timeline(path: str, git: Git, indexer: Indexer, *, fetch_lfs: bool) -> list[Entry]:
    """The latest first. Every version takes its labels from HEAD, so that no past commit is listed whole."""
    head = Commit(git, git.head)
    steps = list(_steps(path, Merges(git, head, indexer, fetch_lfs)))
    memo = Memo(indexer.cache, "timelines", dict[str, _Told])
    known = memo.get(path, git.head) or {}
    changes = {
        step: AssetChange(step.revision.path, step.old_path, *known[step.revision.commit])
        for step in steps
        if step.revision.commit in known
    }
    if pending := [step for step in steps if step not in changes]:
        reader = PastReader(
            git, head, indexer, (file for step in pending for file in (step.before, step.after)), fetch_lfs
        )
        # Successive commits share a version, which one worker then reads once.
        runs = [pending[start : start + _MOST_IN_A_RUN] for start in range(0, len(pending), _MOST_IN_A_RUN)]
        compared = run_all(_compare, reader, runs, 0 if fetch_lfs else _SECONDS_PER_VERSION * _MOST_IN_A_RUN)
        changes |= zip(pending, (change for run in compared for change in run), strict=True)
        read = {step.revision.commit: item for step, item in changes.items() if not item.failure}
        told = {
            commit: _Told(item.class_name, item.status, item.changes, item.engines) for commit, item in read.items()
        }
        memo.put(path, git.head, told)
    return [Entry(step.revision, changes[step]) for step in steps]


def only_about(name: str, entries: list[Entry]) -> list[Entry]:
    """A commit that was not read stays, as it may be the one. `Row.Field` names a field of one part."""
    wanted = [unspaced(part) for part in name.split(".") if unspaced(part)]

    def is_about(change: Change) -> bool:
        # What was added or removed whole lists its values.
        whole = () if change.action is Action.CHANGED else re.findall(r"\w+", change.new or change.old or "")
        texts = [text for text in (change.id, change.name, change.where, change.field, *change.shown[:2]) if text]
        if change.aspect is Aspect.NAME:
            texts.append(change.old or "")
        words = {*texts, *(word for text in texts for word in re.split(r'[.\[\]:/"()#>]| of ', text)), *whole}
        return unspaced(name) in (plain := set(map(unspaced, words))) or bool(wanted and plain.issuperset(wanted))

    narrowed = (
        Entry(revision, change._replace(changes=list(filter(is_about, change.changes)), engines=None))
        for revision, change in entries
    )
    return [entry for entry in narrowed if entry.change.changes or entry.change.failure]


def _steps(path: str, merges: Merges) -> Iterator[_Step]:
    git, start = merges.git, merges.git.head
    while start:
        history, start = revisions(git, [start], [path]), ""
        for revision in history:
            parent = "" if revision.old else git.commit(f"{revision.commit}^")
            changes = changes_between(git, parent, revision.commit) if parent else None
            if changes and (old_path := merges.renames(changes, revision.commit, with_redirectors=True).get(path)):
                yield _Step(revision, File(old_path, changes.earlier[old_path]))
                path, start = old_path, parent
                break
            yield _Step(revision, File(path, revision.old))


def _compare(reader: PastReader, steps: list[_Step]) -> list[AssetChange]:
    return [
        asset_change(
            step.old_path, step.after.path, reader.past(step.before), reader.past(step.after), False, for_review=True
        )
        for step in steps
    ]
