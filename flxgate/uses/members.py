"""The uses of members and enum entries: by nodes, and as stored values."""

from collections.abc import Iterator
from typing import NamedTuple

from flxgate.index.native import PROPERTIES, Answer, Owners, types_held_by
from flxgate.index.owners import owners_along, owners_of, sorts_of
from flxgate.index.project_index import ProjectIndex
from flxgate.project.paths import file_stem
from flxgate.unreal.paths import object_name
from flxgate.unreal.symbols import How, MemberKind, StoredValue
from flxgate.uses.places import REFERENCES, Places, Use
from flxgate.uses.query import Query


class _Member(NamedTuple):
    """A member as one use reaches it."""

    spellings: tuple[str, ...]
    """As the asset has it, and last as it is declared."""
    holders: list[str]
    """The classes that have it, from the one that is used up to the one that declares it."""

    def is_wanted(self, query: Query) -> bool:
        return any(query.is_member(name, self.holders) for name in self.spellings)

    def __str__(self) -> str:
        return ".".join([*self.holders[-1:], self.spellings[-1]])


def of_blueprint_members(query: Query, index: ProjectIndex, places: Places) -> Iterator[Use]:
    for source, use, ancestry, found in index.member_uses:
        owner, name = (found.source, found.member.name) if found else (ancestry.sources[0], use.name)
        is_of_asset = owner in query.files and owner != source
        if is_of_asset or query.member in (use.name.lower(), name.lower()):
            member = _Member((use.name, name), [file_stem(p) for p in _up_to(ancestry.sources, owner)])
            is_local = bool(use.scope and query.owner)
            if is_of_asset or (member.is_wanted(query) and not is_local):
                yield from places.at_nodes(source, use.sites, use.how, str(member))


def of_overrides(query: Query, index: ProjectIndex, places: Places) -> Iterator[Use]:
    """The function graphs that override another Blueprint's."""
    classes = index.classes
    for source in classes.judged:
        if own := classes.find([source], MemberKind.FUNCTION, query.member):
            name = own.member.name
            found = classes.find(classes.ancestry(source).sources[1:], MemberKind.FUNCTION, name)
            if found and (member := _Member((name,), [file_stem(found.source)])).is_wanted(query):
                yield from places.at_graph(source, name, How.OVERRIDE, str(member))


def of_code_members(query: Query, index: ProjectIndex, places: Places) -> Iterator[Use]:
    classes, native = index.classes, index.native
    for source in classes.judged:
        for use in classes.symbols[source].code_uses:
            is_of_type = not use.via and query.is_type(use.owner)
            if use.how in (How.TAG, How.ROW) or not (is_of_type or use.name.lower() in query.former_members):
                continue
            start, blueprints = owners_of(use.owner, source, classes)
            owners = owners_along(start, use.via, native)
            is_entry = use.how is How.ENTRY
            answer = native.entry(use.owner, use.name) if is_entry else native.member(owners, use.name, sorts_of(use))
            member = _reached(use.name, answer, owners, [] if use.via else blueprints, index)
            if is_of_type or member.is_wanted(query):
                yield from places.at_nodes(source, use.sites, use.how, str(member))


def of_stored_values(query: Query, index: ProjectIndex, places: Places) -> Iterator[Use]:
    classes = index.classes
    owners = {path for path in classes.judged if classes.find([path], MemberKind.VARIABLE, query.member)}
    names = query.former_members | query.types
    for source, values in index.stored_values(names, owners | index.users_of_code(index.native)).items():
        for how, target in {found for value in values for found in _in_value(value, source, query, index)}:
            yield from places.at_value(source, object_name(target), how, target)


def _in_value(value: StoredValue, source: str, query: Query, index: ProjectIndex) -> Iterator[tuple[str, str]]:
    native = index.native
    owners, blueprints = owners_of(value.owner, source, index.classes)
    for name, type_name in value.steps:
        answer = native.member(owners, name, PROPERTIES)
        if (member := _reached(name, answer, owners, blueprints, index)).is_wanted(query):
            yield "stores a value in", str(member)
        if query.is_type(type_name) and (held := native.declaration(type_name)):
            yield "stores a value of", held.path
        declared = types_held_by(answer.member) if answer.member else []
        owners, blueprints = Owners((type_name,) if type_name else tuple(declared)), []
    for enum in owners.classes if value.entry else ():
        if (member := _reached(value.entry, native.entry(enum, value.entry), Owners((enum,)), [], index)).is_wanted(
            query
        ):
            yield "stores", str(member)
    if query.is_type(value.native_path):
        yield REFERENCES, value.native_path


def _reached(name: str, answer: Answer, owners: Owners, blueprints: list[str], index: ProjectIndex) -> _Member:
    if found := index.classes.find(blueprints, MemberKind.VARIABLE, name):
        return _Member((name,), [file_stem(path) for path in _up_to(blueprints, found.source)])
    chain = [item.type.name for item in index.native.chain(owners).declarations] or map(object_name, owners.classes)
    holders = [*map(file_stem, blueprints), *chain]
    if answer.owner and answer.member:
        return _Member((name, answer.member.name), _up_to(holders, answer.owner.type.name))
    return _Member((name,), holders)


def _up_to(names: list[str], last: str) -> list[str]:
    return names[: names.index(last) + 1] if last in names else [last]
