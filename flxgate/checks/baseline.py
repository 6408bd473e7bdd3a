"""The findings that a team has accepted for now, so that only new ones are reported."""

import json
import posixpath
from typing import Any

import msgspec

from flxgate.checks.case import Case
from flxgate.checks.findings import Finding, Report
from flxgate.checks.offences import Offence, offences_of, uncovered
from flxgate.checks.registry import rule_named
from flxgate.errors import FatalError
from flxgate.phrases import first_few
from flxgate.project.config import BASELINE_FILE

_FORMAT = 2
_UNWRITTEN: dict[str, Any] = {"part": "", "sizes": {}, "runs": True}
"""An entry leaves out the fields that have these values."""
_MOST_NAMED = 5


def baseline_text(findings: list[Finding]) -> str:
    """A line for each offence, so that merges and diffs stay small."""
    entries = sorted(_entry(offence) for item in findings if _can_be_accepted(item) for offence in offences_of(item))
    lines = ",".join(f"\n    {entry}" for entry in entries)
    return f'{{\n  "format": {_FORMAT},\n  "findings": [{lines}\n  ]\n}}\n'


def without_accepted(report: Report, baseline: str, case: Case) -> Report:
    accepted = _accepted(baseline, report.findings, case)
    now = [offences_of(finding) for finding in report.findings]
    # An entry can outlive its file by years, so only a file of the same name takes it over.
    refused = uncovered(now, accepted, case.snapshot.paths, kept_by_a_move=posixpath.basename)
    shown = []
    for finding, offences, new in zip(report.findings, now, refused, strict=True):
        if len(new) == len(offences) or not _can_be_accepted(finding):
            shown.append(finding)
        elif new:
            names = first_few([offence.part or offence.path for offence in new], _MOST_NAMED)
            shown.append(finding._replace(message=f"{finding.message} New or worse since the baseline: {names}."))
    notes = list(report.notes)
    if hidden := len(report.findings) - len(shown):
        notes.append(f"Findings that {BASELINE_FILE} accepts, and that are not shown: {hidden}.")
    return report._replace(findings=shown, notes=notes)


def _can_be_accepted(finding: Finding) -> bool:
    return rule_named(finding.rule).can_be_accepted


def _entry(offence: Offence) -> str:
    return json.dumps({field: value for field, value in offence._asdict().items() if value != _UNWRITTEN.get(field)})


def _accepted(baseline: str, findings: list[Finding], case: Case) -> list[Offence]:
    try:
        data = json.loads(baseline)
        if data["format"] not in (1, _FORMAT):
            raise FatalError(f"{BASELINE_FILE} is in format {data['format']}. Upgrade flxgate")
        rows = [[(_UNWRITTEN | item)[field] for field in Offence._fields] for item in data["findings"]]
        entries = msgspec.convert(rows, list[Offence])
    except (ValueError, KeyError, TypeError, RecursionError, msgspec.ValidationError):
        raise FatalError(
            f"{BASELINE_FILE} is damaged. Restore it, or run `flxgate check --all --update-baseline`"
        ) from None
    if data["format"] == _FORMAT:
        return entries
    from flxgate.checks.baseline_format_1 import accepted_by_format_1

    return accepted_by_format_1(entries, findings, case)
