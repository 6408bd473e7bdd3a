"""Sets an earlier version of a project's declarations against today's, to tell what a change takes away.

The engine's headers are in no repository, so a name that nothing here declares is seldom certainly gone. But it is if
an earlier version declared it, and no place that flxgate cannot see into has been added or changed since.
"""

from collections.abc import Container, Hashable, Iterator
from functools import cached_property
from typing import NamedTuple

from flxgate.index import readers
from flxgate.index.records import Part
from flxgate.names.declarations import Declared
from flxgate.names.references import Row, word_of
from flxgate.names.renames import pair_up
from flxgate.names.resolution import Resolution, Why
from flxgate.names.resolver import Resolver
from flxgate.names.signatures import TRAITS
from flxgate.project.paths import PACKAGE_SUFFIXES
from flxgate.unreal.paths import is_native, object_name
from flxgate.unreal.symbols import FUNCTIONS, MEMBERS, TYPES, How, Parameter, Reference, Sort


class Loss(NamedTuple):
    """Where a reference led, and where it now certainly leads to nothing."""

    before: Resolution
    now: Resolution


class _Terms(NamedTuple):
    """All that a declaration promises to Blueprints, beside its name."""

    type: Hashable = None
    parameters: tuple[Parameter, ...] = ()
    traits: tuple[str, ...] = ()
    """A member's specifiers, or a class's parents."""


class Earlier:
    """One earlier version. Only the files that differ from today's are looked into."""

    def __init__(self, now: Resolver, before: Resolver, touched: set[str], users: Container[str] | None = None) -> None:
        """With `users`, only the references in those files are set against this version."""
        self.now = now
        self.before = before
        self.touched = touched
        self.users = users
        self._renamed_members: dict[tuple[str, str], dict[str, str]] = {}

    def loss_of(self, reference: Reference, source: str) -> Loss | None:
        """For a reference that leads nowhere today."""
        for candidate, holder in self._ways_to_name(reference, source):
            before = self.resolve_then(candidate, holder)
            if before.file:
                ruled_out = frozenset(gap for gap in before.gaps if gap.name not in self.touched)
                now = self.now.resolve(candidate, holder, ruled_out)
                # A new redirect could lead to a member of the engine's, but not if the class has gained a likelier one.
                is_misdirected = all(gap.why is Why.REDIRECTED for gap in now.gaps) and self.new_member(before)
                return Loss(before, now) if not now.file and (not now.gaps or is_misdirected) else None
        return None

    def resolve_then(self, reference: Reference, source: str) -> Resolution:
        """Where a reference in one of today's files would have led."""
        return self.before.resolve(reference, self.path_then(source))

    def path_then(self, path: str) -> str:
        """The project's folder may have moved."""
        return _moved(path, self.now, self.before)

    @cached_property
    def lost(self) -> list[Row]:
        """A reference to each name that the files declared, and that leads nowhere now."""
        return [row for row in self._changed if not self.now.resolve(row.reference, row.source).file]

    @cached_property
    def altered(self) -> list[Row]:
        """Likewise for those that are still there, with other parents, parameters, specifiers or type."""
        then, today = self._offers
        return [row for row in self._changed if row.reference in today and today[row.reference] != then[row]]

    @cached_property
    def retyped(self) -> list[Row]:
        """Those of the altered that hold or give a value of another type."""
        then, today = self._offers
        return [row for row in self.altered if today[row.reference].type != then[row].type]

    @cached_property
    def new_functions(self) -> set[str]:
        """The names of those that C++ classes have gained."""
        then, today = self._offers
        known = {row.reference for row in then}
        return {item.name for item in today if item.sort in FUNCTIONS and is_native(item.owner) and item not in known}

    @cached_property
    def may_retype(self) -> bool:
        """Whether a member may now be of another type, which changes what a path through it leads to."""
        return bool(self.altered or self.takes_away) or not self.touched.isdisjoint(self.now.index.project.headers)

    @cached_property
    def doubtful_words(self) -> set[str]:
        """The names, in lower case, that a reference could use before and perhaps cannot now."""
        words = {word_of(row.reference) for row in self.lost}
        then, now = ({item.meaning for item in side.redirects.all} for side in (self.before, self.now))
        for item in then | now:
            is_changed = item not in then or item not in now
            if is_changed or item.new.object.lower() in words:
                words.add(item.old.object.lower())
            changes = ((object_name(old).lower(), object_name(new).lower()) for old, new in item.value_changes)
            words.update([old for old, new in changes if is_changed or new in words])
        words.discard("")
        # Renaming a class retires the redirects of its members.
        return words | {item.old.object.lower() for item in then if item.old.outer.lower() in words}

    @cached_property
    def has_other_redirects(self) -> bool:
        then, now = ([item.meaning for item in side.redirects.all] for side in (self.before, self.now))
        return then != now

    @cached_property
    def takes_away(self) -> bool:
        """Whether a reference in a file that has not changed may have stopped leading anywhere."""
        index = self.now.index
        gone = (path for path in self.touched if path not in index.snapshot.paths)
        loses_packages = any(path.lower().endswith((*PACKAGE_SUFFIXES, ".uplugin")) for path in gone)
        return loses_packages or self.has_other_redirects or bool(self.lost)

    def new_type(self, old: Declared) -> Declared | None:
        """The one that a C++ type seems to have been renamed as, or the same in another module."""
        found = self.now.declarations.code_type(self._renamed_types.get(old.type.name, old.type.name))
        return found if found and found.type.sort is old.type.sort else None

    def new_member(self, before: Resolution) -> str:
        """The name that a C++ member seems to have been given."""
        if not (before.owner and before.member and before.owner.is_code):
            return ""
        return self.renamed_members(before.owner).get(before.member.name, "")

    def renamed_members(self, old: Declared) -> dict[str, str]:
        if (key := (old.file, old.type.name)) not in self._renamed_members:
            new = self.successor(old)
            then, now = _member_forms(old), _member_forms(new) if new else {}
            self._renamed_members[key] = pair_up(_without(then, now), _without(now, then))
        return self._renamed_members[key]

    def successor(self, old: Declared) -> Declared | None:
        """What a C++ type is today, by a redirect or by a guess."""
        found = self.now.resolve(Reference(Sort.TYPE, How.IMPORT, old.path), "")
        return self.now.declared(found) or self.new_type(old)

    @cached_property
    def renamed_tags(self) -> dict[str, str]:
        then, now = (side.declarations.tags.defined for side in (self.before, self.now))
        gone, came = (
            {one[key].name: key.count(".") for key in one if key not in other}
            for one, other in ((then, now), (now, then))
        )
        return pair_up(gone, came)

    @cached_property
    def renamed_modules(self) -> set[str]:
        """Those that are gone, and whose types are now all in one other."""
        then, now = self.before.declarations, self.now.declarations
        homes: dict[str, set[str]] = {}
        for item in (item for path in self._files for item in then.in_file(path) if item.is_code):
            if header := now.header_of(item.type.name):
                homes.setdefault(then.modules.of(item.file), set()).add(now.modules.of(header))
        return {module for module, found in homes.items() if len(found) == 1 and module.lower() not in now.module_names}

    @cached_property
    def _renamed_types(self) -> dict[str, str]:
        def forms(side: Resolver, other: Resolver) -> dict[str, Hashable]:
            types = (item for path in self._files for item in side.declarations.in_file(path) if item.is_code)
            lacking = (item.type for item in types if not other.declarations.header_of(item.type.name))
            return {item.name: (item.sort, item.parents, len(item.members)) for item in lacking}

        return pair_up(forms(self.before, self.now), forms(self.now, self.before))

    def _ways_to_name(self, reference: Reference, source: str) -> Iterator[tuple[Reference, str]]:
        """The source or its class may be newer than this version, so a member is also sought from each parent."""
        yield reference, source
        if reference.sort in MEMBERS and not reference.scope:
            for parent in self.now.chain(reference.owner, source).types[1:]:
                yield reference._replace(owner=parent.path), parent.file

    @cached_property
    def _files(self) -> list[str]:
        then, now = (side.declarations.modules.by_folder for side in (self.before, self.now))
        headers = (*self.before.index.project.headers, *self.now.index.project.headers) if then != now else ()
        return sorted(self.touched.union(headers))

    @cached_property
    def _offers(self) -> tuple[dict[Row, _Terms], dict[Reference, _Terms]]:
        """What the files that differ declared then, and what they declare today."""
        for side in (self.before, self.now):  # All at once, so that the workers share them.
            side.index.store.read(readers.TYPES, set(side.index.project.headers).intersection(self._files))
        then = {
            Row(_moved(path, self.before, self.now), reference): terms
            for path in self._files
            for reference, terms in _offered(path, self.before).items()
        }
        return then, {reference: terms for path in self._files for reference, terms in _offered(path, self.now).items()}

    @cached_property
    def _changed(self) -> list[Row]:
        then, today = self._offers
        rows = [row for row, terms in then.items() if today.get(row.reference) != terms]
        if self._says_of_tags(self.before) != self._says_of_tags(self.now):
            tags = self.before.declarations.tags
            names = (
                *(tag.name for tag in tags.defined.values()),
                *(item.old.object for item in tags.redirects.values()),
            )
            rows += (Row("", Reference(Sort.TAG, How.TAG, name)) for name in names)
        return rows

    def _says_of_tags(self, side: Resolver) -> set[object]:
        """All of the tags are compared only if this differs."""
        index = side.index
        tables = (path for path in self._files if path in index.surveys and index.surveys[path].part is Part.TABLE)
        files = index.store.read(readers.STRINGS, self.touched.intersection(index.project.code_and_config))
        said: set[object] = set()
        for item in (files | index.store.read(readers.TABLE, tables)).values():
            said.update(item.tags, (redirect[:3] for redirect in item.redirects))
            said.update(reference.name for reference in item.references if reference.how is How.LIST_TAGS)
            said.update(["ignores config"] if item.ignores_config_tags else ())
        return said


def _moved(path: str, start: Resolver, end: Resolver) -> str:
    """A file of one version's project, at its place in the other's."""
    old, new = start.index.project.folder, end.index.project.folder
    return new + path[len(old) :] if path.startswith(old) else path


def _offered(path: str, side: Resolver) -> dict[Reference, _Terms]:
    """A reference to each name that a file declares, and to each member that its types inherit."""
    offers = {}
    for declared in side.declarations.in_file(path):
        own = declared.type
        if declared.is_code and own.sort in TYPES:
            offers[Reference(own.sort, How.IMPORT, declared.path)] = _Terms(None, _pins(own.parameters), own.parents)
        if own.cue:
            offers[Reference(Sort.CUE, How.PLAY, own.cue)] = _Terms()
        for owner in reversed(side.chain(declared.path if declared.is_code else "", path).types):
            for member in owner.type.members:
                if not (member.scope or member.is_override):
                    sort = Sort.FUNCTION if member.sort is Sort.EVENT else member.sort
                    traits = (*sorted(TRAITS.keys() & member.specifiers), member.condition)
                    terms = _Terms(member.type and member.type[1:], _pins(member.parameters), traits)
                    offers[Reference(sort, How.READ, member.name, declared.path)] = terms
    return offers


def _pins(parameters: tuple[Parameter, ...] | None) -> tuple[Parameter, ...]:
    """However their types are spelt."""
    return tuple(item._replace(type=item.type._replace(text="")) for item in parameters or ())


def _member_forms(declared: Declared) -> dict[str, Hashable]:
    members = (member for member in declared.type.members if not member.is_override)
    return {
        member.name: (
            member.sort,
            place if member.sort is Sort.ENTRY else member.type,
            *(item.type for item in member.parameters),
        )
        for place, member in enumerate(members)
    }


def _without(forms: dict[str, Hashable], others: dict[str, Hashable]) -> dict[str, Hashable]:
    return {name: form for name, form in forms.items() if name not in others}
