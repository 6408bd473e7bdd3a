"""The report for a browser: one page that needs nothing else."""

from collections import Counter

from flxgate.checks.findings import DrawnRoom, Finding, Report
from flxgate.phrases import printable_lines
from flxgate.reports.page import render_page
from flxgate.reports.plan_drawing import draw_fault, draw_floors
from flxgate.reports.summary import place, verdict
from flxgate.rooms.grid import Room, hull

_MOST_FINDINGS = 1000
_MOST_DIFF_LINES = 1000
# Each plan draws all the doors of its floor, so one for every bad door would grow as their square.
_MOST_FAULT_PLANS_OF_A_ROOM = 8
_DIFF_CLASSES = {"+": "added", "-": "removed", "@": "hunk"}


def html_report(report: Report) -> str:
    faulty = {path for finding in report.findings for path in (finding.path, finding.source) if path}

    def has_findings(view: DrawnRoom) -> bool:
        return not faulty.isdisjoint([view.path, view.source, *view.geometry_files])

    return render_page(
        "report.html",
        place=place,
        diff_lines=_diff_lines,
        measure=_measure,
        draw_fault=draw_fault,
        draw_floors=draw_floors,
        report=report,
        verdict=verdict(report),
        findings=_with_few_plans(report.findings[:_MOST_FINDINGS]),
        rooms=[(view, has_findings(view)) for view in sorted(report.rooms, key=lambda view: view.path)],
    )


def _with_few_plans(findings: list[Finding]) -> list[Finding]:
    drawn: Counter[str] = Counter()
    shown = []
    for finding in findings:
        drawn[finding.path] += finding.fault is not None
        shown.append(finding._replace(fault=None) if drawn[finding.path] > _MOST_FAULT_PLANS_OF_A_ROOM else finding)
    return shown


def _diff_lines(diff: str) -> list[tuple[str, str]]:
    lines = printable_lines(diff)
    shown = [(_DIFF_CLASSES.get(line[:1], ""), line) for line in lines[:_MOST_DIFF_LINES]]
    return shown + [("hunk", f"and {len(lines) - len(shown)} more lines")] * (len(lines) > len(shown))


def _measure(room: Room) -> str:
    if not room.solid_boxes:
        return "no volume"
    size = hull(room.solid_boxes).size
    cells, metres = (
        " \N{MULTIPLICATION SIGN} ".join(f"{number:,.10g}" for number in numbers)
        for numbers in (size, (n / 100 for n in size.scaled(room.unit)))
    )
    return f"{cells} cells, {metres} m"
