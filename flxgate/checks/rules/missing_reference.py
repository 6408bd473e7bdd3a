"""A package that an asset needs and the commit lacks."""

from collections.abc import Iterator

from flxgate.change.left_behind import HalfMap
from flxgate.checks.causes import at_each_place
from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Cause, Finding, Place
from flxgate.checks.missing_packages import MissingPackage, missing_packages
from flxgate.checks.redirect_advice import SECTION, Advice, config_file
from flxgate.checks.rule import Rule
from flxgate.phrases import first_few
from flxgate.project.config import ERROR, WARNING
from flxgate.project.paths import location_of
from flxgate.snapshot.git import add_command
from flxgate.unreal.paths import object_name
from flxgate.unreal.symbols import Sort

_MOST_USERS = 10


def check(evidence: Evidence) -> Iterator[Finding]:
    yield from map(_on_half_map, evidence.half_maps)
    for new, old in evidence.half_renames:
        message = (
            f"It was renamed from {old}, but the redirector that the editor left there is not in the commit, so "
            f"teammates get both copies. Run `{add_command(old)}`."
        )
        yield Finding(new, message, subject=old.lower(), severity=ERROR, is_new=True)
    told = {path for item in evidence.half_maps for path in item.left_out}
    for package in missing_packages(evidence):
        if not (package.is_only_a_level or (package.unadded and package.unadded.path in told)):
            yield from _on_package(package, evidence)
    advice = Advice("If the effect should still be seen or heard, restore its cue.")
    for item in evidence.audit.breaks:
        if item.reference.sort is Sort.CUE and item.before:
            what, state = f'the gameplay cue "{item.reference.name}"', f"which {item.before.file} no longer handles"
            findings = at_each_place(evidence, item, what, state, advice, item.reference.name.lower())
            yield from (finding._replace(severity=WARNING) for finding in findings)


def _on_half_map(item: HalfMap) -> Finding:
    count = len(item.left_out)
    named = f", such as {', '.join(item.labels)}" if item.labels else ""
    commands = " and ".join(f"`{add_command(folder, is_ignored=item.is_ignored)}`" for folder in item.folders)
    message = (
        f"The map is new, and {count} of the {count + item.added_count} files that hold its actors are on disk, but "
        f"not in the commit{named}. Run {commands}."
    )
    # A few may have been placed since the map was staged.
    severity = ERROR if count > item.added_count or item.is_needed else WARNING
    return Finding(item.path, message, subject="actors", severity=severity, is_new=True)


def _on_package(package: MissingPackage, evidence: Evidence) -> Iterator[Finding]:
    now, unadded = package.now, package.unadded
    common = Finding("", "", subject=now.name.lower(), severity=ERROR if unadded else "")
    key, state, paste = _state(package, evidence)
    users = sorted({item.source for item in package.breaks if not item.reference.sites})
    if users:
        path = unadded.path if unadded else package.earlier_file or f"{now.location}.uasset"
        places = tuple(Place(user, None, f"needs {now.name}") for user in users)
        message = f"{state} Needed by {first_few(users, _MOST_USERS)}."
        finding = common._replace(path=path, source=users[0], users=tuple(users), cause=Cause(key, state, places))
        if paste:
            message = f"{now.name} is needed by {first_few(users, _MOST_USERS)}. {state}"
        elif not unadded and all(evidence.index.is_redirector(item.source) for item in package.breaks):
            message = (
                f"{now.name} is gone, and only unused redirectors lead there. Delete {first_few(users, _MOST_USERS)}."
            )
            finding = finding._replace(severity=WARNING)
        is_old = not unadded and all(_needs_the_same(user, evidence) for user in users)
        yield finding._replace(message=message, paste=paste, is_old=is_old)
    for source, reference, *_ in package.breaks:
        for site in reference.sites:
            cause = Cause(key, state, (Place(source, site.line, f"names {now.name}"),))
            yield common._replace(path=source, message=state, line=site.line, cause=cause, paste=paste)


def _needs_the_same(user: str, evidence: Evidence) -> bool:
    """If all its users do, a package was missing before, and the base need not be judged to tell."""
    if not (evidence.is_contained and evidence.base):
        return False
    then, now = evidence.base.surveys.get(user), evidence.index.surveys.get(user)
    return then is not None and now is not None and then.packages == now.packages


def _state(package: MissingPackage, evidence: Evidence) -> tuple[str, str, tuple[str, ...]]:
    """What its cause goes by, what has become of it, and any lines of config that mend that."""
    now, unadded, file = package.now, package.unadded, package.earlier_file
    catalogue = evidence.index.catalogue
    if not now.location and (moved := _in_renamed_plugin(package, evidence)):
        old, new = (name.split("/")[1] for name in (now.name, catalogue.mounts.package_at(moved)))
        line = f'+PackageRedirects=(OldName="/{old}/",NewName="/{new}/",MatchSubstring=true)'
        config = config_file(moved, catalogue.project)
        state = f"The plugin {old} is now {new}, which gives all its content other paths. Add this in {config}:"
        return f"/{old}/".lower(), state, (SECTION, line)
    if unadded and unadded.is_ignored:
        command = add_command(unadded.path, is_ignored=True)
        state = f"is on disk, but git ignores it. Run `{command}`, or exclude it in .flxgate.yaml"
    elif unadded:
        state = f"is on disk, but not in the commit. Run `{add_command(unadded.path)}`"
    elif ignored := next((line for line in evidence.audit.resolver.redirects.named(now.name) if line.ignored_as), None):
        state = f"is not in the repository. The editor ignores its redirect in {ignored.file}, as {ignored.ignored_as}"
    elif file:
        when = "is deleted by this change" if file in evidence.changes.deleted else "was deleted on another branch"
        state = f"{when}. Restore it, or take the references out"
    elif now.redirect:
        state = f"is not in the repository. Add it, or correct the redirect at {now.redirect.file}:{now.redirect.line}"
    else:
        state = "is not in the repository. Add it, or take the references out"
    return now.name.lower(), f"{now.name} {state}.", ()


def _in_renamed_plugin(package: MissingPackage, evidence: Evidence) -> str:
    """Its file, if that is still there under another plugin's name."""
    catalogue, file = evidence.index.catalogue, package.earlier_file
    if location_of(file) in catalogue.by_location:
        return file if catalogue.mounts.package_at(file) else ""
    inside = package.now.name.lower().split("/", 2)[-1]
    added = (path for path in catalogue.by_name.get(object_name(inside), ()) if path in evidence.changes.touched)
    return next((path for path in added if catalogue.mounts.package_at(path).lower().split("/", 2)[-1] == inside), "")


RULE = Rule(
    "missing-reference",
    ERROR,
    why="An asset, an ini value or a path in C++ needs a project package that the commit lacks. One that is on disk "
    "but not added is always an error, as are a new map's actors and a rename's redirector.",
    mend="Add or restore the package, or take the reference out in the editor.",
    check=check,
    is_blamed=True,
)
