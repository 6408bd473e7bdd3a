"""Times whole processes, and weighs the largest of them."""

import statistics
import subprocess
import sys
from typing import NamedTuple


class Measure(NamedTuple):
    seconds: float
    megabytes: float


# The system counts a parent's memory against the child that it forks, so a bare interpreter starts each command.
_LAUNCHER = """
import os, subprocess, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(os.waitstatus_to_exitcode(status), time.perf_counter() - start, usage.ru_maxrss)
"""


def run_once(command, folder, status):
    """With None for `status`, the command may pass or fail."""
    launched = subprocess.run(
        [sys.executable, "-S", "-c", _LAUNCHER, *command], cwd=folder, stdout=subprocess.PIPE, check=True
    )
    found, seconds, peak = launched.stdout.split()
    if int(found) not in ((0, 1) if status is None else (status,)):
        raise SystemExit(f"{command} in {folder} gave status {int(found)}, not {status}")
    return Measure(float(seconds), int(peak) / (2**20 if sys.platform == "darwin" else 2**10))


def median(measures):
    return Measure(statistics.median(m.seconds for m in measures), max(m.megabytes for m in measures))
