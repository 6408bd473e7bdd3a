"""A node that no longer fits its function, event, macro or dispatcher."""

from collections.abc import Iterator

from flxgate.change.reach import Effect, Reach
from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding
from flxgate.checks.redirect_advice import SECTION, Advice, config_file
from flxgate.checks.rule import Rule, at_node
from flxgate.checks.unfit_nodes import REFRESH, on_link, on_nodes, pin_label
from flxgate.names.earlier import Earlier
from flxgate.names.fitting import Bound
from flxgate.names.pin_types import Fit, Typed
from flxgate.names.renames import pair_up
from flxgate.names.signatures import CALLS, OF_A_VALUE, Signature, parameter_redirect
from flxgate.project.config import ERROR
from flxgate.project.export_folders import BLUEPRINTS
from flxgate.unreal.symbols import (
    FLOW_PINS,
    FUNCTIONS,
    TARGET,
    Form,
    Holds,
    How,
    NodePin,
    Parameter,
    Reference,
    Sort,
    object_type,
)

# Before this version the editor dropped such a link in silence.
_FIRST_WITH_ORPHANS = (4, 17)


def check(evidence: Evidence) -> Iterator[Finding]:
    fitting = evidence.fitting
    for item in fitting.bound:
        form = item.use.form
        if form in OF_A_VALUE or form is Form.BIND:
            continue
        if form is Form.CREATE_EVENT:
            yield from _created_event(evidence, item)
        elif form is Form.EVENT and any(parameter.is_result for parameter in item.signature.parameters):
            yield from _event_with_result(evidence, item)
        elif _is_dropped(item):
            yield from _purity(evidence, item)  # The compiler drops the node, so its pins no longer matter.
        else:
            for judge in (_purity, _gone_pins, _gone_exec_pins, _missing_wires, _lost_static):
                yield from judge(evidence, item)
    yield from _retyped_without_links(evidence)
    for misfit in fitting.misfits:
        if misfit.is_implied and misfit.fit is Fit.NO:
            harm = f"has no wire on its Target, and this Blueprint is no {misfit.input.typed.type.text}"
            yield on_link(evidence, misfit, harm, is_warning=False)
    for source, wiring in fitting.wirings.items():
        for site, lack, _ in wiring.lacks:
            yield at_node(evidence, source, site, f"{lack}, so it does not compile. Wire it, or take it out", lack)


def effect(change: Earlier) -> Effect:
    """A Blueprint's function has a file among its exports, so most new C++ functions need no asset fetched."""
    added = {f"/{name.lower()}.txt" for name in change.new_functions}
    project = change.now.index.project
    if added and not project.config.settings.commits_exports:
        return Effect(Reach.SOURCES, "adds a C++ function, whose name a Blueprint may have taken")
    exports = project.exports[BLUEPRINTS]
    is_taken = added and any(path[path.rfind("/") :].lower() in added for path in exports)
    return Effect(Reach.SOURCES, "adds a C++ function that has the name of a Blueprint's") if is_taken else Effect()


def _is_pure(item: Bound) -> bool:
    member = item.signature.member
    is_marked = member is not None and "blueprintpure" in member.specifiers
    return is_marked and not any(parameter.is_expanded for parameter in item.signature.parameters)


def _is_dropped(item: Bound) -> bool:
    if item.use.form is Form.PURE_CALL:
        return not _is_pure(item)
    is_read = any(pin.is_result and not pin.is_exec for pin in item.use.pins)
    return item.use.form is Form.CALL and _is_pure(item) and not is_read


def _purity(evidence: Evidence, item: Bound) -> Iterator[Finding]:
    if item.use.form is Form.CALL and _is_pure(item):
        harm = "will lose its exec pins, and " + ("never run" if _is_dropped(item) else "run each time that it is read")
        advice = Advice("If that is not meant, declare it `BlueprintCallable, BlueprintPure=false`, or not pure.")
        yield from on_nodes(evidence, item, harm, "pure", advice, is_warning=True)
    elif item.use.form is Form.PURE_CALL and not _is_pure(item):
        links = evidence.fitting.links(item.source)
        advice = Advice("Keep it pure, or wire the nodes' new exec pins in the editor.")
        for site in item.reference.sites:
            readers = (link.input for link in links if link.output.site == site and link.input.needs_wire)
            reader = next(readers, None)
            result = (
                f"{reader.site.node} is left with no {pin_label(reader.pin)}"
                if reader
                else "what reads it gets defaults"
            )
            harm = f"has no exec wire, so it will never run, and {result}"
            yield from on_nodes(evidence, item.at(site), harm, "impure", advice, is_warning=reader is None)


def _gone_pins(evidence: Evidence, item: Bound) -> Iterator[Finding]:
    fitting = evidence.fitting
    for pin in item.use.pins:
        is_judged = pin.name != TARGET and (item.signature.lists_results or not pin.is_result)
        if not is_judged or (pin.is_exec and item.use.form is not Form.MACRO) or fitting.parameter(item, pin):
            continue
        if pin.is_linked or pin.holds is Holds.VALUE:
            harm = f"has {'a wire on' if pin.is_linked else 'a value in'} the pin {pin_label(pin.name)}, which is gone"
            is_certain = parameter_redirect(pin.name, item.signature, fitting.resolver) is None
            is_error = pin.is_linked and is_certain and not (0, 0) < fitting.engine < _FIRST_WITH_ORPHANS
            yield from on_nodes(evidence, item, harm, pin.name, _redirect(evidence, item, pin), is_warning=not is_error)


def _redirect(evidence: Evidence, item: Bound, pin: NodePin) -> Advice:
    signature, resolver = item.signature, evidence.fitting.resolver
    is_from_function = item.use.form is not Form.TASK or not pin.is_result
    if not (signature.owner.is_code and signature.member and is_from_function):
        return REFRESH
    start, new = "If it was renamed, add this", ""
    if long := parameter_redirect(pin.name, signature, resolver):
        start = f"The editor may pass over the redirect at {long.file}:{long.line}, as it names a module. Add this"
        new = long.new.object
    elif before := evidence.fitting.before(item):
        new = _renamed(pin, before, signature, evidence)
    if not new:
        return REFRESH
    line = (
        f'+PropertyRedirects=(OldName="{signature.owner.type.name}.{signature.member.name}.{pin.name}",NewName="{new}")'
    )
    return Advice(f"{start} in {config_file(signature.owner.file, resolver.index.project)}:", (SECTION, line))


def _renamed(pin: NodePin, before: Signature, now: Signature, evidence: Evidence) -> str:
    """The parameter that seems to have taken a pin's place. A redirect only renames, so its type must still do."""
    then, today = ({item.name: item for item in side.parameters} for side in (before, now))
    gone = {name: (item.is_result, item.type[1:]) for name, item in then.items() if name not in today}
    came = {name: (item.is_result, item.type[1:]) for name, item in today.items() if name not in then}
    new = today.get(pair_up(gone, came).get(pin.name, ""))
    if new is None or new.is_result != pin.is_result:
        return ""
    ends = (before.typed(then[pin.name].type), now.typed(new.type))
    return new.name if Fit.YES in (evidence.fitting.types.fit(*ends[::step]) for step in (1, -1)) else ""


def _gone_exec_pins(evidence: Evidence, item: Bound) -> Iterator[Finding]:
    """ExpandEnumAsExecs gives a call an exec pin for each of an enum's entries, in place of its usual one."""
    if item.use.form is not Form.CALL or not item.signature.owner.is_code:
        return
    for pin in (pin for pin in item.use.pins if pin.is_exec and pin.holds is Holds.LINK):
        expanded = [each for each in item.signature.parameters if each.is_expanded and each.is_result == pin.is_result]
        if pin.name in FLOW_PINS:
            is_gone = len(expanded) == 1 and pin.is_result
        else:
            is_gone = not any(_may_have_entry(evidence, parameter, pin.name) for parameter in expanded)
        if is_gone:
            yield from on_nodes(
                evidence, item, f"has a wire on the exec pin {pin_label(pin.name)}, which is gone", pin.name
            )


def _may_have_entry(evidence: Evidence, parameter: Parameter, name: str) -> bool:
    enum, resolver = parameter.type.classes[0], evidence.fitting.resolver
    if not enum:
        return name.lower() in ("true", "false")
    is_here = resolver.declarations.header_of(enum)
    return not is_here or bool(resolver.resolve(Reference(Sort.ENTRY, How.PICK, name, enum), "").member)


def _missing_wires(evidence: Evidence, item: Bound) -> Iterator[Finding]:
    needed = [parameter for parameter in item.signature.parameters if parameter.needs_wire]
    if not needed or not (item.use.form in CALLS or item.use.form is Form.BROADCAST):
        return
    wired = [evidence.fitting.parameter(item, pin) for pin in item.use.pins if pin.holds is not Holds.VALUE]
    for parameter in (parameter for parameter in needed if parameter not in wired):
        what = "a container" if parameter.type.container else "passed by reference"
        harm = f"has no wire on {pin_label(parameter.name)}, which is {what} and must have one"
        mend = "name it in `meta=(AutoCreateRefTerm=...)`" if item.signature.owner.is_code else "pass it by value"
        yield from on_nodes(evidence, item, harm, parameter.name, Advice(f"Wire it in the editor, or {mend}."))


def _lost_static(evidence: Evidence, item: Bound) -> Iterator[Finding]:
    member, owner, types = item.signature.member, item.signature.owner, evidence.fitting.types
    if item.use.is_static and member and owner.is_code and "static" not in member.specifiers:
        own, wanted = Typed(object_type(""), item.source), Typed(object_type(owner.type.name), owner.file)
        if types.fit(own, wanted) is Fit.NO:
            yield from on_nodes(evidence, item, "has no Target, and the function is not static", TARGET)


def _event_with_result(evidence: Evidence, item: Bound) -> Iterator[Finding]:
    owner, ancestry = item.signature.owner, evidence.fitting.types.ancestry
    is_of_interface = ancestry.is_interface(ancestry.named(owner.path if owner.is_code else "", owner.file))
    result = "it will become a custom event that never fires" if is_of_interface else "it does not compile"
    harm = f"is an event, and an event can have no result or output, so {result}"
    advice = Advice("Undo that, or move the event's nodes into an overriding function in the editor.")
    yield from on_nodes(evidence, item, harm, "result", advice, is_warning=is_of_interface)


def _created_event(evidence: Evidence, item: Bound) -> Iterator[Finding]:
    """Only the types count here, in their order."""
    name, owner, guid = item.use.handler or ("", "", "")
    found = evidence.fitting.resolver.resolve(Reference(Sort.FUNCTION, How.READ, name, owner, guid=guid), item.source)
    if found.member is None or found.member.is_override or found.member.sort not in FUNCTIONS:
        return
    has, wants = found.member.parameters, item.signature.parameters
    pairs = (
        (Typed(one.type, found.file), item.signature.typed(other.type)) for one, other in zip(has, wants, strict=False)
    )
    if len(has) != len(wants) or any(evidence.fitting.types.differ(*pair) for pair in pairs):
        takes, gives = (", ".join(parameter.type.text for parameter in side) for side in (has, wants))
        harm = f"binds {found.member.name}({takes}) to a delegate that passes ({gives})"
        yield from on_nodes(
            evidence, item, harm, name, Advice("Make the function's parameters and the delegate's alike.")
        )


def _retyped_without_links(evidence: Evidence) -> Iterator[Finding]:
    """A linked pin is judged against the other end of its link, by `pin-type`."""
    fitting = evidence.fitting
    for item, pin, typed in fitting.retyped:
        if item.use.form in (Form.GET, Form.SET) or _is_dropped(item):
            continue
        label = pin_label(pin.name)
        if pin.holds is Holds.VALUE and fitting.loses_value(Typed(pin.type, item.source), typed):
            harm = f"has a {pin.type.text} value in {label}, which is lost as the pin is now {typed.type.text}"
            yield from on_nodes(evidence, item, harm, pin.name, is_warning=True)
        elif gone := [name for name in pin.members if fitting.lacks_member(typed, name)]:
            harm = f'has a wire on "{gone[0]}" of the split pin {label}, which is now {typed.type.text}'
            yield from on_nodes(evidence, item, harm, pin.name)


RULE = Rule(
    "signature",
    ERROR,
    why="A node no longer fits its function, event, macro or dispatcher: a linked pin is gone, or an input that needs "
    "a wire has none. It is a warning where the Blueprint still compiles, and acts differently.",
    mend="Add the redirect that the message gives, undo the change, or refresh the node and mend its links.",
    check=check,
    effect=effect,
    is_blamed=True,
    explains=("pin-type",),
)
