"""What only git and the disk can say about a project's faults."""

from collections.abc import Iterable
from typing import NamedTuple

from flxgate.exports.inventory import Inventory
from flxgate.project.config import BASELINE_FILE, CONFIG_FILE
from flxgate.project.paths import PACKAGE_SUFFIXES, folders_above
from flxgate.project.project import Project
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.worktree import DiskFinder, WorkingTree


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
