"""Resolves a project's references, and gathers those that certainly lead nowhere. The rules on names filter these."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from flxgate.index.records import Part
from flxgate.names.earlier import Earlier
from flxgate.names.references import References, Row, word_of
from flxgate.names.resolution import Resolution, State
from flxgate.names.resolver import Resolver
from flxgate.project.paths import location_of
from flxgate.unreal.paths import is_native, module_of, object_name
from flxgate.unreal.symbols import MEMBERS, TYPES, How, Reference, Sort

# A sound asset can be left with such a reference to nothing, so one counts only if a change takes its target away.
_LEFT_OVER = frozenset(
    {How.SOFT, How.NAME, How.LIST_TAGS, How.OVERRIDE, How.READ, How.STORE_IN, How.STORE_OF, How.STORE}
)
_NEVER_BROKEN = (How.IN_EDITOR, How.BUILD_PATH, How.TAKE_OUT, How.HANDLE, How.OPEN)


class Resolved(NamedTuple):
    """A reference, and where it leads."""

    source: str
    reference: Reference
    now: Resolution


class Break(NamedTuple):
    """A reference that certainly leads nowhere."""

    source: str
    reference: Reference
    now: Resolution
    before: Resolution | None = None
    """Where it led, if an earlier version had its target."""
    earlier: Earlier | None = None

    @property
    def is_of_code(self) -> bool:
        """Whether it is of a C++ type or member, as against a Blueprint's, a row, a tag or a package."""
        reference = self.reference
        if reference.sort not in MEMBERS or reference.sort is Sort.ROW:
            return reference.sort in TYPES
        if self.before and self.before.owner:
            return self.before.owner.is_code
        is_in_blueprint = any(not item.is_code for item in self.now.chain.types[:1])
        return bool(reference.declared_in) or not (reference.guid or reference.scope or is_in_blueprint)


class Audit:
    """One version of a project, beside the earlier ones that a change to it started from."""

    def __init__(
        self,
        resolver: Resolver,
        earlier: Sequence[Earlier] = (),
        touched: Collection[str] = (),
        only: Collection[str] | None = None,
        sound: Collection[str] = (),
        *,
        with_every_user: bool = True,
    ) -> None:
        """`touched` are the files of the change. Their strings are read even if it takes nothing away.

        With `only`, the types and members that other files use are left out. So are those that `sound` files use.
        Unless it is `with_every_user`, the packages that other files need are left out too.
        """
        self.only = only
        self._sound = sound
        self._with_every_user = with_every_user
        self._touched = touched
        self.resolver = resolver
        self.declarations = resolver.declarations
        self.references = References(resolver.index)
        self.earlier = earlier
        self.bases = [item for item in earlier if item.users is None]
        """The earlier versions that every file is set against: not those that a branch only forked from."""
        self._elsewhere: dict[str, bool] = {}

    @cached_property
    def resolved(self) -> list[Resolved]:
        """The references at hand that must lead somewhere in the repository, whatever an earlier version had."""
        rows = (row for row in self.at_hand if self._must_be_here(row.reference))
        return [Resolved(source, reference, self.resolver.resolve(reference, source)) for source, reference in rows]

    @cached_property
    def on_nodes(self) -> list[Resolved]:
        """The references that nodes are built from, and that lead to a declaration in the repository."""
        others = (
            Resolved(source, reference, self.resolver.resolve(reference, source))
            for source, reference in self.at_hand
            if reference.node and not (self._is_elsewhere(reference) or _stands_alone(reference))
        )
        return [item for item in (*self.resolved, *others) if item.reference.node and item.now.member]

    def covers(self, source: str) -> bool:
        return source not in self._sound if self.only is None else source in self.only

    @cached_property
    def loose_ends(self) -> list[Resolved]:
        """The references to packages that lead to no file. Strings are read only where a change puts them in doubt."""
        resolver = self.resolver
        references = self.references if self._with_every_user else References(resolver.index, self.only)
        rows = [*references.to_packages(self._may_be_missing)]
        rows += (row for row in (*self.references.starts, *self._in_strings) if row.reference.sort is Sort.PACKAGE)
        found = (
            Resolved(*row, resolver.resolve(row.reference, row.source))
            for row in rows
            if row.reference.how not in _NEVER_BROKEN
        )
        return [item for item in found if not item.now.file]

    @cached_property
    def breaks(self) -> list[Break]:
        in_doubt = self._is_in_doubt
        candidates = [item for item in self.resolved if item.now.state is State.MISSING or in_doubt(item.reference)]
        if not self.earlier:
            return list(self._broken([*candidates, *self.loose_ends]))
        words = self._doubtful_words
        in_values = list(self.references.in_values(words, self._built_on_what_is_lost())) if words else []
        at_hand = (row for row in self.at_hand if in_doubt(row.reference) and not self._must_be_here(row.reference))
        harmless = {(source, word_of(reference)) for source, reference in in_values if reference.how is How.TAKE_OUT}
        for source, reference in (*at_hand, *self._in_strings, *in_values):
            is_harmless = not reference.sites and (source, word_of(reference)) in harmless
            if reference.sort not in (Sort.PACKAGE, Sort.WORD) and in_doubt(reference) and not is_harmless:
                candidates.append(Resolved(source, reference, self.resolver.resolve(reference, source)))
        return [*self._broken([*candidates, *self.loose_ends]), *self._possible_breaks(in_values)]

    @cached_property
    def _doubtful_words(self) -> set[str]:
        return {word for earlier in self.earlier for word in earlier.doubtful_words}

    @cached_property
    def _doubtful_sorts(self) -> set[Sort]:
        """Those that can be lost under another name: a cue with its parent tag's, and a type with its module's."""
        sorts = {Sort.CUE for earlier in self.earlier for row in earlier.lost if row.reference.sort is Sort.CUE}
        return sorts | TYPES if any(earlier.has_other_redirects for earlier in self.earlier) else sorts

    def _is_in_doubt(self, reference: Reference) -> bool:
        """Whether the change could have taken its target away."""
        if not self.earlier:
            return False
        if reference.sort in self._doubtful_sorts or (reference.via and any(item.may_retype for item in self.earlier)):
            return True
        return bool(self._doubtful_words) and word_of(reference) in self._doubtful_words

    def _must_be_here(self, reference: Reference) -> bool:
        return not self._is_elsewhere(reference) and _stands_alone(reference)

    def _is_elsewhere(self, reference: Reference) -> bool:
        path = reference.name if reference.sort in TYPES else reference.owner
        if path not in self._elsewhere:
            self._elsewhere[path] = is_native(path) and not self._may_be_here(path)
        return self._elsewhere[path]

    def _may_be_here(self, native_path: str) -> bool:
        if not self.resolver.index.project.headers and not self.declarations.module_names:
            return False
        current = self.resolver.redirects.path(native_path) or native_path
        is_in_module = module_of(current).lower() in self.declarations.module_names
        return is_in_module or not is_native(current) or bool(self.declarations.header_of(object_name(current)))

    def _may_be_missing(self, packages: set[str], home: str) -> set[str]:
        """Rules out nearly every package: those that are simply there, and those of the engine's plugins."""
        catalogue, redirected = self.resolver.index.catalogue, self.resolver.redirects.path
        present, locate = catalogue.by_location, catalogue.mounts.location
        located = ((package, locate(redirected(package), home).lower()) for package in packages)
        doubtful = [(package, key) for package, key in located if key not in present or key in self._redirectors]
        versions = [item for item in self.earlier if item.takes_away]

        def was_here(package: str) -> bool:
            reference = Reference(Sort.PACKAGE, How.IMPORT, package)
            return any(item.resolve_then(reference, home).file for item in versions)

        return {package for package, key in doubtful if key or was_here(package)}

    def built_on(self, found: Resolution, resolver: Resolver) -> set[str]:
        """The assets that could use a name, by what it belongs to in some version."""
        owner = found.owner or resolver.declared(found)
        if owner is None:
            return self._built_on_tags
        if not owner.is_code:
            return self.references.built_on([owner.file])
        family, module = resolver.declarations.built_on(owner.type.name), f"/script/{module_of(owner.path)}".lower()
        return self.references.built_on(
            source for word in (*family, module) for source in self._sources_by_word.get(word, ())
        )

    def built_on_code(self) -> set[str]:
        """The assets that could store a value of any of the project's C++, today's or an earlier version's."""
        versions = (self.resolver, *(earlier.before for earlier in self.earlier))
        modules = {name for version in versions for name in version.declarations.module_names}
        redirect = self.resolver.redirects.path
        return self.references.naming(
            lambda item: not modules.isdisjoint(module_of(path).lower() for path in (item.name, redirect(item.name)))
        )

    @cached_property
    def _built_on_tags(self) -> set[str]:
        return self.references.naming(lambda reference: reference.sort is Sort.TAG)

    @cached_property
    def odd_packages(self) -> list[str]:
        """The redirectors, and the files that do not hold the asset of their name."""
        index, redirector = self.resolver.index, Part.REDIRECTOR
        return [path for path, survey in index.surveys.items() if survey.part is redirector or survey.stranger]

    @cached_property
    def _redirectors(self) -> set[str]:
        redirectors = filter(self.resolver.index.is_redirector, self.odd_packages)
        return {location_of(path) for path in redirectors}

    @cached_property
    def at_hand(self) -> list[Row]:
        """Of the files that it covers."""
        if self.only is None and not self._sound:
            return self.references.all_at_hand
        sources = self.references.sources_at_hand if self.only is None else self.only
        return self.references.at_hand_in(filter(self.covers, sources))

    @cached_property
    def _sources_by_word(self) -> dict[str, list[str]]:
        """The files that name each C++ type, under its name today too, or that name a module softly."""
        sources: dict[str, list[str]] = {}
        for source, reference in self.references.all_at_hand:
            if reference.sort in TYPES or reference.sort is Sort.MODULE:
                current = object_name(self.resolver.redirects.path(reference.name)).lower()
                for word in {word_of(reference), current} if reference.sort in TYPES else [word_of(reference)]:
                    sources.setdefault(word, []).append(source)
        return sources

    @cached_property
    def _in_strings(self) -> list[Row]:
        takes_away = any(earlier.takes_away for earlier in self.earlier)
        starts = {(source, reference.sites) for source, reference in self.references.starts}
        rows = self.references.in_strings(None if takes_away else self._touched)
        return [row for row in rows if (row.source, row.reference.sites) not in starts]

    def _built_on_what_is_lost(self) -> set[str]:
        lost = [row for earlier in self.earlier for row in earlier.lost]
        files = self.references.built_on(row.source for row in lost if row.source in self.resolver.index.surveys)
        if any(row.reference.sort is Sort.TAG for row in lost):
            files |= self._built_on_tags
        return files | self.built_on_code()

    def _broken(self, candidates: Iterable[Resolved]) -> Iterator[Break]:
        for source, reference, now in candidates:
            if now.file or reference.how in _NEVER_BROKEN:
                continue
            may_be_lost = reference.sort is Sort.PACKAGE or self._is_in_doubt(reference)
            versions = [item for item in self.earlier if may_be_lost and (item.users is None or source in item.users)]
            losses = ((earlier.loss_of(reference, source), earlier) for earlier in versions)
            if loss := next(
                (Break(source, reference, found.now, found.before, earlier) for found, earlier in losses if found), None
            ):
                yield loss
            elif (
                now.state is State.MISSING
                and _stands_alone(reference)
                and not self._may_have_moved_out(reference, source)
            ):
                yield Break(source, reference, now)

    def _may_have_moved_out(self, reference: Reference, source: str) -> bool:
        """The compiled code tells of the class as it was. The change may have given it a parent that has the member."""
        if not reference.declared_in:
            return False
        gaps = self.resolver.chain(reference.owner, source).gaps
        chains = (item.before.chain(reference.owner, item.path_then(source)) for item in self.earlier)
        return any(chain.types and not gaps <= chain.gaps for chain in chains)

    def _possible_breaks(self, in_values: list[Row]) -> Iterator[Break]:
        """For a lost name that a package holds in some way that no extractor knows.

        The Blueprint that lost it is left out, as it keeps traces of its own members for a while.
        """
        holders: dict[str, set[str]] = {}
        for source, reference in in_values:
            if reference.sort is Sort.WORD:
                holders.setdefault(word_of(reference), set()).add(source)
        if not holders:
            return
        for source, reference in (*self.references.all_at_hand, *in_values):
            if reference.sort is not Sort.WORD:
                holders.get(word_of(reference), set()).discard(source)
        for earlier in self.earlier:
            for file, reference in earlier.lost:
                sources = holders.get(word_of(reference))
                if sources and reference.sort is not Sort.CUE and (loss := earlier.loss_of(reference, file)):
                    for source in sorted(sources & self.built_on(loss.before, earlier.before) - {file}):
                        sources.remove(source)
                        if (earlier.users is None or source in earlier.users) and not self._declares(source, reference):
                            yield Break(source, reference._replace(how=How.MAY_USE), loss.now, loss.before, earlier)

    def _declares(self, source: str, reference: Reference) -> bool:
        own = self.declarations.in_file(source)
        return any(self.declarations.members(item, reference.name.lower()) for item in own)


def _stands_alone(reference: Reference) -> bool:
    """Whether it can be called broken with no earlier version to go by."""
    if reference.declared_in:
        return True
    if reference.how in _LEFT_OVER or reference.sort in (Sort.TAG, Sort.CUE):
        return False
    # With no GUID, a member of the Blueprint's own class is nearly always the engine's.
    return reference.sort not in MEMBERS or bool(reference.owner or reference.guid or reference.scope)
