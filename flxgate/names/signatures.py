"""The pins that the editor will give a node when it rebuilds it from what the node names."""

from typing import NamedTuple

from flxgate.names.declarations import Declared
from flxgate.names.pin_types import Typed
from flxgate.names.resolution import Resolution
from flxgate.names.resolver import Resolver
from flxgate.unreal.engine import is_plain_task
from flxgate.unreal.paths import object_name
from flxgate.unreal.redirects import Redirect, Subject
from flxgate.unreal.symbols import Form, Member, NodePin, NodeUse, Parameter, Sort, ValueType

CALLS = frozenset({Form.CALL, Form.PURE_CALL, Form.FREE_CALL, Form.PARENT_CALL, Form.TASK})
OF_A_VALUE = frozenset({Form.GET, Form.SET, Form.BREAK, Form.MAKE, Form.SPAWN})
_OF_A_DELEGATE = frozenset({Form.BROADCAST, Form.HANDLER, Form.CREATE_EVENT})

TRAITS = {
    word.lower(): word
    for word in """
    BlueprintCallable BlueprintPure BlueprintImplementableEvent BlueprintNativeEvent BlueprintReadOnly
    BlueprintReadWrite BlueprintAssignable BlueprintGetter BlueprintSetter BlueprintPrivate BlueprintAutocast
    ExposeOnSpawn static private protected
    """.split()
}
"""The specifiers that decide what Blueprints may do with a member, each with its usual spelling."""


class Signature(NamedTuple):
    """What a node's pins are built from."""

    name: str
    """As a message calls it."""
    owner: Declared
    line: int | None
    parameters: tuple[Parameter, ...]
    member: Member | None = None
    """None for a C++ delegate's."""
    lists_results: bool = True

    @property
    def place(self) -> str:
        return self.owner.place(self.line)

    def typed(self, kind: ValueType) -> Typed:
        return Typed(kind, self.owner.file)


def signature_of(use: NodeUse, found: Resolution, resolver: Resolver) -> Signature | None:
    """None where it is not in the repository."""
    owner, member = found.owner, found.member
    if owner is None or member is None or member.is_override or "variadic" in member.specifiers:
        return None
    own = Signature(f"{owner.short_name}.{member.label}", owner, member.line, member.parameters, member)
    if use.form is Form.TASK:
        return _with_task_outputs(own, use.detail, resolver)
    if use.form not in _OF_A_DELEGATE:
        return own
    if not owner.is_code:
        return own if member.sort is Sort.PROPERTY else None
    named = (item.type for item in member.parameters if item.name.lower() == use.detail.lower())
    return _delegate(member.type if member.sort is Sort.PROPERTY else next(named, None), resolver)


def parameter_for(pin: NodePin, use: NodeUse, signature: Signature, resolver: Resolver) -> Parameter | None:
    """The editor carries links and values over by name and direction."""
    member = signature.member
    if use.form in OF_A_VALUE:
        return Parameter(pin.name, pin.is_result, member.type) if member and member.type else None

    def named(name: str) -> Parameter | None:
        for item in signature.parameters:
            if item.name.lower() == name.lower() and (item.is_result == pin.is_result or use.form is Form.HANDLER):
                return item
        return None

    if found := named(pin.name):
        return found
    redirect = parameter_redirect(pin.name, signature, resolver)
    return named(redirect.new.object) if redirect and not redirect.old.package else None


def parameter_redirect(name: str, signature: Signature, resolver: Resolver) -> Redirect | None:
    """The editor looks under three names, none with a module. A line that has one is given only for want of those."""
    function = signature.member.name if signature.member else ""
    outers = ("", function.lower(), f"{signature.owner.type.name}.{function}".lower())
    lines = (
        item for item in resolver.redirects.named(name) if item.subject is Subject.PROPERTY and not item.ignored_as
    )
    return min((item for item in lines if item.old.outer.lower() in outers), key=_has_module, default=None)


def _has_module(redirect: Redirect) -> bool:
    return bool(redirect.old.package)


def _delegate(kind: ValueType | None, resolver: Resolver) -> Signature | None:
    name = kind.classes[0] if kind else None
    declared = resolver.declarations.code_type(name) if name else None
    if declared is None or declared.type.parameters is None:
        return None
    return Signature(f"F{name}", declared, declared.type.line, declared.type.parameters)


def _with_task_outputs(factory: Signature, task: str, resolver: Resolver) -> Signature:
    """Its inputs are those of the function that starts it, and its outputs those of its dispatchers."""
    chain = resolver.chain(task, "")
    members = (member for owner in chain.types for member in owner.type.members)
    delegates = [_delegate(member.type, resolver) for member in members if "blueprintassignable" in member.specifiers]
    outputs = (
        item._replace(is_result=True, needs_wire=False) for each in delegates if each for item in each.parameters
    )
    inputs = (item for item in factory.parameters if not item.is_result)
    is_whole = bool(task) and all(delegates) and all(is_plain_task(object_name(root)) for root in chain.roots)
    return factory._replace(parameters=(*inputs, *dict.fromkeys(outputs)), lists_results=is_whole)
