"""A row that an asset names and its table lacks."""

from collections.abc import Iterator

from flxgate.checks.causes import at_each_place
from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding
from flxgate.checks.redirect_advice import Advice
from flxgate.checks.rule import Rule
from flxgate.project.config import ERROR
from flxgate.unreal.symbols import Sort


def check(evidence: Evidence) -> Iterator[Finding]:
    for item in evidence.audit.breaks:
        if item.reference.sort is Sort.ROW:
            row, table = item.reference.name, item.now.chain.types[0].file
            state = f"which {table} {'no longer has' if item.before else 'does not have'}"
            advice, subject = Advice("Restore the row, or choose another."), f"{item.reference.owner} {row}".lower()
            yield from at_each_place(evidence, item, f'the row "{row}"', state, advice, subject)


RULE = Rule(
    "missing-row",
    ERROR,
    why="An asset names a row that its table does not have, so the lookup fails in play.",
    mend="Restore the row, or choose another in the editor.",
    check=check,
    is_blamed=True,
)
