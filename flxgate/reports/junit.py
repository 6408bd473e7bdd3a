"""The report for CI servers: a case for each finding, and for each file that has none."""

from collections import Counter

from junit_xml import TestCase, TestSuite, to_xml_report_string

from flxgate.checks.findings import Finding, Report
from flxgate.phrases import printable
from flxgate.project.config import ERROR
from flxgate.reports.summary import verdict
from flxgate.reports.text import details

_MOST_DIFF_LINES = 400


def junit_report(report: Report) -> str:
    cases = []
    # GitLab counts only the first case of each name.
    repeats: Counter[str] = Counter()
    for finding in report.findings:
        name = printable(f"{finding.path} [{finding.rule}] {finding.subject}").rstrip()
        repeats[name] += 1
        cases.append(_finding_case(finding, name if repeats[name] == 1 else f"{name} #{repeats[name]}"))

    faulty = {finding.path for finding in report.findings}
    kinds = {path: kind for kind, paths in report.checked.items() for path in paths if path not in faulty}
    cases += [TestCase(printable(path), f"flxgate.{kinds[path]}", file=printable(path)) for path in sorted(kinds)]
    if not cases:  # Jenkins fails a build whose report is empty.
        cases.append(TestCase("nothing to check", "flxgate", stdout=verdict(report)))
    return str(to_xml_report_string([TestSuite("flxgate", cases)], prettyprint=False, encoding="utf-8"))


def _finding_case(finding: Finding, name: str) -> TestCase:
    message = printable(finding.message)
    body = "\n".join([message, *details(finding, _MOST_DIFF_LINES)])
    case = TestCase(name, f"flxgate.{finding.rule}", file=printable(finding.path), line=finding.line)
    if finding.severity == ERROR:
        case.add_failure_info(message, body, finding.rule)
    else:
        case.stdout = f"warning: {body}"
    return case
