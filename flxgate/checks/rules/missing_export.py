"""A source whose export is not there."""

from collections.abc import Iterator

from flxgate.change.reach import Effect, Reach
from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding
from flxgate.checks.rule import Rule
from flxgate.names.earlier import Earlier
from flxgate.project.config import ERROR


def check(evidence: Evidence) -> Iterator[Finding]:
    for export in evidence.inventory.exports:
        if not export.exists and export.path not in evidence.ignored_exports:
            message = f"{export.source} has no export here. {evidence.export_advice}"
            yield Finding(export.path, message, source=export.source)


def effect(change: Earlier) -> Effect:
    now, before = (item.index.project.config.settings.commits_exports for item in (change.now, change.before))
    return Effect(Reach.EVERYTHING, "switches the exports on") if now and not before else Effect()


RULE = Rule(
    "missing-export",
    ERROR,
    why="A Blueprint, room or data asset has no export, so its changes go unseen.",
    mend="Run `flxgate export` and commit the result.",
    check=check,
    effect=effect,
    can_be_accepted=False,
)
