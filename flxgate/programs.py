"""Finds the programs that are installed."""

import os
import shutil
import sys
from contextlib import chdir
from functools import cache


@cache
def _find(name: str, search_path: str | None) -> str | None:
    # Windows looks in the current folder first, where the repository could have put a program of that name.
    with chdir(os.path.dirname(sys.executable)):
        found = shutil.which(name, path=search_path)
        return found and os.path.abspath(found)


def find_program(name: str) -> str | None:
    return _find(name, os.environ.get("PATH"))
