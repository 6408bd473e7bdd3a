"""What a project's C++ headers declare."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from flxgate import limits
from flxgate.errors import Failure, ReadError
from flxgate.project.project import Project
from flxgate.snapshot.base import Snapshot, refuse_conflicts
from flxgate.snapshot.cache import Cache, Memo
from flxgate.unreal.cpp.facts import CodeType
from flxgate.unreal.cpp.modules import Modules
from flxgate.workers import run_all

_SECONDS_PER_HEADER = 0.002


class Declaration(NamedTuple):
    """A reflected type, and where it is declared."""

    type: CodeType
    module: str
    header: str

    @property
    def path(self) -> str:
        return f"/Script/{self.module}.{self.type.name}"


class _Outline(NamedTuple):
    """The little that every check needs of every header. Members are decoded only when they are asked for."""

    parents: dict[str, str]
    """By each type's name, its parent's, in lower case."""
    failure: Failure | None = None


class Code:
    """The reflected types of a project and its plugins. Only a header that the cache does not know is parsed."""

    def __init__(self, project: Project, snapshot: Snapshot, cache: Cache) -> None:
        self._snapshot = snapshot
        self._known_outlines = Memo(cache, "header-outlines", _Outline)
        self._known_types = Memo(cache, "header-types", list[CodeType])
        self._types: dict[str, list[CodeType]] = {}
        self._declarations: dict[tuple[str, str], Declaration | None] = {}
        self.modules = Modules(project.build_rules)
        self.module_names = {name.lower() for name in self.modules.by_folder.values()}
        self._outlines = self._known_outlines.get_all(project.headers, snapshot.stamp)
        self._parse([header for header in project.headers if header not in self._outlines])
        self.failures = {path: outline.failure for path, outline in self._outlines.items() if outline.failure}

    @property
    def headers(self) -> Iterable[str]:
        return self._outlines.keys()

    @cached_property
    def parents(self) -> dict[str, str]:
        """By each type's name, its parent's, in lower case."""
        outlines = (self._outlines[header] for header in sorted(self._outlines))
        return {name: parent for outline in outlines for name, parent in outline.parents.items()}

    def unread_in(self, module: str) -> list[str]:
        """The headers that did not parse, and any submodule, which may declare anything."""
        folders = (f"{folder}/" for folder in self._snapshot.submodules)
        return [path for path in (*self.failures, *folders) if self.modules.of(path).lower() == module.lower()]

    def header_of(self, name: str, module: str = "") -> str:
        """With no module, any will do: the engine allows a name only once."""
        headers = self._headers_by_name.get(name.lower(), ())
        return next((path for path in headers if not module or self.modules.of(path).lower() == module.lower()), "")

    def declaration(self, name: str, module: str = "") -> Declaration | None:
        key = name.lower(), module.lower()
        if key not in self._declarations:
            header = self.header_of(name, module)
            found = [item for item in self.declared_in(header) if item.type.name.lower() == key[0]]
            # Each arm of an #if may have its own version of a type.
            members = tuple(member for item in found for member in item.type.members)
            self._declarations[key] = found[0]._replace(type=found[0].type._replace(members=members)) if found else None
        return self._declarations[key]

    def declared_in(self, header: str) -> list[Declaration]:
        if header not in self._outlines or not self._outlines[header].parents:
            return []
        if header not in self._types:
            if (known := self._known_types.get(header, self._snapshot.stamp(header))) is None:
                self._parse([header])
            else:
                self._types[header] = known
        module = self.modules.of(header)
        return [Declaration(item, module, header) for item in self._types[header]]

    @cached_property
    def _headers_by_name(self) -> dict[str, list[str]]:
        named: dict[str, list[str]] = {}
        for header in sorted(self._outlines):
            for name in self._outlines[header].parents:
                named.setdefault(name, []).append(header)
        return named

    def _parse(self, headers: list[str]) -> None:
        snapshot = self._snapshot
        answers = run_all(_parse_header, snapshot, headers, _SECONDS_PER_HEADER)
        for header, (types, failure) in zip(headers, answers, strict=True):
            parents = {item.name.lower(): item.parents[0].lower() if item.parents else "" for item in types}
            self._outlines[header], self._types[header] = _Outline(parents, failure), types
            # A failure with no line is of the file, which may only be locked, and not of what it says.
            if snapshot.is_unchanged(header) and (failure is None or failure.line):
                self._known_outlines.put(header, snapshot.stamp(header), self._outlines[header])
                self._known_types.put(header, snapshot.stamp(header), types)


def _parse_header(snapshot: Snapshot, path: str) -> tuple[list[CodeType], Failure | None]:
    from flxgate.unreal.cpp.headers import read_header

    try:
        # Comments are often in a local code page, and nothing here needs those.
        return read_header(
            refuse_conflicts(snapshot.read_text(path, limits.SETTINGS_FILE_BYTES, errors="replace"))
        ), None
    except ReadError as error:
        return [], error.of(path)
