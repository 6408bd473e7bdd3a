"""Reads one file for display, with its project at hand for labels, parent classes and sizes."""

from pathlib import Path
from typing import Any, NamedTuple

from flxgate import limits
from flxgate.analysis.assets import ProjectLibrary, content_digest, one_file, read_asset
from flxgate.analysis.catalogue import Catalogue
from flxgate.analysis.jobs import room_in
from flxgate.analysis.room_settings import read_room_settings
from flxgate.analysis.surveying import survey_all
from flxgate.blueprints.export import export_blueprint
from flxgate.blueprints.model import read_blueprint
from flxgate.project.config import Config
from flxgate.project.layout import Project, file_stem, find_projects
from flxgate.rooms.document import RoomDocument, read_document, write_document
from flxgate.snapshot.base import read_text, refuse_conflicts
from flxgate.snapshot.cache import open_cache
from flxgate.snapshot.locate import open_surroundings
from flxgate.unreal.outline import outline


class Shown(NamedTuple):
    files: dict[str, str] | None = None
    """A Blueprint's exports."""
    room: RoomDocument | None = None
    properties: Any = None
    digest: str = ""


def read_single_file(file: Path, folder: Path, *, properties_only: bool) -> Shown:
    """A file from elsewhere, as git gives its diff driver, is read as part of the repository at `folder`."""
    file = file.resolve()
    tree = open_surroundings(file, folder)
    cache = open_cache(tree)
    path = file.relative_to(tree.root).as_posix() if file.is_relative_to(tree.root) else file.name
    project, path = _place(path, find_projects(tree, cache))
    with one_file(), tree.through_lfs(file.open("rb"), path) as stream:
        if path.lower().endswith(".json"):
            room = read_document(refuse_conflicts(read_text(stream, limits.SETTINGS_FILE_BYTES)))
            return Shown(room=room, properties=room["data"])
        catalogue = Catalogue(project, survey_all(project.dumps, tree, cache)[0], tree.untracked)
        with ProjectLibrary(tree, catalogue, path) as library:
            asset = read_asset(stream, path)
            if not properties_only:
                if blueprint := read_blueprint(asset):
                    return Shown(files=export_blueprint(blueprint, project.relative(path), library).files)
                settings = read_room_settings(project, tree, cache)
                name = asset.main.name if asset.main else file_stem(path)
                if export := room_in(asset, name, project.relative(path), settings, library):
                    return Shown(room=read_document(write_document(export.data)))
            return Shown(properties=outline(asset, library), digest=content_digest(stream))


def _place(path: str, projects: list[Project]) -> tuple[Project, str]:
    """The project and path that a file has or, if it is a copy, that its namesake has."""
    if "/" not in path:
        # Some versions of git put six random characters and an underscore before the name.
        names = (f"/{path}", f"/{path[7:]}" if path[6:7] == "_" else f"/{path}")
        for project in projects:
            for known in project.sources:
                if f"/{known}".endswith(names):
                    return project, known
    holders = [project for project in projects if path.startswith(project.folder)]
    if holders:
        return max(holders, key=lambda project: len(project.folder)), path
    project = projects[0] if projects else Project("", Config())
    return project, project.folder + path
