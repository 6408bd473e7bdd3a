"""Finds the uses of C++ names that are certainly gone.

The engine's headers are not in a repository, so a member that no header here declares may be the engine's. It is gone
only if the base declared it in the same chain of classes, or if the asset or the chain leaves no other place for it.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from flxgate.evidence.code_change import CodeChange
from flxgate.index.code import Declaration
from flxgate.index.native import PROPERTIES, Answer, Owners, module_of, types_held_by
from flxgate.index.owners import NO_OWNERS, owners_along, owners_of, sorts_of
from flxgate.index.project_index import ProjectIndex
from flxgate.project.paths import file_stem
from flxgate.unreal.cpp.facts import Sort
from flxgate.unreal.paths import object_name
from flxgate.unreal.redirects import TYPES, Name
from flxgate.unreal.symbols import CodeUse, How, MemberKind, Site, StoredValue


class Gone(NamedTuple):
    """A C++ name that is no longer declared."""

    sort: str
    name: str
    owner: str
    """A member's type, or a type's module."""
    old: Answer | Declaration | None = None
    """What it was in the base, if it was there."""


class GoneUse(NamedTuple):
    """A file that still has such a name."""

    source: str
    gone: Gone
    how: str = How.READ
    sites: tuple[Site, ...] = ()
    line: int | None = None
    is_dropped_value: bool = False
    """Whether the asset still loads and compiles, and only loses a value."""


class GoneCode:
    """Sets what a project's files use against what its C++ declares, now and in the base."""

    def __init__(self, index: ProjectIndex, base: ProjectIndex | None, change: CodeChange | None) -> None:
        self._index = index
        self._base = base
        self._change = change
        self._now = index.native
        self._types: dict[str, Gone | None] = {}

    @cached_property
    def uses(self) -> list[GoneUse]:
        if not (self._now.code.module_names or (self._change and self._change.has_other_modules)):
            return []
        found = [*self._imported_types(), *self._on_nodes()]
        if self._change and self._change.lost_names:
            reported = {(use.source, use.gone[:3]) for use in found}
            for use in (*self._stored(self._change), *self._in_strings()):
                if use.is_dropped_value or use.line or (use.source, use.gone[:3]) not in reported:
                    found.append(use)
        redirected = self._index.mentions.redirected_in_code if found else set()
        return [use for use in found if use.gone.name.lower() not in redirected]

    def gone_type(self, path: str) -> Gone | None:
        if path not in self._types:
            self._types[path] = self._gone_type(path)
        return self._types[path]

    def _gone_type(self, path: str) -> Gone | None:
        now, code = self._now, self._now.code
        current = now.current(path)
        name, module = object_name(current), module_of(current)
        if not module or code.header_of(name, module):
            return None
        old = self._base.native.declaration(path) if self._base else None
        if module.lower() not in code.module_names and not (old and current == path and self._is_deleted(old)):
            return None
        # A header that was not read may declare it, unless it was elsewhere and that header has not changed.
        if (unread := code.unread_in(module)) and not (
            old and self._change and set(unread).isdisjoint(self._change.headers)
        ):
            return None
        # A redirect that needs a second hop has its own finding, and one for instances alone may be all that is needed.
        redirects = now.redirects.matching(Name.of(current), TYPES)
        if any(item.is_instance_only for item in redirects) or (current != path and now.declaration(current)):
            return None
        return Gone(old.type.sort if old else "type", name, f"the module {module}", old)

    def _is_deleted(self, old: Declaration) -> bool:
        """Whether its whole module is gone, and has not just become a submodule or a plugin from a store."""
        assert self._base is not None
        plugins = (path for path in self._base.project.plugins if old.header.startswith(path[: path.rfind("/") + 1]))
        is_installed = any(file_stem(p).lower() in self._index.project.described.installed_plugins for p in plugins)
        has_new_submodule = set(self._index.snapshot.submodules) - set(self._base.snapshot.submodules)
        return not (is_installed or has_new_submodule)

    def _imported_types(self) -> Iterator[GoneUse]:
        for source, names in self._index.names.items():
            for path in dict.fromkeys(path.partition(":")[0] for path in names.code):
                if gone := self.gone_type(path):
                    yield GoneUse(source, gone)

    def _on_nodes(self) -> Iterator[GoneUse]:
        classes = self._index.classes
        for source in classes.judged:
            for use in classes.symbols[source].code_uses:
                if use.how is How.ENTRY:
                    gone = self._gone_entry(use.owner, use.name, needs_base=False)
                else:
                    gone = None if use.how in (How.TAG, How.ROW) else self._gone_member(use, source)
                if gone:
                    yield GoneUse(source, gone, use.how, tuple(use.sites))

    def _gone_member(self, use: CodeUse, source: str) -> Gone | None:
        now, sorts = self._now, sorts_of(use)
        start, blueprints = owners_of(use.owner, source, self._index.classes)
        owners = owners_along(start, use.via, now)
        chain = now.chain(owners)
        if not now.member(owners, use.name, sorts).is_absent:
            return None
        kinds = [MemberKind.VARIABLE] * (Sort.PROPERTY in sorts) + [MemberKind.FUNCTION] * (Sort.FUNCTION in sorts)
        above = blueprints[1:] if use.how is How.IMPLEMENT else blueprints
        if not use.via and any(self._index.classes.find(above, kind, use.name) for kind in kinds):
            return None
        if self._base and (chain.declarations or blueprints):
            for earlier in self._earlier_owners(start, use.owner, source):
                if gone := self._gone_since_base(
                    owners, owners_along(earlier, use.via, self._base.native), use.name, sorts
                ):
                    return gone
        if chain.declarations and not now.code.failures and self._has_no_other_place(use, source, owners):
            return Gone(sorts[0], use.name, chain.declarations[0].type.name)
        return None

    def _has_no_other_place(self, use: CodeUse, source: str, owners: Owners) -> bool:
        # These names can be left over in a sound asset, or be no member's at all.
        if use.how in (How.READ, How.OVERRIDE):
            return False
        answer, chain = self._now.member(owners, use.name, sorts_of(use)), self._now.chain(owners)
        if answer.redirect:
            return chain.is_whole and not self._needs_second_hop(owners, answer, sorts_of(use))
        # A node may name a child of the class that declares its member. An import names that very class.
        names = self._index.names.get(source)
        is_imported = names and any(f"{item.path}:{use.name}" in names.code for item in chain.declarations)
        return bool(is_imported) or (chain.is_whole and bool(use.owner))

    def _earlier_owners(self, owners: Owners, class_path: str, source: str) -> list[Owners]:
        """The change may also have given the Blueprint another parent."""
        assert self._base is not None
        earlier = owners_of(class_path, source, self._base.classes)[0]
        return [item for item in dict.fromkeys((owners, earlier)) if NO_OWNERS not in (item, owners)]

    def _gone_since_base(self, owners: Owners, earlier: Owners, name: str, sorts: tuple[Sort, ...]) -> Gone | None:
        assert self._base is not None
        now, before = self._now, self._base.native
        old = before.member(earlier, name, sorts)
        if old.owner is None or old.member is None or not (answer := now.member(owners, name, sorts)).is_absent:
            return None
        chain = now.chain(owners)
        # A new parent from outside the repository may have it, or be a class that is itself gone or was not read.
        if not owners.classes or not chain.roots <= before.chain(earlier).roots:
            return None
        if old.owner.header in now.code.failures or any(self.gone_type(path) for path in sum(owners, ())):
            return None
        if now.code.failures and chain.has_outside_interfaces and Sort.FUNCTION in sorts:
            return None  # It may have moved to an interface whose header was not read.
        if answer.redirect and (self._needs_second_hop(owners, answer, sorts) or not (chain.is_whole or old.redirect)):
            return None  # `bad-redirect` judges where it leads.
        return Gone(old.member.sort, old.member.name, old.owner.type.name, old)

    def _needs_second_hop(self, owners: Owners, answer: Answer, sorts: tuple[Sort, ...]) -> bool:
        return answer.redirect is not None and not self._now.member(owners, answer.redirect.new.object, sorts).is_absent

    def _gone_entry(self, enum: str, name: str, *, needs_base: bool) -> Gone | None:
        declared = self._now.declaration(enum)
        if declared is None or not self._now.entry(enum, name).is_absent:
            return None
        if self._base and (old := self._base.native.entry(enum, name)).member:
            return Gone(Sort.ENTRY, old.member.name, declared.type.name, old)
        # The engine adds a last entry of its own.
        if needs_base or not name.isidentifier() or name == "None" or name.upper().endswith("MAX"):
            return None
        return Gone(Sort.ENTRY, name, declared.type.name)

    def _stored(self, change: CodeChange) -> Iterator[GoneUse]:
        index, modules = self._index, change.before.code.module_names
        direct = (
            path
            for path, names in index.names.items()
            if any(
                module_of(change.before.current(name)).lower() in modules for name in (*names.code, *names.soft_modules)
            )
        )
        files = index.contents.built_on(direct) - index.catalogue.unjudged - index.copies
        lost = {name.lower() for name in change.lost_names}
        for source, contents in index.contents.naming(change.lost_names, files).items():
            found: dict[tuple[str, ...], GoneUse] = {}
            for value in contents.values:
                names = (value.entry, object_name(value.native_path), *(word for step in value.steps for word in step))
                if any(name.lower() in lost for name in names) and (use := self._lost_value(value, source, change)):
                    found.setdefault(use.gone[:3], use)
            yield from found.values()

    def _lost_value(self, value: StoredValue, source: str, change: CodeChange) -> GoneUse | None:
        """Goes down to the value, and stops at the first name on the way that is gone."""
        before = change.before
        owners, blueprints = owners_of(value.owner, source, self._index.classes)
        if any(map(self.gone_type, owners.classes)):
            return None  # That has a finding of its own.
        earlier = self._earlier_owners(owners, value.owner, source)
        for name, type_name in value.steps:
            if not self._index.classes.find(blueprints, MemberKind.VARIABLE, name):
                for item in earlier:
                    if gone := self._gone_since_base(owners, item, name, PROPERTIES):
                        return GoneUse(source, gone, is_dropped_value=True)
            held = [type_name] if type_name else []
            if not held and earlier and (member := before.member(earlier[-1], name, PROPERTIES).member):
                held = types_held_by(member)
            types = [item for item in map(before.declaration, held) if item]
            structs = [item for item in types if item.type.sort is Sort.STRUCT]
            for struct in structs if type_name else ():
                # A value names its struct without the module, so it survives a move.
                if not self._now.declaration(type_name) and (gone := self.gone_type(struct.path)):
                    return GoneUse(source, gone, is_dropped_value=True)
            owners = Owners(tuple(item.type.name for item in structs))
            earlier, blueprints = [owners], []
        for enum in (item for item in types if item.type.sort is Sort.ENUM and value.entry):
            if gone := self._gone_entry(enum.type.name, value.entry, needs_base=True):
                return GoneUse(source, gone, "stores")
        gone = self.gone_type(value.native_path) if value.native_path else None
        return GoneUse(source, gone) if gone and gone.old else None

    def _in_strings(self) -> Iterator[GoneUse]:
        for path, mentions in self._index.mentions.everywhere.items():
            for text, line in () if self._index.project.excludes(path) else mentions.paths:
                if "." in text and (gone := self.gone_type(text)) and gone.old:
                    yield GoneUse(path, gone, "names", line=line)
