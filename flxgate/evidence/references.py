"""Decides which of the packages that are missing count as faults."""

from collections.abc import Iterator

from flxgate.evidence.evidence import BrokenMention, BrokenReference, Evidence, Unadded
from flxgate.index.project_index import ProjectIndex
from flxgate.index.references import MissingPackage, is_in_submodule, missing_location, missing_packages
from flxgate.project.mounts import Mounts
from flxgate.project.paths import PACKAGE_SUFFIXES
from flxgate.snapshot.worktree import DiskFinder
from flxgate.unreal.paths import package_name


def find_broken_references(evidence: Evidence, *, looks_on_disk: bool) -> None:
    """Fills in `broken_references`, `broken_mentions` and `missing_levels`."""
    index, base = evidence.index, evidence.base
    missing = _missing(index, base)
    unadded = _unadded(list(missing.values()), index) if looks_on_disk else {}
    evidence.broken_mentions = list(_broken_mentions(evidence))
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
    mounts = _mounts(index, base)
    if mounts is index.catalogue.mounts:
        return index.missing_packages
    return missing_packages(index.catalogue, mounts, index.snapshot.submodules)


def _mounts(index: ProjectIndex, base: ProjectIndex | None) -> Mounts:
    """A plugin that is not here is usually the engine's, but not one that this change deletes."""
    if base is None or base.project.plugins == index.project.plugins:
        return index.catalogue.mounts
    return index.catalogue.mounts.with_those_of(base.catalogue.mounts, index.project.described.installed_plugins)


def _broken_mentions(evidence: Evidence) -> Iterator[BrokenMention]:
    """As with soft references, only those count whose target the change takes away, or leaves unadded."""
    index, base, changes = evidence.index, evidence.base, evidence.changes
    has_lost_redirects = base is not None and base.settings.redirects.all != index.settings.redirects.all
    takes_away = has_lost_redirects or any(path.lower().endswith(PACKAGE_SUFFIXES) for path in changes.deleted)
    mounts = _mounts(index, base)
    for file, mentions in index.mentions.of(index.mentions.files if takes_away else changes.touched).items():
        for text, line in () if index.project.excludes(file) else mentions.paths:
            missing = missing_location(text, index.catalogue, mounts)
            if missing is None or is_in_submodule(missing[1], index.snapshot.submodules):
                continue
            name, location = missing
            is_excluded = index.project.excludes_package(location)
            package = MissingPackage(location, name, "" if name == package_name(text) else text, is_excluded)
            earlier = base.catalogue.resolve(text, file) if base else None
            is_old = base is not None and any(
                text == old.text for item in base.mentions.of([file]).values() for old in item.paths
            )
            unadded = (
                None
                if is_excluded
                else _unadded([package], index).get(location.lower())
                if earlier or not is_old
                else None
            )
            if earlier or unadded:
                deleted = earlier if earlier in changes.deleted else ""
                yield BrokenMention(file, line, BrokenReference(package, [file], deleted or "", unadded))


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
