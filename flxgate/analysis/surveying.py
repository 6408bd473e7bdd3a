"""Surveys many files, reading only those that the cache does not know."""

from collections.abc import Iterable

from flxgate.analysis.results import Failure, Survey
from flxgate.analysis.workers import run_all
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.cache import Cache, FileMemo

_SECONDS_EACH = 0.0005


def survey_all(paths: Iterable[str], snapshot: Snapshot, cache: Cache) -> tuple[dict[str, Survey], dict[str, Failure]]:
    memo = FileMemo(snapshot, cache, "surveys")
    surveys: dict[str, Survey] = {}
    failures: dict[str, Failure] = {}
    pending = []
    for path in paths:
        remembered = memo.get(path)
        if remembered is None:
            pending.append(path)
        elif isinstance(remembered, dict):
            failures[path] = Failure(path, **remembered)
        else:
            surveys[path] = Survey(*remembered)
    if not pending:
        return surveys, failures
    from flxgate.analysis.survey import survey_file

    answers = run_all(survey_file, snapshot, pending, _SECONDS_EACH)
    for path, (answer, pointer) in zip(pending, answers, strict=True):
        if pointer:
            snapshot.pointers[path] = pointer
        if isinstance(answer, Survey):
            surveys[path] = answer
            memo.put(path, answer if answer.digest or answer.name else answer[:3])
        else:
            failures[path] = answer
            if answer.is_lasting:
                memo.put(path, {"rule": answer.rule, "message": answer.message, "line": answer.line})
    return surveys, failures
