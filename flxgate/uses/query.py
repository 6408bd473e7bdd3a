"""What a name that someone typed could mean."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cached_property

from flxgate.blueprints.function_names import stored_names
from flxgate.names.ancestry import PREFIXED
from flxgate.names.declarations import Declared
from flxgate.names.references import word_of
from flxgate.names.resolution import Resolution
from flxgate.names.resolver import Resolver
from flxgate.project.paths import file_stem, has_wildcard, location_of, with_slashes
from flxgate.unreal.engine import is_engines
from flxgate.unreal.paths import class_label, is_native, module_of, object_name, package_name
from flxgate.unreal.symbols import MEMBERS, TYPES, How, Reference, Sort

# The editor copies a reference as `Class'/Game/Path.Name'`.
_QUOTED = re.compile(r"""(?:.*?['"])+(/[^'"]++).*""")


class Query:
    """A name, read as files, a module, a type, a member, a tag and a row at once. All but files are in lower case."""

    def __init__(self, name: str, file: str, resolver: Resolver) -> None:
        """`file` is the name taken as a path, from the repository's root."""
        name = _QUOTED.sub(r"\1", name.strip()).removesuffix("()").replace("::", ".").replace(":", ".")
        self.typed = name
        self.text = name.lower()
        self._resolver = resolver
        package = package_name(name)
        words = name[len(package) :].strip(".").split(".")
        is_one_word = len(words) == 1
        names_its_package = words[0].lower().removesuffix("_c") in ("", object_name(package).lower())
        self.package = package.lower() if is_one_word and names_its_package and not is_native(package) else ""
        self.files = set(self._files(with_slashes(name).lower(), file.lower()))
        self._has_headers = any(path.lower().endswith(".h") for path in self.files)
        self.module = self._module(name)
        self.types = self._spellings(words[0]) if is_one_word and not self.package else set()
        self.in_module = module_of(package).lower()
        self.member = "" if is_one_word and (self.package or self.in_module) else words[-1].lower()
        self.owner = self._spellings(words[-2] if len(words) > 1 else object_name(package))
        # A node shows the engine's ReceiveBeginPlay as Event BeginPlay.
        self.members = {self.member, *stored_names(self.member)} - {""}

    @cached_property
    def words(self) -> set[str]:
        """Each name that an asset could hold it under, with those that are redirected to it."""
        words = self.members | self.types | ({self.text} if not self.text.startswith("/") else set())
        for item in self._resolver.redirects.all:
            if item.new.object.lower() in self.members | self.types:
                words.add(item.old.object.lower())
            words.update(
                object_name(old).lower() for old, new in item.value_changes if object_name(new).lower() == self.member
            )
        return words

    def may_match(self, reference: Reference) -> bool:
        """Spares resolving the many references that cannot."""
        if self.module or reference.sort in (Sort.TAG, Sort.ROW, Sort.PACKAGE) or word_of(reference) in self.words:
            return True
        if self.files and (self._has_headers or not is_native(reference.owner or reference.name)):
            return True
        return self._is_type(reference.owner)

    def matches(self, reference: Reference, source: str, found: Resolution) -> bool:
        sort = reference.sort
        if (
            source not in self.files
            and sort is not Sort.TAG
            and not self.files.isdisjoint((found.file, *found.redirectors))
        ):
            return reference.how is not How.OVERRIDE or bool(found.member)
        if sort is Sort.PACKAGE:
            return package_name(reference.name).lower() == self.package
        if sort is Sort.TAG:  # With the tags below it.
            return any(f"{name.lower()}.".startswith(f"{self.text}.") for name in (reference.name, found.name))
        if self.module and self.module in (
            module_of(path).lower() for path in (reference.name, reference.owner, found.name)
        ):
            return True
        if sort in TYPES:
            return self._is_type(reference.name) or self._is_type(found.name)
        if sort not in MEMBERS or (reference.scope and self.owner):
            return False
        if reference.how is How.OVERRIDE and not (found.member or reference.owner):
            return False  # A function of the Blueprint's own.
        if self._is_type(reference.owner) and not reference.via and reference.how is not How.STORE_IN:
            return True
        holders = {name.lower() for name in holders_of(reference, found)}
        if reference.how in (How.IMPLEMENT, How.OVERRIDE):
            holders.update(item.short_name.lower() for item in self._resolver.chain("", source).types)
        if sort is Sort.ROW:  # A row's own name may have dots.
            return self.text in (
                f"{start}{reference.name.lower()}" for start in ("", *(f"{name}." for name in holders))
            )
        is_named = not self.members.isdisjoint((reference.name.lower(), found.name.lower()))
        return is_named and (not self.owner or not self.owner.isdisjoint(holders))

    @cached_property
    def declared(self) -> list[Resolution]:
        """The types, members, rows and tags of that name which the repository itself has."""
        resolver, declarations = self._resolver, self._resolver.declarations
        references = [(Reference(Sort.TAG, How.TAG, self.text), "")]
        start = f"/Script/{self.in_module}." if self.in_module else ""
        references += ((Reference(Sort.TYPE, How.IMPORT, start + name), "") for name in self.types)
        for item in self._owners() if self.owner else declarations.with_member(self.member):
            owner, sorts = item.path if item.is_code else "", (Sort.MEMBER, Sort.ENTRY, Sort.ROW)
            references += ((Reference(sort, How.READ, self.member, owner), item.file) for sort in sorts)
        found = (resolver.resolve(*pair) for pair in references)
        return [
            item
            for item in found
            if item.file and (item.member or self._is_type(item.name) or item.name.lower() == self.text)
        ]

    def _owners(self) -> Iterator[Declared]:
        declarations, catalogue = self._resolver.declarations, self._resolver.index.catalogue
        for name in self.owner:
            assets = catalogue.by_name.get(name) or catalogue.dumps_by_name.get(name, [])
            files = (declarations.header_of(name), *assets)
            yield from (
                item for path in files for item in declarations.in_file(path) if item.short_name.lower() == name
            )

    def _is_type(self, path: str) -> bool:
        is_in_module = not self.in_module or module_of(path).lower() in ("", self.in_module)
        return object_name(path).lower() in self.types and is_in_module and (is_native(path) or "/" not in path)

    def _module(self, name: str) -> str:
        module = (module_of(name) if "." not in name else "") or name
        is_known = module.lower() in self._resolver.declarations.module_names or is_engines(f"/Script/{module}")
        return module.lower() if is_known or module != name else ""

    def _files(self, name: str, file: str) -> Iterator[str]:
        """The assets and headers that it names, by themselves, by their folder or by a pattern."""
        catalogue = self._resolver.index.catalogue
        if self.package and (found := catalogue.resolve(self.package, "")):
            yield found
            return
        location = catalogue.mounts.start_of(f"{name.rstrip('/')}/") if name.startswith("/") else ""
        places = {place.rstrip("/").lower() for place in (file, name, location) if place}
        folders = tuple(f"{place}/" for place in places)
        is_pattern = has_wildcard(name)
        patterns = [place.replace("[", "[[]") for place in places] if is_pattern else []
        for path in (*catalogue.by_location.values(), *catalogue.project.headers):
            spellings = {path.lower()}
            if not path.lower().endswith(".h"):
                stem = file_stem(path).lower()
                spellings.update((location_of(path), stem, f"{stem}_c"))
            if (
                not places.isdisjoint(spellings)
                or path.lower().startswith(folders)
                or any(fnmatchcase(spelling, pattern) for pattern in patterns for spelling in spellings)
            ):
                yield path

    def _spellings(self, word: str) -> set[str]:
        """Assets leave out the letter that C++ puts before a class or a struct, and add `_C` to a Blueprint's."""
        spellings = {word.lower(), word.lower().removesuffix("_c")}
        if PREFIXED.match(word) and not self._resolver.declarations.header_of(word):
            spellings.add(word[1:].lower())
        return spellings - {""}


def holders_of(reference: Reference, found: Resolution) -> list[str]:
    """The types that have a member, from the one that is used up to the one that declares it."""
    holders = []
    for item in found.chain.types:
        holders.append(item.short_name)
        if item is found.owner:
            return holders
    if found.owner:
        return [found.owner.short_name]
    return holders + sorted(gap.name for gap in found.chain.gaps if "/" not in gap.name) + _named_owner(reference)


def _named_owner(reference: Reference) -> list[str]:
    return [class_label(object_name(reference.owner))] if reference.owner and not reference.via else []
