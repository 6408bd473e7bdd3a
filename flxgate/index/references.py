"""Finds the packages that assets name and the project does not have."""

from dataclasses import dataclass, field
from itertools import chain

from flxgate.index.catalogue import Catalogue
from flxgate.index.records import Part, Survey
from flxgate.project.mounts import Mounts
from flxgate.unreal.paths import package_name


@dataclass
class MissingPackage:
    """A package that is named, but is not among the project's files."""

    location: str
    """Where its file should be, without the suffix."""
    name: str
    old_name: str
    """What its users call it, if a redirect has sent them here."""
    is_excluded: bool
    users: set[str] = field(default_factory=set)
    """The files that cannot load without it."""
    soft_users: set[str] = field(default_factory=set)


def is_in_submodule(location: str, submodules: list[str]) -> bool:
    """Unreal ignores the case of a package's name."""
    return any(location.lower().startswith(f"{folder.lower()}/") for folder in submodules)


def missing_packages(catalogue: Catalogue, mounts: Mounts, submodules: list[str]) -> dict[str, MissingPackage]:
    """By location, in lower case."""
    missing: dict[str, MissingPackage] = {}
    via_redirector: dict[str, list[tuple[list[str], bool]]] = {}
    for (package, home, is_soft), paths in sorted(_users(catalogue, mounts).items()):
        name, location = _whereabouts(package, home, catalogue, mounts)
        key = location.lower()
        if key in catalogue.by_location:
            present = catalogue.surveys.get(catalogue.by_location[key])
            if present and present.part is Part.REDIRECTOR:
                via_redirector.setdefault(key, []).append((paths, is_soft))
        # Lighting data is rebuilt by the editor, and Unreal's stock .gitignore leaves it out.
        elif location and not key.endswith("_builtdata") and not is_in_submodule(location, submodules):
            if key not in missing:
                is_excluded = catalogue.project.excludes_package(location)
                missing[key] = MissingPackage(location, name, "" if name == package else package, is_excluded)
            (missing[key].soft_users if is_soft else missing[key].users).update(paths)
    for item in missing.values() if via_redirector else ():
        _add_redirected(item, via_redirector)
    return missing


def missing_location(path: str, catalogue: Catalogue, mounts: Mounts) -> tuple[str, str] | None:
    """For a path in a string, the package's name and where it should be, if it is the project's and is not there."""
    name, location = _whereabouts(package_name(path), "", catalogue, mounts)
    return (name, location) if location and location.lower() not in catalogue.by_location else None


def _users(catalogue: Catalogue, mounts: Mounts) -> dict[tuple[str, str, bool], list[str]]:
    """By a package, the Content folder that `/Game` means to its users, and whether they name it softly.

    Nearly every package is simply there, so those are ruled out first, a whole folder's at a time.
    """
    users: dict[tuple[str, str, bool], list[str]] = {}
    present, redirected, part = catalogue.by_location, catalogue.redirects.path, Part.REDIRECTOR
    redirectors = {path.rpartition(".")[0].lower() for path, item in catalogue.surveys.items() if item.part is part}
    for home, surveys in _by_home(catalogue).items():
        named = set(chain.from_iterable(survey.imports + survey.soft_imports for survey in surveys.values()))
        located = ((package, mounts.location(redirected(package), home).lower()) for package in named)
        doubtful = {package for package, key in located if key not in present or key in redirectors}
        for path, survey in surveys.items() if doubtful else ():
            if not (doubtful.isdisjoint(survey.imports) and doubtful.isdisjoint(survey.soft_imports)):
                is_dump = bool(survey.name)  # It does not tell soft references from hard ones.
                for packages, is_soft in ((survey.imports, is_dump), (survey.soft_imports, True)):
                    for package in doubtful.intersection(packages):
                        users.setdefault((package, home, is_soft), []).append(path)
    return users


def _by_home(catalogue: Catalogue) -> dict[str, dict[str, Survey]]:
    homes: dict[str, dict[str, Survey]] = {}
    folders: dict[str, dict[str, Survey]] = {}
    for path, survey in catalogue.surveys.items():
        if (folder := path.rpartition("/")[0]) not in folders:
            folders[folder] = homes.setdefault(catalogue.mounts.home(path), {})
        folders[folder][path] = survey
    for path in catalogue.unjudged:
        folders.get(path.rpartition("/")[0], {}).pop(path, None)
    return homes


def _whereabouts(package: str, home: str, catalogue: Catalogue, mounts: Mounts) -> tuple[str, str]:
    """The name that the editor would look for, and where that should be."""
    name = catalogue.redirects.path(package)
    location = mounts.location(name, home)
    if location and location.lower() not in catalogue.by_location and name == package:
        name = catalogue.redirects.home_of_contents(package)
        location = mounts.location(name, home)
    return name, location


def _add_redirected(missing: MissingPackage, via_redirector: dict[str, list[tuple[list[str], bool]]]) -> None:
    """What needs a redirector needs what the redirector needs."""
    pending = list(missing.users)
    while pending:
        for paths, is_soft in via_redirector.get(pending.pop().rpartition(".")[0].lower(), ()):
            users = missing.soft_users if is_soft else missing.users
            pending += [] if is_soft else set(paths) - users
            users.update(paths)
