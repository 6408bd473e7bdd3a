"""Runs every rule on every project, and gives each finding its severity."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

from flxgate.analysis.cpp_and_redirects import CppAndRedirects
from flxgate.analysis.plan import Plan
from flxgate.checks.blueprints import check_blueprints
from flxgate.checks.coverage import checked_files, left_unread_notes, ownerless_geometry_notes, touched_names
from flxgate.checks.exports import check_dumps, check_exports
from flxgate.checks.findings import Finding, Report, RoomView
from flxgate.checks.geometry import check_geometry
from flxgate.checks.references import check_references
from flxgate.checks.rooms import check_rooms, room_views
from flxgate.checks.unread import check_unread
from flxgate.project.config import Config
from flxgate.rules import OFF, RULES
from flxgate.snapshot.changes import Changes


def judge(plans: list[Plan], find_changes: Callable[[], Changes]) -> Report:
    """Most runs never need to know what changed, so that is asked only when one does."""
    changes = cache(find_changes)
    report = Report([], {}, [], [] if any(plan.scope is not None for plan in plans) else None, [])
    for plan in plans:
        rooms = room_views(plan)
        findings = [item for item in _findings(plan, rooms, changes) if plan.covers(item.path, item.source)]
        report.findings.extend(graded(findings, plan.project.config))
        report.rooms.extend(view for view in rooms if plan.covers(view.path, view.source))
        for kind, paths in checked_files(plan).items():
            report.checked.setdefault(kind, []).extend(paths)
        report.notes.extend(ownerless_geometry_notes(plan))
        if report.touched is not None:
            report.touched.extend(touched_names(plan, changes()))
            report.notes.extend(left_unread_notes(plan))
    report.findings.sort(key=lambda finding: (finding.severity, finding.path, finding.line or 0, finding.message))
    return report


def graded(findings: Iterable[Finding], config: Config) -> Iterator[Finding]:
    for finding in findings:
        chosen = config.severity(finding.rule, finding.path, finding.source or finding.path)
        if (severity := chosen or finding.severity or RULES[finding.rule].severity) != OFF:
            yield finding._replace(severity=severity)


def _findings(plan: Plan, rooms: list[RoomView], changes: Callable[[], Changes]) -> Iterator[Finding]:
    yield from check_exports(plan)
    yield from check_unread(plan, changes)  # Second, as making a diff reads its source again, which can fail.
    yield from check_dumps(plan)
    yield from check_rooms(plan, rooms)
    yield from check_geometry(plan, changes)
    elsewhere = CppAndRedirects(plan.analysis)
    yield from check_references(plan, changes, elsewhere)
    yield from check_blueprints(plan, elsewhere)
