"""Reads assets as one snapshot has them."""

import hashlib
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from io import BufferedReader
from pathlib import Path
from typing import BinaryIO, cast

from flxgate.comparison.model import Contents
from flxgate.errors import DependencyError, Failure, ReadError
from flxgate.index import readers
from flxgate.index.catalogue import Catalogue
from flxgate.index.indexer import Indexer
from flxgate.index.records import Part, Survey
from flxgate.index.single_file import AssetOpener, views_of
from flxgate.index.store import Store, one_file
from flxgate.kinds.kind import Subject
from flxgate.project.export_folders import ROOMS
from flxgate.project.paths import is_asset
from flxgate.rooms.comparison import recorded_source
from flxgate.rooms.document import RoomDocument
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.lfs import LARGEST_POINTER, read_pointer
from flxgate.unreal.paths import class_label, object_name


class Version:
    """One side of a comparison."""

    def __init__(self, snapshot: Snapshot, indexer: Indexer, surroundings: Snapshot | None = None) -> None:
        """Labels and settings come from `surroundings`, where a commit has them and a side of a conflict does not."""
        self._snapshot = snapshot
        self._surroundings = surroundings or snapshot
        self._opener = AssetOpener(self._surroundings, indexer, is_history=True)
        self.store = Store(snapshot, indexer.cache)
        self._asked_for: set[str] = set()

    def has_asset(self, path: str) -> bool:
        """Whether it has a package or a dump there, or a room file that a studio's own tool wrote."""
        if path not in self._snapshot.paths:
            return False
        if path.lower().endswith(".copy"):
            survey = self.survey(path)
            return survey is None or survey.part is not Part.UNRELATED
        if path.lower().endswith(ROOMS.suffix) and self._opener.is_room_file(path):
            contents = self.read(path)
            return isinstance(contents, Contents) and not recorded_source(contents.room and contents.room.data)
        return is_asset(path)

    def prepare(self, paths: Iterable[str]) -> None:
        """Does once what every worker would otherwise do for itself."""
        paths = list(paths)
        self._snapshot.prepare(paths)
        self._opener.prepare(paths)

    def fetch(self, paths: Iterable[str]) -> bool:
        """Downloads those that are only LFS pointers here, and says whether there were any."""
        fresh = sorted(path for path in set(paths) - self._asked_for if self._is_absent(path))
        self._asked_for.update(fresh)
        self.store.take_failures(readers.SURVEY)  # So that they are tried again.
        self._surroundings.fetch_lfs(fresh)
        return bool(fresh)

    def read(self, path: str) -> Contents | Failure:
        return self._read(lambda: self._snapshot.open(path), path, path)

    def read_file(self, file: Path, name: str) -> Contents | Failure:
        """A file from anywhere, read as a part of this version's project."""
        return self._read(lambda: self._snapshot.through_lfs(file.open("rb")), self._opener.path_of(file), name)

    def read_stored(self, store: Snapshot, key: str, path: str) -> Contents | Failure:
        """A file of another snapshot, read as if this version had it at `path`."""
        return self._read(lambda: store.open(key), path, path)

    def identity(self, path: str) -> str:
        """The same for two files with the same bytes, whether or not LFS has them here."""
        try:
            with self._snapshot.open_raw(path) as stream:
                if pointer := read_pointer(stream.read(LARGEST_POINTER)):
                    return pointer.oid
                stream.seek(0)
                return hashlib.file_digest(cast("BufferedReader", stream), "sha256").hexdigest()
        except (ReadError, OSError):
            return f"{id(self)} {path}"

    def class_of(self, path: str) -> str:
        survey = self.survey(path)
        return class_label(object_name(survey.class_path)) if survey else ""

    def destination(self, path: str) -> str:
        """For a redirector, the file that it leads to."""
        survey = self.survey(path)
        if survey is None or survey.part is not Part.REDIRECTOR:
            return ""
        return self.catalogue_of(path).resolve(survey.parent, path) or ""

    def catalogue_of(self, path: str) -> Catalogue:
        return self._opener.catalogue_of(path)

    def survey(self, path: str) -> Survey | None:
        """None if it cannot be read."""
        return self.store.read_one(readers.SURVEY, path)

    def _is_absent(self, path: str) -> bool:
        holder = self._snapshot if path in self._snapshot.paths else self._surroundings
        return path in holder.paths and holder.is_absent(path)

    def _read(
        self, open_stream: Callable[[], AbstractContextManager[BinaryIO]], path: str, name: str
    ) -> Contents | Failure:
        try:
            with one_file(), open_stream() as stream, self._opener.opened(stream, path) as opened:
                return contents_of(opened)
        except DependencyError as error:
            return error.failure
        except ReadError as error:
            return error.of(name)


def contents_of(opened: Subject | RoomDocument) -> Contents:
    views = views_of(opened)
    items = [item for view in views for item in view.items()]
    drawn = {view: [written.graph for written in view.graphs()] for view in views}
    graphs = [graph for of_view in drawn.values() for graph in of_view]
    node_kind = next((view.node_kind for view in views if drawn[view]), "node")
    room = next(filter(None, (view.room() for view in views)), None)
    if not isinstance(opened, Subject):
        return Contents("RoomData", "", items, graphs, room=room)
    asset = opened.asset
    # An actor in a file of its own is inside a level that the file does not hold.
    main = asset.main or next((item for item in asset.objects if item.outer_path), None)
    return Contents(class_label(main.class_name) if main else "", asset.engine, items, graphs, node_kind, room)
