"""A room with an empty entry in its CustomData."""

from collections.abc import Iterator

from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding
from flxgate.checks.room_problems import Problem, on_asset
from flxgate.checks.rule import Rule
from flxgate.project.config import ERROR


def check(evidence: Evidence) -> Iterator[Finding]:
    for entry in evidence.inventory.rooms.entries:
        if entry.asset and entry.asset.has_empty_custom_data:
            yield on_asset(Problem("", "Its CustomData holds None. Choose a class for that entry, or remove it"), entry)


RULE = Rule(
    "room-custom-data",
    ERROR,
    why="A room's CustomData holds None, so the plugin's own validation refuses it.",
    mend="Choose a class for the entry, or remove it.",
    check=check,
)
