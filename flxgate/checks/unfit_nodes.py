"""How the rules on compiling word a node that no longer fits what it names."""

from collections.abc import Iterator

from flxgate.checks.causes import with_cause
from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding
from flxgate.checks.redirect_advice import Advice
from flxgate.names.fitting import Bound, UnfitLink
from flxgate.names.pin_types import POINTERS
from flxgate.names.signatures import TRAITS, Signature
from flxgate.phrases import first_few
from flxgate.project.config import WARNING
from flxgate.unreal.symbols import RESULT, TARGET, Sort, shown_name
from flxgate.unreal.wiring import Manner

REFRESH = Advice("Undo that, or refresh the nodes in the editor, mend their links, then compile and save.")

_MOST_NAMED = 6


def pin_label(name: str) -> str:
    return {TARGET: "Target", RESULT: "Return Value"}.get(name, f'"{shown_name(name)}"')


def on_nodes(
    evidence: Evidence, item: Bound, harm: str, subject: str, advice: Advice = REFRESH, *, is_warning: bool = False
) -> Iterator[Finding]:
    """`harm` follows a node's name. All that one declaration breaks is gathered into one finding."""
    signature = item.signature
    change = _change(evidence.fitting.before(item), signature)
    cause = f"{signature.name}, at {signature.place}, {change or 'does not fit what uses it'}"
    for site in item.reference.sites:
        # An error that was saved before the change, or beside a mere warning, is about something else.
        quotes = not (change or is_warning)
        finding = with_cause(
            evidence, item.source, site, harm, subject, f"{cause}. {advice.sentence}", key=cause.lower(), quotes=quotes
        )
        yield finding._replace(paste=advice.paste, severity=WARNING if is_warning else finding.severity)


def on_link(evidence: Evidence, misfit: UnfitLink, harm: str, *, is_warning: bool) -> Finding:
    """For a link that no changed declaration explains, so that the cause lies in the two types themselves."""
    end, first, second = misfit.input.end, misfit.output.typed, misfit.input.typed
    if end.manner is Manner.CAST:
        first, second = second, first
    if first.type.container == second.type.container and {*first.type.categories, *second.type.categories} <= POINTERS:
        name, place = evidence.fitting.declaration_of(first)
        cause = f"{f'{name}, at {place},' if place else name} is no kind of {second.type.text}"
        cause += ". If it was, restore its parent or its interface. If not, mend the link in the editor."
    else:
        cause = f"{first.type.text} cannot be linked to {second.type.text}. Mend the link."
    finding = with_cause(evidence, misfit.source, end.site, harm, end.pin, cause, quotes=not is_warning)
    return finding._replace(severity=WARNING) if is_warning else finding


def _change(before: Signature | None, now: Signature) -> str:
    then, today = _features(before or now), _features(now)
    common = set(map(str.lower, then)) & set(map(str.lower, today))
    gone, came = (
        first_few([item for item in side if item.lower() not in common], _MOST_NAMED) for side in (then, today)
    )
    if gone and came:
        return f"had {gone}, and now has {came}"
    return f"no longer has {gone}" if gone else f"now has {came}" if came else ""


def _features(signature: Signature) -> list[str]:
    features = []
    for item in signature.parameters:
        if item.name == RESULT:
            features.append(f"the result `{item.type.text}`")
        else:
            mark = "&" if item.needs_wire and not item.type.container else ""
            features.append(f"{'the output ' if item.is_result else ''}`{item.type.text}{mark} {item.name}`")
        if item.is_expanded:
            features.append(f"exec pins for `{item.name}`")
    if member := signature.member:
        if member.sort is Sort.PROPERTY and member.type:
            features.append(f"the type `{member.type.text}`")
        features += (f"`{TRAITS[word]}`" for word in dict.fromkeys(member.specifiers) if word in TRAITS)
        if member.is_deprecated:
            features.append("`_DEPRECATED`")
    return features
