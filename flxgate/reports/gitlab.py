"""The report for GitLab's Code Quality widget, which calls all that the target branch's report lacks new."""

import hashlib
import json
from collections import Counter

from flxgate.checks.findings import Report
from flxgate.phrases import printable
from flxgate.project.config import ERROR


def gitlab_report(report: Report) -> str:
    issues = []
    # GitLab tells new findings from old by their fingerprints, and shows only the first that has each.
    repeats: Counter[tuple[str, str, str]] = Counter()
    for finding in report.listed:
        repeats[identity := (finding.rule, finding.path, finding.subject)] += 1
        issues.append(
            {
                "description": " ".join(map(printable, (finding.message, *finding.paste[1:]))),
                "check_name": finding.rule,
                "fingerprint": hashlib.sha256(ascii((identity, repeats[identity])).encode()).hexdigest(),
                "severity": "major" if finding.severity == ERROR else "minor",
                "location": {"path": printable(finding.path), "lines": {"begin": finding.line or 1}},
            }
        )
    return json.dumps(issues, indent=2) + "\n"
