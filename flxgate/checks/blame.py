"""Tells the findings that a change brings from those that were there before it."""

from collections.abc import Container

from flxgate.checks.findings import Finding
from flxgate.checks.offences import Offence, offences_of, uncovered
from flxgate.checks.registry import rule_named


def blamed(findings: list[Finding], earlier: list[Finding], present: Container[str]) -> list[bool]:
    """For each finding, whether it is new or worse. Moving or renaming a faulty asset does not make it so."""
    nodes = {finding.node for finding in earlier}
    # The nodes that the base has come first, so that any blame falls on the others.
    order = sorted(range(len(findings)), key=lambda place: findings[place].node not in nodes)
    known = [offence for finding in earlier for offence in _offences(finding)]
    new = uncovered([_offences(findings[place]) for place in order], known, present, kept_by_a_move=lambda _: "")
    verdicts = dict(zip(order, new, strict=True))
    return [bool(verdicts[place]) for place in range(len(findings))]


def _offences(finding: Finding) -> list[Offence]:
    if not rule_named(finding.rule).can_be_accepted:
        # What is wrong with an export or a file's bytes has no subject but that file.
        return offences_of(finding._replace(subject=f"{finding.path} {finding.subject}"))
    # The editor can give every node of a duplicated Blueprint a new GUID, so like faults are only counted.
    return offences_of(finding._replace(subject=finding.subject.removeprefix(finding.node)))
