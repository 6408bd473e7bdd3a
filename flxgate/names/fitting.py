"""Sets nodes against what they name, and each link's two ends against each other, as they will be once loaded."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from flxgate.names.audit import Audit
from flxgate.names.pin_types import Fit, PinTypes, Typed
from flxgate.names.resolution import Resolution, State
from flxgate.names.signatures import Signature, parameter_for, signature_of
from flxgate.unreal.paths import object_name
from flxgate.unreal.symbols import (
    TARGET,
    TYPES,
    Form,
    Holds,
    How,
    NodePin,
    NodeUse,
    Parameter,
    Reference,
    Site,
    Sort,
    ValueType,
    object_type,
)
from flxgate.unreal.wiring import End, Link, Manner, Wiring

_LINKED = (Holds.LINK, Holds.ORPHANED_LINK)
_CASTABLE = (("", ("object",)), ("", ("interface",)))


class Bound(NamedTuple):
    """Some like nodes of one Blueprint, and the declaration that they are built from."""

    source: str
    reference: Reference
    use: NodeUse
    found: Resolution
    signature: Signature

    def at(self, site: Site) -> "Bound":
        """One of the nodes alone."""
        return self._replace(reference=self.reference._replace(sites=(site,)))


class Rebuilt(NamedTuple):
    """A link's end, with the type that it will have."""

    end: End
    typed: Typed
    changed_by: Bound | None = None
    """Set if that is not the type that it was saved with."""


class UnfitLink(NamedTuple):
    """A link that does not plainly fit."""

    source: str
    output: Rebuilt
    input: Rebuilt
    fit: Fit
    is_implied: bool


class Fitting:
    """One version of a project."""

    def __init__(self, audit: Audit) -> None:
        self._audit = audit
        self.resolver = audit.resolver
        self._links: dict[str, list[Link]] = {}

    @cached_property
    def types(self) -> PinTypes:
        return PinTypes(self.resolver)

    @cached_property
    def engine(self) -> tuple[int, int]:
        """The team's version of Unreal. Where nothing says, it is at least the newest that saved a Blueprint."""
        index = self.resolver.index
        blueprints = (path for path, item in index.readings.items() if item.facts.wiring)
        saved_by = (index.surveys[path].engine for path in blueprints if path in index.surveys)
        return index.project.engine or divmod(max(saved_by, default=0), 100)

    @cached_property
    def wirings(self) -> dict[str, Wiring]:
        readings = self.resolver.index.readings.items()
        return {
            source: item.facts.wiring for source, item in readings if item.facts.wiring and self._audit.covers(source)
        }

    @cached_property
    def bound(self) -> list[Bound]:
        return [item for row in self._audit.on_nodes if (item := self._bind(*row))]

    def parameter(self, item: Bound, pin: NodePin) -> Parameter | None:
        return parameter_for(pin, item.use, item.signature, self.resolver)

    def new_type(self, item: Bound, pin: NodePin) -> Typed | None:
        """None if the pin keeps its type, or is gone."""
        if pin.name == TARGET:
            owner = item.signature.owner if item.signature.member else item.found.owner
            is_static = item.found.member is not None and "static" in item.found.member.specifiers
            if owner is None or is_static or item.use.form is Form.FREE_CALL or pin.type.categories != ("object",):
                return None
            declared = Typed(object_type(owner.type.name if owner.is_code else ""), owner.file)
            declared = declared._replace(type=declared.type._replace(text=owner.short_name))
        elif parameter := self.parameter(item, pin):
            declared = item.signature.typed(parameter.type)
        else:
            return None
        return declared if self.types.differ(Typed(pin.type, item.source), declared) else None

    @cached_property
    def retyped(self) -> list[tuple[Bound, NodePin, Typed]]:
        """The pins that will have another type than they were saved with."""
        pins = ((item, pin) for item in self.bound for pin in item.use.pins if not pin.is_exec)
        return [(item, pin, typed) for item, pin in pins if (typed := self.new_type(item, pin))]

    @property
    def converts_on_load(self) -> bool | None:
        """Whether the editor puts a conversion node into a link that needs one. None where that is not known."""
        return True if self.engine >= (5, 3) else False if (0, 0) < self.engine < (5, 0) else None

    def loses_value(self, saved: Typed, declared: Typed) -> bool:
        """Of a value that was typed into a pin."""
        fit = self.types.fit(saved, declared)
        return fit > Fit.UNKNOWN and not (fit is Fit.CONVERTS and self.converts_on_load is not False)

    def lacks_member(self, struct: Typed, name: str) -> bool:
        if struct.type[1:3] != ("", ("struct",)):
            return True
        found = self.resolver.resolve(
            Reference(Sort.PROPERTY, How.READ, name, struct.type.classes[0] or ""), struct.source
        )
        return found.state is State.MISSING

    def declaration_of(self, typed: Typed) -> tuple[str, str]:
        """The name of a type's class and, if it is the project's, where it is declared."""
        path = typed.type.classes[0]
        declared = None if path is None else self.resolver.declared(self.resolver.any_type(path, typed.source))
        return (declared.short_name, declared.place(declared.type.line)) if declared else (typed.type.text, "")

    def own_signature(self, item: Bound) -> Signature:
        """That of the member itself, where the node's pins come from a delegate."""
        return signature_of(NodeUse(Form.GET), item.found, self.resolver) or item.signature

    def before(self, item: Bound) -> Signature | None:
        """What the nodes were built from before the change."""
        for earlier in self._audit.earlier:
            found = earlier.resolve_then(item.reference, item.source)
            signature = signature_of(item.use, found, earlier.before)
            if signature and _outline(signature) != _outline(item.signature):
                return signature
        return None

    @property
    def replaced(self) -> Iterator[tuple[Bound, NodePin, ValueType]]:
        """The linked pins whose C++ type the change deletes, and whose declaration it gives another that was there.

        Where the type was only renamed, its redirect is the whole mend, and these pins are no further cause.
        """
        breaks = (item for item in self._audit.breaks if item.reference.sort in TYPES)
        gone = {item.reference.name: item.earlier for item in breaks if item.earlier}
        if not gone:
            return
        for item in self.bound:
            for pin in item.use.pins:
                earlier = gone.get(pin.type.classes[0] or "") if pin.holds is Holds.LINK else None
                parameter = self.parameter(item, pin) if earlier else None
                name = parameter.type.classes[0] if parameter and not self.new_type(item, pin) else None
                is_another = name and name != object_name(pin.type.classes[0] or "")
                if earlier and parameter and name and is_another and earlier.before.declarations.header_of(name):
                    yield item, pin, parameter.type

    def links(self, source: str) -> list[Link]:
        if source not in self._links:
            self._links[source] = self.wirings[source].links()
        return self._links[source]

    @cached_property
    def misfits(self) -> list[UnfitLink]:
        in_doubt = {item.source for item, pin, _ in self.retyped if pin.holds in _LINKED}
        for source, wiring in self.wirings.items():
            pairs = ((Typed(first, source), Typed(second, source)) for first, second in wiring.unlike)
            if any(self.types.fit(*pair) > Fit.UNKNOWN for pair in pairs):
                in_doubt.add(source)
        return [item for source in sorted(in_doubt & self.wirings.keys()) for item in self._misfits_in(source)]

    def _misfits_in(self, source: str) -> Iterator[UnfitLink]:
        for link in self.links(source):
            output, given = self._rebuilt(link.output, source), self._rebuilt(link.input, source)
            if output and given and (fit := self._fit(output, given, source)) is not Fit.YES:
                yield UnfitLink(source, output, given, fit, link.is_implied)

    def _fit(self, output: Rebuilt, given: Rebuilt, source: str) -> Fit:
        first, second = output.typed, given.typed
        if given.end.pin == TARGET:  # A call on an array of objects is made on each.
            first = first._replace(type=first.type._replace(container=""))
        fit = self.types.fit(first, second)
        if given.end.manner is Manner.CAST and fit > Fit.UNKNOWN and first.type[1:3] in _CASTABLE:
            return Fit.YES if self._may_be_cast(first, second) else Fit.NO
        if fit is Fit.UNKNOWN and first.type.categories == second.type.categories == ("object",):
            return self._by_saved_links(first, second, source)
        return fit

    def _may_be_cast(self, given: Typed, wanted: Typed) -> bool:
        ancestry = self.types.ancestry
        classes = [ancestry.named(item.type.classes[0] or "", item.source) for item in (wanted, given)]
        return ancestry.descends(*classes) is not False or any(map(ancestry.is_interface, classes))

    def _by_saved_links(self, output: Typed, given: Typed, source: str) -> Fit:
        """The editor links a class only to its ancestors, so a package's links tell of classes that no fact does."""
        ancestry = self.types.ancestry
        first, second = (ancestry.named(item.type.classes[0] or "", item.source) for item in (output, given))
        pairs = (
            pair for pair in self.wirings[source].unlike if pair[0].categories == pair[1].categories == ("object",)
        )
        below = {tuple(ancestry.named(kind.classes[0] or "", source).key for kind in pair) for pair in pairs}
        if (first.key, second.key) in below:
            return Fit.YES
        is_downwards = (second.key, first.key) in below or ancestry.descends(second, first)
        return Fit.NO if is_downwards and not ancestry.is_interface(second) else Fit.UNKNOWN

    def _rebuilt(self, end: End, source: str) -> Rebuilt | None:
        """None if the pin is gone."""
        saved = Rebuilt(end, Typed(end.type, source))
        item = end.member and self._bind(source, end.member, self.resolver.resolve(end.member, source))
        if not item:
            return saved
        pin = item.use.pins[0] if item.use.pins else NodePin(end.pin, False, end.type, Holds.LINK)
        if typed := self.new_type(item, pin):
            return Rebuilt(end, typed, item)
        return saved if pin.name == TARGET or self.parameter(item, pin) or not item.signature.lists_results else None

    def _bind(self, source: str, reference: Reference, found: Resolution) -> Bound | None:
        signature = signature_of(reference.node, found, self.resolver) if reference.node else None
        return Bound(source, reference, reference.node, found, signature) if reference.node and signature else None


def _outline(signature: Signature) -> tuple[object, ...]:
    member = signature.member
    return signature.parameters, member and (member.type, member.specifiers, member.is_deprecated)
