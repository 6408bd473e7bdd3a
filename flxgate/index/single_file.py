"""Reads one file for display, with its project at hand for labels, parent classes and sizes."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from flxgate import limits
from flxgate.index.catalogue import Catalogue
from flxgate.index.indexer import Indexer
from flxgate.index.library import ProjectLibrary, one_file, read_asset
from flxgate.index.settings import ProjectSettings
from flxgate.index.survey_cache import survey_all
from flxgate.kinds.kind import Subject
from flxgate.kinds.registry import read_views
from flxgate.kinds.room import RoomFileView
from flxgate.project.config import Config, Settings
from flxgate.project.export_folders import ROOMS
from flxgate.project.paths import file_stem
from flxgate.project.project import Project
from flxgate.rooms.document import RoomDocument, read_document
from flxgate.snapshot.base import read_text, refuse_conflicts
from flxgate.snapshot.worktree import WorkingTree
from flxgate.unreal.outline import outline


def file_text(file: Path, tree: WorkingTree, indexer: Indexer, *, for_diff: bool) -> str:
    with _opened(file, tree, indexer) as opened:
        views = [view for _, view in read_views(opened)] if isinstance(opened, Subject) else [RoomFileView(opened)]
        # A map's actors come before its script.
        return "\n".join(view.text(for_diff=for_diff) for view in reversed(views))


def file_properties(file: Path, tree: WorkingTree, indexer: Indexer) -> Any:
    with _opened(file, tree, indexer) as opened:
        return outline(opened.asset, opened.project) if isinstance(opened, Subject) else opened.data


@contextmanager
def _opened(file: Path, tree: WorkingTree, indexer: Indexer) -> Iterator[Subject | RoomDocument]:
    """A file from elsewhere, as git gives its diff driver, is read as part of the tree."""
    path = file.relative_to(tree.root).as_posix() if file.is_relative_to(tree.root) else file.name
    project, path = _place(path, indexer.projects(tree))
    with one_file(), tree.through_lfs(file.open("rb")) as stream:
        if path.lower().endswith(ROOMS.suffix):
            yield read_document(refuse_conflicts(read_text(stream, limits.SETTINGS_FILE_BYTES)))
            return
        settings = ProjectSettings(project, tree, indexer.cache)
        surveys, _ = survey_all(project.dumps, tree, indexer.cache)
        catalogue = Catalogue(project, surveys, settings.redirects, tree.untracked)
        with ProjectLibrary(tree, catalogue, settings.rooms, path) as library:
            asset = read_asset(stream, path)
            yield Subject(asset, asset.main.name if asset.main else file_stem(path), project.relative(path), library)


def _place(path: str, projects: list[Project]) -> tuple[Project, str]:
    """The project and path that a file has or, if it is a copy, that its namesake has."""
    if "/" not in path:
        # Some versions of git put six random characters and an underscore before the name.
        names = (f"/{path}", f"/{path[7:]}" if path[6:7] == "_" else f"/{path}")
        for project in projects:
            for known in project.sources:
                if f"/{known}".endswith(names):
                    return project, known
    owners = {folder: project for project in projects for folder in (project.folder, *project.outside_plugins)}
    if holders := [folder for folder in owners if path.startswith(folder)]:
        return owners[max(holders, key=len)], path
    project = projects[0] if projects else Project("", Config(Settings()))
    return project, project.folder + path
