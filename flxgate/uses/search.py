"""Runs a query over the table of references, in every project."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from flxgate.errors import Failure
from flxgate.exports.inventory import Inventory
from flxgate.index.project_index import ProjectIndex
from flxgate.names.audit import Audit
from flxgate.names.references import Row, word_of
from flxgate.names.resolution import Resolution
from flxgate.names.resolver import Resolver
from flxgate.unreal.paths import class_label, object_name, package_name
from flxgate.unreal.symbols import MEMBERS, How, Reference, Sort
from flxgate.uses.places import Places, Use
from flxgate.uses.query import Query


class Search(NamedTuple):
    """The uses of a name, and what may hide others."""

    name: str
    uses: list[Use]
    failures: list[Failure]
    built_paths: list[tuple[str, int]]
    """The files and lines at which code puts together a path that could be the asset's."""
    files: list[str]
    """The assets and headers that the name stands for."""
    is_declared: bool
    """False if nothing in the repository is known by that name."""


def search(name: str, file: str, indexes: list[ProjectIndex]) -> Search:
    """`file` is the name taken as a path, from the repository's root."""
    searches = [_ProjectSearch(name, file, index) for index in indexes]
    uses = {use for item in searches for use in item.uses()}
    built_paths = {place for item in searches for place in item.built_paths()}
    failures = {path: item for index in indexes for path, item in (index.failures | index.unread_on_demand).items()}
    return Search(
        name,
        sorted(uses, key=lambda use: (use.source, use.path, use.line or 0, use.how, use.target)),
        sorted(failures.values()),
        sorted(built_paths),
        sorted({path for item in searches for path in item.query.files}),
        any(item.is_declared for item in searches) or any(use.how in (How.TAG, How.ROW) for use in uses),
    )


class _ProjectSearch:
    def __init__(self, name: str, file: str, index: ProjectIndex) -> None:
        self._index = index
        self._audit = Audit(Resolver(index))
        self._references = self._audit.references
        self._places = Places(Inventory(index))
        self.query = query = Query(name, file, self._audit.resolver)
        self.is_declared = bool(query.files or query.declared) or query.module in self._audit.declarations.module_names

    def uses(self) -> list[Use]:
        query, resolver = self.query, self._audit.resolver
        found: list[Use] = []
        for source, reference in self._rows():
            if reference.how not in (How.BUILD_PATH, How.MAY_USE) and query.may_match(reference):
                resolution = resolver.resolve(reference, source)
                if reference.sort is Sort.PACKAGE and not resolution.file:  # It may be here only as a dump.
                    resolution = resolution._replace(file=self._index.catalogue.resolve(reference.name, source) or "")
                if query.matches(reference, source, resolution):
                    found += self._places.of(source, reference, _target(reference, resolution))
        listed = {use.source for use in found}
        if not self.is_declared and any(use.how in (How.CALL, How.IMPLEMENT) for use in found):
            listed.update(self._index.readings)  # Their nodes were all seen, and disabled ones hold the name too.
        return found + [use for use in self._by_name_alone() if use.source not in listed]

    def built_paths(self) -> Iterator[tuple[str, int]]:
        files, mounts = self.query.files, self._index.catalogue.mounts
        if not files:
            return
        for path, reference in self._references.in_strings():
            start = mounts.start_of(reference.name)
            if reference.how is How.BUILD_PATH and start and any(file.lower().startswith(start) for file in files):
                yield from ((path, site.line or 1) for site in reference.sites)

    def _rows(self) -> Iterator[Row]:
        query, references, index = self.query, self._references, self._index
        yield from references.all_at_hand
        yield from references.in_strings()
        if query.files or query.package:
            yield from references.to_packages(self._may_be_wanted)
        built_on = self._audit.built_on_code().union(*map(self._built_on, query.declared))
        yield from references.in_values(query.words, built_on)
        # The cache leaves out the uses of the engine's core, and a Blueprint's of its own members.
        if not (query.files or any(found.owner is None or found.owner.is_code for found in query.declared)):
            sources = sorted(references.may_hold(query.members, index.readings))
            for source, symbols in index.with_every_reference(sources).items():
                yield from (Row(source, item) for item in symbols.references if word_of(item) in query.members)

    def _may_be_wanted(self, packages: set[str], home: str) -> set[str]:
        catalogue = self._index.catalogue
        files = {package: catalogue.resolve(package, home) or "" for package in packages}
        others = {file for file in files.values() if file in catalogue.surveys and not self._index.is_redirector(file)}
        return {package for package, file in files.items() if file not in others or file in self.query.files}

    def _by_name_alone(self) -> Iterator[Use]:
        """A package's header lists every name in it, so no kind of asset is wholly out of sight."""
        query, holding = self.query, self._references.holding
        for found in query.declared:
            word = found.name if found.member or "/" not in found.name else object_name(found.name)
            target = f"{found.owner.short_name}.{word}" if found.owner else word
            for source in holding([word], self._built_on(found) - {found.file}):
                yield from self._places.at_word(source, word, How.MAY_USE, target)
        if self.is_declared or self._audit.declarations.with_member(query.member):
            return
        packages: Collection[str] = self._index.surveys.keys() - self._index.catalogue.unjudged
        if query.owner:
            packages = holding(query.owner, packages)
        if query.in_module:
            packages = holding([f"/script/{query.in_module}"], packages)
        for word in [f"/script/{query.module}"] if query.module else query.types | query.members:
            for source in holding([word], packages):
                yield from self._places.at_word(source, word, "mentions", query.typed)

    def _built_on(self, found: Resolution) -> set[str]:
        return self._audit.built_on(found, self._audit.resolver)


def _target(reference: Reference, found: Resolution) -> str:
    if reference.sort is Sort.PACKAGE:
        return package_name(reference.name)
    if reference.sort not in MEMBERS:
        return reference.name
    if found.owner:
        return f"{found.owner.short_name}.{found.name}"
    return found.name if reference.via else f"{class_label(object_name(reference.owner))}.{found.name}".lstrip(".")
