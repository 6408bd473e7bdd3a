"""A stored value whose C++ property the change takes away."""

from collections.abc import Iterator

from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding
from flxgate.checks.gone_code import LOSES_A_VALUE, name_and_owner, on_gone_code
from flxgate.checks.rule import Rule
from flxgate.project.config import WARNING


def check(evidence: Evidence) -> Iterator[Finding]:
    for item in evidence.audit.breaks:
        if item.is_of_code and item.reference.how in LOSES_A_VALUE:
            name, owner = name_and_owner(item)
            subject = f"{owner} {name}".lower()
            yield from on_gone_code(
                evidence, item, subject, "Add a redirect to keep it.", "The editor will drop the value. "
            )


RULE = Rule(
    "dropped-value",
    WARNING,
    why="The change removes or renames a C++ property in which an asset stores a value, which is lost with no error.",
    mend="Add the redirect that the message gives. If the value is not wanted, there is nothing to do.",
    check=check,
)
