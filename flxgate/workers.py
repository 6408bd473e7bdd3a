"""Runs one function over many items, in worker processes when that pays."""

import atexit
import gc
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, chdir, nullcontext
from typing import TYPE_CHECKING, Any, TypeVar

from flxgate.errors import FatalError

if TYPE_CHECKING:
    from concurrent.futures import Executor

Context = TypeVar("Context")
Item = TypeVar("Item")
Answer = TypeVar("Answer")

_MOST_WORKERS = 8
# How much work it takes to repay starting workers. A spawned one has to import everything again.
_WORTH_FORKING_SECONDS, _WORTH_SPAWNING_SECONDS = 0.1, 1.0
# Handing a batch over takes time, but the workers finish together only if each gets many.
_BATCH_SECONDS, _FEWEST_BATCHES_EACH = 0.05, 16

_task: tuple[Callable[[Any, Any], Any], Any]


def run_all(
    function: Callable[[Context, Item], Answer], context: Context, items: Sequence[Item], seconds_each: float
) -> Iterator[Answer]:
    """`seconds_each` is a rough guess. Answers come in the items' order."""
    count = _worker_count(len(items) * seconds_each)
    if count < 2:
        yield from _with_progress((function(context, item) for item in items), len(items))
        return

    from concurrent.futures.process import BrokenProcessPool

    pool = _new_pool(count, function, context)
    try:
        batch = min(round(_BATCH_SECONDS / seconds_each), len(items) // (count * _FEWEST_BATCHES_EACH))
        with _outside_the_repository():
            answers = pool.map(_work, items, chunksize=max(1, batch))
        yield from _with_progress(answers, len(items))
    except BrokenProcessPool:
        raise FatalError("a worker process was killed, perhaps for want of memory") from None
    finally:
        pool.shutdown(cancel_futures=True)


def run_isolated(
    function: Callable[[Context, Item], Answer], context: Context, items: Sequence[Item]
) -> Iterator[Answer | None]:
    """For native code, which a bad file can crash. The answer for an item that does so is None."""
    if not items:
        return
    from concurrent.futures.process import BrokenProcessPool

    pool = _new_pool(1, function, context)
    try:
        for item in _with_progress(items, len(items)):
            try:
                with _outside_the_repository():
                    answer = pool.submit(_work, item)
                yield answer.result()
            except BrokenProcessPool:
                pool.shutdown()
                pool = _new_pool(1, function, context)
                yield None
    finally:
        pool.shutdown(cancel_futures=True)


def relax_garbage_collection() -> None:
    """Reading makes millions of small objects, and the usual thresholds spend a tenth of the time on them."""
    gc.set_threshold(1_000_000, 20, 20)
    atexit.register(gc.freeze)  # The system takes the memory back faster than Python does.


def leave_to_the_system(value: object) -> None:
    """For a large result, just before the process ends. In a cycle, it is not freed piece by piece on the way out."""
    cycle = [value]
    cycle.append(cycle)


def _worker_count(seconds: float) -> int:
    if seconds < _WORTH_FORKING_SECONDS:
        return 1
    import multiprocessing

    if multiprocessing.get_start_method() != "fork" and seconds < _WORTH_SPAWNING_SECONDS:
        return 1
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MOST_WORKERS)


def _new_pool(count: int, function: Callable[[Any, Any], Any], context: Any) -> "Executor":
    from concurrent.futures.process import ProcessPoolExecutor

    with _outside_the_repository():
        return ProcessPoolExecutor(count, initializer=_start, initargs=(function, context))


def _outside_the_repository() -> AbstractContextManager[None]:
    """Goes around whatever may start a process: making a pool, and handing it work.

    Unless it is forked, a worker starts as `python -c`, which imports from the current folder first, so a
    repository's own `random.py` would run. PYTHONSAFEPATH is no cure, as `python -E` ignores it.
    """
    import multiprocessing

    return nullcontext() if multiprocessing.get_start_method() == "fork" else chdir(sys.base_prefix)


def _start(function: Callable[[Any, Any], Any], context: Any) -> None:
    import threading

    global _task
    _task = function, context
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The main process answers Ctrl-C.
    threading.Thread(target=_end_with_the_main_process, daemon=True).start()
    relax_garbage_collection()
    gc.freeze()  # What it was started with is never garbage.


def _end_with_the_main_process() -> None:
    """A killed process cannot stop its workers, and whoever reads its output would wait for them for ever."""
    import multiprocessing

    if main_process := multiprocessing.parent_process():
        main_process.join()
        os._exit(1)


def _work(item: Any) -> Any:
    function, context = _task
    return function(context, item)


def _with_progress(answers: Iterable[Answer], total: int) -> Iterable[Answer]:
    if total < 20 or not sys.stderr.isatty():
        return answers
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # Its thread would still be running when the next workers fork.
    return tqdm(answers, total=total, desc="Reading", unit=" files", delay=0.7, leave=False)
