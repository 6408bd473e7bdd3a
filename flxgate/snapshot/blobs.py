"""Reads git's blobs through one long-lived process."""

import io
import os
import weakref
from collections.abc import Iterable
from functools import cached_property
from typing import Any, BinaryIO

from flxgate.errors import FatalError, ReadError
from flxgate.limits import MEGABYTE
from flxgate.snapshot.git import Git, join_lines

_LARGEST_IN_MEMORY = 16 * MEGABYTE


class Blobs:
    """The content of git's files, by id."""

    def __init__(self, git: Git) -> None:
        self._git = git
        # By process id, so that a forked worker neither shares its parent's pipe nor ends that process.
        self._batches: dict[int, Any] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Blobs, (self._git,)

    def fetch_absent(self, blob_ids: Iterable[str]) -> None:
        """In a partial clone. Left to itself, git would make one request for each file."""
        if not self._git.promisor_remote or not (absent := sorted(set(blob_ids) - self._present)):
            return
        options = ("--no-tags", "--no-write-fetch-head", "--recurse-submodules=no", "--filter=blob:none", "--stdin")
        command = ("-c", "fetch.negotiationAlgorithm=noop", "fetch", *options, "--", self._git.promisor_remote)
        try:
            self._git.download(*command, given=join_lines(absent))
        except FatalError as error:
            raise FatalError(
                f"this is a partial clone that lacks {len(absent)} of the files to be read. "
                f"Connect to {self._git.promisor_remote}, then run this again.\n{error}"
            ) from None
        self._present.update(absent)

    @cached_property
    def _present(self) -> set[str]:
        # Asking about one object would fetch it, and listing them all does not.
        listing = self._git.run("cat-file", "--batch-check=%(objectname)", "--batch-all-objects", "--unordered")
        return set(listing.decode().split())

    def open(self, blob_id: str) -> BinaryIO:
        self.fetch_absent([blob_id])
        if os.getpid() not in self._batches:
            self._batches[os.getpid()] = started = self._git.start("cat-file", "--batch")
            weakref.finalize(self, _end, started, os.getpid())
        batch = self._batches[os.getpid()]
        batch.stdin.write(f"{blob_id}\n".encode())
        batch.stdin.flush()
        header = batch.stdout.readline().split()
        if len(header) != 3:
            del self._batches[os.getpid()]
            raise ReadError(f"git does not have its content ({blob_id})", mend="Run `git fsck`")
        size = int(header[2])
        stream: BinaryIO = io.BytesIO() if size <= _LARGEST_IN_MEMORY else _temporary_file()
        try:
            while size and (chunk := batch.stdout.read(min(size, _LARGEST_IN_MEMORY))):
                size -= stream.write(chunk)
            if batch.stdout.read(1) != b"\n":
                raise ReadError(f"git's copy of it is damaged ({blob_id})", mend="Run `git fsck`")
        except (OSError, ReadError):
            del self._batches[os.getpid()]  # What is left in its pipe would be taken for the next file.
            raise
        stream.seek(0)
        return stream


def _temporary_file() -> BinaryIO:
    import tempfile

    return tempfile.TemporaryFile()


def _end(batch: Any, owner: int) -> None:
    if owner == os.getpid():
        batch.kill()
        batch.communicate()
