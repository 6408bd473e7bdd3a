"""The words that every form of report uses for a finding's place and for the outcome."""

from flxgate.checks.findings import Finding, Report
from flxgate.phrases import counted, printable


def place(finding: Finding) -> str:
    return printable(finding.path) + (f":{finding.line}" if finding.line else "")


def verdict(report: Report) -> str:
    errors = report.error_count
    warnings = len(report.findings) - errors
    tally = f"{counted(errors, 'errors')}, {counted(warnings, 'warnings')}" if report.findings else "no problems"
    kinds = {"blueprints": "Blueprints", "geometry": "USD files"}
    if checked := [counted(len(paths), kinds.get(kind, kind)) for kind, paths in report.checked.items() if paths]:
        return f"Checked {', '.join(checked)}: {tally}."
    if report.findings:
        return f"Checked no sources: {tally}."
    if report.touched is not None:
        return "Nothing to check: the changes affect no package, dump or room file."
    return "Nothing to check: no package, dump or room file was found."
