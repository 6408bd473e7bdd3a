"""Tells one copy of flxgate's code from another, so that neither takes the other's results from the cache."""

import contextlib
import hashlib
import os
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from flxgate.snapshot.writer import replace_file

_PACKAGE = Path(__file__).parents[1]


@cache
def code_digest(note: Path) -> bytes:
    """Of the content, so that the hook's copy of a release and the user's own share one cache.

    Reading every file would slow each commit. So `note` keeps the digest, for as long as their sizes and times hold.
    """
    files = sorted((*_files_in(str(_PACKAGE)), *_files_in(str(_PACKAGE.with_name("schemas")))))
    stamp = _digest(ascii([_stamp(file) for file in files]).encode())
    with contextlib.suppress(OSError):
        noted = note.read_bytes()
        if noted.startswith(stamp) and len(noted) == 2 * len(stamp):
            return noted[len(stamp) :]
    digest = _digest(b"".join(Path(file).read_bytes() for file in files))
    with contextlib.suppress(OSError):
        replace_file(note, stamp + digest)
    return digest


def _files_in(folder: str) -> Iterator[str]:
    with contextlib.suppress(FileNotFoundError):  # Only a checkout has `schemas`.
        for entry in os.scandir(folder):
            if not entry.is_dir():
                yield entry.path
            elif entry.name != "__pycache__":
                yield from _files_in(entry.path)


def _stamp(file: str) -> tuple[str, int, int, int]:
    status = os.stat(file)
    return file, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(str(sys.version_info[:2]).encode() + data).digest()
