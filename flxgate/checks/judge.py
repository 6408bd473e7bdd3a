"""Runs every rule on every project, and says of each finding how severe it is and whether it is new."""

from collections.abc import Iterable, Iterator

from flxgate.change.bases import Base
from flxgate.checks import coverage
from flxgate.checks.blame import blamed
from flxgate.checks.case import Case
from flxgate.checks.findings import Finding, Report
from flxgate.checks.registry import POLICY, RULES, rule_named
from flxgate.project.config import OFF, WARNING, Config


def judge(case: Case) -> Report:
    found = [
        (finding, item) for item in case.evidence for rule in (*RULES.values(), POLICY) for finding in rule.run(item)
    ]
    verdicts = [_new_since(base, [finding for finding, _ in found], case) for base in case.bases]
    findings: list[Finding] = []
    for (finding, evidence), *is_new in zip(found, *verdicts, strict=True):
        finding = finding._replace(is_new=bool(is_new) and not finding.is_old and (finding.is_new or all(is_new)))
        if case.scope is None or finding.is_new or not case.scope.isdisjoint(finding.files):
            findings += graded([finding], evidence.index.project.config)
    findings = _without_consequences(findings)
    findings.sort(key=lambda finding: (finding.severity, finding.path, finding.line or 0, finding.message))
    return coverage.report_on(case, findings)


def graded(findings: Iterable[Finding], config: Config) -> Iterator[Finding]:
    for finding in findings:
        rule = rule_named(finding.rule)
        usual = WARNING if (rule.is_blamed or finding.is_blamed) and not finding.is_new else rule.severity
        chosen = config.severity(finding.rule, finding.path, finding.source or finding.path)
        if (severity := chosen or finding.severity or usual) != OFF:
            yield finding._replace(severity=severity)


def _without_consequences(findings: list[Finding]) -> list[Finding]:
    """One cause is one finding."""
    explained = {
        (rule, item.source, item.node) for item in findings if item.node for rule in rule_named(item.rule).explains
    }
    return (
        [item for item in findings if (item.rule, item.source, item.node) not in explained] if explained else findings
    )


def _new_since(base: Base, findings: list[Finding], case: Case) -> list[bool]:
    rules = {rule_named(finding.rule) for finding in findings if not finding.is_old}
    if not (rules and base.changes.touched):
        return [False] * len(findings)
    files = {path for finding in findings if not finding.users for path in finding.files}
    evidence = case.evidence_at(base, files, with_every_user=any(item.users and not item.is_old for item in findings))
    earlier = [finding for item in evidence for rule in rules for finding in rule.run(item)]
    return blamed(findings, earlier, case.snapshot.paths)
