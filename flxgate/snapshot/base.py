"""What the index, a commit and the working tree have in common."""

import hashlib
import io
import json
import os
import re
import stat
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from flxgate import limits
from flxgate.errors import Failure, LfsMissingError, NeverPushedError, Pointer, ReadError
from flxgate.snapshot.git import Git
from flxgate.snapshot.lfs import LARGEST_POINTER, LfsStore, read_pointer

DISK_STAMP = "@"
"""Starts a stamp that is made of a file's size and times. Any other stamp is the id of its content."""

CONFLICT_MARKER = re.compile(r"^(?:<{7}|>{7})(?: |$)", re.MULTILINE)


class SymbolicLinkError(ReadError):
    """A link could lead anywhere on the machine, so none is followed."""

    def __init__(self) -> None:
        cause = "it is a symbolic link, or lies behind one, and flxgate follows none"
        super().__init__(cause, mend="Commit the file itself")


class Snapshot(ABC):
    """A set of files. Paths are from the root, with forward slashes."""

    def __init__(self, root: Path, git: Git | None) -> None:
        self.root = root
        self.git = git
        self.lfs = LfsStore(git) if git else None
        self.submodules: list[str] = []
        self.untracked: set[str] = set()
        """The files that no commit would hold unless they were added. Only the working tree has any."""

    @property
    @abstractmethod
    def paths(self) -> Collection[str]: ...

    @abstractmethod
    def stamp(self, path: str) -> str:
        """A token that changes whenever the file does, without reading it. Empty if none can be trusted."""

    @abstractmethod
    def open_raw(self, path: str) -> BinaryIO:
        """The bytes as they are stored, which may be an LFS pointer."""

    @abstractmethod
    def prepare(self, paths: Iterable[str]) -> None:
        """Says that these files will be read, so that a partial clone can fetch them all in one go."""

    def is_unchanged(self, path: str) -> bool:
        """Whether the file is still as it was when it was stamped."""
        return True

    def include_ignored(self, folder: str) -> None:  # noqa: B027 (the index has no ignored files)
        """Adds the files in a folder that git ignores."""

    def may_have_arrived(self, failures: Collection[Failure]) -> list[str]:
        """Of some files that were not read, the LFS pointers that are worth another try. It reads nothing."""
        if self.git is None or (lfs := self.lfs) is None:
            return []
        # Content reaches the working tree through the store, where a prune leaves its folder. Listing those folders
        # rules out most of a clone's absent files, and a look for each would take seconds.
        folders = lfs.folders({failure.pointer.oid[:2] for failure in failures if failure.pointer})
        never_pushed = self.git.never_pushed

        def is_here(path: str, pointer: Pointer) -> bool:
            return lfs.has(pointer) or self._size_on_disk(path) == pointer.size

        return [
            failure.path
            for failure in failures
            if (pointer := failure.pointer)
            # That the remote lacks a file holds only for the run which asked it.
            and (
                failure.mend
                or (never_pushed and pointer.oid in never_pushed)
                or (folders and pointer.oid[:4] in folders and is_here(failure.path, pointer))
            )
        ]

    def fetch_lfs(self, paths: list[str]) -> None:
        if self.lfs:
            self.lfs.fetch(paths)

    @contextmanager
    def open(self, path: str) -> Iterator[BinaryIO]:
        try:
            with self.open_stream(path) as stream:
                yield stream
        except OSError as error:
            raise ReadError(f"reading it failed: {error.strerror}") from None

    def open_stream(self, path: str) -> BinaryIO:
        """The file's real content. The caller closes it."""
        try:
            return self.through_lfs(self.open_raw(path), path)
        except OSError as error:
            mend = "Check its permissions, and what has it open"
            raise ReadError(f"it cannot be opened: {error.strerror}", mend=mend) from None

    def is_absent(self, path: str) -> bool:
        """Whether it is an LFS pointer whose content is not here."""
        try:
            self.open_stream(path).close()
        except ReadError as error:
            return isinstance(error, LfsMissingError)
        return False

    def through_lfs(self, stream: BinaryIO, path: str = "") -> BinaryIO:
        """The stream itself or, if it holds a pointer, the content from the store."""
        pointer = read_pointer(stream.read(LARGEST_POINTER))
        if pointer is None:
            stream.seek(0)
            return stream
        stream.close()
        if self.lfs and self.lfs.has(pointer):
            return open(self.lfs.file(pointer.oid), "rb")
        # `git lfs prune` can empty the store and leave the very same content in the working tree.
        if path and self._size_on_disk(path) == pointer.size:
            on_disk = open(f"{self.root}/{path}", "rb")  # noqa: SIM115
            if hashlib.file_digest(on_disk, "sha256").hexdigest() == pointer.oid:
                on_disk.seek(0)
                return on_disk
            on_disk.close()
        if self.git and pointer.oid in self.git.never_pushed:
            raise NeverPushedError(pointer)
        raise LfsMissingError(pointer)

    def _size_on_disk(self, path: str) -> int | None:
        try:
            status = os.lstat(f"{self.root}/{path}")
        except OSError:
            return None
        return status.st_size if stat.S_ISREG(status.st_mode) else None

    def read_text(self, path: str, limit: int = limits.TEXT_FILE_BYTES, *, errors: str = "strict") -> str:
        with self.open(path) as stream:
            return read_text(stream, limit, errors)


def read_text(stream: BinaryIO, limit: int, errors: str = "strict") -> str:
    """UTF-8 or UTF-16, with every line end as LF."""
    limits.check_size(stream.seek(0, io.SEEK_END), limit, "it")
    stream.seek(0)
    data = stream.read()
    try:
        text = data.decode(json.detect_encoding(data), errors)
    except UnicodeError:
        raise ReadError("it is neither UTF-8 nor UTF-16 text", mend="Save it as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def refuse_conflicts(text: str) -> str:
    if marker := CONFLICT_MARKER.search(text):
        line = text.count("\n", 0, marker.start()) + 1
        raise ReadError("it holds merge conflict markers", line, mend="Resolve the conflict")
    return text
