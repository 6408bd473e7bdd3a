"""Reads git's blobs through one long-lived process."""

import io
import os
import tempfile
from typing import Any, BinaryIO

from flxgate.errors import ReadError
from flxgate.limits import MEGABYTE
from flxgate.snapshot.git import Git

_LARGEST_IN_MEMORY = 16 * MEGABYTE


class Blobs:
    def __init__(self, git: Git) -> None:
        self._git = git
        # By process id, so that a forked worker neither shares its parent's pipe nor ends that process.
        self._batches: dict[int, Any] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Blobs, (self._git,)

    def open(self, blob_id: str) -> BinaryIO:
        if os.getpid() not in self._batches:
            self._batches[os.getpid()] = self._git.start("cat-file", "--batch")
        batch = self._batches[os.getpid()].proc
        batch.stdin.write(f"{blob_id}\n".encode())
        batch.stdin.flush()
        header = batch.stdout.readline().split()
        if len(header) != 3:
            del self._batches[os.getpid()]
            raise ReadError(f"git does not have its content ({blob_id}). Run `git fsck`")
        size = int(header[2])
        stream: BinaryIO = io.BytesIO() if size <= _LARGEST_IN_MEMORY else tempfile.TemporaryFile()  # noqa: SIM115
        try:
            while size and (chunk := batch.stdout.read(min(size, _LARGEST_IN_MEMORY))):
                size -= stream.write(chunk)
            if batch.stdout.read(1) != b"\n":
                raise ReadError(f"git's copy of it is damaged ({blob_id}). Run `git fsck`")
        except (OSError, ReadError):
            del self._batches[os.getpid()]  # What is left in its pipe would be taken for the next file.
            raise
        stream.seek(0)
        return stream
