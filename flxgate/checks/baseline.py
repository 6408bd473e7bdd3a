"""The findings that a team has accepted for now, so that only new ones are reported."""

import json
from collections import Counter

from flxgate.checks.findings import Finding, Report
from flxgate.checks.registry import RULES
from flxgate.errors import FatalError
from flxgate.project.config import BASELINE_FILE

_FORMAT = 1
_FIELDS = ("rule", "path", "subject")

Entry = tuple[str, ...]


def can_be_accepted(finding: Finding) -> bool:
    return RULES[finding.rule].can_be_accepted


def _entry(finding: Finding) -> Entry:
    """It has no line, no message and no export's name, all of which unrelated edits can change."""
    return finding.rule, "" if finding.users else finding.source or finding.path, finding.subject


def baseline_text(findings: list[Finding]) -> str:
    """A line for each entry, so that merges and diffs stay small."""
    entries = sorted(map(_entry, filter(can_be_accepted, findings)))
    lines = ",".join(f"\n    {json.dumps(dict(zip(_FIELDS, entry, strict=True)))}" for entry in entries)
    return f'{{\n  "format": {_FORMAT},\n  "findings": [{lines}\n  ]\n}}\n'


def without_accepted(report: Report, baseline: str) -> Report:
    accepted = _entries(baseline)
    new = []
    for finding in report.findings:
        if can_be_accepted(finding) and accepted[_entry(finding)] > 0:
            accepted[_entry(finding)] -= 1
        else:
            new.append(finding)
    hidden = len(report.findings) - len(new)
    notes = [f"Findings that {BASELINE_FILE} accepts, and that are not shown: {hidden}."] * bool(hidden)
    return report._replace(findings=new, notes=[*report.notes, *notes])


def _entries(baseline: str) -> Counter[Entry]:
    try:
        data = json.loads(baseline)
        if data["format"] != _FORMAT:
            raise FatalError(f"{BASELINE_FILE} is in format {data['format']}. Upgrade flxgate")
        return Counter(tuple(item[field] for field in _FIELDS) for item in data["findings"])
    except (ValueError, KeyError, TypeError, RecursionError):
        raise FatalError(
            f"{BASELINE_FILE} is damaged. Restore it, or run `flxgate check --all --update-baseline`"
        ) from None
