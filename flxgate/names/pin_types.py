"""Compares the types of pins and members."""

from flxgate.names.resolver import Resolver
from flxgate.unreal.paths import is_native, object_name
from flxgate.unreal.symbols import ValueType


def differ(first: ValueType, first_source: str, second: ValueType, second_source: str, resolver: Resolver) -> bool:
    """Whether two types, each as its own asset names it, are certainly not the same."""
    if "" in (*first.categories, *second.categories):  # Some maps were saved with no type for their values.
        return False
    if (first.container, first.categories) != (second.container, second.categories):
        return True
    for one, other in zip(first.classes, second.classes, strict=True):
        if one is None or other is None:  # A byte has no class, and nor has a pin whose class was deleted.
            differs = one != other and "byte" in first.categories
        else:
            identities = {_identity(one, first_source, resolver), _identity(other, second_source, resolver)}
            differs = len(identities) > 1 and None not in identities
        if differs:
            return True
    return False


def _identity(path: str, source: str, resolver: Resolver) -> str | None:
    if is_native(moved := resolver.redirects.path(path)):
        return object_name(moved).lower()
    return resolver.index.catalogue.follow(path, source) if path else source
