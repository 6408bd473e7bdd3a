"""Decides which of the packages that are missing count as faults."""

from collections.abc import Iterator

from flxgate.evidence.evidence import BrokenReference, Evidence, Unadded
from flxgate.index.project_index import ProjectIndex
from flxgate.index.references import MissingPackage, missing_packages
from flxgate.project.paths import PACKAGE_SUFFIXES
from flxgate.snapshot.worktree import DiskFinder


def find_broken_references(evidence: Evidence, *, looks_on_disk: bool) -> None:
    """Fills in `broken_references` and `missing_levels`."""
    index, base = evidence.index, evidence.base
    missing = _missing(index, base)
    unadded = _unadded(list(missing.values()), index) if looks_on_disk else {}
    rooms: dict[str, set[str]] = {}
    for entry in evidence.inventory.rooms.entries if missing else ():
        if entry.asset and entry.asset.level.level.startswith("/"):
            level = index.catalogue.redirects.path(entry.asset.level.level)
            location = index.catalogue.mounts.location(level, index.catalogue.mounts.home(entry.source))
            rooms.setdefault(location.lower(), set()).add(entry.source)

    for key, package in missing.items():
        deleted = base.catalogue.by_location.get(key, "") if base else ""
        broken = BrokenReference(package, [], deleted, None if package.is_excluded else unadded.get(key))
        users = sorted(_users_that_count(broken, evidence))
        if set(users) - rooms.get(key, set()):
            evidence.broken_references.append(broken._replace(users=users))
        elif deleted or not package.is_excluded:
            evidence.missing_levels |= dict.fromkeys(rooms.get(key, ()), broken)


def _missing(index: ProjectIndex, base: ProjectIndex | None) -> dict[str, MissingPackage]:
    """A plugin that is not here is usually the engine's, but not one that this change deletes."""
    if base is None or base.project.plugins == index.project.plugins:
        return index.missing_packages
    mounts = index.catalogue.mounts.with_those_of(base.catalogue.mounts, index.project.described.installed_plugins)
    return missing_packages(index.catalogue, mounts, index.snapshot.submodules)


def _users_that_count(broken: BrokenReference, evidence: Evidence) -> Iterator[str]:
    """Projects are full of soft references that lead nowhere, so only those that the change breaks count."""
    package = broken.package
    if broken.deleted:
        yield from package.users | package.soft_users
    elif not package.is_excluded:
        yield from package.users
        if broken.unadded:
            before = evidence.base.missing_packages.get(package.location.lower()) if evidence.base else None
            old_users = before.soft_users if before else set()
            yield from (package.soft_users & evidence.changes.touched) - package.users - old_users


def _unadded(packages: list[MissingPackage], index: ProjectIndex) -> dict[str, Unadded]:
    snapshot = index.snapshot
    disk = DiskFinder(snapshot.root)
    on_disk = {
        package.location.lower(): path
        for package in packages
        for suffix in PACKAGE_SUFFIXES
        if (path := disk.find(package.location + suffix))
    }
    ignored = snapshot.git.ignored(on_disk.values()) if snapshot.git else set()
    return {key: Unadded(path, path in ignored) for key, path in on_disk.items()}
