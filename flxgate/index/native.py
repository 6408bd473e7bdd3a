"""Looks C++ names up as the editor would: through redirects, and along each class's own chain of parents."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from flxgate.index.code import Code, Declaration
from flxgate.unreal.cpp.facts import CodeMember, Sort
from flxgate.unreal.paths import is_native, object_name
from flxgate.unreal.redirects import TYPES, Name, Redirect, Redirects, Subject

PROPERTIES, FUNCTIONS = (Sort.PROPERTY,), (Sort.FUNCTION, Sort.EVENT)

# The engine's classes and structs that give their children nothing which an asset could use.
_MEMBERLESS = frozenset({"object", "interface", "blueprintfunctionlibrary", "tablerowbase"})
_TYPE_IN_DECLARATION = re.compile(r"\b(?:[UAIF]|(?=E))(\w++)")


class Owners(NamedTuple):
    """The C++ types in which a member is looked for, each by its path or its bare name."""

    classes: tuple[str, ...]
    interfaces: tuple[str, ...] = ()

    @property
    def paths(self) -> tuple[str, ...]:
        return self.classes + self.interfaces


class Chain(NamedTuple):
    """Some types, with all their parents and interfaces."""

    declarations: list[Declaration]
    roots: frozenset[str]
    """The classes at which it leaves the repository, in lower case, less those that have no members."""
    has_outside_interfaces: bool

    @property
    def is_whole(self) -> bool:
        """Whether every member that it has is declared here."""
        return not (self.roots or self.has_outside_interfaces)


class Answer(NamedTuple):
    """What a member's name leads to."""

    owner: Declaration | None = None
    member: CodeMember | None = None
    redirect: Redirect | None = None
    is_elsewhere: bool = False
    """Whether the code or a redirect says that it lies outside the repository, or was removed on purpose."""

    @property
    def is_absent(self) -> bool:
        return self.member is None and not self.is_elsewhere


def module_of(path: str) -> str:
    return path[8:].partition(".")[0] if is_native(path) else ""


def types_held_by(member: CodeMember) -> list[str]:
    """The names of the classes, structs and enums in a property's type or a function's result."""
    return _TYPE_IN_DECLARATION.findall(member.type.partition("(")[0])


class NativeNames:
    """One version of a project's C++, with its redirects."""

    def __init__(self, code: Code, redirects: Redirects) -> None:
        self.code = code
        self.redirects = redirects
        self._chains: dict[Owners, Chain] = {}
        self._members: dict[str, dict[str, CodeMember]] = {}

    def current(self, path: str) -> str:
        """What a type's path, or its bare name, has become. Empty if it was removed on purpose."""
        if path.startswith("/"):
            return self.redirects.path(path)
        # A stored struct or enum has no module beside its name, so a redirect from any module may be meant.
        for item in self.redirects.named(path):
            if item.subject in TYPES and not item.old.outer and (item.is_removed or item.new.object):
                return item.new.object
        return path

    def declaration(self, path: str) -> Declaration | None:
        path = self.current(path)
        if path.startswith("/") and not is_native(path):
            return None
        name, module = object_name(path), module_of(path)
        found = self.code.declaration(name, module)
        if found is None and module.lower() not in self.code.module_names:
            found = self.code.declaration(name)
            return None if found and found.module else found  # With no Build.cs, it may be any module's.
        return found

    def chain(self, owners: Owners) -> Chain:
        if owners not in self._chains:
            self._chains[owners] = self._chain(owners)
        return self._chains[owners]

    def member(self, owners: Owners, name: str, sorts: tuple[Sort, ...]) -> Answer:
        chain = self.chain(owners)
        answer = self.declared(chain, name, sorts)
        redirect = next(self._redirects_of(chain, name, sorts), None) if answer.is_absent else None
        if redirect is None:
            return answer
        if redirect.is_removed or redirect.is_wildcard:
            return Answer(redirect=redirect, is_elsewhere=True)
        new = redirect.new
        if new.outer and new.outer.lower() not in (item.type.name.lower() for item in chain.declarations):
            chain = self.chain(Owners((str(Name(new.package, "", new.outer)),)))
            if not chain.declarations:
                return Answer(redirect=redirect, is_elsewhere=True)
        return self.declared(chain, new.object or name, sorts)._replace(redirect=redirect)

    def declared(self, chain: Chain, name: str, sorts: tuple[Sort, ...]) -> Answer:
        """As `member`, with no redirect."""
        for item in chain.declarations:
            if item.path not in self._members:
                self._members[item.path] = {member.name.lower(): member for member in item.type.members}
            member = self._members[item.path].get(name.lower())
            if member and member.sort in sorts:
                return Answer(item, member)
        is_overridden = Sort.FUNCTION in sorts and any(name in item.type.overrides for item in chain.declarations)
        return Answer(is_elsewhere=is_overridden and not chain.is_whole)

    def entry(self, enum_path: str, name: str) -> Answer:
        enum = self.declaration(enum_path)
        if enum is None or enum.type.sort is not Sort.ENUM:
            return Answer(is_elsewhere=True)
        chain = self.chain(Owners((enum_path,)))
        answer = self.declared(chain, name, (Sort.ENTRY,))
        redirects = (*self.redirects.named(object_name(enum_path)), *self.redirects.named(enum.type.name))
        for redirect in redirects if answer.is_absent else ():
            for old, new in redirect.value_changes:
                if object_name(old).lower() == name.lower():
                    return self.declared(chain, object_name(new), (Sort.ENTRY,))._replace(redirect=redirect)
        return answer

    def may_declare(self, class_path: str, name: str) -> bool:
        """Whether a C++ class has the member, or might: its header, or a parent's, is not here or was not read."""
        owners = Owners((class_path,))
        chain = self.chain(owners)
        is_hidden = not chain.declarations or bool(self.code.failures and not chain.is_whole)
        return is_hidden or not self.member(owners, name, PROPERTIES + FUNCTIONS).is_absent

    def _chain(self, owners: Owners) -> Chain:
        found: dict[str, Declaration] = {}
        outside: dict[bool, set[str]] = {True: set(), False: set()}
        pending = [(self.declaration(path), self.current(path), path in owners.classes) for path in owners.paths]
        for item, path, is_class in pending:
            if item is None:
                outside[is_class].add(object_name(path).lower())
            elif item.path not in found:
                found[item.path] = item
                for place, parent in enumerate(item.type.parents):
                    declared = self.code.declaration(parent, item.module) or self.code.declaration(parent)
                    pending.append((declared, parent, is_class and place == 0))
        return Chain(list(found.values()), frozenset(outside[True] - _MEMBERLESS), bool(outside[False] - _MEMBERLESS))

    def _redirects_of(self, chain: Chain, name: str, sorts: tuple[Sort, ...]) -> Iterator[Redirect]:
        if not self.redirects.all:
            return
        subjects = [Subject.PROPERTY] * (Sort.PROPERTY in sorts) + [Subject.FUNCTION] * (Sort.FUNCTION in sorts)
        for item in chain.declarations:
            matches = self.redirects.matching(Name.of(f"{item.path}.{name}"), subjects)
            yield from (match for match in matches if match.subject in subjects)
        # It may also go by a class's former name, or by that of a Blueprint below the class.
        for redirect in self.redirects.named(name):
            old = redirect.old
            if redirect.subject in subjects and old.outer:
                owner = self.declaration(str(Name(old.package, "", old.outer)))
                if owner in chain.declarations or old.outer.lower().endswith("_c") or old.outer.lower() in chain.roots:
                    yield redirect
