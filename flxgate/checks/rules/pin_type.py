"""A linked pin whose type is not the one that a Blueprint's function, event or interface declares."""

from collections.abc import Iterator

from flxgate.checks.findings import Finding
from flxgate.checks.rule import Rule, at_node
from flxgate.evidence.evidence import Evidence
from flxgate.project.config import WARNING


def check(evidence: Evidence) -> Iterator[Finding]:
    for source, use, _, found in evidence.index.member_uses:
        if not (found and use.pins):
            continue
        declared = {(item.name.lower(), item.is_result): item.type for item in found.member.parameters}
        for name, is_result, pin_type in use.pins:
            wanted = declared.get((name.lower(), is_result))
            if wanted and evidence.index.classes.differ(pin_type, source, wanted, found.source):
                message = (
                    f'has the linked pin "{name}" as {pin_type.text}, but {use.name} in {found.source} has it as '
                    f"{wanted.text}. Refresh the node and check its links, then compile and save"
                )
                yield from (at_node(evidence, source, site, message, name) for site in use.sites)


RULE = Rule(
    "pin-type",
    WARNING,
    why="A linked pin of a call or an event has another type than the Blueprint function or interface declares.",
    mend="Refresh the node in the editor, check its links, then compile and save.",
    check=check,
    explains=("orphaned-pin",),
)
