"""The table of what a project's files declare, whether in C++, a Blueprint, a table or config."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from flxgate.grouping import grouped
from flxgate.index import readers
from flxgate.index.project_index import ProjectIndex
from flxgate.index.records import Part
from flxgate.limits import NESTING
from flxgate.phrases import located
from flxgate.project.paths import file_stem
from flxgate.unreal.cpp.modules import Modules
from flxgate.unreal.paths import is_native
from flxgate.unreal.redirects import Redirect, Subject
from flxgate.unreal.symbols import FUNCTIONS, How, Member, Symbols, Type
from flxgate.walks import reached_from


class Declared(NamedTuple):
    """A type, and where it is declared."""

    type: Type
    file: str
    path: str
    """As assets name it. Empty for a Blueprint that is in no Content folder."""

    @property
    def is_code(self) -> bool:
        return is_native(self.path)

    @property
    def label(self) -> str:
        """As a message calls it."""
        return self.type.name if self.is_code else self.file

    @property
    def short_name(self) -> str:
        """As people type it."""
        return self.type.name if self.is_code else file_stem(self.file)

    def place(self, line: int | None) -> str:
        """Where it, or a member of it, is declared. An asset has no lines."""
        return located(self.file, line if self.is_code else None)


class Tag(NamedTuple):
    """A gameplay tag, as it is spelt where it is defined."""

    name: str
    file: str


class Tags(NamedTuple):
    """A project's gameplay tags, each by its name in lower case. A tag defines its parents too."""

    defined: dict[str, Tag]
    possible: set[str]
    redirects: dict[str, Redirect]
    unread: list[str]
    """The files that may define more."""

    def current(self, tag: str) -> str:
        """Unlike a core redirect, a tag's is followed to the end of its chain."""
        for _ in range(NESTING):
            if tag.lower() not in self.redirects:
                break
            tag = self.redirects[tag.lower()].new.object
        return tag


class Declarations:
    """One version of a project. Members and tags are loaded only when they are asked for."""

    def __init__(self, index: ProjectIndex) -> None:
        self._index = index
        self._store = index.store
        self.modules = Modules(index.project.build_rules)
        self.module_names = {name.lower() for name in self.modules.by_folder.values()}
        self._outlines = self._store.read(readers.OUTLINE, sorted(index.project.headers))
        self.unread_headers = list(self._store.failures_of(readers.OUTLINE))
        self._in_files: dict[str, list[Declared]] = {}
        self._members: dict[tuple[str, str], dict[str, list[Member]]] = {}

    def in_file(self, path: str) -> list[Declared]:
        if path not in self._in_files:
            self._in_files[path] = list(self._in_header(path) if path in self._outlines else self._in_asset(path))
        return self._in_files[path]

    def header_of(self, name: str, module: str = "") -> str:
        """With no module, any will do, as the engine allows a name only once. So will a header that is in none."""
        wanted = (module.lower(),) if module.lower() in self.module_names else ("",)
        headers = self._headers_by_name.get(name.lower(), ())
        return next((path for path in headers if not module or self.modules.of(path).lower() in wanted), "")

    def code_type(self, name: str) -> Declared | None:
        """The C++ type of that very name, whatever is redirected."""
        header = self.header_of(name)
        return next((item for item in self.in_file(header) if item.type.name.lower() == name.lower()), None)

    def members(self, owner: Declared, key: str) -> list[Member]:
        """Those that a type itself has under a name in lower case, or a GUID."""
        if (place := (owner.file, owner.type.name)) not in self._members:
            keyed = (
                (known, member)
                for member in owner.type.members
                for known in (member.name.lower(), member.guid)
                if known
            )
            self._members[place] = grouped(keyed)
        return self._members[place].get(key, [])

    @cached_property
    def blueprints(self) -> list[Declared]:
        """Those that are judged."""
        sources = (path for path, reading in self._index.readings.items() if reading.symbols.types)
        return [declared for path in sources for declared in self.in_file(path)]

    def with_member(self, name: str) -> list[Declared]:
        """The C++ types and Blueprints that have a member of that name themselves."""
        wanted, hashes = readers.name_hash(name), self._store.read(readers.MEMBER_NAMES, self._outlines)
        in_code = (item for path, held in hashes.items() if wanted in held for item in self.in_file(path))
        owners = (*in_code, *self.blueprints)
        return [item for item in owners if any(not member.is_override for member in self.members(item, name.lower()))]

    @cached_property
    def library_functions(self) -> dict[str, tuple[Declared, Member]]:
        """By name in lower case, the functions of the project's C++ function libraries."""
        children = grouped(
            (built_on[0], name) for outline in self._outlines.values() for name, built_on in outline.items()
        )
        libraries = reached_from(["blueprintfunctionlibrary"], lambda name: children.get(name, ()))
        types = (item for name in sorted(libraries) for item in self.in_file(self.header_of(name)))
        return {
            member.name.lower(): (declared, member)
            for declared in types
            for member in declared.type.members
            if member.sort in FUNCTIONS and declared.type.name.lower() in libraries
        }

    def built_on(self, name: str) -> set[str]:
        """In lower case, a C++ type and those that derive from it, or hold one by value."""
        return set(reached_from([name.lower()], lambda used: self._users_of_types.get(used, ())))

    @cached_property
    def strings(self) -> dict[str, Symbols]:
        """Of every C++ and ini file."""
        files = self._store.read(readers.STRINGS, sorted(self._index.project.code_and_config))
        return {
            path: item._replace(redirects=tuple(redirect._replace(file=path) for redirect in item.redirects))
            for path, item in files.items()
        }

    @cached_property
    def tags(self) -> Tags:
        strings, follow = self.strings, self._index.catalogue.follow
        listed = {
            table
            for path, item in strings.items()
            for reference in item.references
            if reference.how is How.LIST_TAGS and (table := follow(reference.name, path))
        }
        ignores_config = any(item.ignores_config_tags for item in strings.values())
        files = {path: item for path, item in strings.items() if not (ignores_config and path.lower().endswith(".ini"))}
        files |= self._store.read(readers.TABLE, sorted(listed))
        redirects = (redirect for item in strings.values() for redirect in item.redirects)
        return Tags(
            _with_parents(Tag(name, path) for path, item in files.items() for name in item.tags),
            set(_with_parents(Tag(name, "") for item in strings.values() for name in item.possible_tags)),
            {item.old.object.lower(): item for item in redirects if item.subject is Subject.TAG},
            [*self._store.failures_of(readers.STRINGS), *(listed - files.keys())],
        )

    @cached_property
    def cues(self) -> dict[str, Declared]:
        """By the tag that plays each, in lower case."""
        return {self.tags.current(item.type.cue).lower(): item for item in self.blueprints if item.type.cue}

    def _in_header(self, path: str) -> Iterable[Declared]:
        types: dict[str, Type] = {}
        if not self._outlines[path]:
            return ()
        for item in self._store.read_one(readers.TYPES, path) or ():
            # Each arm of an #if may have its own version of a type.
            first = types.get(item.name)
            types[item.name] = first._replace(members=first.members + item.members) if first else item
        return (Declared(item, path, f"/Script/{self.modules.of(path)}.{name}") for name, item in types.items())

    def _in_asset(self, path: str) -> Iterator[Declared]:
        index = self._index
        reading = index.readings.get(path) or index.unjudged_readings.get(path)
        symbols = reading.symbols if reading else None
        if path in index.catalogue.unjudged and not reading:
            survey = self._store.read_one(readers.SURVEY, path)
        else:
            survey = index.surveys.get(path)
        if survey and survey.part is Part.TABLE:
            symbols = self._store.read_one(readers.TABLE, path)
        elif survey and survey.class_path.endswith(".UserDefinedStruct"):
            symbols = self._store.read_one(readers.STRUCT, path)
        if not symbols:
            return
        for item in symbols.types:
            package = index.catalogue.mounts.package_at(path)
            yield Declared(item, path, f"{package}.{item.name}" if package else "")

    @cached_property
    def _headers_by_name(self) -> dict[str, list[str]]:
        return grouped((name, header) for header, outline in self._outlines.items() for name in outline)

    @cached_property
    def _users_of_types(self) -> dict[str, list[str]]:
        types = (pair for outline in self._outlines.values() for pair in outline.items())
        return grouped((other, name) for name, built_on in types for other in built_on)


def _with_parents(tags: Iterable[Tag]) -> dict[str, Tag]:
    found: dict[str, Tag] = {}
    for name, file in tags:
        while name and name.lower() not in found:
            found[name.lower()] = Tag(name, file)
            name = name.rpartition(".")[0]
    return found
