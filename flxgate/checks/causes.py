"""One cause is one finding. Rules give a finding for each place, so that each is blamed and accepted by itself."""

from collections.abc import Iterable, Iterator

from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Cause, Finding, Place, Report, parts_named
from flxgate.checks.redirect_advice import Advice
from flxgate.checks.rule import at_site, node_name
from flxgate.names.audit import Break
from flxgate.project.config import ERROR, WARNING
from flxgate.unreal.paths import object_name
from flxgate.unreal.symbols import NO_SITE, How, Site


def at_each_place(
    evidence: Evidence, item: Break, what: str, state: str, advice: Advice, subject: str
) -> Iterator[Finding]:
    """`what` and `state` are the two halves of a sentence: `the row "Sword"` and `which DT_Loot no longer has`."""
    source, reference = item.source, item.reference
    verb = reference.how.removesuffix(" the tag").removesuffix(" the row")
    is_certain = reference.how is not How.MAY_USE
    is_used = "is still" if is_certain else "may still be"
    headline = f"{what[0].upper()}{what[1:]}, {state}, {is_used} in use. {advice.sentence}"
    for site in reference.sites or [NO_SITE]:
        finding = at_site(evidence, source, site, f"{verb} {what}, {state}", subject)
        cause = Cause(f"{what} {state}".lower(), headline, (_place(evidence, finding, site, f"{verb} it"),), is_certain)
        if not is_certain:
            finding = finding._replace(message=f"{finding.message} It holds that name.", severity=WARNING)
        parts = parts_named(object_name(reference.owner).lower()) if reference.owner else None
        yield finding._replace(
            message=f"{finding.message} {advice.sentence}", paste=advice.paste, cause=cause, parts=parts
        )


def with_cause(
    evidence: Evidence,
    source: str,
    site: Site,
    use: str,
    subject: str,
    cause: str,
    *,
    key: str = "",
    quotes: bool = True,
) -> Finding:
    """`use` follows a node's name, and `cause` is whole sentences. All with one cause or `key` are shown as one."""
    finding = at_site(evidence, source, site, use, subject, quotes=quotes)
    places = (_place(evidence, finding, site, use),)
    return finding._replace(message=f"{finding.message} {cause}", cause=Cause(key or cause, cause, places))


def _place(evidence: Evidence, finding: Finding, site: Site, use: str) -> Place:
    words = f"{node_name(evidence, site)} {use}{'' if site.runs else ', and never runs'}"
    return Place(finding.path, finding.line, words.strip())


def gathered(report: Report) -> Report:
    groups: dict[object, list[Finding]] = {}
    for place, finding in enumerate(report.findings):
        groups.setdefault((finding.cause.key, finding.is_new) if finding.cause else place, []).append(finding)
    return report._replace(findings=[_as_one(group) if len(group) > 1 else group[0] for group in groups.values()])


def _weight(finding: Finding) -> tuple[bool, ...]:
    return finding.severity == ERROR, bool(finding.users), bool(finding.cause and finding.cause.is_certain)


def _as_one(findings: Iterable[Finding]) -> Finding:
    first, *_ = ordered = sorted(findings, key=_weight, reverse=True)
    causes = [finding.cause for finding in ordered if finding.cause]
    places = dict.fromkeys(place for cause in causes for place in cause.places)
    paste = tuple(dict.fromkeys(line for finding in ordered for line in finding.paste))
    return first._replace(message=causes[0].headline, paste=paste, places=tuple(places))
