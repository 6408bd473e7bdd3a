"""Surveys many files, reading only those that the cache does not know."""

from collections.abc import Iterable

from flxgate.errors import Failure, ReadError
from flxgate.index.records import Survey
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.cache import Cache, Memo
from flxgate.workers import run_all

_SECONDS_EACH = 0.0005


def survey_all(paths: Iterable[str], snapshot: Snapshot, cache: Cache) -> tuple[dict[str, Survey], dict[str, Failure]]:
    known, known_failures = Memo(cache, "surveys", Survey), Memo(cache, "failures", Failure)
    surveys: dict[str, Survey] = {}
    failures: dict[str, Failure] = {}
    pending = []
    for path in paths:
        stamp = snapshot.stamp(path)
        if survey := known.get(path, stamp):
            surveys[path] = survey
        elif (failure := known_failures.get(path, stamp)) and not _has_arrived(failure, snapshot):
            failures[path] = failure
        else:
            pending.append(path)
    if not pending:
        return surveys, failures
    from flxgate.index.survey_reader import survey_file

    for path, answer in zip(pending, run_all(survey_file, snapshot, pending, _SECONDS_EACH), strict=True):
        stamp = snapshot.stamp(path) if snapshot.is_unchanged(path) else ""
        if isinstance(answer, Survey):
            surveys[path] = answer
            known.put(path, stamp, answer)
        else:
            failures[path] = answer
            if answer.rule != ReadError.rule:  # A file that is only locked, or half written, fails that way too.
                known_failures.put(path, stamp, answer)
    return surveys, failures


def _has_arrived(failure: Failure, snapshot: Snapshot) -> bool:
    return failure.pointer is not None and snapshot.may_have_content(failure.pointer, failure.path)
