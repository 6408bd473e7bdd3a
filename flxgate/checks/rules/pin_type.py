"""A link whose two ends will not fit, once the editor has rebuilt each from what its node names."""

from collections.abc import Iterator

from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding, parts_named
from flxgate.checks.rule import Rule
from flxgate.checks.unfit_nodes import on_link, on_nodes, pin_label
from flxgate.names.fitting import Fitting, Rebuilt, UnfitLink
from flxgate.names.pin_types import Fit
from flxgate.project.config import ERROR
from flxgate.unreal.symbols import TARGET
from flxgate.unreal.wiring import Manner


def check(evidence: Evidence) -> Iterator[Finding]:
    yield from _links(evidence)
    for item, pin, declared in evidence.fitting.replaced:
        harm = f"has a wire on {pin_label(pin.name)} for {pin.type.text}, which is gone. It is now {declared.text}"
        yield from on_nodes(evidence, item, harm, pin.name)


def _links(evidence: Evidence) -> Iterator[Finding]:
    told = set()
    for misfit in evidence.fitting.misfits:
        # It is told at the end whose declaration has changed.
        own, other = (misfit.output, misfit.input) if misfit.output.changed_by else (misfit.input, misfit.output)
        verdict = _verdict(misfit, own, evidence.fitting)
        if verdict is None or misfit.is_implied or (key := (misfit.source, own.end.site, own.end.pin, verdict)) in told:
            continue
        told.add(key)
        doubt, is_warning = verdict
        harm = f"{_joins(own, other, is_output=own is misfit.output)}{doubt}"
        if own.changed_by and own.end.pin != TARGET:
            found = on_nodes(evidence, own.changed_by.at(own.end.site), harm, own.end.pin, is_warning=is_warning)
            yield from (
                item._replace(parts=parts_named(f"{own.end.type.text} for {own.typed.type.text}")) for item in found
            )
        else:
            yield on_link(evidence, misfit, harm, is_warning=is_warning)


def _verdict(misfit: UnfitLink, own: Rebuilt, fitting: Fitting) -> tuple[str, bool] | None:
    """Any doubt, in words, and whether it is only a warning. None if there is nothing to say."""
    ends = (misfit.output, misfit.input)
    may_follow = any(item.end.manner is Manner.ADAPTING for item in ends) and own.changed_by
    if misfit.fit is Fit.UNKNOWN or (may_follow and len({item.typed.type.container for item in ends}) == 1):
        is_fresh = own.changed_by is not None and fitting.before(own.changed_by) is not None
        return (". Whether they fit cannot be told without the editor", True) if is_fresh else None
    if misfit.input.end.manner is Manner.CAST:
        return ", so the cast always fails", True
    if misfit.fit is Fit.NO:
        return "", False
    converts = fitting.converts_on_load
    if converts and misfit.fit is Fit.CONVERTS:
        return None
    return ("", False) if converts is False else (". The editor may put a conversion between them", True)


def _joins(own: Rebuilt, other: Rebuilt, *, is_output: bool) -> str:
    if own.end.manner is Manner.CAST:
        return f"casts {other.typed.type.text} from {other.end.site.node} to {own.typed.type.text}"
    here, there = ("gives", "takes") if is_output else ("takes", "gives")
    return (
        f"{here} {own.typed.type.text} at {pin_label(own.end.pin)}, "
        f"but is linked there to {other.end.site.node}, which {there} {other.typed.type.text}"
    )


RULE = Rule(
    "pin-type",
    ERROR,
    why="A link's two ends will not fit, as a declaration changed its type, or a class its parent or an interface. It "
    "is a warning where the editor may mend the link, and for a cast that always fails.",
    mend="Undo the change, or refresh the node in the editor, mend its links, then compile and save.",
    check=check,
    is_blamed=True,
    explains=("orphaned-pin",),
)
