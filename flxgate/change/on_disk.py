"""What only git and the disk can say about a project's faults."""

from collections.abc import Iterable
from typing import NamedTuple

from flxgate.exports.inventory import Inventory
from flxgate.index.project_index import ProjectIndex
from flxgate.project.config import BASELINE_FILE, CONFIG_FILE
from flxgate.project.paths import PACKAGE_SUFFIXES, folders_above, is_package
from flxgate.project.project import Project
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.changes import Changes, staged_paths
from flxgate.snapshot.raw_files import raw_in_index, sent_to_lfs
from flxgate.snapshot.worktree import DiskFinder, WorkingTree

_ATTRIBUTES = ".gitattributes"


class Unadded(NamedTuple):
    """A file that is on the disk, but not among those being judged."""

    path: str
    is_ignored: bool


def unadded_packages(snapshot: Snapshot, locations: Iterable[str]) -> dict[str, Unadded]:
    """By location in lower case, those of some missing packages that are on the disk."""
    disk = DiskFinder(snapshot.root)
    found = {
        location.lower(): path
        for location in set(filter(None, locations))
        for suffix in PACKAGE_SUFFIXES
        if (path := disk.find(location + suffix))
    }
    ignored = snapshot.git.ignored(found.values()) if snapshot.git else set()
    return {key: Unadded(path, path in ignored) for key, path in found.items()}


def raw_packages(index: ProjectIndex, changes: Changes, is_whole: bool) -> dict[str, bool]:
    """Those that should be in LFS and are not, each with whether the change makes that so."""
    snapshot, touched = index.snapshot, changes.touched
    has_new_attributes = any(path.endswith(_ATTRIBUTES) for path in touched)
    asked = index.project.packages
    if not (is_whole or has_new_attributes):
        asked = [path for path in touched if path in index.surveys and is_package(path)]
    folders = {folder for path in asked for folder in folders_above(path)}
    if snapshot.git is None or not any(folder + _ATTRIBUTES in snapshot.paths for folder in folders):
        return {}
    raw = raw_in_index(snapshot.git, asked)
    before = set(sent_to_lfs(snapshot.git, raw, changes.base) if has_new_attributes and changes.base else raw)
    # A raw file that no one has edited differs from the index on the disk too, as LFS would store it otherwise.
    staged = staged_paths(snapshot.git, changes.base) if raw and changes.base else set()
    return {path: path in touched & staged or path not in before for path in raw}


def ignored_exports(inventory: Inventory) -> set[str]:
    snapshot = inventory.index.snapshot
    if snapshot.git is None:
        return set()
    exports = (export for export in inventory.exports if export.path not in inventory.failures)
    candidates = {export.path for export in exports if not export.exists or export.path in snapshot.untracked}
    return snapshot.git.ignored(candidates | snapshot.untracked.intersection(inventory.rooms.files))


def unadded_settings(snapshot: Snapshot, projects: list[Project]) -> list[Unadded]:
    """A config or baseline that git ignores, or that was never added, would otherwise seem to be in force."""
    configs = {folder + CONFIG_FILE for project in projects for folder in folders_above(project.folder + CONFIG_FILE)}
    paths = [path for path in sorted({BASELINE_FILE, *configs}) if path not in snapshot.paths]
    on_disk = [path for path in paths if snapshot.git and (snapshot.root / path).is_file()]
    ignored = snapshot.git.ignored(on_disk) if snapshot.git else set()
    return [Unadded(path, path in ignored) for path in on_disk]


def export_advice(snapshot: Snapshot) -> str:
    if snapshot.git is None or isinstance(snapshot, WorkingTree):
        return "Run `flxgate export` and commit the result."
    if snapshot.git.is_committing_named_paths:
        return "Run `flxgate export`, and name the exports too: this commit leaves out other files, even staged ones."
    return "Run `flxgate export --stage`."
