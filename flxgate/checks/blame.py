"""Tells the findings that a change brings from those that were there before it."""

from collections import Counter
from collections.abc import Container, Iterable

from flxgate.checks.findings import Finding
from flxgate.checks.registry import RULES

_Key = tuple[str, str, str]


def blamed(findings: list[Finding], earlier: Iterable[Finding], present: Container[str]) -> list[bool]:
    """For each finding, whether it is new. Moving a faulty asset does not make its faults so."""
    before: dict[_Key, Counter[str]] = {}
    for finding in earlier:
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

    return [sum(is_new(_key(finding), holder) for holder in _holders(finding)) > 0 for finding in findings]


def _key(finding: Finding) -> _Key:
    # What is wrong with an export or a file's bytes has no subject but that file.
    return finding.rule, finding.subject, "" if RULES[finding.rule].can_be_accepted else finding.path


def _holders(finding: Finding) -> tuple[str, ...]:
    return finding.users or (finding.source or finding.path,)
