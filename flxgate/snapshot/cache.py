"""Remembers results between runs. It may be lost, damaged or raced for at any time, and only time is lost."""

import contextlib
import os
import zlib
from collections.abc import Callable, Container, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, Generic, TypeVar

from msgspec import Raw, msgpack

from flxgate.snapshot.base import DISK_STAMP, Snapshot
from flxgate.snapshot.own_code import code_digest
from flxgate.snapshot.writer import remove_leftovers, replace_file

T = TypeVar("T")

# Enough for a file as it is staged, as its base has it and as another branch has it.
_VERSIONS_OF_A_FILE = 3

# Rewriting a large table for a few entries is slow, so those go into a small file beside it until they are many.
_RECENT, _LEAST_TIMES_LARGER = "-recent", 50

_Table = dict[str, tuple[tuple[str, Raw], ...]]
"""By path, each version's key and its encoded value, newest first."""


class Cache:
    """A folder of tables. Every snapshot shares them, so a file that two commits have in common is read once."""

    def __init__(self, folder: Path | None) -> None:
        """With no folder it lasts as long as the process."""
        self._folder = folder
        self._tables: dict[str, _Table] = {}
        self._changed: set[str] = set()
        self._recent: dict[str, set[str]] = {}
        """By table, the paths whose entries its own file lacks."""
        self._decoded: dict[int, tuple[Raw, Any]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Cache, (None,)  # A worker process is given what was prepared for it, and not every table.

    def table(self, name: str) -> _Table:
        if name not in self._tables:
            table, recent = (_load(self._folder / file) if self._folder else {} for file in (name, name + _RECENT))
            table.update(recent)
            self._tables[name], self._recent[name] = table, set(recent)
        return self._tables[name]

    def decoded(self, value: Raw, value_type: Any) -> Any:
        """The base asks for nearly all that the change asked for, so each value is decoded once."""
        if id(value) not in self._decoded:
            self._decoded[id(value)] = value, _decoder(value_type).decode(value)
        return self._decoded[id(value)][1]

    def put(self, name: str, path: str, key: str, value: object) -> None:
        try:
            f"{path}{key}".encode()
            version = (key, Raw(msgpack.encode(value)))
        except (UnicodeError, OverflowError):
            return  # A name that is not Unicode, or a vast number. Such a file is read every time.
        table = self.table(name)
        table[path] = (version, *(other for other in table.get(path, ()) if other != version))[:_VERSIONS_OF_A_FILE]
        self._changed.add(name)
        self._recent[name].add(path)

    def save(self, paths: Container[str] | None = None) -> None:
        """Given all the files that there are, it drops the entries of the others."""
        while self._folder and self._changed:
            name = self._changed.pop()
            table, recent = self._tables[name], self._recent[name]
            is_whole = len(recent) * _LEAST_TIMES_LARGER > len(table)
            kept = table if is_whole else recent
            body = msgpack.encode({path: table[path] for path in kept if paths is None or path in paths})
            with contextlib.suppress(OSError):
                replace_file(self._folder / (name if is_whole else name + _RECENT), _seal(self._folder, body) + body)
                if is_whole:
                    (self._folder / (name + _RECENT)).unlink(missing_ok=True)
                    recent.clear()
                remove_leftovers(self._folder.resolve(), os.listdir(self._folder))


def open_cache(snapshot: Snapshot, *, is_enabled: bool = True) -> Cache:
    return Cache(snapshot.git.own_dir / "flxgate" if is_enabled and snapshot.git else None)


class Memo(Generic[T]):
    """Values of one type in the cache. Each is kept under a file's path and a key made of stamps."""

    def __init__(self, cache: Cache, name: str, value_type: type[T]) -> None:
        self._cache = cache
        # What was read from the disk is kept apart, so that a hook need not load it.
        self._names = (name, f"{name}-on-disk")
        self._value_type: Any = value_type

    def versions(self, path: str, key: str) -> Iterator[T]:
        for known, value in self._cache.table(self._names[DISK_STAMP in key]).get(path, ()):
            if known == key:
                yield self._cache.decoded(value, self._value_type)

    def get(self, path: str, key: str) -> T | None:
        return next(self.versions(path, key), None)

    def get_all(self, paths: Iterable[str], key_of: Callable[[str], str]) -> dict[str, T]:
        """As `get` for each, written for speed, as there may be a hundred thousand."""
        decode, found = _decoder(self._value_type).decode, {}
        tables: dict[bool, _Table] = {}
        for path in paths:
            key = key_of(path)
            if (is_on_disk := DISK_STAMP in key) not in tables:
                tables[is_on_disk] = self._cache.table(self._names[is_on_disk])
            for known, value in tables[is_on_disk].get(path, ()):
                if known == key:
                    found[path] = decode(value)
                    break
        return found

    def put(self, path: str, key: str, value: T) -> None:
        """An empty key is a file that has no stamp, and nothing is kept for it."""
        if key:
            self._cache.put(self._names[DISK_STAMP in key], path, key, value)

    def remember(self, snapshot: Snapshot, path: str, value: T) -> None:
        """For what was just read from one file. Nothing is kept if the file has changed meanwhile."""
        if snapshot.is_unchanged(path):
            self.put(path, snapshot.stamp(path), value)


@cache
def _decoder(value_type: Any) -> Any:
    return msgpack.Decoder(value_type)


def _seal(folder: Path, body: bytes | memoryview) -> bytes:
    return code_digest(folder / "code") + zlib.crc32(body).to_bytes(4)


def _load(file: Path) -> _Table:
    try:
        data = file.read_bytes()
    except OSError:
        return {}
    size = len(_seal(file.parent, b""))
    body = memoryview(data)[size:]
    table: _Table = _decoder(_Table).decode(body) if data[:size] == _seal(file.parent, body) else {}
    return table
