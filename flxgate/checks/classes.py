"""The project's Blueprint classes, and the members that each can reach."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from flxgate.analysis.project import ProjectAnalysis
from flxgate.unreal.paths import is_native

if TYPE_CHECKING:
    from flxgate.blueprints.symbols import Member, Symbols


class Found(NamedTuple):
    source: str
    member: Member


class Ancestry(NamedTuple):
    sources: list[str]
    """The Blueprint, then its parents and interfaces."""
    native_roots: list[str]
    is_complete: bool
    """False if a Blueprint above it is not here."""


class Classes:
    def __init__(self, analysis: ProjectAnalysis) -> None:
        self._catalogue = analysis.catalogue
        results = analysis.results.items()
        self.symbols: dict[str, Symbols] = {
            source: result["blueprint"]["symbols"] for source, result in results if "blueprint" in result
        }
        self._ancestries: dict[str, Ancestry] = {}
        self._by_guid: dict[str, dict[str, Member]] = {}
        self._files: dict[tuple[str, str], str | None] = {}

    def file_of(self, reference: str, referrer: str) -> str | None:
        """An empty reference is the referrer's own class."""
        if (reference, referrer) not in self._files:
            self._files[reference, referrer] = self._catalogue.follow(reference, referrer) if reference else referrer
        return self._files[reference, referrer]

    def ancestry(self, source: str) -> Ancestry:
        if source not in self._ancestries:
            sources, roots, is_complete = [source], [], True
            for current in sources:
                for parent in self.symbols[current]["parents"]:
                    if is_native(parent):
                        roots.append(parent)
                    elif not parent or (file := self.file_of(parent, current)) is None or file not in self.symbols:
                        is_complete = False
                    elif file not in sources:
                        sources.append(file)
            self._ancestries[source] = Ancestry(sources, roots, is_complete)
        return self._ancestries[source]

    def find(self, sources: list[str], kind: str, name: str, guid: str) -> Found | None:
        """By GUID first, as the editor does when it repairs a rename on load."""
        for source in sources if guid.strip("0") else ():
            if source not in self._by_guid:
                members = self.symbols[source]["members"].items()
                self._by_guid[source] = {f"{key.partition(' ')[0]} {item.get('guid')}": item for key, item in members}
            if (member := self._by_guid[source].get(f"{kind.partition(' ')[0]} {guid}")) is not None:
                return Found(source, member)
        for source in sources:
            if (member := self.symbols[source]["members"].get(f"{kind} {name.lower()}")) is not None:
                return Found(source, member)
        return None
