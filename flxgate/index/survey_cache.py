"""Surveys many files, reading only those that the cache does not know."""

from collections.abc import Mapping
from itertools import filterfalse

from flxgate.errors import Failure, ReadError
from flxgate.index.records import Survey
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.cache import Cache, Memo
from flxgate.workers import run_all

_SECONDS_EACH = 0.0005


def survey_all(
    paths: list[str], snapshot: Snapshot, cache: Cache, at_hand: Mapping[str, Survey] | None = None
) -> tuple[dict[str, Survey], dict[str, Failure]]:
    known, known_failures = Memo(cache, "surveys", Survey), Memo(cache, "failures", Failure)
    surveys = {path: at_hand[path] for path in paths if path in at_hand} if at_hand else {}
    surveys |= known.get_all(filterfalse(surveys.__contains__, paths), snapshot.stamp)
    pending = list(filterfalse(surveys.__contains__, paths))
    failures = known_failures.get_all(pending, snapshot.stamp)
    for path in snapshot.may_have_arrived(failures.values()):
        del failures[path]
    pending = list(filterfalse(failures.__contains__, pending))
    if not pending:
        return surveys, failures
    from flxgate.index.survey_reader import survey_file

    for path, answer in zip(pending, run_all(survey_file, snapshot, pending, _SECONDS_EACH), strict=True):
        if isinstance(answer, Survey):
            surveys[path] = answer
            known.remember(snapshot, path, answer)
        else:
            failures[path] = answer
            if answer.rule != ReadError.rule:  # A file that is only locked, or half written, fails that way too.
                known_failures.remember(snapshot, path, answer)
    return surveys, failures
