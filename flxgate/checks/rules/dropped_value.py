"""A stored value whose C++ property the change takes away."""

from collections.abc import Iterator

from flxgate.checks.findings import Finding
from flxgate.checks.redirect_advice import advice_on
from flxgate.checks.rule import Rule
from flxgate.evidence.evidence import Evidence
from flxgate.project.config import WARNING


def check(evidence: Evidence) -> Iterator[Finding]:
    for use in evidence.gone_code.uses:
        if use.is_dropped_value:
            gone = use.gone
            message = (
                f'It stores a value in the C++ {gone.sort} "{gone.name}", which {gone.owner} no longer has, '
                "so the editor will drop that value."
            )
            yield Finding(use.source, message + advice_on(gone, evidence), subject=f"{gone.owner} {gone.name}".lower())


RULE = Rule(
    "dropped-value",
    WARNING,
    why="The change removes or renames a C++ property in which an asset stores a value, which is lost with no error.",
    mend="Add the redirect that the message gives. If the value is not wanted, there is nothing to do.",
    check=check,
)
