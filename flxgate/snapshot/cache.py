"""Remembers results between runs. It may be lost, damaged or raced for at any time, and only time is lost."""

import contextlib
import hashlib
import json
import os
import sys
import zlib
from collections.abc import Callable, Container
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.writer import remove_leftovers, replace_file

T = TypeVar("T")


class Table(dict[str, Any]):
    """One entry for each path, so that it is never larger than the repository."""

    is_dirty = False

    def put(self, path: str, entry: object) -> None:
        self[path] = entry
        self.is_dirty = True


class Cache:
    def __init__(self, folder: Path | None) -> None:
        """With no folder it lasts as long as the process."""
        self._folder = folder
        self._tables: dict[str, Table] = {}

    def table(self, name: str) -> Table:
        if name not in self._tables:
            self._tables[name] = Table(_load(self._folder / name) if self._folder else {})
        return self._tables[name]

    def save(self, paths: Container[str]) -> None:
        """Drops the entries of files that are gone."""
        for name, table in self._tables.items():
            if table.is_dirty and self._folder:
                body = json.dumps({path: entry for path, entry in table.items() if path in paths}).encode()
                with contextlib.suppress(OSError):
                    replace_file(self._folder / name, _seal(body) + body)
                    remove_leftovers(self._folder.resolve(), os.listdir(self._folder))
            table.is_dirty = False


def open_cache(snapshot: Snapshot, *, is_enabled: bool = True) -> Cache:
    return Cache(snapshot.git.own_dir / "flxgate" if is_enabled and snapshot.git else None)


class FileMemo:
    """Results that depend on one file alone, kept for as long as its stamp holds."""

    def __init__(self, snapshot: Snapshot, cache: Cache, name: str) -> None:
        self._snapshot = snapshot
        self._table = cache.table(f"{snapshot.name}-{name}")
        self._stamps: dict[str, str] = {}

    def get(self, path: str) -> Any:
        """None if nothing is remembered."""
        stamp = self._snapshot.stamp(path)
        entry = self._table.get(path)
        # Content can enter or leave the LFS store while its pointer stays the same.
        if entry and entry[0] == stamp and (len(entry) == 2 or self._snapshot.has_content(*entry[2:4]) == entry[4]):
            return entry[1]
        self._stamps[path] = stamp
        return None

    def put(self, path: str, value: object) -> None:
        """Follows a `get` that found nothing, and the reading of the file."""
        if stamp := self._stamps.pop(path):
            self._table.put(path, [stamp, value, *self._snapshot.pointers.get(path, ())])

    def recall(self, path: str, compute: Callable[[str], T]) -> T:
        """`compute` gives plain JSON data. Its failures are not remembered."""
        value: T = self.get(path)
        if value is None:
            value = compute(path)
            self.put(path, value)
        return value


@cache
def _code_digest() -> bytes:
    package = Path(__file__).parents[1]
    digest = hashlib.sha256(sys.version.encode())
    for top in (package, package.with_name("schemas")):
        for folder, folders, files in os.walk(top):
            folders[:] = sorted(name for name in folders if name != "__pycache__")
            for name in sorted(files):
                with open(os.path.join(folder, name), "rb") as stream:
                    digest.update(stream.read())
    return digest.digest()


def _seal(body: bytes) -> bytes:
    return _code_digest() + zlib.crc32(body).to_bytes(4)


def _load(file: Path) -> dict[str, Any]:
    try:
        data = file.read_bytes()
    except OSError:
        return {}
    size = len(_seal(b""))
    entries: dict[str, Any] = json.loads(data[size:]) if data[:size] == _seal(data[size:]) else {}
    return entries
