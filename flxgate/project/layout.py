"""Sorts a snapshot's files into projects."""

from collections.abc import Callable, Collection

from flxgate import limits
from flxgate.errors import FatalError, ReadError
from flxgate.project.config import CONFIG_FILE, Config, Settings
from flxgate.project.paths import folders_above, is_generated
from flxgate.project.project import Project
from flxgate.snapshot.base import Snapshot, refuse_conflicts
from flxgate.snapshot.cache import Cache, Memo


def find_projects(snapshot: Snapshot, config_for: Callable[[str], Config]) -> list[Project]:
    """`config_for` gives the config of the project in a folder."""
    projects = {
        folder: Project(folder, config_for(folder), descriptor)
        for folder, descriptor in _project_folders(snapshot).items()
    }
    for project in projects.values():
        for folder in project.export_folders.values():
            snapshot.include_ignored(folder)

    folders: dict[str, dict[str, list[str]]] = {}
    for path in snapshot.paths:
        folder = path[: path.rfind("/") + 1]
        lists = folders.get(folder)
        if lists is None:
            owner = next((projects[above] for above in folders_above(path) if above in projects), None)
            lists = folders[folder] = owner.files_by_suffix(folder) if owner else {}
        files = lists.get(path[path.rfind(".") :].lower())
        if files is not None:
            files.append(path)
    for project in projects.values():
        project.apply_patterns()
        snapshot.prepare(project.files)
    return [project for project in projects.values() if not project.config.excluded.match(project.descriptor)]


def read_config(project_folder: str, snapshot: Snapshot, cache: Cache, rule_names: Collection[str]) -> Config:
    """The nearest config file in or above the folder applies, alone."""

    def read(path: str) -> Settings:
        from flxgate.project.config_file import parse_config

        try:
            return parse_config(refuse_conflicts(snapshot.read_text(path, limits.SETTINGS_FILE_BYTES)), rule_names)
        except ReadError as error:
            raise FatalError(f"{path}{f':{error.line}' if error.line else ''}: {error}") from None

    for folder in folders_above(project_folder + CONFIG_FILE):
        if (path := folder + CONFIG_FILE) in snapshot.paths:
            return Config(Memo(cache, "configs", Settings).recall(snapshot, path, read), folder)
        if (misnamed := f"{folder}.flxgate.yml") in snapshot.paths:
            raise FatalError(f"{misnamed} is not read under that name. Rename it to {CONFIG_FILE}")
    return Config(Settings())


def _project_folders(snapshot: Snapshot) -> dict[str, str]:
    descriptors = sorted((path for path in snapshot.paths if path[-9:].lower() == ".uproject"), key=len)
    folders: dict[str, str] = {}
    for descriptor in descriptors:
        outer = next((above for above in folders_above(descriptor) if above in folders), None)
        if outer is None or not is_generated(descriptor[len(outer) :]):
            folders.setdefault(next(folders_above(descriptor)), descriptor)
    return dict(sorted(folders.items())) or {"": ""}
