"""Finds the assets, nodes and strings that use a C++ name which is gone."""

from collections.abc import Iterator
from functools import cached_property

from flxgate.evidence.code_change import CodeChange
from flxgate.evidence.gone_names import Gone, GoneNames, GoneUse
from flxgate.evidence.gone_values import gone_values
from flxgate.index.native import Owners
from flxgate.index.owners import owners_along, owners_of, sorts_of
from flxgate.index.project_index import ProjectIndex
from flxgate.unreal.cpp.facts import Sort
from flxgate.unreal.symbols import CodeUse, How, MemberKind


class GoneCode:
    """Sets what a project's files use against what its C++ declares, now and in the base."""

    def __init__(self, index: ProjectIndex, change: CodeChange | None) -> None:
        self._index = index
        self._change = change
        self.names = GoneNames(index, change)

    @cached_property
    def uses(self) -> list[GoneUse]:
        index, change = self._index, self._change
        if not (index.settings.code.module_names or (change and change.has_other_modules)):
            return []
        found = [*self._imported_types(), *self._on_nodes()]
        if change and change.lost_names:
            reported = {(use.source, use.gone.key) for use in found}
            stored = gone_values(index, change, self.names)
            found += (use for use in stored if use.is_dropped_value or (use.source, use.gone.key) not in reported)
            found += self._in_strings()
        redirected = index.mentions.redirected_in_code if found else set()
        return [use for use in found if use.gone.name.lower() not in redirected]

    def _imported_types(self) -> Iterator[GoneUse]:
        for source, names in self._index.names.items():
            yield from (GoneUse(source, gone) for gone in map(self.names.type, names.types) if gone)

    def _in_strings(self) -> Iterator[GoneUse]:
        for path, mentions in self._index.mentions.everywhere.items():
            for text, line in mentions.paths:
                if (
                    "." in text
                    and (gone := self.names.type(text))
                    and gone.old
                    and not self._index.project.excludes(path)
                ):
                    yield GoneUse(path, gone, "names", line=line)

    def _on_nodes(self) -> Iterator[GoneUse]:
        classes = self._index.classes
        for source in classes.judged:
            for use in classes.symbols[source].code_uses:
                if use.how not in (How.TAG, How.ROW):
                    gone = self.names.entry(use.owner, use.name) if use.how is How.ENTRY else self._member(use, source)
                    if gone:
                        yield GoneUse(source, gone, use.how, tuple(use.sites))

    def _member(self, use: CodeUse, source: str) -> Gone | None:
        now, classes, sorts = self._index.native, self._index.classes, sorts_of(use)
        start, blueprints = owners_of(use.owner, source, classes)
        owners = owners_along(start, use.via, now)
        if not now.member(owners, use.name, sorts).is_absent:
            return None
        # It may have moved into a Blueprint. An event's own node does not count as that.
        kinds = [MemberKind.VARIABLE] * (Sort.PROPERTY in sorts) + [MemberKind.FUNCTION] * (Sort.FUNCTION in sorts)
        holders = blueprints[1:] if use.how is How.IMPLEMENT else blueprints
        if not use.via and any(classes.find(holders, kind, use.name) for kind in kinds):
            return None
        if change := self._change:
            for earlier in self.names.earlier_owners(start, use.owner, source):
                if gone := self.names.member(owners, owners_along(earlier, use.via, change.before), use.name, sorts):
                    return gone
        declarations = now.chain(owners).declarations
        if declarations and not now.code.failures and self._cannot_be_engines(use, source, owners):
            return Gone(sorts[0], use.name, declarations[0].type.name)
        return None

    def _cannot_be_engines(self, use: CodeUse, source: str, owners: Owners) -> bool:
        # These names can be left over in a sound asset, or be no member's at all.
        if use.how in (How.READ, How.OVERRIDE):
            return False
        now, sorts = self._index.native, sorts_of(use)
        answer, chain = now.member(owners, use.name, sorts), now.chain(owners)
        if answer.redirect:
            return chain.is_whole and not self.names.needs_second_hop(owners, answer, sorts)
        # A node may name a child of the class that declares its member. An import names that very class.
        imports = self._index.names[source].code if source in self._index.names else ()
        is_imported = any(f"{item.path}:{use.name}" in imports for item in chain.declarations)
        return is_imported or (chain.is_whole and bool(use.owner))
