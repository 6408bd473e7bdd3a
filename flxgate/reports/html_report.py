"""The report for a browser: one page that needs nothing else."""

from collections import Counter
from pathlib import Path

import jinja2

from flxgate.checks.findings import DrawnRoom, Finding, Report
from flxgate.phrases import printable, printable_lines
from flxgate.reports.plan_drawing import draw_fault, draw_floors
from flxgate.reports.summary import place, verdict
from flxgate.rooms.grid import Room, hull

_MOST_FINDINGS = 1000
_MOST_DIFF_LINES = 1000
# Each plan draws all the doors of its floor, so one for every bad door would grow as their square.
_MOST_FAULT_PLANS_OF_A_ROOM = 8
_DIFF_CLASSES = {"+": "added", "-": "removed", "@": "hunk"}


def html_report(report: Report) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(printable=printable, place=place, diff_lines=_diff_lines, measure=_measure)
    environment.globals.update(draw_fault=draw_fault, draw_floors=draw_floors)
    faulty = {path for finding in report.findings for path in (finding.path, finding.source) if path}

    def has_findings(view: DrawnRoom) -> bool:
        return not faulty.isdisjoint([view.path, view.source, *view.geometry_files])

    return environment.get_template("report.html").render(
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
