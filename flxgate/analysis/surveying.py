"""Surveys many files, reading only those that the cache does not know."""

from collections.abc import Iterable

from flxgate.analysis.results import ABSENT, Failure, Survey, failure
from flxgate.analysis.workers import run_all
from flxgate.errors import LfsMissingError
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.cache import Cache, FileMemo

_SECONDS_EACH = 0.0005


def survey_all(paths: Iterable[str], snapshot: Snapshot, cache: Cache) -> tuple[dict[str, Survey], dict[str, Failure]]:
    memo = FileMemo(snapshot, cache, "surveys")
    surveys: dict[str, Survey] = {}
    failures: dict[str, Failure] = {}
    pending = []
    for path in paths:
        if remembered := memo.get(path):
            surveys[path] = Survey(*remembered)
        else:
            pending.append(path)
    if pending:
        from flxgate.analysis.survey import survey_file

        for path, (answer, pointer) in zip(
            pending, run_all(survey_file, snapshot, pending, _SECONDS_EACH), strict=True
        ):
            if isinstance(answer, Failure):
                failures[path] = answer
                continue
            if pointer:
                snapshot.pointers[path] = pointer
            memo.put(path, answer if answer.digest or answer.name else answer[:3])
            surveys[path] = answer
    for path in [path for path, survey in surveys.items() if survey.kind == ABSENT]:
        del surveys[path]
        failures[path] = failure(path, LfsMissingError())
    return surveys, failures
