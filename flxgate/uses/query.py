"""What a name that someone typed could mean."""

import re
from collections.abc import Iterable

from flxgate.index.native import FUNCTIONS, PROPERTIES
from flxgate.index.project_index import ProjectIndex
from flxgate.project.paths import file_stem
from flxgate.unreal.cpp.facts import Sort
from flxgate.unreal.paths import is_native, object_name, package_name

# The editor copies a reference as `Class'/Game/Path.Name'`.
_QUOTED = re.compile(r"""(?:.*?['"])+(/[^'"]++).*""")
_PREFIXED = re.compile(r"[UAFI][A-Z]")


class Query:
    """A name, read as an asset, a C++ type and a member at once. All that it holds is in lower case, but for files."""

    def __init__(self, name: str, file: str, index: ProjectIndex) -> None:
        """`file` is the name taken as a path, from the repository's root."""
        name = _QUOTED.sub(r"\1", name.strip()).removesuffix("()").replace("::", ".").replace(":", ".")
        self.text = name.lower()
        self._index = index
        package = package_name(name)
        words = name[len(package) :].strip(".").split(".")
        is_whole = len(words) == 1
        self.package = (
            package.lower() if is_whole and not is_native(package) and self._is_asset(package, words[0]) else ""
        )
        self.files = self._files(name, file)
        self.types = self._spellings(words[0]) if is_whole and not self.package else set()
        self.last_words = {words[-1], *[words[-1][1:]] * bool(_PREFIXED.match(words[-1]))} - {""}
        """As it was typed, and without any prefix letter."""
        self._module = package.lower() if is_native(package) else ""
        self.member = "" if (package and is_whole and (self.package or self._module)) else words[-1].lower()
        self.owner = self._spellings(words[-2] if len(words) > 1 else object_name(package)) - {""}
        redirects = index.settings.redirects.all
        self.former_members = {
            self.member,
            *(r.old.object.lower() for r in redirects if r.new.object.lower() == self.member),
        } - {""}

    def is_type(self, path: str) -> bool:
        is_in_module = not self._module or not is_native(path) or package_name(path).lower() == self._module
        return object_name(path).lower() in self.types and is_in_module and (is_native(path) or "/" not in path)

    def is_member(self, name: str, owners: Iterable[str]) -> bool:
        return name.lower() == self.member and (not self.owner or any(item.lower() in self.owner for item in owners))

    @property
    def is_declared(self) -> bool:
        """Whether the repository itself has an asset, a type or a member of this name."""
        index, code = self._index, self._index.settings.code
        if self.files or any(map(code.header_of, self.types)):
            return True
        members = (
            member for symbols in index.classes.symbols.values() for member in symbols.members if not member.scope
        )
        if any(member.name.lower() == self.member for member in members):
            return True
        types = (item.type for header in code.headers for item in code.declared_in(header))
        sorts = (*PROPERTIES, *FUNCTIONS, Sort.ENTRY)
        return any(item.name.lower() == self.member and item.sort in sorts for owner in types for item in owner.members)

    def _files(self, name: str, file: str) -> set[str]:
        catalogue = self._index.catalogue
        if self.package:
            return set(filter(None, [catalogue.resolve(self.package, "")]))
        places = {file.lower(), name.lower().replace("\\", "/")}
        stems = {self.text, self.text.removesuffix("_c")}
        return {
            path
            for location, path in catalogue.by_location.items()
            if location in places or path.lower() in places or file_stem(path).lower() in stems
        }

    def _spellings(self, word: str) -> set[str]:
        """Assets leave out the letter that C++ puts before a class or a struct, and add `_C` to a Blueprint's."""
        has_prefix = _PREFIXED.match(word) and not self._index.settings.code.header_of(word)
        return {word.lower(), word.lower().removesuffix("_c"), *[word[1:].lower()] * bool(has_prefix)} - {""}

    @staticmethod
    def _is_asset(package: str, word: str) -> bool:
        return bool(package) and word.lower().removesuffix("_c") in ("", object_name(package).lower())
