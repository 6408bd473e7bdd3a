"""The rule on packages that an asset needs and the commit lacks."""

from collections.abc import Callable, Iterator

from flxgate.analysis.cpp_and_redirects import CppAndRedirects
from flxgate.analysis.plan import Plan
from flxgate.analysis.results import REDIRECTOR
from flxgate.checks.findings import Finding
from flxgate.checks.wording import first_few
from flxgate.project.layout import PACKAGE_SUFFIXES
from flxgate.rules import ERROR, WARNING
from flxgate.snapshot.changes import Changes
from flxgate.snapshot.git import add_command
from flxgate.snapshot.worktree import DiskFinder

_MOST_USERS = 10


def check_references(plan: Plan, changes: Callable[[], Changes], elsewhere: CppAndRedirects) -> Iterator[Finding]:
    snapshot = plan.analysis.snapshot
    submodules = tuple(f"{folder.lower()}/" for folder in snapshot.submodules)
    missing = {
        location: found
        for location, found in _unresolved(plan).items()
        # Lighting data is rebuilt by the editor, and Unreal's stock .gitignore leaves it out.
        if not location.lower().endswith("_builtdata")
        and not location.lower().startswith(submodules)
        and not any(plan.project.config.excluded.match(location + suffix) for suffix in PACKAGE_SUFFIXES)
        and not elsewhere.is_redirected(found[0])
    }
    if not missing:
        return
    disk = DiskFinder(snapshot.root)
    on_disk = {place: path for place in missing for suffix in PACKAGE_SUFFIXES if (path := disk.find(place + suffix))}
    ignored = snapshot.git.ignored(on_disk.values()) if snapshot.git else set()
    deleted = {
        path.rpartition(".")[0].lower(): path for path in changes().deleted if path.lower().endswith(PACKAGE_SUFFIXES)
    }

    for location, (package, users) in missing.items():
        path = on_disk.get(location) or deleted.get(location.lower())
        if path and path in ignored:
            command = add_command(path, is_ignored=True)
            state = f"is on disk, but git ignores it. Run `{command}`, or exclude it in .flxgate.yaml"
        elif location in on_disk and path:
            state = f"is on disk, but not in the commit. Run `{add_command(path)}`"
        elif path:
            state = "is deleted by this change. Restore it, or take the references out in the editor"
        else:
            state = "is not in the repository. Add it, or take the references out in the editor"
        yield Finding(
            "missing-reference",
            path or f"{location}.uasset",
            f"{package} {state}. Needed by {first_few(users, _MOST_USERS)}.",
            source=next(filter(plan.covers, users), ""),
            subject=package.lower(),
            severity=ERROR if path else WARNING,
        )


def _unresolved(plan: Plan) -> dict[str, tuple[str, list[str]]]:
    """By where it should be, each absent package's name and the files that need it."""
    analysis = plan.analysis
    mounts, present = analysis.catalogue.mounts, analysis.catalogue.by_location
    users: dict[tuple[str, str], list[str]] = {}
    for path, survey in analysis.surveys.items():
        if survey.imports and not survey.name:  # A dump's references may be soft ones.
            home = mounts.home(path)
            for package in survey.imports:
                users.setdefault((package, home), []).append(path)

    absent: dict[str, tuple[str, str, set[str]]] = {}
    for (package, home), paths in users.items():
        location = mounts.location(package, home)
        if location and location.lower() not in present:
            spelling, name, known = absent.get(location.lower(), (location, package, set()))
            absent[location.lower()] = min(spelling, location), min(name, package), known.union(paths)

    return {location: (name, _with_redirected(paths, users, plan)) for location, name, paths in absent.values()}


def _with_redirected(paths: set[str], users: dict[tuple[str, str], list[str]], plan: Plan) -> list[str]:
    """What needs a redirector needs what the redirector needs."""
    analysis = plan.analysis
    pending = list(paths)
    while pending:
        if analysis.surveys[path := pending.pop()].kind == REDIRECTOR:
            location, mounts = path.rpartition(".")[0].lower(), analysis.catalogue.mounts
            named = (key for key in users if location.endswith(key[0][key[0].rfind("/") :].lower()))
            further = {user for key in named if mounts.location(*key).lower() == location for user in users[key]}
            pending += further - paths
            paths |= further
    return sorted(paths)
