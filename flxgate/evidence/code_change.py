"""What a change does to a project's C++, and which of its new names look like old ones renamed."""

from collections.abc import Iterator
from functools import cached_property

from flxgate.index.code import Code, Declaration
from flxgate.index.native import Owners
from flxgate.index.project_index import ProjectIndex
from flxgate.unreal.cpp.facts import CodeMember, Sort

# How alike two names must be, from 0 to 1, for declarations that are otherwise the same, and for any others.
_ALIKE_WITH_SAME_FORM, _ALIKE = 0.5, 0.8


class CodeChange:
    """Two versions of a project's C++. Only the headers that differ are looked into."""

    def __init__(self, index: ProjectIndex, base: ProjectIndex, touched: set[str]) -> None:
        self.base = base
        self.has_other_submodules = not touched.isdisjoint(index.snapshot.submodules)
        """If so, a name may have moved into one."""
        self.now = index.native
        self.before = base.native
        now, before = self.now.code, self.before.code
        self.has_other_modules = now.modules.by_folder != before.modules.by_folder
        headers = {*now.headers, *before.headers}
        self.headers = sorted(
            path
            for path in (headers if self.has_other_modules else headers & touched)
            if path in touched or now.modules.of(path) != before.modules.of(path)
        )

    @cached_property
    def lost_names(self) -> list[str]:
        """Every name that an asset could use before, and perhaps cannot now."""
        lost = set(self._lost_from_headers())
        redirects = {item._replace(line=0, file="") for item in self.now.redirects.all}
        folded = {name.lower() for name in lost}
        for item in self.before.redirects.all:
            is_gone = item._replace(line=0, file="") not in redirects
            if is_gone or item.new.object.lower() in folded:
                lost.add(item.old.object)
            lost.update(old for old, _ in item.value_changes if is_gone or lost)
        return sorted(lost - {""})

    @property
    def asks_more_of_widgets(self) -> bool:
        for item in self._types_now:
            old = self.before.code.declaration(item.type.name)
            if old and set(self._bindings(item, is_now=True)) - set(self._bindings(old, is_now=False)):
                return True
        return False

    def successor_of_type(self, old: Declaration) -> Declaration | None:
        """The type that it seems to have been moved to, or renamed as."""
        if (moved := self.now.code.declaration(old.type.name)) and moved.type.sort is old.type.sort:
            return moved
        gone = _lacking(self._types_before, old.type.sort, self.now.code)
        came = _lacking(self._types_now, old.type.sort, self.before.code)
        forms = ({name: _type_form(item) for name, item in items.items()} for items in (gone, came))
        return came.get(_successor(old.type.name, *forms))

    def successor_of_member(self, old_owner: Declaration, member: CodeMember) -> tuple[Declaration, str] | None:
        """The member that it seems to have been renamed as, with its owner."""
        owner = self.now.declaration(old_owner.path)
        if owner is None:
            return None
        before, now = (_member_forms(item, member.sort) for item in (old_owner, owner))
        gone, came = (
            {name: one[name] for name in one if name not in other} for one, other in ((before, now), (now, before))
        )
        name = _successor(member.name, gone, came)
        return (owner, name) if name else None

    @cached_property
    def _types_now(self) -> list[Declaration]:
        return [item for header in self.headers for item in self.now.code.declared_in(header)]

    @cached_property
    def _types_before(self) -> list[Declaration]:
        return [item for header in self.headers for item in self.before.code.declared_in(header)]

    def _lost_from_headers(self) -> Iterator[str]:
        for old in self._types_before:
            new = self.now.code.declaration(old.type.name, old.module)
            if new is None and old.type.sort is not Sort.DELEGATE:
                yield old.type.name
            reparented = new is None or new.type.parents != old.type.parents
            owners = self.before.chain(Owners((old.path,))).declarations if reparented else [old]
            chain = self.now.chain(Owners((new.path,) if new else ()))
            for member in (member for owner in owners for member in owner.type.members):
                if _can_be_used(member) and self.now.declared(chain, member.name, member.sort.kin).is_absent:
                    yield member.name

    def _bindings(self, item: Declaration, *, is_now: bool) -> Iterator[tuple[str, str, bool]]:
        for owner in (self.now if is_now else self.before).chain(Owners((item.path,))).declarations:
            yield from (
                (m.name, m.type, m.is_optional) for m in owner.type.members if m.binds_widget or m.binds_animation
            )


def likeness(first: str, second: str) -> float:
    from difflib import SequenceMatcher

    return SequenceMatcher(None, first.lower(), second.lower()).ratio()


def is_misspelling(first: str, second: str) -> bool:
    return likeness(first, second) >= _ALIKE


def _can_be_used(member: CodeMember) -> bool:
    """A plain UFUNCTION, such as a timer's callback or a server call, is hidden from Blueprints."""
    return member.sort is not Sort.FUNCTION or any(word.startswith("blueprint") for word in member.specifiers)


def _lacking(types: list[Declaration], sort: Sort, code: Code) -> dict[str, Declaration]:
    """By name, those of one sort that the other version of the code does not have."""
    return {item.type.name: item for item in types if item.type.sort is sort and not code.header_of(item.type.name)}


def _type_form(item: Declaration) -> object:
    return item.type.parents, len(item.type.members)


def _member_forms(item: Declaration, sort: Sort) -> dict[str, object]:
    members = (member for member in item.type.members if member.sort is sort)
    return {member.name: place if sort is Sort.ENTRY else member.type for place, member in enumerate(members)}


def _successor(name: str, gone: dict[str, object], came: dict[str, object]) -> str:
    """Of the names that came, the one that is most like this, unless it is more like another that went."""

    def score(old: str, new: str) -> float:
        return likeness(old, new) + (gone[old] == came[new]) * (_ALIKE - _ALIKE_WITH_SAME_FORM)

    if name not in gone or not came:
        return ""
    best = max(came, key=lambda new: score(name, new))
    if max(gone, key=lambda old: score(old, best)) == name and score(name, best) >= _ALIKE:
        return best
    of_its_form = [[other for other, form in names.items() if form == gone[name]] for names in (gone, came)]
    return of_its_form[1][0] if all(len(names) == 1 for names in of_its_form) else ""
