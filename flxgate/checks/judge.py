"""Runs every rule on every project, and gives each finding its severity."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

from flxgate.analysis.cpp_and_redirects import CppAndRedirects
from flxgate.analysis.plan import Plan
from flxgate.checks.blueprints import check_blueprints
from flxgate.checks.exports import check_dumps, check_exports
from flxgate.checks.findings import Finding, Report
from flxgate.checks.geometry import check_geometry
from flxgate.checks.references import check_references
from flxgate.checks.rooms import check_rooms, room_views
from flxgate.checks.unread import check_unread
from flxgate.errors import LfsMissingError
from flxgate.project.config import Config
from flxgate.project.layout import file_stem
from flxgate.rules import OFF, RULES
from flxgate.snapshot.changes import Changes


def judge(plans: list[Plan], find_changes: Callable[[], Changes]) -> Report:
    """Most runs never need to know what changed, so that is asked only when one does."""
    changes = cache(find_changes)
    report = Report([], {}, [], [] if any(plan.scope is not None for plan in plans) else None, [])
    for plan in plans:
        findings = [finding for finding in _findings(plan, changes) if plan.covers(finding.path, finding.source)]
        report.findings.extend(graded(findings, plan.project.config))
        report.rooms.extend(view for view in room_views(plan) if plan.covers(view.path, view.source))
        for kind, paths in _checked(plan).items():
            report.checked.setdefault(kind, []).extend(paths)
        report.notes.extend(_ownerless_geometry(plan))
        if report.touched is not None:
            report.touched.extend(_touched(plan, changes()))
            report.notes.extend(_left_unread(plan))
    report.findings.sort(key=lambda finding: (finding.severity, finding.path, finding.line or 0, finding.message))
    return report


def graded(findings: Iterable[Finding], config: Config) -> Iterator[Finding]:
    for finding in findings:
        chosen = config.severity(finding.rule, finding.path, finding.source or finding.path)
        if (severity := chosen or finding.severity or RULES[finding.rule].severity) != OFF:
            yield finding._replace(severity=severity)


def _findings(plan: Plan, changes: Callable[[], Changes]) -> Iterator[Finding]:
    yield from check_exports(plan)
    yield from check_unread(plan, changes)  # Second, as making a diff reads its source again, which can fail.
    yield from check_dumps(plan)
    yield from check_rooms(plan)
    yield from check_geometry(plan, changes)
    elsewhere = CppAndRedirects(plan.analysis)
    yield from check_references(plan, changes, elsewhere)
    yield from check_blueprints(plan, elsewhere)


def _checked(plan: Plan) -> dict[str, list[str]]:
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


def _touched(plan: Plan, changes: Changes) -> list[str]:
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


def _ownerless_geometry(plan: Plan) -> Iterator[str]:
    measured = plan.geometry.measured
    layers = {layer for item in measured.values() if item["verdicts"] for layer in item["layers"]}
    if ownerless := [path for path in measured if path not in layers and plan.covers(path)]:
        more = f" and {len(ownerless) - 1} more" if len(ownerless) > 1 else ""
        yield f"Not measured, as no room has its name or refers to it: {ownerless[0]}{more}."


def _left_unread(plan: Plan) -> Iterator[str]:
    absent = {path for path, failure in plan.analysis.failures.items() if failure.rule == LfsMissingError.rule}
    if count := len(absent.difference(plan.scope or (), *plan.analysis.dependencies.values())):
        yield f"Unchanged files that are only LFS pointers here, and were not searched for references: {count}."
