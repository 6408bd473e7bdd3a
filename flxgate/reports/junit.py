"""The report for CI servers: a case for each finding, and for each file that has none."""

from collections import Counter

from junit_xml import TestCase, TestSuite, to_xml_report_string

from flxgate.checks.findings import Finding, Heading, Report
from flxgate.phrases import counted, printable, printable_lines
from flxgate.project.config import ERROR
from flxgate.reports.summary import verdict
from flxgate.reports.text import details

_MOST_DIFF_LINES = 400


def junit_report(report: Report, heading: Heading) -> str:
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
    for cause, count in report.not_read:
        cases.append(_skipped_case(f"not read: {cause}", f"{counted(count, 'files')} not read: {cause}."))
    cases += [_skipped_case(f"not checked #{number}", gap) for number, gap in enumerate(report.gaps, 1)]
    if not cases:  # Jenkins fails a build whose report is empty.
        cases.append(_skipped_case("nothing to check", verdict(report)))
    return _document(cases, {name: printable(value) for name, value in heading._asdict().items() if value})


def junit_failure(cause: str) -> str:
    """The report of a check that could not run."""
    lines = printable_lines(cause)
    case = TestCase("could not run", "flxgate")
    case.add_error_info(" ".join(["flxgate could not run:", *lines[:1]]), "\n".join(lines))
    return _document([case], {})


def _document(cases: list[TestCase], properties: dict[str, str]) -> str:
    suite = TestSuite("flxgate", cases, properties=properties)
    return str(to_xml_report_string([suite], prettyprint=False, encoding="utf-8"))


def _skipped_case(name: str, reason: str) -> TestCase:
    case = TestCase(name, "flxgate")
    case.add_skipped_info(printable(reason))
    return case


def _finding_case(finding: Finding, name: str) -> TestCase:
    message = printable(finding.message)
    body = "\n".join([message, *details(finding, _MOST_DIFF_LINES)])
    case = TestCase(name, f"flxgate.{finding.rule}", file=printable(finding.path), line=finding.line)
    if finding.severity == ERROR:
        case.add_failure_info(message, body, finding.rule)
    else:
        case.stdout = f"warning: {body}"
    return case
