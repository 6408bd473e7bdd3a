"""Phrases that the reports share."""

import re

from flxgate.checks.findings import Finding, Report

# A name inside an asset must not move the cursor, reverse the text, or break XML.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(line: str) -> str:
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], line)


def printable_lines(text: str) -> list[str]:
    return [printable(line.expandtabs(4)) for line in text.split("\n")] if text else []


def counted(count: int, plural: str) -> str:
    return f"{count} {plural.removesuffix('s') if count == 1 else plural}"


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
