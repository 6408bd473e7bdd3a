"""Finds the stored values that a change makes the editor drop, though their property keeps its name."""

from collections.abc import Iterator
from typing import NamedTuple

from flxgate.index import readers
from flxgate.index.project_index import ProjectIndex
from flxgate.names.audit import Audit
from flxgate.names.earlier import Earlier
from flxgate.names.pin_types import PinTypes, Typed
from flxgate.names.references import word_of
from flxgate.names.resolution import Resolution
from flxgate.unreal.symbols import Component, How, Reference, Sort


class RetypedValue(NamedTuple):
    """An asset that stores a value which its property's new type cannot hold."""

    source: str
    reference: Reference
    before: Resolution
    now: Resolution


class RenamedComponent(NamedTuple):
    """An asset that stores values in a component which C++ now makes under another name."""

    source: str
    old: Component
    new: Component
    file: str


def retyped_values(audit: Audit, types: PinTypes) -> Iterator[RetypedValue]:
    for earlier in audit.bases:
        words: set[str] = set()
        users: set[str] = set()
        for file, reference in earlier.retyped:
            before, now = earlier.resolve_then(reference, file), earlier.now.resolve(reference, file)
            if reference.sort is Sort.PROPERTY and _loses(before, now, types):
                words.add(word_of(reference))
                users |= audit.built_on(now, earlier.now)
        if not words:
            continue
        # An asset that the change brings may have been saved with the new type.
        for source, reference in audit.references.in_values(words, users - earlier.touched):
            if reference.how is How.STORE_IN and reference.sort is Sort.PROPERTY:
                before = earlier.resolve_then(reference, source)
                if _loses(before, now := earlier.now.resolve(reference, source), types):
                    yield RetypedValue(source, reference, before, now)


def renamed_components(earlier: Earlier) -> list[tuple[Component, Component, str]]:
    """Each as it was and as it is, with the file that makes it."""
    then = {(item.owner, item.variable): item for item, _ in _components(earlier.before.index, earlier.touched)}
    made = _components(earlier.now.index, earlier.touched)
    kept = {(item.owner, item.name.lower()) for item, _ in made}
    pairs = ((then.get((new.owner, new.variable)), new, path) for new, path in made)
    return [(old, new, path) for old, new, path in pairs if old and (old.owner, old.name.lower()) not in kept]


def values_in_renamed_components(audit: Audit) -> Iterator[RenamedComponent]:
    resolver = audit.resolver
    for earlier in audit.bases:
        for old, new, file in renamed_components(earlier):
            owner = Resolution(old.owner, resolver.declarations.header_of(old.owner))
            users = audit.built_on(owner, resolver) if owner.file else set()
            for source, reference in audit.references.in_values({old.name.lower()}, users):
                if reference.sort is Sort.COMPONENT:
                    chain = resolver.chain(reference.owner, source)
                    if any(item.is_code and item.type.name == old.owner for item in chain.types):
                        yield RenamedComponent(source, old, new, file)


def _components(index: ProjectIndex, paths: set[str]) -> list[tuple[Component, str]]:
    files = index.store.read(readers.STRINGS, sorted(paths.intersection(index.project.code_and_config)))
    return [(item, path) for path, symbols in files.items() for item in symbols.components]


def _loses(before: Resolution, now: Resolution, types: PinTypes) -> bool:
    if not (before.member and before.member.type and now.member and now.member.type):
        return False
    return not types.keeps_stored_value(Typed(before.member.type, now.file), Typed(now.member.type, now.file))
