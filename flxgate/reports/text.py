"""The report for a terminal."""

from collections import Counter

from flxgate.checks.findings import Finding, Report
from flxgate.phrases import counted, located, printable, printable_lines
from flxgate.reports.summary import closing_lines, place, verdict

_MOST_DIFF_LINES = 60
# One cause, such as a clone without its LFS content, can give thousands of findings that all say the same.
_MOST_OF_A_KIND = {"missing-export": 10, "orphan-export": 10, "lfs-missing": 10, "stale-export": 40}
_MOST_OF_A_KIND |= {"engine-version": 10, "missing-code": 40, "dropped-value": 20, "undefined-tag": 40}
_COLOURS = {"error": "1;31", "warning": "1;33", "-": "31", "+": "32", "@": "36"}


def text_report(report: Report, *, colour: bool = False) -> str:
    return "\n".join(
        [*finding_lines(report.listed, colour=colour), *map(printable, closing_lines(report)), verdict(report), ""]
    )


def finding_lines(findings: list[Finding], *, colour: bool = False) -> list[str]:
    def painted(text: str, key: str) -> str:
        return f"\x1b[{_COLOURS[key]}m{text}\x1b[0m" if colour and key in _COLOURS else text

    lines = []
    seen: Counter[tuple[str, str]] = Counter()
    for finding in findings:
        seen[finding.rule, finding.severity] += 1
        if seen[finding.rule, finding.severity] <= _MOST_OF_A_KIND.get(finding.rule, len(findings)):
            lines.append(f"{place(finding)}: {painted(finding.severity, finding.severity)} [{finding.rule}]")
            lines.append(f"  {printable(finding.message)}")
            lines += [f"    {painted(line, line[:1] if finding.diff else '')}".rstrip() for line in details(finding)]
            lines.append("")
    for (rule, severity), count in seen.items():
        if (more := count - _MOST_OF_A_KIND.get(rule, count)) > 0:
            everything = " `git lfs fetch` brings all the content." if rule == "lfs-missing" else ""
            lines += [
                f"... and {counted(more, f'more {rule} {severity}s')}, which --format json lists.{everything}",
                "",
            ]
    return lines


def cause_lines(finding: Finding) -> list[str]:
    """The config that mends a finding, and then the places at which it bites."""
    places = [f"{located(path, line)}: {message}" for path, line, message in finding.places]
    gap = [""] if finding.paste and places else []
    return [printable(line) for line in (*finding.paste, *gap, *places)]


def details(finding: Finding, most_lines: int = _MOST_DIFF_LINES) -> list[str]:
    """The diff, the floor plan or the places that go with a finding."""
    if finding.fault:
        from flxgate.rooms.floor_plan import draw_fault

        return draw_fault(finding.fault)
    lines = printable_lines(finding.diff) + cause_lines(finding)
    more = len(lines) - most_lines
    return [*lines[:most_lines], f"... and {counted(more, 'more lines')}"] if more > 0 else lines
