"""Makes findings of what breaks a team's policies. Each policy's id is its findings' rule."""

from collections.abc import Collection, Iterator

from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding
from flxgate.checks.offences import SLACK
from flxgate.checks.rule import at_site
from flxgate.policies.breaches import Breach, Policing
from flxgate.policies.facts import AssetFacts
from flxgate.policies.scope import Users, concerned, needed
from flxgate.project.config import CONFIG_FILE, WARNING, Config


def findings_of_change(evidence: Evidence, config: Config) -> tuple[list[Finding], set[str]]:
    """With the files that are needed to judge it. A commit costs only what it concerns."""
    index, audit, touched = evidence.index, evidence.audit, evidence.changes.touched
    facts, policies = AssetFacts(audit.resolver), config.settings.policies
    policing, users = Policing(facts, audit.references, config.folder), Users(audit, touched)
    judged = index.surveys.keys() - index.catalogue.unjudged - index.copies
    findings: list[Finding] = []
    for policy in policies:
        paths = judged if evidence.wants_every_file else judged & concerned(policy, audit, touched, users)
        findings += (_finding(evidence, item) for item in policing.breaches([policy], paths))
    file = config.folder + CONFIG_FILE
    if evidence.wants_every_file or file in touched:
        findings += _idle(policing, config, judged, index.failures.keys() - index.surveys.keys(), file)
    is_in_doubt = index.absent and not touched.isdisjoint(index.project.packages)
    return findings, needed(policies, policing, facts.loads, index.project.packages) if is_in_doubt else set()


def findings_of_base(evidence: Evidence, config: Config, paths: Collection[str]) -> list[Finding]:
    """The base is held to today's policies, so that adopting one blames no one for what was there."""
    policing = Policing(AssetFacts(evidence.audit.resolver), evidence.audit.references, config.folder)
    return [_finding(evidence, item) for item in policing.breaches(config.settings.policies, paths)]


def _finding(evidence: Evidence, breach: Breach) -> Finding:
    finding = at_site(evidence, breach.path, breach.site, breach.fault, breach.subject, quotes=False)
    # Scaled, so that any growth is more than the slack which is allowed for rounding.
    parts = {fact: {"amount": round(amount * (SLACK + 1))} for fact, amount in breach.amounts} or None
    return finding._replace(
        message=f"{finding.message} {breach.policy.why}",
        parts=parts,
        severity=finding.severity if breach.is_certain else WARNING,
        rule=breach.policy.id,
    )


def _idle(policing: Policing, config: Config, read: set[str], unread: set[str], file: str) -> Iterator[Finding]:
    """A package that was not read may be of any class."""
    for policy in (policy for policy in config.settings.policies if policy.line and (policy.paths or policy.classes)):
        if not (policing.selected(policy, read) or policing.in_place(policy, unread)):
            message = "This policy selects no asset. Check its `paths` and its `class` against `flxgate facts`."
            yield Finding(file, message, policy.line, subject="selects nothing", severity=WARNING, rule=policy.id)
