"""The words that every form of report uses for a finding's place and for the outcome."""

from typing import NamedTuple

from flxgate.checks.findings import Finding, Report
from flxgate.phrases import counted, located, printable


class Outcome(NamedTuple):
    """A check's result at a glance: its words, a sign, and the style of its badge."""

    words: str
    sign: str
    style: str


def outcome(report: Report) -> Outcome:
    """Only a check that read something, and left nothing out, has passed."""
    if report.error_count:
        return Outcome("Failed", "✕", "error")
    if report.not_read or report.gaps:
        return Outcome("Not all checked", "!", "note")
    if not (report.findings or any(report.checked.values())):
        return Outcome("Nothing to check", "○", "")
    return Outcome("Passed with warnings" if report.findings else "Passed", "✓", "pass")


def place(finding: Finding) -> str:
    return printable(located(finding.path, finding.line))


def closing_lines(report: Report) -> list[str]:
    """The count of old warnings, and the notes."""
    old = len(report.findings) - len(report.listed)
    if not old:
        return list(report.notes)
    advice = f"`flxgate check --all` lists {'them' if old > 1 else 'it'}."
    return [f"{counted(old, 'warnings')} that this change did not cause. {advice}", *report.notes]


def verdict(report: Report) -> str:
    causes = ", ".join(f"{count} {cause}" for cause, count in report.not_read)
    return _counts(report) + (f" Files not read: {causes}." if causes else "")


def _counts(report: Report) -> str:
    errors = report.error_count
    warnings = len(report.findings) - errors
    tally = (
        f"{counted(errors, 'errors')}, {counted(warnings, 'warnings')}"
        if report.findings or report.not_read
        else "no problems"
    )
    kinds = {"blueprints": "Blueprints", "geometry": "USD files"}
    if checked := [counted(len(paths), kinds.get(kind, kind)) for kind, paths in report.checked.items() if paths]:
        return f"Checked {', '.join(checked)}: {tally}."
    if report.findings or (report.not_read and report.touched is None):
        return f"Checked no sources: {tally}."
    if report.touched is not None:
        return "Nothing to check: the changes affect no package, dump or room file."
    return "Nothing to check: no package, dump or room file was found."
