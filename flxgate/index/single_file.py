"""Reads one file to show or compare it, with its project at hand for labels, parent classes and sizes."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from flxgate.graphs.text import GraphText
from flxgate.index import readers
from flxgate.index.catalogue import Catalogue
from flxgate.index.indexer import Indexer
from flxgate.index.library import ProjectLibrary, read_asset
from flxgate.index.settings import read_redirects, read_room_settings
from flxgate.index.store import Store, one_file
from flxgate.kinds.kind import Subject, View
from flxgate.kinds.registry import read_views
from flxgate.kinds.room import RoomFileView
from flxgate.project.config import Config, Settings
from flxgate.project.export_folders import ROOMS
from flxgate.project.layout import project_of
from flxgate.project.paths import file_stem
from flxgate.project.project import Project
from flxgate.rooms.document import RoomDocument
from flxgate.rooms.settings import RoomSettings
from flxgate.snapshot.base import Snapshot
from flxgate.unreal.outline import outline


class AssetOpener:
    """Opens assets one at a time, in the surroundings of one snapshot, without indexing all of it."""

    def __init__(self, snapshot: Snapshot, indexer: Indexer, *, is_history: bool = False) -> None:
        self._snapshot = snapshot
        self._store = Store(snapshot, indexer.cache)
        self._projects = indexer.projects(snapshot, is_history=is_history) or [Project("", Config(Settings()))]
        self._prepared: dict[str, tuple[Catalogue, RoomSettings]] = {}

    def path_of(self, file: Path) -> str:
        """A file from elsewhere, as git gives its diff driver, takes the path of its namesake."""
        root = self._snapshot.root
        path = file.relative_to(root).as_posix() if file.is_relative_to(root) else file.name
        if "/" in path:
            return path
        # Some versions of git put six random characters and an underscore before the name.
        names = (f"/{path}", f"/{path[7:]}" if path[6:7] == "_" else f"/{path}")
        known = (source for project in self._projects for source in project.sources if f"/{source}".endswith(names))
        return next(known, project_of(path, self._projects).folder + path)

    def is_room_file(self, path: str) -> bool:
        project = project_of(path, self._projects)
        return path in project.exports[ROOMS] or path in project.other_room_files

    def prepare(self, paths: Iterable[str]) -> None:
        for project in dict.fromkeys(project_of(path, self._projects) for path in paths):
            self._surroundings(project)

    def catalogue_of(self, path: str) -> Catalogue:
        return self._surroundings(project_of(path, self._projects))[0]

    @contextmanager
    def opened(self, stream: BinaryIO, path: str) -> Iterator[Subject | RoomDocument]:
        if path.lower().endswith(ROOMS.suffix):
            yield readers.ROOM_FILE.read(stream, path)
            return
        project = project_of(path, self._projects)
        with ProjectLibrary(self._snapshot, *self._surroundings(project), path) as library:
            asset = read_asset(stream, path)
            yield Subject(asset, asset.main.name if asset.main else file_stem(path), project.relative(path), library)

    def _surroundings(self, project: Project) -> tuple[Catalogue, RoomSettings]:
        if project.folder not in self._prepared:
            store = self._store
            surveys = store.read(readers.SURVEY, project.dumps)
            catalogue = Catalogue(project, surveys, read_redirects(project, store), self._snapshot.untracked)
            self._prepared[project.folder] = catalogue, read_room_settings(project, store, catalogue.redirects)
        return self._prepared[project.folder]


def views_of(opened: Subject | RoomDocument) -> list[View]:
    """A map's actors come before its script."""
    return [view for _, view in read_views(opened)][::-1] if isinstance(opened, Subject) else [RoomFileView(opened)]


def file_text(file: Path, tree: Snapshot, indexer: Indexer, *, for_diff: bool) -> str:
    with _opened(file, tree, indexer) as opened:
        return "\n".join(view.text(for_diff=for_diff) for view in views_of(opened))


def file_graphs(file: Path, tree: Snapshot, indexer: Indexer) -> list[GraphText]:
    with _opened(file, tree, indexer) as opened:
        return [written for view in views_of(opened) for written in view.graphs()]


def file_properties(file: Path, tree: Snapshot, indexer: Indexer) -> Any:
    with _opened(file, tree, indexer) as opened:
        return outline(opened.asset, opened.project) if isinstance(opened, Subject) else opened.data


@contextmanager
def _opened(file: Path, tree: Snapshot, indexer: Indexer) -> Iterator[Subject | RoomDocument]:
    opener = AssetOpener(tree, indexer)
    with one_file(), tree.through_lfs(file.open("rb")) as stream, opener.opened(stream, opener.path_of(file)) as opened:
        yield opened
