"""Finds the other half of a commit: files on the disk that belong with those which it adds."""

import os
from typing import NamedTuple

from flxgate.errors import Failure
from flxgate.index import readers
from flxgate.index.project_index import ProjectIndex
from flxgate.index.records import Part
from flxgate.index.store import read_file
from flxgate.project.paths import is_map, location_of
from flxgate.shipping.loads import map_of_external
from flxgate.snapshot.changes import Changes
from flxgate.snapshot.git import Git, split_paths
from flxgate.snapshot.worktree import DiskFinder, WorkingTree

_MOST_LABELS = 8


class HalfMap(NamedTuple):
    """A new map, some of whose actors' files are not in the commit."""

    path: str
    folders: list[str]
    left_out: list[str]
    labels: list[str]
    """Of the first few actors that are left out."""
    added_count: int
    is_ignored: bool
    is_needed: bool
    """Whether the map itself imports one that is left out."""


class HalfRename(NamedTuple):
    """An asset that is added under its new name, while the commit keeps it under its old one."""

    new: str
    old: str


def half_maps(index: ProjectIndex, changes: Changes) -> list[HalfMap]:
    snapshot, found = index.snapshot, []
    for path in _added(index, changes):
        if snapshot.git and is_map(path) and (folders := _external_folders(path, index)):
            disk = WorkingTree(snapshot.root, snapshot.git, paths=[])
            files = [
                file
                for folder in folders
                for file in _files_in(folder, index)
                if map_of_external(file) == location_of(path)
            ]
            if left_out := sorted(file for file in files if file not in snapshot.paths):
                actors = [file for file in left_out if "actors__/" in file.lower()][:_MOST_LABELS]
                labels = (read_file((disk, readers.ACTOR_LABEL), file) for file in actors)
                named = sorted(label for label in labels if label and not isinstance(label, Failure))
                is_ignored = bool(snapshot.git.ignored(left_out))
                imported = {index.catalogue.mounts.location(name).lower() for name in index.surveys[path].imports}
                is_needed = any(location_of(file) in imported for file in left_out)
                found.append(HalfMap(path, folders, left_out, named, len(files) - len(left_out), is_ignored, is_needed))
    return found


def half_renames(index: ProjectIndex, changes: Changes) -> list[HalfRename]:
    """The editor leaves a redirector in the old file."""
    snapshot, added = index.snapshot, _added(index, changes)
    if not added or snapshot.git is None or isinstance(snapshot, WorkingTree):
        return []
    disk, found = WorkingTree(snapshot.root, snapshot.git, paths=[]), []
    for path in _edited_on_disk(snapshot.git):
        if not index.is_redirector(path) and (path in index.surveys or path in index.absent):
            survey = read_file((disk, readers.SURVEY), path)
            target = "" if isinstance(survey, Failure) or survey.part is not Part.REDIRECTOR else survey.parent
            if target and (new := index.catalogue.resolve(target, path)) in added:
                found.append(HalfRename(new, path))
    return found


def _added(index: ProjectIndex, changes: Changes) -> list[str]:
    return sorted((changes.touched - changes.earlier.keys()) & index.surveys.keys())


def _edited_on_disk(git: Git) -> list[str]:
    """By their times and sizes alone, so that no filter is run. A file that was only touched is among them."""
    return split_paths(git.run("diff-files", "-z", "--name-only", "--diff-filter=M", "--ignore-submodules"))


def _external_folders(path: str, index: ProjectIndex) -> list[str]:
    inside = index.catalogue.mounts.package_at(path).partition("/")[2].partition("/")[2]
    content, disk = path[: len(path) - len(f"{inside}.umap")], DiskFinder(index.snapshot.root)
    folders = (disk.find(f"{content}__External{kind}__/{inside}") for kind in ("Actors", "Objects"))
    return [folder for folder in folders if folder and inside]


def _files_in(folder: str, index: ProjectIndex) -> list[str]:
    root = index.snapshot.root
    return [
        f"{os.path.relpath(place, root)}/{name}".replace(os.sep, "/")
        for place, _, names in os.walk(root / folder)
        for name in names
    ]
