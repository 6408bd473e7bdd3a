"""Reads the baseline of releases 0.1.0 and 0.2.0.

Its entries name a rule, a file and a subject, but not the objects at fault, how bad they were, or who used what was
missing. Those are found again in the commit that last changed the baseline.
"""

import re
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from flxgate.checks.case import Case
from flxgate.checks.findings import Finding
from flxgate.checks.offences import Offence, offences_of
from flxgate.checks.registry import RULES
from flxgate.checks.rules import grid_alignment, room_bounds, room_schema
from flxgate.errors import FatalError
from flxgate.project.config import BASELINE_FILE
from flxgate.rooms.grid import Box, Vector
from flxgate.snapshot.cache import Memo
from flxgate.snapshot.changes import changes_since
from flxgate.snapshot.git import Git

_NUMBER = r"(-?\d+(?:\.\d+)?(?:e[-+]\d+)?)"
_POINT = re.compile(rf"\({_NUMBER}, {_NUMBER}, {_NUMBER}\)")

_Key = tuple[str, str, str]


class _Past(NamedTuple):
    """What one commit tells of the entries."""

    offences: list[Offence]
    unexplained: list[_Key]
    """The entries for which it has no finding."""
    unread: list[str]
    """The files whose version in it cannot be read here."""


def accepted_by_format_1(entries: list[Offence], findings: list[Finding], case: Case) -> list[Offence]:
    accepted = []
    keys: Counter[_Key] = Counter()
    for entry in entries:
        if parts := _parts_in_subject(entry):
            accepted += [entry._replace(subject="", part=part) for part in parts]
        else:
            subject = room_schema.subject_of(entry.subject) if entry.rule == room_schema.RULE.name else entry.subject
            keys[entry.rule, entry.path, subject] += 1
    rules = {rule for rule, _, _ in keys}
    if not any(finding.rule in rules for finding in findings):
        return accepted

    past = _past(keys, case)
    accepted += past.offences
    # What history cannot tell is taken to be as it is today, unless this change is known to have made it so.
    unexplained, unread = Counter(past.unexplained), set(past.unread)
    is_being_added = all(BASELINE_FILE in base.changes.touched for base in case.bases)
    for finding in findings:
        if finding.is_new and (finding.parts or finding.users) and not is_being_added:
            continue
        if unexplained[key := _key(finding)] > 0:
            unexplained[key] -= 1
            accepted += offences_of(finding)
        elif finding.users and key in keys:
            accepted += [offence for offence in offences_of(finding) if offence.path in unread]
    return accepted


def _key(finding: Finding) -> _Key:
    return finding.rule, "" if finding.users else finding.source or finding.path, finding.subject


def _parts_in_subject(entry: Offence) -> list[str]:
    """Two rules had whole points as their subjects, where they now have a part for each axis that is at fault."""
    points = [Vector(*map(float, numbers)) for numbers in _POINT.findall(entry.subject)]
    if entry.rule == grid_alignment.RULE.name and len(points) == 1:
        return list(grid_alignment.parts_of(points[0]))
    if entry.rule == room_bounds.RULE.name and len(points) == 2:
        return list(room_bounds.parts_of(Box(*points)))
    return []


def _past(keys: Counter[_Key], case: Case) -> _Past:
    git = case.snapshot.git
    # A partial clone may be unable to fetch that commit's files.
    with suppress(FatalError):
        if git and git.has_commits:
            return _recalled(keys, case, git)
    return _Past([], list(keys.elements()), [])


def _recalled(keys: Counter[_Key], case: Case, git: Git) -> _Past:
    # Starting from the base keeps the change itself out of it, however shallow the clone is.
    start = next((base.changes.base for base in case.bases if BASELINE_FILE not in base.changes.touched), "")
    if not start and BASELINE_FILE in changes_since(case.snapshot, git, git.head).touched:
        return _judged(keys, case, git, git.head)  # It is not committed yet.
    memo = Memo(case.evidence[0].index.cache, "baseline", _Past)
    past = memo.get(BASELINE_FILE, case.snapshot.stamp(BASELINE_FILE))
    if past is None:
        past = _judged(keys, case, git, git.line("rev-list", "-1", start or git.head, "--", BASELINE_FILE))
        memo.remember(case.snapshot, BASELINE_FILE, past)
    return past


def _judged(keys: Counter[_Key], case: Case, git: Git, commit: str) -> _Past:
    changes = changes_since(case.snapshot, git, commit)
    rules = [RULES[name] for name in RULES.keys() & {rule for rule, _, _ in keys}]
    offences: list[Offence] = []
    unread: list[str] = []
    unexplained = keys.copy()
    for evidence in case.evidence_at(case.base_at(changes), {path for _, path, _ in keys}):
        unread += changes.touched & evidence.index.unread
        for finding in (finding for rule in rules for finding in rule.run(evidence)):
            if unexplained[key := _key(finding)] > 0:
                unexplained[key] -= 1
                offences += offences_of(finding)
    return _Past(offences, list(unexplained.elements()), unread)
