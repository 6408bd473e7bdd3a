"""The working tree: tracked and untracked files that git does not ignore, or every file where there is no git."""

import hashlib
import io
import os
import stat
import time
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from flxgate.errors import ReadError
from flxgate.snapshot.base import DISK_STAMP, Snapshot, SymbolicLinkError
from flxgate.snapshot.blobs import Blobs
from flxgate.snapshot.git import Git, split_paths
from flxgate.snapshot.lfs import LARGEST_POINTER
from flxgate.snapshot.links import LinkFinder, is_behind_link
from flxgate.snapshot.stored import SUBMODULE_MODE, open_entry

# A file saved this recently could be saved again without its times changing.
_SETTLING_NANOSECONDS = 2_000_000_000
# Readers seek a great deal, which costs less in memory than on the disk.
_LARGEST_READ_WHOLE = 1 << 16
_NEVER_WALKED = (".git", "deriveddatacache")


class WorkingTree(Snapshot):
    """The files on the disk."""

    def __init__(self, root: Path, git: Git | None, paths: list[str] | None = None) -> None:
        """Given `paths`, it lists no folder. Any other file can still be opened."""
        super().__init__(root, git)
        self._started = time.time_ns()
        self._stamps: dict[str, str] = {}
        self._links = LinkFinder(root)
        self._sparse: dict[str, str] = {}
        self._blobs = Blobs(git) if git else None
        if paths is None:
            paths = self._listed(git) if git else list(self._walk(""))
        self._paths = dict.fromkeys(paths)

    @property
    def paths(self) -> Collection[str]:
        return self._paths

    def _listed(self, git: Git) -> list[str]:
        present, deleted = [], set()
        options = ("-t", "--stage", "--cached", "--deleted", "--others", "--exclude-standard")
        for row in split_paths(git.run("ls-files", "-z", *options)):
            if row[0] == "?":
                if row.endswith("/"):  # Another repository.
                    self.submodules.append(row[2:-1])
                else:
                    self.untracked.add(row[2:])
                continue
            entry, _, path = row[2:].partition("\t")
            if entry.startswith(SUBMODULE_MODE):
                self.submodules.append(path)
            elif row[0] == "R":
                deleted.add(path)
            else:
                present.append(path)
                # A sparse checkout leaves these off the disk, which does not delete them.
                if row[0] == "S" and not os.path.lexists(self.root / path):
                    self._sparse[path] = entry
        return [path for path in present if path not in deleted] + sorted(self.untracked)

    def _walk(self, top: str) -> Iterator[str]:
        root = os.path.join(self.root, "")
        for folder, folders, files in os.walk(self.root / top):
            folders[:] = sorted(name for name in folders if name.lower() not in _NEVER_WALKED)
            prefix = os.path.join(folder, "").removeprefix(root).replace(os.sep, "/")
            yield from (prefix + name for name in sorted(files))

    def include_ignored(self, folder: str) -> None:
        if self.git and not is_behind_link(self.root, folder):
            # A disk that ignores case may spell a tracked file otherwise than git does.
            found = [path for path in self._walk(folder) if path not in self._paths]
            known = {path.lower() for path in self._paths} if found else set()
            found = [path for path in found if path.lower() not in known]
            self.untracked.update(found)
            self._paths.update(dict.fromkeys(found))

    def prepare(self, paths: Iterable[str]) -> None:
        if self._blobs and self._sparse:
            self._blobs.fetch_absent(self._sparse[path].split()[1] for path in paths if path in self._sparse)

    def stamp(self, path: str) -> str:
        if path not in self._stamps:
            self._stamps[path] = self._stamp_now(path)
        return self._stamps[path]

    def is_unchanged(self, path: str) -> bool:
        return self.stamp(path) == self._stamp_now(path)

    def _stamp_now(self, path: str) -> str:
        if path in self._sparse:
            return self._sparse[path]
        file = f"{self.root}/{path}"
        try:
            status = os.lstat(file)
            if not stat.S_ISREG(status.st_mode) or self._links.is_in_linked_folder(path):
                return ""
            if status.st_size < LARGEST_POINTER:
                # As git would, so that what is known of an LFS pointer holds in every clone and commit.
                data = _read_whole(file)
                return f"100644 {hashlib.sha1(b'blob %d%c%b' % (len(data), 0, data)).hexdigest()} 0"
        except OSError:
            return ""
        stamp = f"{DISK_STAMP}{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"
        is_settled = max(status.st_mtime_ns, status.st_ctime_ns) < self._started - _SETTLING_NANOSECONDS
        return stamp if is_settled else f"{stamp} for the run of {self._started}"

    def open_raw(self, path: str) -> BinaryIO:
        if self._blobs and path in self._sparse:
            return open_entry(self._sparse[path], self._blobs)
        file = f"{self.root}/{path}"
        status = os.lstat(file)
        if stat.S_ISLNK(status.st_mode) or self._links.is_in_linked_folder(path):
            raise SymbolicLinkError
        if not stat.S_ISREG(status.st_mode):
            raise ReadError("it is not an ordinary file")
        return io.BytesIO(_read_whole(file)) if status.st_size <= _LARGEST_READ_WHOLE else open(file, "rb")


def _read_whole(file: str) -> bytes:
    with open(file, "rb", buffering=0) as stream:
        return stream.read()


class DiskFinder:
    """Looks for files whether or not git knows them, without regard to case and without leaving the root."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._listings: dict[str, dict[str, str]] = {}

    def find(self, path: str) -> str | None:
        found = ""
        for part in path.lower().split("/"):
            if (names := self._listings.get(found)) is None:
                names = self._listings[found] = self._list(found)
            if part not in names:
                return None
            found += f"{names[part]}/"
        return found.removesuffix("/")

    def _list(self, folder: str) -> dict[str, str]:
        """Its parent was listed first, so only its own name can be a link."""
        place = f"{self._root}/{folder}".removesuffix("/")
        is_listable = os.path.isdir(place) and not (folder and os.path.islink(place))
        return {name.lower(): name for name in os.listdir(place)} if is_listable else {}
