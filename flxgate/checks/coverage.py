"""What a check covered, and what it left out."""

from collections.abc import Iterator

from flxgate.analysis.plan import Plan
from flxgate.checks.wording import first_few
from flxgate.errors import LfsMissingError
from flxgate.project.config import BASELINE_FILE, CONFIG_FILE
from flxgate.project.layout import Project, file_stem, folders_above
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.changes import Changes
from flxgate.snapshot.git import add_command


def checked_files(plan: Plan) -> dict[str, list[str]]:
    project = plan.project
    kinds = {
        "packages": [path for path in project.packages if path not in plan.unread],
        "dumps": [path for path in project.dumps if path not in plan.unread],
        "blueprints": list(plan.blueprint_folders),
        "geometry": [path for path, measured in plan.geometry.measured.items() if measured["verdicts"]],
        "rooms": [entry.source if entry.asset else entry.path for entry in plan.rooms],
    }
    if plan.scope is not None:
        kinds = {kind: [path for path in paths if path in plan.scope] for kind, paths in kinds.items()}
    exports = (export for export in plan.exports if export.exists and plan.covers(export.path, export.source))
    return kinds | {"exports": [export.path for export in exports]}


def touched_names(plan: Plan, changes: Changes) -> list[str]:
    project = plan.project
    names = {
        f"Blueprint {folder.rpartition('/')[2]}"
        for source, folder in plan.blueprint_folders.items()
        if source in changes.touched
    }
    rooms = {entry.path for entry in plan.rooms if entry.source in changes.touched or entry.path in changes.touched}
    for path in changes.touched:
        if path.startswith(f"{project.blueprint_folder}/") and path.endswith(".txt"):
            names.add(f"Blueprint {path[len(project.blueprint_folder) + 1 :].partition('/')[0]}")
        elif path.startswith(f"{project.room_folder}/") and path.endswith(".json"):
            rooms.add(path)
    return sorted(names | {f"Room {file_stem(path)}" for path in rooms})


def ownerless_geometry_notes(plan: Plan) -> Iterator[str]:
    measured = plan.geometry.measured
    layers = {layer for item in measured.values() if item["verdicts"] for layer in item["layers"]}
    if ownerless := [path for path in measured if path not in layers and plan.covers(path)]:
        yield f"Not measured, as no room has its name or refers to it: {first_few(ownerless, 1)}."


def left_unread_notes(plan: Plan) -> Iterator[str]:
    absent = {path for path, failure in plan.analysis.failures.items() if failure.rule == LfsMissingError.rule}
    if count := len(absent.difference(plan.scope or (), *plan.analysis.dependencies.values())):
        yield f"Unchanged files that are only LFS pointers here, and were not searched for references: {count}."


def unread_settings_notes(snapshot: Snapshot, projects: list[Project]) -> Iterator[str]:
    """A config or baseline that git ignores, or that was never added, would otherwise seem to be in force."""
    configs = {folder + CONFIG_FILE for project in projects for folder in folders_above(project.folder + CONFIG_FILE)}
    for path in sorted({BASELINE_FILE, *configs}):
        if snapshot.git and path not in snapshot.paths and (snapshot.root / path).is_file():
            is_ignored = bool(snapshot.git.ignored([path]))
            cause = "git ignores it" if is_ignored else "it is not in the commit"
            yield f"{path} was not read, as {cause}. Run `{add_command(path, is_ignored=is_ignored)}`."
