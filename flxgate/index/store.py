"""Reads files through the cache and the workers, and records those that could not be read."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import filterfalse
from typing import Any, BinaryIO, Generic, NamedTuple, TypeVar

from flxgate.errors import DependencyError, Failure, FatalError, ReadError
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.cache import Cache, Memo
from flxgate.workers import run_all

T = TypeVar("T")


class Reader(NamedTuple, Generic[T]):
    """One question that a file answers by itself."""

    table: str
    """The name of its table in the cache."""
    answer_type: type[T]
    read: Callable[[BinaryIO, str], T]
    """It is given the file's content and its path."""
    seconds: float
    """A rough guess for one file."""


class Store:
    """The answers for the files of one snapshot. A file is read only when it is asked about, and then only once."""

    def __init__(self, snapshot: Snapshot, cache: Cache) -> None:
        self.snapshot = snapshot
        self._cache = cache
        self._answers: dict[str, dict[str, Any]] = {}
        self._failures: dict[str, dict[str, Failure]] = {}

    def read(self, reader: Reader[T], paths: Iterable[str]) -> dict[str, T]:
        """Leaves out the files that cannot be read."""
        paths = list(paths)
        answers, failures = self._answers.setdefault(reader.table, {}), self.failures_of(reader)
        is_first = not (answers or failures)
        fresh = paths if is_first else [path for path in paths if path not in answers and path not in failures]
        has_read = bool(fresh) and self._load(reader, fresh, answers, failures)
        # Whatever the cache knew, the answers come in the order of the paths.
        return (
            answers.copy() if is_first and not has_read else {path: answers[path] for path in paths if path in answers}
        )

    def read_one(self, reader: Reader[T], path: str) -> T | None:
        return self.read(reader, [path]).get(path)

    def failures_of(self, reader: Reader[T]) -> dict[str, Failure]:
        """Of the files that were asked about so far."""
        return self._failures.setdefault(reader.table, {})

    def take_failures(self, reader: Reader[T]) -> dict[str, Failure]:
        """For a caller that reports them itself."""
        return self._failures.pop(reader.table, {})

    @property
    def failures(self) -> dict[str, Failure]:
        """Of every reader."""
        return {path: failure for failures in self._failures.values() for path, failure in failures.items()}

    def _load(self, reader: Reader[T], paths: list[str], answers: dict[str, T], failures: dict[str, Failure]) -> bool:
        """Says whether the cache lacked any."""
        snapshot = self.snapshot
        known = Memo(self._cache, reader.table, reader.answer_type)
        known_failures = Memo(self._cache, f"{reader.table}-failures", Failure)
        answers |= known.get_all(paths, snapshot.stamp)
        pending = list(filterfalse(answers.__contains__, paths))
        failed = known_failures.get_all(pending, snapshot.stamp)
        for path in snapshot.may_have_arrived(failed.values()):
            del failed[path]
        failures |= failed
        pending = list(filterfalse(failed.__contains__, pending))
        for path, answer in zip(pending, self._read_files(reader, pending), strict=True):
            if not isinstance(answer, Failure):
                answers[path] = answer
                known.remember(snapshot, path, answer)
                continue
            failures[path] = answer
            # A plain failure with no line may only be of a file that is locked, or half written.
            if answer.rule != ReadError.rule or answer.line:
                known_failures.remember(snapshot, path, answer)
        return bool(pending)

    def _read_files(self, reader: Reader[T], paths: list[str]) -> Iterator[T | Failure]:
        context = (self.snapshot, reader)
        if paths:
            # A reader imports its parser for the first file. Done here, that is not repeated in each forked worker.
            yield read_file(context, paths[0])
            yield from run_all(read_file, context, paths[1:], reader.seconds)


def read_file(context: tuple[Snapshot, Reader[T]], path: str) -> T | Failure:
    snapshot, reader = context
    try:
        with one_file(), snapshot.open_stream(path) as stream:
            return reader.read(stream, path)
    except ReadError as error:
        return error.of(path)


@contextmanager
def one_file() -> Iterator[None]:
    """Whatever goes wrong over one file costs that file alone, and is never a pass."""
    try:
        yield
    except (ReadError, DependencyError, FatalError):
        raise
    except OSError as error:
        raise ReadError(f"reading it failed: {error.strerror}") from None
    except Exception as error:
        from flxgate.crash_log import record_crash

        mend = f"If the editor opens it, please report this with {record_crash(error)}"
        raise ReadError(f"flxgate failed on it ({error!r})", mend=mend) from None
