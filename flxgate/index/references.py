"""Finds the packages that assets need and the project does not have."""

from typing import NamedTuple

from flxgate.index.catalogue import Catalogue
from flxgate.index.records import Part
from flxgate.project.paths import PACKAGE_SUFFIXES


class MissingPackage(NamedTuple):
    """A package that is named, but is not among the project's files."""

    location: str
    """Where its file should be, without the suffix."""
    name: str
    users: list[str]


def missing_packages(catalogue: Catalogue, submodules: list[str]) -> list[MissingPackage]:
    mounts = catalogue.mounts
    users: dict[tuple[str, str], list[str]] = {}
    for path, survey in catalogue.surveys.items():
        if survey.imports and not survey.name:  # A dump's references may be soft ones.
            home = mounts.home(path)
            for package in survey.imports:
                users.setdefault((package, home), []).append(path)

    needers: dict[str, set[str]] = {}
    via_redirector: dict[str, set[str]] = {}
    absent: dict[str, tuple[str, str]] = {}
    for (package, home), paths in users.items():
        name, location = _whereabouts(package, home, catalogue)
        key = location.lower()
        if key in catalogue.by_location:
            present = catalogue.surveys.get(catalogue.by_location[key])
            if present and present.part is Part.REDIRECTOR:
                via_redirector.setdefault(key, set()).update(paths)
        elif location:
            absent[key] = min(absent.get(key, (location, name)), (location, name))
            needers.setdefault(key, set()).update(paths)

    elsewhere = tuple(f"{folder.lower()}/" for folder in submodules)
    return [
        MissingPackage(location, name, _with_redirected(needers[key], via_redirector))
        for key, (location, name) in absent.items()
        # Lighting data is rebuilt by the editor, and Unreal's stock .gitignore leaves it out.
        if not key.endswith("_builtdata")
        and not key.startswith(elsewhere)
        and not any(catalogue.project.config.excluded.match(location + suffix) for suffix in PACKAGE_SUFFIXES)
    ]


def _whereabouts(package: str, home: str, catalogue: Catalogue) -> tuple[str, str]:
    """The name that the editor would look for, and where that should be."""
    name = catalogue.redirects.path(package)
    location = catalogue.mounts.location(name, home)
    if location and location.lower() not in catalogue.by_location and name == package:
        name = catalogue.redirects.home_of_contents(package)
        location = catalogue.mounts.location(name, home)
    return name, location


def _with_redirected(users: set[str], via_redirector: dict[str, set[str]]) -> list[str]:
    """What needs a redirector needs what the redirector needs."""
    found, pending = set(users), list(users)
    while pending:
        further = via_redirector.get(pending.pop().rpartition(".")[0].lower(), set()) - found
        found |= further
        pending += further
    return sorted(found)
