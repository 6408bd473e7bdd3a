"""An asset that uses a C++ name which its module no longer declares."""

from collections.abc import Iterator

from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding
from flxgate.checks.gone_code import LOSES_A_VALUE, name_and_owner, on_gone_code
from flxgate.checks.rule import Rule
from flxgate.project.config import ERROR, WARNING


def check(evidence: Evidence) -> Iterator[Finding]:
    for item in evidence.audit.breaks:
        if item.is_of_code and item.reference.how not in LOSES_A_VALUE:
            name, _ = name_and_owner(item)
            # A redirect that mends a renamed module can bring to light a name that was lost long before.
            is_only_revealed = item.now.redirect and not item.before and item.source not in evidence.changes.touched
            for finding in on_gone_code(
                evidence, item, name.lower(), "Restore it, add a redirect, or take the use out."
            ):
                yield finding._replace(severity=WARNING) if is_only_revealed else finding


RULE = Rule(
    "missing-code",
    ERROR,
    why="An asset uses a class, struct, enum, entry, function, event or property that the repository's C++ has lost.",
    mend="Add the redirect that the message gives, restore the declaration, or take the use out in the editor.",
    check=check,
    is_blamed=True,
    explains=("orphaned-pin", "unresolved-wildcard"),
)
