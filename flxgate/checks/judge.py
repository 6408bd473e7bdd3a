"""Runs every rule on every project, and gives each finding its severity."""

from collections.abc import Iterator

from flxgate.analysis.plan import Plan
from flxgate.checks.exports import check_dumps, check_exports
from flxgate.checks.findings import Finding, Report
from flxgate.checks.rooms import check_rooms, room_views
from flxgate.checks.unread import check_unread
from flxgate.project.config import Config
from flxgate.rules import OFF, RULES


def judge(plans: list[Plan]) -> Report:
    report = Report([], {kind: [] for kind in ("packages", "dumps", "blueprints", "rooms", "exports")}, [], [], [])
    for plan in plans:
        report.findings.extend(graded(_findings(plan), plan.project.config))
        report.rooms.extend(room_views(plan))
        for kind, paths in _checked(plan).items():
            report.checked[kind] += paths
    report.findings.sort(key=lambda finding: (finding.severity, finding.path, finding.line or 0, finding.message))
    return report


def graded(findings: Iterator[Finding], config: Config) -> Iterator[Finding]:
    for finding in findings:
        chosen = config.severity(finding.rule, finding.path, finding.source or finding.path)
        if (severity := chosen or finding.severity or RULES[finding.rule].severity) != OFF:
            yield finding._replace(severity=severity)


def _findings(plan: Plan) -> Iterator[Finding]:
    yield from check_unread(plan, lambda path: True)
    yield from check_exports(plan, lambda path: True)
    yield from check_dumps(plan)
    yield from check_rooms(plan)


def _checked(plan: Plan) -> dict[str, list[str]]:
    project, unread = plan.project, plan.unread
    return {
        "packages": [path for path in project.packages if path not in unread],
        "dumps": [path for path in project.dumps if path not in unread],
        "blueprints": list(plan.blueprint_folders),
        "rooms": [entry.source if entry.asset else entry.path for entry in plan.rooms],
        "exports": [export.path for export in plan.exports if export.exists],
    }
