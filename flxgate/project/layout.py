"""Sorts a snapshot's files into projects."""

import posixpath
from collections.abc import Callable, Collection

from flxgate.project.config import Config
from flxgate.project.descriptor import Descriptor
from flxgate.project.paths import (
    DESCRIPTOR_SUFFIXES,
    file_stem,
    folder_of,
    folders_above,
    is_generated,
    is_package,
)
from flxgate.project.project import Project
from flxgate.snapshot.base import Snapshot


def find_projects(
    snapshot: Snapshot, config_for: Callable[[str], Config], describe: Callable[[str], Descriptor]
) -> list[Project]:
    """`config_for` gives the config of the project in a folder, and `describe` reads a `.uproject`."""
    candidates = (path for path in snapshot.paths if not path.endswith(".uasset"))  # Nearly all files are.
    descriptors = [path for path in candidates if path.lower().endswith(DESCRIPTOR_SUFFIXES)]
    projects = {
        folder: Project(folder, config_for(folder), path, describe(path) if path else None)
        for folder, path in _project_folders(descriptors).items()
    }
    users = _users_of_outside_plugins(descriptors, projects, config_for)
    owners = projects | {folder: users[folder][0] for folder in users}
    for folder in users:
        owners[folder].outside_plugins[folder] = config_for(folder)
    for project in projects.values():
        for folder in project.export_folders.values():
            snapshot.include_ignored(folder)

    _sort_files(snapshot.paths, owners)
    for folder, (first, *others) in users.items():
        for other in others:
            other.borrow(first, folder)
    for project in projects.values():
        project.apply_patterns()
        snapshot.prepare(project.files)
    return [project for project in projects.values() if not project.config.excluded.match(project.descriptor)]


def project_of(path: str, projects: list[Project]) -> Project:
    """The one whose folder, or whose plugin's, is nearest above a file. Failing that, the first."""
    owners = {folder: project for project in projects for folder in (project.folder, *project.outside_plugins)}
    return next((owners[folder] for folder in folders_above(path) if folder in owners), projects[0])


def _sort_files(paths: Collection[str], owners: dict[str, Project]) -> None:
    """Adds each file to the list for its type, in the project that owns the nearest folder above it."""
    nearest_first = sorted(owners, key=len, reverse=True)
    folders: dict[str, dict[str, list[str]]] = {}
    for path in paths:
        folder, slash, name = path.rpartition("/")
        if (lists := folders.get(folder)) is None:
            owner = next(filter(path.startswith, nearest_first), None)
            lists = folders[folder] = {} if owner is None else owners[owner].files_by_suffix(folder + slash)
        _, dot, suffix = name.rpartition(".")
        if (files := lists.get(dot + suffix.lower())) is not None:
            files.append(path)


def stray_sources(snapshot: Snapshot, projects: list[Project], config_for: Callable[[str], Config]) -> list[str]:
    """The packages that are in no project and no plugin, and that no config excludes."""
    folders = tuple(folder for project in projects for folder in (project.folder, *project.outside_plugins))
    if "" in folders:
        return []
    outside = (path for path in snapshot.paths if not path.startswith(folders))
    packages = [path for path in outside if is_package(path) and not is_generated(path)]
    configs = {folder: config_for(folder) for folder in {folder_of(path) for path in packages}}
    return [path for path in packages if not configs[folder_of(path)].excluded.match(path)]


def _users_of_outside_plugins(
    descriptors: list[str], projects: dict[str, Project], config_for: Callable[[str], Config]
) -> dict[str, list[Project]]:
    """By the folder of each plugin that is in no project, those that may use it. It is judged with the first."""
    plugins = [path for path in descriptors if path.lower().endswith(".uplugin") and not is_generated(path)]
    homes = {path: next((above for above in folders_above(path) if above in projects), None) for path in plugins}
    taken = {(home, file_stem(path).lower()) for path, home in homes.items()}
    judged = [project for project in projects.values() if not project.config.excluded.match(project.descriptor)]
    users: dict[str, list[Project]] = {}
    for path in sorted((path for path, home in homes.items() if home is None), key=len):
        folder, name = folder_of(path), file_stem(path).lower()
        free = [project for project in judged if (project.folder, name) not in taken]
        if found := [project for project in free if _lists(project, folder)] or free:
            users[folder] = found
            taken.update((project.folder, name) for project in found)
        else:  # Each project has a plugin of that name already, so this one stands alone.
            projects[folder] = Project(folder, config_for(folder))
    return users


def _lists(project: Project, plugin_folder: str) -> bool:
    listed = (posixpath.normpath(project.folder + folder) for folder in project.described.plugin_directories)
    return any(folder == "." or plugin_folder.lower().startswith(f"{folder.lower()}/") for folder in listed)


def _project_folders(all_descriptors: list[str]) -> dict[str, str]:
    descriptors = sorted((path for path in all_descriptors if path.lower().endswith(".uproject")), key=len)
    folders: dict[str, str] = {}
    for descriptor in descriptors:
        outer = next((above for above in folders_above(descriptor) if above in folders), None)
        if outer is None or not is_generated(descriptor[len(outer) :]):
            folders.setdefault(folder_of(descriptor), descriptor)
    return dict(sorted(folders.items())) or {"": ""}
