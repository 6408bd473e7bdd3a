"""Tells the findings that a change brings from those that were there before it."""

from collections import Counter
from collections.abc import Container, Iterable

from flxgate.checks.findings import Finding
from flxgate.checks.registry import RULES

_Key = tuple[str, str, str, bool]


def blamed(findings: list[Finding], earlier: Iterable[Finding], present: Container[str]) -> list[bool]:
    """For each finding, whether it is new. Moving a faulty asset does not make its faults so."""
    before: dict[_Key, Counter[str]] = {}
    nodes = set()
    for finding in earlier:
        nodes.add(finding.node)
        before.setdefault(_key(finding), Counter()).update(_holders(finding))
    gone = {key: sum(count for path, count in held.items() if path not in present) for key, held in before.items()}

    def is_new(key: _Key, holder: str) -> bool:
        if key not in before:
            return True
        if before[key][holder] > 0:
            before[key][holder] -= 1
            return False
        gone[key] -= 1
        return gone[key] < 0

    def has_new_holder(finding: Finding) -> bool:
        key = _key(finding)
        if finding.node and not finding.runs and not before.get(key, Counter())[finding.source]:
            key = _key(finding._replace(runs=True))  # Unhooking a broken node breaks nothing more.
        return sum(is_new(key, holder) for holder in _holders(finding)) > 0

    # The nodes that the base has come first, so that any blame falls on the others.
    order = sorted(range(len(findings)), key=lambda place: findings[place].node not in nodes)
    verdicts = {place: has_new_holder(findings[place]) for place in order}
    return [verdicts[place] for place in range(len(findings))]


def _key(finding: Finding) -> _Key:
    # What is wrong with an export or a file's bytes has no subject but that file.
    path = "" if RULES[finding.rule].can_be_accepted else finding.path
    # The editor can give every node of a duplicated Blueprint a new GUID, so like faults are only counted.
    return finding.rule, finding.subject.removeprefix(finding.node), path, finding.runs


def _holders(finding: Finding) -> tuple[str, ...]:
    return finding.users or (finding.source or finding.path,)
