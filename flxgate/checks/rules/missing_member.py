"""A node that uses a Blueprint's variable, function or macro which is gone."""

from collections.abc import Iterator

from flxgate.checks.causes import at_each_place
from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding
from flxgate.checks.redirect_advice import Advice
from flxgate.checks.rule import Rule
from flxgate.project.config import ERROR
from flxgate.unreal.symbols import How, Sort

# The editor repairs a stored value by its variable's GUID, and a function that overrides nothing is a plain one.
_HARMLESS = (How.STORE_IN, How.OVERRIDE)
_WORDS = {
    Sort.MACRO: "macro",
    Sort.PROPERTY: "variable",
    Sort.FUNCTION: "function",
    Sort.EVENT: "function",
    Sort.MEMBER: "member",
}
_ADVICE = Advice("Restore it, or take the use out in the editor.")


def check(evidence: Evidence) -> Iterator[Finding]:
    for item in evidence.audit.breaks:
        reference = item.reference
        if reference.sort in _WORDS and reference.how not in _HARMLESS and not item.is_of_code:
            owner = item.before.owner if item.before and item.before.owner else item.now.chain.types[0]
            holder = f"the function {reference.scope} of {item.source}" if reference.scope else owner.label
            what = f'the {_WORDS[reference.sort]} "{reference.name}"'
            yield from at_each_place(evidence, item, what, f"which {holder} no longer has", _ADVICE, reference.name)


RULE = Rule(
    "missing-member",
    ERROR,
    why="A node uses a Blueprint's variable, function or macro that is gone.",
    mend="Replace the node, or restore the member.",
    check=check,
    is_blamed=True,
    explains=("orphaned-pin", "unresolved-wildcard"),
)
