"""The report for GitHub Actions: annotations in the log, and a summary of the step."""

import os
import re

from flxgate.checks.findings import Finding, Report
from flxgate.checks.registry import rule_named
from flxgate.phrases import printable, printable_lines
from flxgate.project.config import ERROR, WARNING
from flxgate.reports.markup import code
from flxgate.reports.summary import closing_lines, place, verdict
from flxgate.reports.text import details, text_report

# GitHub shows ten annotations of each kind for a step, and drops a summary of more than a mebibyte whole.
# The action adds the description of the changes to the same summary.
_MOST_ANNOTATIONS = 10
_LARGEST_SUMMARY = 750_000
_MOST_LEADING = 10
_MOST_TOUCHED = 200
_MOST_ANNOTATION_LINES = 20
_LONGEST_LINE = 1000
_HEADING = "## flxgate\n"


def github_log(report: Report) -> str:
    # The full list follows, with commands switched off so that no name in it can pass for one.
    token = f"flxgate-{os.urandom(16).hex()}"
    listed = report.listed
    annotations = [
        _annotation(finding)
        for severity in (ERROR, WARNING)
        for finding in [finding for finding in listed if finding.severity == severity][:_MOST_ANNOTATIONS]
    ]
    return "".join([*annotations, f"::stop-commands::{token}\n", text_report(report), f"::{token}::\n"])


def _annotation(finding: Finding) -> str:
    properties = {"file": finding.path, "line": finding.line, "title": finding.rule}
    listed = ",".join(f"{name}={_property(str(value))}" for name, value in properties.items() if value)
    message = "\n".join([printable(finding.message), *details(finding, _MOST_ANNOTATION_LINES)])
    return f"::{finding.severity} {listed}::{_data(message)}\n"


def _data(text: str) -> str:
    return printable(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")


def step_summary(report: Report) -> str:
    """Users' text stands only in code, where GitHub applies no Markdown, mention or reference."""
    leading = [finding for finding in report.listed if rule_named(finding.rule).comes_first][:_MOST_LEADING]
    listed = [finding for finding in report.listed if finding not in leading]
    parts = [_HEADING, f"<p>{verdict(report)}</p>\n", *(f"<p>{code(line)}</p>\n" for line in closing_lines(report))]
    parts += map(_finding_block, leading)
    if report.touched:
        items = [code(item) for item in report.touched[:_MOST_TOUCHED]]
        if left_out := len(report.touched) - len(items):
            items.append(f"and {left_out} more")
        parts += ["### This change touches\n", f"<ul>{''.join(f'<li>{item}</li>' for item in items)}</ul>\n"]
    if listed:
        parts.append("### Findings\n")
    size = sum(len(part.encode()) for part in parts)
    for shown, finding in enumerate(listed):
        block = _finding_block(finding)
        size += len(block.encode()) + 1
        if size > _LARGEST_SUMMARY:
            parts.append(f"And {len(listed) - shown} more, which do not fit here.\n")
            break
        parts.append(block)
    return "\n".join(parts)


def failure_summary(cause: str) -> str:
    lines = "<br>".join(map(code, printable_lines(cause[:_LONGEST_LINE])))
    return f"{_HEADING}\n<p><b>Could not run</b>, so nothing has passed.</p>\n\n<p>{lines}</p>\n"


def _finding_block(finding: Finding) -> str:
    heading = f"<b>{finding.severity} {finding.rule}</b> {code(place(finding))}"
    block = f"<p>{heading}<br>{code(finding.message)}</p>\n"
    if text := "\n".join(line[:_LONGEST_LINE] for line in details(finding)):
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
        block += f"\n{fence}{'diff' if finding.diff else ''}\n{text}\n{fence}\n"
    return block
