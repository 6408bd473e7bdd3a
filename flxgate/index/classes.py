"""The project's Blueprint classes, and the members that each can reach."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from flxgate.index.catalogue import Catalogue
from flxgate.index.records import Reading
from flxgate.project.paths import file_stem
from flxgate.unreal.paths import is_native, object_name
from flxgate.unreal.redirects import Subject
from flxgate.unreal.symbols import Member, MemberKind, MemberUse, ValueType


class Found(NamedTuple):
    """A member, and the Blueprint that declares it."""

    source: str
    member: Member


class Ancestry(NamedTuple):
    """Where a Blueprint's members can come from."""

    sources: list[str]
    """The Blueprint, then its parents and interfaces."""
    native_roots: list[str]
    is_complete: bool
    """False if a Blueprint above it is not here."""


class ResolvedUse(NamedTuple):
    """A use of another Blueprint's member, or of its own, and what it leads to."""

    source: str
    use: MemberUse
    ancestry: Ancestry
    found: Found | None


class Classes:
    """Looks members up across Blueprints."""

    def __init__(self, catalogue: Catalogue, readings: Mapping[str, Reading], unjudged: Mapping[str, Reading]) -> None:
        self._catalogue = catalogue
        everything = (*readings.items(), *unjudged.items())
        self.symbols = {source: item.facts.symbols for source, item in everything if item.facts.symbols}
        self.judged = [source for source in self.symbols if source in readings]
        self._ancestries: dict[str, Ancestry] = {}
        self._members: dict[str, dict[tuple[MemberKind, str, str], Member]] = {}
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
                for parent in self.symbols[current].parents:
                    if is_native(moved := self._catalogue.redirects.path(parent)):
                        roots.append(moved)
                    elif not parent or (file := self.file_of(parent, current)) is None or file not in self.symbols:
                        is_complete = False
                    elif file not in sources:
                        sources.append(file)
            self._ancestries[source] = Ancestry(sources, roots, is_complete)
        return self._ancestries[source]

    def find(self, sources: list[str], kind: MemberKind, name: str, guid: str = "", scope: str = "") -> Found | None:
        """By GUID first, as the editor does when it repairs a rename on load."""
        for key in (guid, name.lower()) if guid.strip("0") else (name.lower(),):
            for source in sources:
                if member := self._members_of(source).get((kind, scope, key)):
                    return Found(source, member)
        return None

    def resolved_uses(self) -> Iterator[ResolvedUse]:
        """Leaves out the uses of a Blueprint that is not here."""
        for source in self.judged:
            for use in self.symbols[source].uses:
                owner = self.file_of(use.owner, source)
                if owner is not None and owner in self.symbols:
                    ancestry = Ancestry([owner], [], True) if use.scope else self.ancestry(owner)
                    found = self.find(ancestry.sources, use.kind, use.name, use.guid, use.scope)
                    if found is None and (name := self._redirected(use, ancestry)):
                        use, found = use._replace(name=name), self.find(ancestry.sources, use.kind, name)
                    yield ResolvedUse(source, use, ancestry, found)

    def differ(self, first: ValueType, first_source: str, second: ValueType, second_source: str) -> bool:
        """Whether two types, each as its own asset names it, are certainly not the same."""
        if "" in (*first.categories, *second.categories):  # Some maps were saved with no type for their values.
            return False
        if (first.container, first.categories) != (second.container, second.categories):
            return True
        for one, other in zip(first.classes, second.classes, strict=True):
            if one is None or other is None:  # A byte has no class, and nor has a pin whose class was deleted.
                differs = one != other and "byte" in first.categories
            else:
                identities = {self._identity(one, first_source), self._identity(other, second_source)}
                differs = len(identities) > 1 and None not in identities
            if differs:
                return True
        return False

    def _identity(self, path: str, referrer: str) -> str | None:
        moved = self._catalogue.redirects.path(path)
        return object_name(moved).lower() if is_native(moved) else self.file_of(path, referrer)

    def _redirected(self, use: MemberUse, ancestry: Ancestry) -> str:
        """The member's new name, if a redirect gives it one."""
        subject = Subject.FUNCTION if use.kind is MemberKind.FUNCTION else Subject.PROPERTY
        for redirect in self._catalogue.redirects.named(use.name):
            classes = (f"{file_stem(source)}_c".lower() for source in ancestry.sources)
            if redirect.subject is subject and redirect.old.outer.lower() in ("", *classes):
                return redirect.new.object
        return ""

    def _members_of(self, source: str) -> dict[tuple[MemberKind, str, str], Member]:
        """By lower-case name, and by GUID, which is in upper case."""
        if source not in self._members:
            members = self.symbols[source].members
            self._members[source] = {(m.kind, m.scope, key): m for m in members for key in (m.name.lower(), m.guid)}
        return self._members[source]
