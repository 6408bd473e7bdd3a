"""Writes to the terminal, and turns failures into exit statuses."""

import io
import os
import sys
from collections.abc import Callable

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
        status = command()
        sys.stdout.flush()
    except FatalError as error:
        return _could_not_run(str(error))
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return COULD_NOT_RUN
    except OSError as error:
        return _could_not_run(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except Exception as error:
        from flxgate.crash_log import record_crash

        return _could_not_run(f"this is a fault in flxgate ({error!r}). Please report it with {record_crash(error)}")
    return status


def wants_colour() -> bool:
    understands_escapes = os.name != "nt" or "WT_SESSION" in os.environ
    return sys.stdout.isatty() and understands_escapes and not os.environ.get("NO_COLOR")


def _could_not_run(message: str) -> int:
    from flxgate.phrases import printable_lines

    print("flxgate:", "\n".join(printable_lines(message)), file=sys.stderr)
    return COULD_NOT_RUN
