"""The report for scripts."""

import json

from flxgate.checks.findings import Report


def json_report(report: Report) -> str:
    findings = [
        {
            "rule": finding.rule,
            "severity": finding.severity,
            "new": finding.is_new,
            "path": finding.path,
            "line": finding.line,
            "message": "\n".join(filter(None, (finding.message, finding.diff, *finding.paste))),
            "places": [place._asdict() for place in finding.places],
        }
        for finding in report.findings
    ]
    checked = {kind: len(paths) for kind, paths in report.checked.items()}
    return json.dumps({"findings": findings, "checked": checked, "not_read": dict(report.not_read)}, indent=2) + "\n"
