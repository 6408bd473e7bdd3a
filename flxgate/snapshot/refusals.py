"""Says why a file could not be changed. Windows gives the same "Access is denied" for several causes."""

import os
import stat
from pathlib import Path

READ_ONLY = "it is read-only. Make it writable or, if Git LFS made it so, take its lock with `git lfs lock`"
HELD_OPEN = "another program, such as the editor or a viewer, has it open. Close it there, then try again"

_SHARING_VIOLATION = 32


def is_read_only(file: Path) -> bool:
    return os.path.isfile(file) and not file.stat().st_mode & stat.S_IWUSR


def is_held_open(file: Path) -> bool:
    """Only Windows minds. Renaming a file to its own name changes nothing, but is refused as replacing it would be."""
    real = os.path.realpath(file)  # In the disk's own letter case.
    try:
        os.rename(real, real)
    except OSError as error:
        return getattr(error, "winerror", None) == _SHARING_VIOLATION and os.path.isfile(real)
    return False


def why_refused(file: Path, error: OSError) -> str:
    if isinstance(error, PermissionError):
        if is_held_open(file):
            return HELD_OPEN
        if is_read_only(file) and os.access(file, os.R_OK):
            return READ_ONLY
    return error.strerror or str(error)
