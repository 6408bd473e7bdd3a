"""Sorts a report's findings by rule and by asset, for a page on which any of them is found at once."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from flxgate.checks.findings import Finding
from flxgate.grouping import grouped
from flxgate.project.config import ERROR
from flxgate.reports.elevations import overhang_words


class Entry(NamedTuple):
    """A finding, with what the page adds to it."""

    number: int
    finding: Finding
    tags: list[str]
    """Its rule, assets and rooms. The page can show only the findings that have some tag."""

    @property
    def offenders(self) -> list[tuple[str, str]]:
        """Each object or file that it concerns, with what is wrong. Empty if the finding's own words name them all."""
        finding = self.finding
        found = dict.fromkeys(finding.users, "")
        if finding.misfit:
            verdict = finding.misfit.verdict
            found |= {item.object: overhang_words(item) for item in verdict.overhangs}
            found |= {name: "" for blockage in verdict.blockages for name in blockage.objects}
            found |= dict.fromkeys(verdict.markers, "")
        named = {finding.path, finding.source, *(place.path for place in finding.places)}
        is_cut_short = any(name not in named and not _is_word_of(name, finding.message) for name in found)
        return list(found.items()) if is_cut_short else []


class Tally(NamedTuple):
    """The findings that share a rule, an asset or a room."""

    name: str
    tag: str
    entries: list[Entry]

    @property
    def errors(self) -> int:
        return sum(entry.finding.severity == ERROR for entry in self.entries)

    @property
    def warnings(self) -> int:
        return len(self.entries) - self.errors

    @property
    def new(self) -> int:
        return sum(entry.finding.is_new for entry in self.entries)


def entries_of(findings: list[Finding]) -> list[Entry]:
    """New before old, and errors before warnings."""
    ordered = sorted(findings, key=lambda finding: (not finding.is_new, finding.severity != ERROR))
    return [Entry(number, finding, []) for number, finding in enumerate(ordered, 1)]


def by_rule(entries: Iterable[Entry]) -> list[Tally]:
    rules = grouped((entry.finding.rule, entry) for entry in entries)
    return _most_urgent_first(Tally(rule, rule, found) for rule, found in rules.items())


def by_asset(entries: Iterable[Entry]) -> list[Tally]:
    """A finding on an export counts for its source, and one on something that is gone for each asset that needs it."""
    assets: dict[str, list[Entry]] = {}
    for entry in entries:
        for path in dict.fromkeys([entry.finding.source or entry.finding.path, *entry.finding.users]):
            assets.setdefault(path, []).append(entry)
    return _most_urgent_first(Tally(path, f"a{number}", found) for number, (path, found) in enumerate(assets.items()))


def add_tags(tallies: Iterable[Tally]) -> None:
    for tally in tallies:
        for entry in tally.entries:
            entry.tags.append(tally.tag)


def _is_word_of(name: str, message: str) -> bool:
    """A message that has `Crate12` does not name `Crate1`."""
    return name in message and re.search(rf"(?<!\w){re.escape(name)}(?!\.?\w)", message) is not None


def _most_urgent_first(tallies: Iterable[Tally]) -> list[Tally]:
    return sorted(tallies, key=lambda tally: (not tally.new, not tally.errors, -len(tally.entries), tally.name))
