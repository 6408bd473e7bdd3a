"""A node that calls, reads, sets, binds or overrides what Blueprints may not."""

from collections.abc import Iterator
from typing import NamedTuple

from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding
from flxgate.checks.redirect_advice import Advice
from flxgate.checks.rule import Rule
from flxgate.checks.unfit_nodes import on_nodes
from flxgate.names.fitting import Bound, Fitting
from flxgate.names.signatures import CALLS
from flxgate.project.config import ERROR
from flxgate.unreal.symbols import Form, Holds, Member, Sort

_CALLABLE = {"blueprintcallable", "blueprintpure", "blueprintgetter", "blueprintsetter"}
_WRITABLE = {"blueprintreadwrite", "blueprintsetter"}
_READABLE = {"blueprintreadonly", "blueprintgetter", *_WRITABLE}
_SHOWN = {f"{how}{where}" for how in ("edit", "visible") for where in ("anywhere", "defaultsonly", "instanceonly")}
# Unreal 4 only warns of a Get or a Set that is not allowed.
_FIRST_STRICT = (5, 0)
# An asset that was last saved before this version may still call what is private.
_FIRST_WITH_PRIVACY = 424


class _Refusal(NamedTuple):
    harm: str
    mend: str
    is_warning: bool = False


def check(evidence: Evidence) -> Iterator[Finding]:
    fitting = evidence.fitting
    for item in fitting.bound:
        if item.found.member and item.found.owner:
            judge = _of_code if item.found.owner.is_code else _of_blueprint
            if refusal := judge(item, item.found.member, fitting) or _of_either(item, item.found.member, fitting):
                advice = Advice(f"{refusal.mend}, or take the nodes out in the editor.")
                on_member = item._replace(signature=fitting.own_signature(item))
                yield from on_nodes(evidence, on_member, refusal.harm, "", advice, is_warning=refusal.is_warning)


def _of_code(item: Bound, member: Member, fitting: Fitting) -> _Refusal | None:
    """C++'s own `private` and `protected` mean nothing to the Blueprint compiler."""
    form, words = item.use.form, set(member.specifiers)
    if form in CALLS and form is not Form.PARENT_CALL and not words & _CALLABLE:
        # A Blueprint's override of an event can be callable itself.
        chain = item.found.chain.types
        if not any(
            fitting.resolver.declarations.members(owner, member.name.lower()) for owner in chain if not owner.is_code
        ):
            return _Refusal("calls a function that Blueprints may not call", "Mark it `BlueprintCallable`")
    elif form in (Form.EVENT, Form.OVERRIDE) and member.sort is Sort.FUNCTION:
        if form is Form.OVERRIDE or words.isdisjoint({"const", "deprecatedfunction"}):
            return _Refusal("overrides a function that is no Blueprint event", "Mark it `BlueprintNativeEvent`")
    elif form in (Form.GET, Form.SET) and not words & (_READABLE if form is Form.GET else _WRITABLE):
        is_warning = fitting.engine < _FIRST_STRICT and not member.is_deprecated
        verb, word = ("read", "BlueprintReadOnly") if form is Form.GET else ("set", "BlueprintReadWrite")
        return _Refusal(f"{verb}s a property that Blueprints may not {verb}", f"Mark it `{word}`", is_warning)
    elif form in (Form.BREAK, Form.MAKE):
        return _of_struct_member(item, words)
    elif form is Form.BIND and "blueprintassignable" not in words:
        return _Refusal("binds a dispatcher that Blueprints may not bind", "Mark it `BlueprintAssignable`")
    elif form is Form.BROADCAST and "blueprintcallable" not in words:
        return _Refusal("calls a dispatcher that Blueprints may not call", "Mark it `BlueprintCallable`")
    return None


def _of_struct_member(item: Bound, words: set[str]) -> _Refusal | None:
    """One that the Details panel still has keeps its pin, with a warning."""
    is_read, of_struct = item.use.form is Form.BREAK, item.signature.owner.type.specifiers
    is_built_by_function = ("hasnativebreak" if is_read else "hasnativemake") in of_struct
    if not item.use.pins or is_built_by_function or words & (_READABLE if is_read else _WRITABLE):
        return None
    # Real Make nodes keep the pin of a read-only member that can be edited anywhere.
    if {"blueprintreadonly", "editanywhere"} <= words:
        return None
    verb, word = ("read", "BlueprintReadOnly") if is_read else ("set", "BlueprintReadWrite")
    is_warning = bool(words & (_SHOWN | _READABLE))
    return _Refusal(f"{verb}s a struct's member that Blueprints may not {verb}", f"Mark it `{word}`", is_warning)


def _of_blueprint(item: Bound, member: Member, fitting: Fitting) -> _Refusal | None:
    form, words, resolver = item.use.form, member.specifiers, fitting.resolver
    if form is Form.SET and "blueprintreadonly" in words:
        return _Refusal(
            "sets a variable that is read only", "Clear Blueprint Read Only", fitting.engine < _FIRST_STRICT
        )
    if form not in CALLS or form is Form.PARENT_CALL or item.found.file == item.source:
        return None
    survey = resolver.index.surveys.get(item.source)
    is_warning = survey is not None and 0 < survey.engine < _FIRST_WITH_PRIVACY
    if "private" in words:
        return _Refusal("calls a function that is private", "Make it public", is_warning)
    ancestry = fitting.types.ancestry
    if (
        "protected" in words
        and ancestry.descends(ancestry.named("", item.source), ancestry.named("", item.found.file)) is False
    ):
        return _Refusal("calls a function that is protected", "Make it public", is_warning)
    return None


def _of_either(item: Bound, member: Member, fitting: Fitting) -> _Refusal | None:
    form = item.use.form
    if form in (Form.GET, Form.SET) and "blueprintprivate" in member.specifiers and item.found.file != item.source:
        return _Refusal("uses a variable that is private", "Make it public", fitting.engine < _FIRST_STRICT)
    if form is Form.SPAWN and "exposeonspawn" not in member.specifiers:
        pin = item.use.pins[0]
        if pin.is_linked or pin.holds is Holds.VALUE:
            harm = f"has {'a wire on' if pin.is_linked else 'a value in'} a pin that is not exposed on spawn"
            return _Refusal(harm, "Expose it on spawn", not pin.is_linked)
    return None


RULE = Rule(
    "not-accessible",
    ERROR,
    why="A node calls, reads, sets, binds or overrides what Blueprints no longer may. It is a warning where the "
    "project's engine only warns.",
    mend="Restore the specifier that the message names, or take the node out.",
    check=check,
    is_blamed=True,
)
