"""Looks a reference up as the editor would: through redirects, and along each class's own chain of parents."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from flxgate.index.project_index import ProjectIndex
from flxgate.index.records import Part
from flxgate.limits import NESTING
from flxgate.names.declarations import Declarations, Declared
from flxgate.names.resolution import NO_GAPS, Chain, Gap, Resolution, Why
from flxgate.project.paths import file_stem, is_map
from flxgate.unreal import redirects
from flxgate.unreal.engine import engine_ancestry, has_members, is_engines
from flxgate.unreal.paths import is_native, module_of, object_name, package_name
from flxgate.unreal.redirects import Name, Redirect, Redirects, Subject
from flxgate.unreal.symbols import MEMBERS, TYPES, How, Member, Reference, Sort

SUBJECTS = {
    Sort.CLASS: Subject.CLASS,
    Sort.INTERFACE: Subject.CLASS,
    Sort.STRUCT: Subject.STRUCT,
    Sort.ENUM: Subject.ENUM,
    Sort.PROPERTY: Subject.PROPERTY,
    Sort.FUNCTION: Subject.FUNCTION,
    Sort.EVENT: Subject.FUNCTION,
}
"""By a sort of name, the kind of redirect that renames it."""

_ACCOUNTED_FOR = frozenset({Gap(Why.ACCOUNTED_FOR)})


class Resolver:
    """One version of a project."""

    def __init__(
        self, index: ProjectIndex, declarations: Declarations | None = None, more: Iterable[Redirect] = ()
    ) -> None:
        """`more` are redirects beyond those of config."""
        self.index = index
        self.declarations = declarations or Declarations(index)
        self._catalogue = index.catalogue
        self.redirects = Redirects([*index.catalogue.redirects.written, *more]) if more else index.catalogue.redirects
        self._types: dict[tuple[str, Sort, bool], Resolution] = {}
        self._chains: dict[tuple[str, str], Chain] = {}

    def resolve(self, reference: Reference, source: str, ruled_out: frozenset[Gap] = NO_GAPS) -> Resolution:
        """`ruled_out` are the places in which the name is known not to be."""
        result = self._look_up(reference, source)
        if result.file:
            return result
        if result.gaps <= ruled_out and (reference.sort in TYPES or reference.sort in MEMBERS):
            result = self._repaired(reference, source) or result
        return result._replace(gaps=result.gaps - ruled_out) if ruled_out else result

    def declared(self, found: Resolution) -> Declared | None:
        """The type that a reference to one has led to."""
        candidates = self.declarations.in_file(found.file) if found.file else []
        name = object_name(found.name).lower()
        return next((item for item in candidates if not item.is_code or item.type.name.lower() == name), None)

    def chain(self, path: str, source: str) -> Chain:
        """Of a type as a source names it. An empty path is the source's own class."""
        key = path, "" if is_native(path) else source
        if key not in self._chains:
            self._chains[key] = self._chain([path], source)
        return self._chains[key]

    def module_today(self, path: str) -> str:
        """The module that a C++ path leads to, after any redirect."""
        return module_of(self.redirects.path(path))

    def may_be_delegate(self, name: str) -> bool:
        """For a name from C++, where a delegate looks like a struct."""
        declared = self.declarations.code_type(name)
        if declared:
            return declared.type.sort is Sort.DELEGATE
        return bool(name) and "/" not in name and not any(engine_ancestry(name))

    def _look_up(self, reference: Reference, source: str) -> Resolution:
        sort = reference.sort
        if sort in MEMBERS:
            return self._member(reference, source)
        if sort in TYPES:
            return self._code_type(reference.name, sort, is_parent=reference.how is How.DERIVE)
        if sort is Sort.PACKAGE:
            return self._package(reference, source)
        if sort is Sort.MAP:
            return self._map(reference.name, source)
        if sort is Sort.TAG:
            return self._tag(reference.name)
        if sort is Sort.CUE:
            return self._cue(reference.name)
        return Resolution(reference.name, gaps=frozenset({Gap(Why.NO_OWNER)}))

    def _repaired(self, reference: Reference, source: str) -> Resolution | None:
        """The editor's last resorts. They need all of the C++, so they are tried only for a name that seems gone."""
        if reference.how is How.CALL and (moved := self.declarations.library_functions.get(reference.name.lower())):
            return Resolution(reference.name, moved[0].file, owner=moved[0], member=moved[1])
        is_of_blueprint = reference.guid or reference.scope
        return None if is_of_blueprint else self._with_redirects_in_code._look_up(reference, source)

    @cached_property
    def _with_redirects_in_code(self) -> "Resolver":
        found = (redirect for symbols in self.declarations.strings.values() for redirect in symbols.redirects)
        more = [redirect for redirect in found if redirect.subject is not Subject.TAG]
        return Resolver(self.index, self.declarations, more) if more else self

    @cached_property
    def _submodules(self) -> frozenset[Gap]:
        return frozenset(Gap(Why.SUBMODULE, folder) for folder in self.index.snapshot.submodules)

    @cached_property
    def _unseen_code(self) -> frozenset[Gap]:
        return self._submodules.union(Gap(Why.UNREAD, path) for path in self.declarations.unread_headers)

    @cached_property
    def _beyond(self) -> frozenset[Gap]:
        """Where a module or a plugin that is not in the repository could be."""
        project = self.index.project
        from_stores = set(project.described.installed_plugins) - {file_stem(path).lower() for path in project.plugins}
        return self._submodules.union([Gap(Why.ELSEWHERE)], (Gap(Why.ELSEWHERE, name) for name in from_stores))

    def _package(self, reference: Reference, source: str) -> Resolution:
        catalogue, name = self._catalogue, package_name(reference.name)
        redirectors: list[str] = []
        redirect = None
        while len(redirectors) < NESTING:
            moved, home = self.redirects.path(name), catalogue.mounts.home(source)
            if moved == name and catalogue.mounts.location(name, home).lower() not in catalogue.by_location:
                moved = self.redirects.home_of_contents(name)
            if moved != name:
                redirect = next(iter(self.redirects.matching(Name.of(name), ())), None)
            if not moved:
                moved = name if reference.how is How.DERIVE else ""  # A class cannot do without its parent.
            location = catalogue.mounts.location(moved, home)
            file = catalogue.by_location.get(location.lower()) if location else catalogue.resolve(name, source)
            survey = catalogue.surveys.get(file) if file else None
            if file is None or survey is None or survey.part is not Part.REDIRECTOR:
                gaps = self._beyond | {Gap(Why.EXCLUDED)} if file else self._package_gaps(moved, location, name)
                return Resolution(moved, file or "", gaps, redirect, location=location, redirectors=tuple(redirectors))
            redirectors.append(file)
            name, source = package_name(survey.parent), file
        return Resolution(name, gaps=frozenset({Gap(Why.NO_OWNER)}), redirectors=tuple(redirectors))

    def _map(self, name: str, source: str) -> Resolution:
        if name.startswith("/"):
            return self._package(Reference(Sort.PACKAGE, How.SOFT, name), source)
        maps = [path for path in self._catalogue.by_name.get(name.lower(), ()) if is_map(path)]
        return Resolution(name, self._catalogue.nearest(maps, source) or "", self._beyond)

    def _package_gaps(self, package: str, location: str, old_name: str) -> frozenset[Gap]:
        # Lighting data is rebuilt by the editor, and Unreal's stock .gitignore leaves it out.
        if package.lower().endswith("_builtdata") or (not location and package != old_name):
            return _ACCOUNTED_FOR
        if not location:
            mount = package[1:].partition("/")[0].lower()
            return frozenset(gap for gap in self._beyond if gap.why is Why.SUBMODULE or gap.name in ("", mount))
        if self.index.project.excludes_package(location):
            return frozenset({Gap(Why.EXCLUDED)})
        return frozenset(gap for gap in self._submodules if location.lower().startswith(f"{gap.name.lower()}/"))

    def _code_type(self, path: str, sort: Sort = Sort.TYPE, *, is_parent: bool = False) -> Resolution:
        """`path` may be a bare name, as a stored struct's is."""
        if (key := (path, sort, is_parent)) not in self._types:
            self._types[key] = self._find_code_type(path, sort, is_parent)
        return self._types[key]

    def _find_code_type(self, path: str, sort: Sort, is_parent: bool) -> Resolution:
        current, redirect = self._redirected(path, sort, is_parent) if self.redirects.all else (path, None)
        if not current:
            return Resolution(path, gaps=_ACCOUNTED_FOR, redirect=redirect)
        module, declarations = module_of(current), self.declarations
        if current.startswith("/") and not module:
            file = self._catalogue.follow(path, "") or ""
            return Resolution(current, file, self._beyond if file else _ACCOUNTED_FOR, redirect)
        if header := declarations.header_of(object_name(current), module):
            return Resolution(current, header, self._beyond | self._unseen_code, redirect)
        if module.lower() in declarations.module_names:
            gaps = (
                gap for gap in self._unseen_code if declarations.modules.of(f"{gap.name}/").lower() == module.lower()
            )
            return Resolution(current, gaps=frozenset(gaps), redirect=redirect)
        return Resolution(
            current, "", self._beyond | self._unseen_code if current == path else _ACCOUNTED_FOR, redirect
        )

    def _redirected(self, path: str, sort: Sort, is_parent: bool) -> tuple[str, Redirect | None]:
        """What a type has become. Empty if it was removed on purpose."""
        subjects = (SUBJECTS[sort], Subject.OBJECT) if sort in SUBJECTS else redirects.TYPES
        name = Name.of(path)
        if not name.package:  # A redirect from any module may be meant.
            olds = (item.old for item in self.redirects.named(path) if item.subject in subjects and not item.old.outer)
            name = next(olds, name)
        matches, moved = self.redirects.matching(name, subjects), self.redirects.follow(name, subjects)
        # Neither Removed nor InstanceOnly gives a Blueprint a parent.
        is_removed = not is_parent and (moved is None or any(item.is_instance_only for item in matches))
        return "" if is_removed else str(moved or name), next(iter(matches), None)

    def any_type(self, path: str, source: str) -> Resolution:
        """Of C++ or of an asset. An empty path is the source's own class."""
        if not path:
            return Resolution(path, source)
        if not path.startswith("/") or is_native(path) or is_native(self.redirects.path(path)):
            return self._code_type(path)
        return Resolution(path, self._catalogue.follow(path, source) or "")

    def _chain(self, paths: Iterable[str], source: str) -> Chain:
        types: dict[tuple[str, str], Declared] = {}
        gaps: dict[bool, set[Gap]] = {True: set(), False: set()}
        roots: dict[bool, list[str]] = {True: [], False: []}
        pending = [(self.any_type(path, source), True) for path in paths]
        for found, is_class in pending:
            declared = self.declared(found)
            if declared is None:
                gaps[is_class].update(self._behind(found))
                roots[is_class].append(found.name)
            elif (declared.file, declared.type.name) not in types:
                types[declared.file, declared.type.name] = declared
                for place, parent in enumerate(declared.type.parents):
                    is_first = place == 0 or declared.type.sort is Sort.TABLE
                    pending.append((self._parent(parent, declared), is_class and is_first))
        return Chain(
            tuple(types.values()),
            frozenset(gaps[True]),
            frozenset(gaps[False]),
            tuple(roots[True]),
            tuple(roots[False]),
        )

    def _parent(self, parent: str, child: Declared) -> Resolution:
        if not child.is_code:
            return self.any_type(parent, child.file) if parent else Resolution("")
        header_of = self.declarations.header_of
        return Resolution(parent, header_of(parent, module_of(child.path)) or header_of(parent), self._beyond)

    def _behind(self, found: Resolution) -> Iterator[Gap]:
        """Where the members could be of a type whose declaration is not at hand."""
        name, is_bare = object_name(found.name), not found.name.startswith("/")
        if found.file:
            yield Gap(Why.UNREAD, found.file)
        elif not found.gaps:
            yield Gap(Why.NO_OWNER, name)
        elif (ancestry := list(engine_ancestry(name))) or is_engines(found.name):
            yield from (Gap(Why.ENGINE, item) for item in ancestry or [name] if has_members(item))
        else:
            yield Gap(Why.PARENT if is_bare else Why.ELSEWHERE, name)
            yield from self._unseen_code

    def _member(self, reference: Reference, source: str) -> Resolution:
        chain = self.chain(reference.owner, source)
        if reference.scope:
            chain = Chain(chain.types[:1])
        for step in reference.via:
            found = self._in_chain(chain, Reference(Sort.MEMBER, How.READ, step), source)
            if not (found.member and found.member.type and any(found.member.type.classes)):
                return Resolution(reference.name, gaps=frozenset({Gap(Why.NO_OWNER, step)}))
            chain = self._chain(filter(None, found.member.type.classes), found.file)
        return self._in_chain(chain, reference, source)

    def _in_chain(self, chain: Chain, reference: Reference, source: str) -> Resolution:
        gaps = self._member_gaps(chain, reference)
        found = self._find(chain, reference, source)
        # A property's redirect applies even if the old name is still there. Any other applies only if it is not.
        may_be_redirected = self.redirects.all and (found is None or found[1].sort is Sort.PROPERTY)
        redirect, name = self._member_redirect(chain, reference) if may_be_redirected else (None, "")
        if redirect:
            outer = Name(redirect.new.package, "", redirect.new.outer)
            is_in_chain = outer.object.lower() in ("", *(item.type.name.lower() for item in chain.types))
            target_chain = chain if is_in_chain else self.chain(str(outer), source)
            target = self._find(target_chain, reference._replace(name=name, guid=""), source) if name else None
            # A node falls back on the old name, but a stored value does not.
            if target or not found or reference.how is How.STORE_IN:
                found = target
                if not name and reference.how is How.STORE_IN:
                    gaps = _ACCOUNTED_FOR
                elif target_chain.gaps and name and not self.redirects.named(name):
                    gaps |= {Gap(Why.REDIRECTED, name)}
            else:
                redirect = None
        if found:
            return Resolution(found[1].name, found[0].file, gaps, redirect, *found, chain)
        overrides = (self.declarations.members(item, reference.name.lower()) for item in chain.types if item.is_code)
        if chain.gaps and any(member.is_override for members in overrides for member in members):
            gaps = _ACCOUNTED_FOR
        return Resolution(name or reference.name, "", gaps, redirect, chain=chain)

    def _find(self, chain: Chain, reference: Reference, source: str) -> tuple[Declared, Member] | None:
        """By GUID first, as the editor does when it repairs a rename on load."""
        sorts, is_implementing = MEMBERS[reference.sort], reference.how in (How.IMPLEMENT, How.OVERRIDE)
        override = None
        for key in filter(None, (reference.guid, reference.name.lower())):
            for owner in chain.types:
                for member in self.declarations.members(owner, key):
                    if member.sort not in sorts or member.scope != reference.scope:
                        continue
                    if is_implementing and owner.file == source:
                        continue
                    if not member.is_override:
                        return owner, member
                    if not (owner.is_code or (is_implementing and not reference.guid)):
                        override = override or (owner, member)
        return override

    def _member_gaps(self, chain: Chain, reference: Reference) -> frozenset[Gap]:
        gaps = chain.gaps
        if chain.interface_gaps and Sort.FUNCTION in MEMBERS[reference.sort]:
            gaps |= chain.interface_gaps
        if Sort.PROPERTY in MEMBERS[reference.sort] and not reference.scope:
            gaps = gaps.union(Gap(Why.GENERATED, item.path) for item in chain.types if not item.type.lists_all_members)
        # Neither a Blueprint's member nor one that a C++ class here declared will have moved into the engine.
        declarers = reference.declared_in
        if reference.guid or (declarers and any(self._is_in(chain, path) for path in declarers)):
            return frozenset(gap for gap in gaps if gap.why not in (Why.ENGINE, Why.PARENT))
        return gaps

    def _is_in(self, chain: Chain, path: str) -> bool:
        declared = self.declared(self._code_type(path))
        return declared is not None and any(item.path == declared.path for item in chain.types)

    def _member_redirect(self, chain: Chain, reference: Reference) -> tuple[Redirect | None, str]:
        """With the new name, which is empty if it was removed. The editor looks under each class's current name."""
        subjects = {SUBJECTS[sort] for sort in MEMBERS[reference.sort] if sort in SUBJECTS}
        for owner in chain.types:
            if reference.sort is Sort.ENTRY:
                if change := self.redirects.of_entry(Name.of(owner.path), reference.name):
                    return change
                continue
            name = Name(package_name(owner.path), owner.type.name, reference.name)
            for redirect in self.redirects.matching(name, subjects):
                if redirect.subject in subjects:
                    return redirect, "" if redirect.is_removed else redirect.apply(name).object
        return None, ""

    def _tag(self, name: str) -> Resolution:
        tags = self.declarations.tags
        current, redirect = tags.current(name), tags.redirects.get(name.lower())
        gaps = self._submodules.union([Gap(Why.ENGINE)], (Gap(Why.UNREAD, path) for path in tags.unread))
        if tag := tags.defined.get(current.lower()):
            return Resolution(tag.name, tag.file, gaps, redirect)
        # The ability system adds this one itself.
        is_accounted_for = current.lower() in tags.possible or current.lower() == "gameplaycue"
        return Resolution(current, "", _ACCOUNTED_FOR if is_accounted_for else gaps, redirect)

    def _cue(self, name: str) -> Resolution:
        """A tag with no cue of its own plays its nearest parent's."""
        cues = self.declarations.cues
        tag = self.declarations.tags.current(name).lower() if cues else ""
        while tag and tag not in cues:
            tag = tag.rpartition(".")[0]
        gaps = self._beyond.union(Gap(Why.UNREAD, path) for path in self.index.unread & self.index.sources.keys())
        return Resolution(name, cues[tag].file if tag else "", gaps, owner=cues.get(tag))
