"""Answers "who uses this?" for an asset, a class, a member, a gameplay tag or a table's row."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from flxgate.errors import ReadError
from flxgate.evidence.lost_names import NameUse, uses_of_rows, uses_of_tags
from flxgate.evidence.query import Query
from flxgate.exports.inventory import Inventory
from flxgate.index.native import PROPERTIES, Owners, module_of, types_held_by
from flxgate.index.owners import owners_along, owners_of, sorts_of
from flxgate.project.export_names import DETAILS, MEMBERS
from flxgate.project.paths import file_stem
from flxgate.unreal.cpp.facts import Sort
from flxgate.unreal.paths import is_native, object_name
from flxgate.unreal.symbols import How, MemberKind, Site, StoredValue


class Use(NamedTuple):
    """One place that uses something."""

    source: str
    """The asset, or the C++ or ini file."""
    path: str
    """Its export, where one shows the use."""
    line: int | None
    how: str
    target: str


class UseFinder:
    """The uses of one name in one project. The name is tried as each sort of thing."""

    def __init__(self, inventory: Inventory, query: Query) -> None:
        self._inventory = inventory
        self._index = inventory.index
        self._query = query

    def uses(self) -> Iterator[Use]:
        yield from self._of_assets()
        yield from self._of_types()
        yield from self._of_blueprint_members()
        yield from self._of_code_members()
        yield from self._stored()
        yield from self._of_tags_and_rows()

    def built_paths(self) -> Iterator[tuple[str, int]]:
        """The places where code puts together a path that could be the asset's."""
        mounts = self._index.catalogue.mounts
        for path, mentions in self._index.mentions.everywhere.items() if self._query.files else ():
            for start, line in mentions.partial_paths:
                location = mounts.location(f"{start}*").removesuffix("*").lower()
                if location and any(file.lower().startswith(location) for file in self._query.files):
                    yield path, line

    def _of_assets(self) -> Iterator[Use]:
        index, catalogue, query = self._index, self._index.catalogue, self._query
        if not (query.files or query.package):
            return
        targets: dict[tuple[str, str], str] = {}

        def target_of(reference: str, referrer: str) -> str:
            if (key := (reference, catalogue.mounts.home(referrer))) not in targets:
                files = query.files & {catalogue.resolve(reference, referrer), catalogue.follow(reference, referrer)}
                is_named = reference.partition(".")[0].lower() == query.package
                targets[key] = reference.partition(".")[0] if files or is_named else ""
            return targets[key]

        for source, survey in index.surveys.items():
            if source not in query.files and source not in index.copies:
                parent = target_of(survey.parent, source) if survey.parent.startswith("/") else ""
                for package in (*survey.imports, *survey.soft_imports):
                    if target := target_of(package, source):
                        how = "references" if package in survey.imports else "softly references"
                        how = "derives from" if target == parent and survey.sure_folder else how
                        yield from self._where_written(source, object_name(target), how, target)
        for path, mentions in index.mentions.everywhere.items():
            for text, line in mentions.paths:
                if not is_native(text) and (target := target_of(text, path)):
                    yield Use(path, path, line, "names", target)

    def _of_types(self) -> Iterator[Use]:
        index, native = self._index, self._index.native
        for source, names in index.names.items():
            for path in dict.fromkeys(path.partition(":")[0] for path in names.code):
                if self._query.is_type(path) or self._query.is_type(native.current(path)):
                    how = "derives from" if index.surveys[source].parent == path else "references"
                    yield from self._where_written(source, object_name(path), how, path)
        for file, mentions in index.mentions.everywhere.items():
            paths = (item for item in mentions.paths if is_native(item.text) and self._query.is_type(item.text))
            yield from (Use(file, file, line, "names", text) for text, line in paths)

    def _of_blueprint_members(self) -> Iterator[Use]:
        query, classes = self._query, self._index.classes
        for source, use, ancestry, found in self._index.member_uses:
            owner, name = (found.source, found.member.name) if found else (ancestry.sources[0], use.name)
            owners = map(file_stem, ancestry.sources[: ancestry.sources.index(owner) + 1])
            is_member = query.is_member(name, owners) and not (use.scope and query.owner)
            if is_member or (owner in query.files and owner != source):
                yield from self._at(source, use.sites, use.how, f"{file_stem(owner)}.{name}")
        for source in classes.judged:
            for member in classes.symbols[source].members:
                if member.kind is MemberKind.FUNCTION and member.name.lower() == query.member:
                    found = classes.find(classes.ancestry(source).sources[1:], member.kind, member.name)
                    file = f"{member.name}.txt"
                    has_graph = self._inventory.path_of(source, file) != source
                    if found and has_graph and query.is_member(member.name, [file_stem(found.source)]):
                        target = f"{file_stem(found.source)}.{member.name}"
                        yield Use(source, self._inventory.path_of(source, file), 1, How.OVERRIDE, target)

    def _of_code_members(self) -> Iterator[Use]:
        query, classes, native = self._query, self._index.classes, self._index.native
        for source in classes.judged:
            for use in classes.symbols[source].code_uses:
                is_of_type = bool(use.owner) and not use.via and query.is_type(use.owner)
                if use.how in (How.TAG, How.ROW) or not (is_of_type or use.name.lower() in query.former_members):
                    continue
                start, blueprints = owners_of(use.owner, source, classes)
                owners = owners_along(start, use.via, native)
                if target := self._member(owners, blueprints, use.name, use.how, sorts_of(use), is_of_type):
                    yield from self._at(source, use.sites, use.how, target)

    def _member(
        self,
        owners: Owners,
        blueprints: list[str],
        name: str,
        how: str,
        sorts: tuple[Sort, ...],
        is_wanted: bool = False,
    ) -> str:
        """Its full name, if it is the one that is asked about."""
        native = self._index.native
        answer = native.entry(owners.classes[0], name) if how == How.ENTRY else native.member(owners, name, sorts)
        chain = [item.type.name for item in native.chain(owners).declarations]
        if answer.owner and answer.member:
            names = (
                [*map(file_stem, blueprints), *chain[: chain.index(answer.owner.type.name) + 1]]
                if answer.owner.type.name in chain
                else []
            )
            names.append(answer.owner.type.name)
            is_wanted |= any(self._query.is_member(spelling, names) for spelling in (name, answer.member.name))
            return f"{answer.owner.type.name}.{answer.member.name}" if is_wanted else ""
        names = [*map(file_stem, blueprints), *chain, *map(object_name, owners.classes)]
        found = self._index.classes.find(blueprints, MemberKind.VARIABLE, name)
        owner = file_stem(found.source) if found else next(iter(names), "")
        return f"{owner}.{name}".lstrip(".") if is_wanted or self._query.is_member(name, names) else ""

    def _stored(self) -> Iterator[Use]:
        index, query, classes = self._index, self._query, self._index.classes
        modules = index.settings.code.module_names
        seeds = {
            path
            for path, names in index.names.items()
            if any(module_of(name).lower() in modules for name in (*names.code, *names.soft_modules))
        }
        seeds.update(path for path in classes.judged if classes.find([path], MemberKind.VARIABLE, query.member))
        if not (seeds and query.can_be_stored):
            return
        files = index.contents.built_on(seeds) - index.catalogue.unjudged - index.copies
        for source, contents in index.contents.naming({*query.former_members, *query.types}, files).items():
            targets = {found for value in contents.values for found in self._in_value(value, source)}
            for how, target in sorted(targets):
                yield from self._where_written(source, object_name(target), how, target, is_value=True)

    def _in_value(self, value: StoredValue, source: str) -> Iterator[tuple[str, str]]:
        query, native = self._query, self._index.native
        names = (value.entry, object_name(value.native_path), *(word for step in value.steps for word in step))
        if not any(name.lower() in query.former_members or name.lower() in query.types for name in names):
            return
        owners, blueprints = owners_of(value.owner, source, self._index.classes)
        for name, type_name in value.steps:
            if name.lower() in query.former_members and (
                target := self._member(owners, blueprints, name, "", PROPERTIES)
            ):
                yield "stores a value in", target
            member = native.member(owners, name, PROPERTIES).member
            owners, blueprints = (
                Owners((type_name,) if type_name else tuple(types_held_by(member) if member else ())),
                [],
            )
            if query.is_type(type_name) and (held := native.declaration(type_name)):
                yield "stores a value of", held.path
        if value.entry and owners.classes and (target := self._member(owners, [], value.entry, How.ENTRY, ())):
            yield "stores", target
        if query.is_type(value.native_path):
            yield "references", value.native_path

    def _of_tags_and_rows(self) -> Iterator[Use]:
        query, catalogue = self._query, self._index.catalogue
        for use in uses_of_tags(self._index):
            if f"{use.name.lower()}.".startswith(f"{query.text}."):
                yield from self._named(use, How.TAG, use.name)
        for use in uses_of_rows(self._index):
            table = file_stem(catalogue.follow(use.table, use.source) or "") or object_name(use.table)
            if (
                use.name.lower() == query.text
                or query.is_member(use.name, [table])
                or query.text == f"{table}.{use.name}".lower()
            ):
                yield from self._named(use, How.ROW, f"{table}.{use.name}")

    def _named(self, use: NameUse, how: str, target: str) -> Iterable[Use]:
        if use.line:
            return [Use(use.source, use.source, use.line, how, target)]
        return (
            {*self._where_written(use.source, use.name, how, target)}
            if how == How.TAG or not use.sites
            else self._at(use.source, use.sites, how, target)
        )

    def _at(self, source: str, sites: Iterable[Site], how: str, target: str) -> Iterator[Use]:
        return (Use(source, self._inventory.path_of(source, site.file), site.line, how, target) for site in sites)

    def _where_written(self, source: str, word: str, how: str, target: str, *, is_value: bool = False) -> list[Use]:
        """At each line of the source's exports that has the word, or else at the source."""
        pattern, found = re.compile(rf"(?<!\w){re.escape(word)}(?:_C)?(?!\w)", re.IGNORECASE), []
        for path in self._exports.get(source, ()):
            if is_value and self._inventory.blueprints.holds(path) and not path.endswith(MEMBERS):
                continue
            with suppress(ReadError):
                lines = enumerate(self._index.snapshot.read_text(path, errors="replace").split("\n"), 1)
                found += [(path, number, text) for number, text in lines if pattern.search(text)]
        places = [(path, number, text) for path, number, text in found if not text.startswith("source ")]
        return [
            Use(
                source,
                path,
                number,
                "references" if how == "derives from" and not text.startswith(("class ", "parent ")) else how,
                target,
            )
            for path, number, text in places
        ] or [Use(source, source, None, how, target)]

    @cached_property
    def _exports(self) -> dict[str, list[str]]:
        by_source: dict[str, list[str]] = {}
        for export in self._inventory.exports:
            if export.exists and not export.file.startswith(f"{DETAILS}/"):
                by_source.setdefault(export.source, []).append(export.path)
        return by_source
