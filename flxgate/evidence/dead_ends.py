"""Follows one redirect, to see whether anything is at its end."""

from typing import NamedTuple

from flxgate.evidence.code_change import is_misspelling
from flxgate.evidence.evidence import Evidence
from flxgate.index.native import FUNCTIONS, PROPERTIES, Owners, module_of
from flxgate.index.references import is_in_submodule
from flxgate.unreal.cpp.facts import Sort
from flxgate.unreal.paths import is_native, object_name
from flxgate.unreal.redirects import Name, Redirect, Subject


class DeadEnd(NamedTuple):
    """A name that a redirect leads to, and that does not exist."""

    name: str
    further: str = ""
    """Where another redirect leads from there."""
    like: str = ""
    """What was probably meant."""
    is_certain: bool = True
    """False if it could be a member of one of the engine's classes."""


def dead_end(redirect: Redirect, evidence: Evidence) -> DeadEnd | None:
    """None if it leads somewhere, or out of the repository."""
    if redirect.is_removed or redirect.is_wildcard:
        return None
    target = redirect.apply(redirect.old)
    if target.package and not is_native(target.package):
        return _to_asset(target, redirect, evidence)
    if redirect.subject in (Subject.PROPERTY, Subject.FUNCTION):
        return _to_member(target, redirect, evidence)
    if redirect.subject is Subject.PACKAGE or target.outer or target.object.endswith("__DelegateSignature"):
        return None
    return _to_type(target, redirect, evidence) or _to_entry(target, redirect, evidence)


def _to_asset(target: Name, redirect: Redirect, evidence: Evidence) -> DeadEnd | None:
    index, catalogue = evidence.index, evidence.index.catalogue
    location = catalogue.mounts.location(target.package)
    if not (location and redirect.new.package) or catalogue.by_location.get(location.lower()):
        return None
    further = catalogue.redirects.follow(target, [redirect.subject])
    if further and further.package.lower() != target.package.lower():
        return DeadEnd(str(target), str(further))
    # `missing-reference` reports it where an asset needs it.
    is_reported = any(item.package.location.lower() == location.lower() for item in evidence.broken_references)
    is_elsewhere = is_in_submodule(location, index.snapshot.submodules)
    is_excluded = index.project.excludes_package(location)
    return None if is_reported or is_elsewhere or is_excluded or further is None else DeadEnd(str(target))


def _to_type(target: Name, redirect: Redirect, evidence: Evidence) -> DeadEnd | None:
    now, change = evidence.index.native, evidence.code_change
    if not any(redirect.new) or now.code.header_of(target.object, module_of(target.package)):
        return None
    if further := now.declaration(str(target)):
        # A redirect of the whole module applies beside this one, if that leaves the module out.
        is_one_hop = not redirect.new.package and further.type.name.lower() == target.object.lower()
        return None if is_one_hop or not further.module else DeadEnd(str(target), further.path)
    old = change.before.declaration(str(redirect.old)) if change else None
    # A name with no module keeps the old one's, which is known only if the change takes the old one away.
    if not target.package and old and old.type.name.lower() == redirect.old.object.lower():
        target = target._replace(package=f"/Script/{old.module}")
    module = module_of(target.package)
    if (
        module.lower() not in now.code.module_names
        or now.code.unread_in(module)
        or now.current(str(target)) != str(target)
    ):
        return None
    # It is easy to leave C++'s prefix letter on the name.
    like = change.successor_of_type(old) if change and old else now.code.declaration(target.object[1:])
    return DeadEnd(str(target), like=like.path if like else "")


def _to_entry(target: Name, redirect: Redirect, evidence: Evidence) -> DeadEnd | None:
    now = evidence.index.native
    enum = now.declaration(str(target)) if redirect.value_changes else None
    if enum is None or enum.type.sort is not Sort.ENUM:
        return None
    entries = {member.name.lower() for member in enum.type.members}
    for name in (object_name(new) for _, new in redirect.value_changes):
        if name.lower() not in entries and not name.upper().endswith("MAX"):
            further = now.entry(enum.path, name).member
            return DeadEnd(f"{enum.type.name}::{name}", further.name if further else "")
    return None


def _to_member(target: Name, redirect: Redirect, evidence: Evidence) -> DeadEnd | None:
    now, change = evidence.index.native, evidence.code_change
    # A longer outer is a function, whose parameter this renames.
    if not target.outer or "." in target.outer or "__DelegateSignature" in f"{target.outer} {target.object}":
        return None
    owner, name = str(Name(target.package, "", target.outer)), target.object
    owners, sorts = Owners((owner,)), PROPERTIES if redirect.subject is Subject.PROPERTY else FUNCTIONS
    chain = now.chain(owners)
    if not chain.declarations:
        return DeadEnd(str(target)) if target.package and evidence.gone_code.names.type(owner) else None
    if now.code.failures or not now.declared(chain, name, sorts).is_absent:
        return None
    further = now.member(owners, name, sorts)
    if further.owner and further.member and further.redirect != redirect:
        return DeadEnd(str(target), f"{further.owner.path}.{further.member.name}")
    if further.is_elsewhere:
        return None
    members = (member.name for item in chain.declarations for member in item.type.members if member.sort in sorts)
    like = next((other for other in members if is_misspelling(name, other) and other != redirect.old.object), "")
    old = (
        change.before.member(Owners((str(redirect.old._replace(object="")),)), redirect.old.object, sorts)
        if change
        else None
    )
    if (
        change
        and old
        and old.owner
        and old.member
        and chain.roots <= change.before.chain(Owners((old.owner.path,))).roots
    ):
        successor = change.successor_of_member(old.owner, old.member)
        like = successor[1] if successor else like
        return DeadEnd(str(target), like=like, is_certain=bool(like or old.redirect or chain.is_whole))
    return DeadEnd(str(target), like=like) if chain.is_whole or like else None
