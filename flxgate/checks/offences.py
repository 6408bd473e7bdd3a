"""Whether a finding is covered by faults that were known before it. Blame and the baseline both ask this."""

from collections.abc import Callable, Container, Iterable, Iterator
from typing import NamedTuple

from flxgate.checks.findings import Finding

# Sizes are rounded, and a file that is exported again may round the other way.
SLACK = 2


class Offence(NamedTuple):
    """One part of a finding, in one file. It has no line, message or export's name, which unrelated edits change."""

    rule: str
    path: str
    subject: str
    part: str
    sizes: dict[str, int]
    runs: bool


def offences_of(finding: Finding) -> list[Offence]:
    return [
        Offence(finding.rule, path, finding.subject, part, sizes, finding.runs)
        for path in finding.users or (finding.source or finding.path,)
        for part, sizes in (finding.parts or {"": {}}).items()
    ]


def uncovered(
    now: list[list[Offence]], known: Iterable[Offence], present: Container[str], kept_by_a_move: Callable[[str], str]
) -> list[list[Offence]]:
    """Of each finding's offences, those that are new or worse. A known offence covers just one.

    What is known of a file that is no longer `present` goes to a file for which `kept_by_a_move` gives the same.
    A part whose name is gone goes to a part of the very same sizes, as it was only renamed.
    """

    def homes(offence: Offence) -> tuple[str, tuple[str]]:
        return offence.path, (kept_by_a_move(offence.path),)

    def keys(offence: Offence) -> Iterator[tuple[object, ...]]:
        for home in homes(offence):
            for name in (offence.part, _measurements(offence)):
                # Unhooking a broken node breaks nothing more, so one that ran covers one that does not.
                for runs in (offence.runs, True):
                    yield offence.rule, offence.subject, home, name, runs

    names = {(item.rule, item.subject, home, item.part) for items in now for item in items for home in homes(item)}
    unspent: dict[tuple[object, ...], list[Offence]] = {}
    # The smallest come first, so that a small fault does not spend what a large one needs.
    for item in sorted(known, key=lambda item: sum(item.sizes.values())):
        in_place, moved = homes(item)
        home = in_place if item.path in present else moved
        is_renamed = bool(item.sizes) and (item.rule, item.subject, home, item.part) not in names
        name = _measurements(item) if is_renamed else item.part
        unspent.setdefault((item.rule, item.subject, home, name, item.runs), []).append(item)

    def spend(offence: Offence) -> bool:
        for key in keys(offence):
            for position, item in enumerate(unspent.get(key, ())):
                if all(size <= item.sizes.get(name, 0) + SLACK for name, size in offence.sizes.items()):
                    del unspent[key][position]
                    return True
        return False

    return [[offence for offence in offences if not spend(offence)] for offences in now]


def _measurements(offence: Offence) -> frozenset[tuple[str, int]]:
    return frozenset(offence.sizes.items())
