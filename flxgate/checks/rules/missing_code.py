"""An asset that uses a C++ name which its module no longer declares."""

from collections.abc import Iterator

from flxgate.checks.findings import Finding
from flxgate.checks.redirect_advice import advice_on
from flxgate.checks.rule import Rule, at_node
from flxgate.evidence.evidence import Evidence
from flxgate.project.config import ERROR


def check(evidence: Evidence) -> Iterator[Finding]:
    for use in evidence.gone_code.uses:
        if not use.is_dropped_value:
            gone = use.gone
            message = f'{use.how} the C++ {gone.sort} "{gone.name}", which {gone.owner} no longer has'
            advice = advice_on(gone, evidence) or " Restore it, add a redirect, or take the use out."
            subject = gone.name.lower()
            findings = [at_node(evidence, use.source, site, message, subject) for site in use.sites]
            for finding in findings or [Finding(use.source, f"It {message}.", use.line, subject=subject)]:
                yield finding._replace(message=finding.message + advice)


RULE = Rule(
    "missing-code",
    ERROR,
    why="An asset uses a class, struct, enum, entry, function, event or property that the repository's C++ has lost.",
    mend="Add the redirect that the message gives, restore the declaration, or take the use out in the editor.",
    check=check,
    is_blamed=True,
    explains=("orphaned-pin", "unresolved-wildcard"),
)
