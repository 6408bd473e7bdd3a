"""A linked pin whose type is not the one that a Blueprint's function, event or interface declares."""

from collections.abc import Iterator

from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding, parts_named
from flxgate.checks.rule import Rule, at_node
from flxgate.names.pin_types import differ
from flxgate.project.config import WARNING


def check(evidence: Evidence) -> Iterator[Finding]:
    for source, use, found in evidence.audit.resolved:
        if not (found.member and use.pins):
            continue
        declared = {(item.name.lower(), item.is_result): item.type for item in found.member.parameters}
        for name, is_result, pin_type in use.pins:
            wanted = declared.get((name.lower(), is_result))
            if wanted and differ(pin_type, source, wanted, found.file, evidence.audit.resolver):
                message = (
                    f'has the linked pin "{name}" as {pin_type.text}, but {use.name} in {found.file} has it as '
                    f"{wanted.text}. Refresh the node and check its links, then compile and save"
                )
                parts = parts_named(f"{pin_type.text} for {wanted.text}")
                yield from (at_node(evidence, source, site, message, name)._replace(parts=parts) for site in use.sites)


RULE = Rule(
    "pin-type",
    WARNING,
    why="A linked pin of a call or an event has another type than the Blueprint function or interface declares.",
    mend="Refresh the node in the editor, check its links, then compile and save.",
    check=check,
    explains=("orphaned-pin",),
)
