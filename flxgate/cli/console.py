"""Writes to the terminal, and turns failures into exit statuses."""

import errno
import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from flxgate.errors import FatalError
from flxgate.workers import relax_garbage_collection

PASSED, FAILED, COULD_NOT_RUN, INTERRUPTED = 0, 1, 2, 130


def run_command(command: Callable[[], int]) -> int:
    for stream in (sys.stdout, sys.stderr):
        # A hook on Windows is given a stream in a code page that lacks most names' letters.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    relax_garbage_collection()
    try:
        return _status_of(command)
    finally:
        _drop_unwritable_output()


def _status_of(command: Callable[[], int]) -> int:
    try:
        status = command()
        sys.stdout.flush()
    except FatalError as error:
        return _could_not_run(str(error))
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        return COULD_NOT_RUN if _is_closed_output(error) else _could_not_run(_explained(error))
    except Exception as error:
        from flxgate.crash_log import record_crash

        return _could_not_run(f"this is a fault in flxgate ({error!r}). Please report it with {record_crash(error)}")
    return status


def wants_colour() -> bool:
    understands_escapes = os.name != "nt" or "WT_SESSION" in os.environ
    return sys.stdout.isatty() and understands_escapes and not os.environ.get("NO_COLOR")


def _is_closed_output(error: OSError) -> bool:
    """As after `| head`. Windows reports that as EINVAL, which has other causes too, so the output is tried again."""
    if error.errno not in (errno.EPIPE, errno.EINVAL) or error.filename:
        return False
    try:
        print(flush=True)
    except OSError:
        return True
    return False


def _drop_unwritable_output() -> None:
    """Python would try again as it ends, complain, and change the exit status to 120."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _explained(error: OSError) -> str:
    from flxgate.snapshot.refusals import why_refused

    return f"{error.filename}: {why_refused(Path(str(error.filename)), error)}" if error.filename else str(error)


def _could_not_run(message: str) -> int:
    from flxgate.phrases import printable_lines

    with suppress(OSError):
        print("flxgate:", "\n".join(printable_lines(message)), file=sys.stderr)
    return COULD_NOT_RUN
