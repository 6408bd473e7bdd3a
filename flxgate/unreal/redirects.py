"""Core redirects: the lines of config that tell the editor what a name has become."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

from flxgate import limits
from flxgate.unreal.paths import object_name, package_name


class Subject(StrEnum):
    """What a redirect renames. Its key in the config is this, then `Redirects`."""

    CLASS = "Class"
    STRUCT = "Struct"
    ENUM = "Enum"
    FUNCTION = "Function"
    PROPERTY = "Property"
    PACKAGE = "Package"
    OBJECT = "Object"
    TAG = "GameplayTag"


TYPES = (Subject.CLASS, Subject.STRUCT, Subject.ENUM, Subject.OBJECT)


class Name(NamedTuple):
    """A path in the three parts that a redirect can match or replace. Any of them may be empty."""

    package: str
    outer: str
    object: str

    @classmethod
    def of(cls, path: str) -> "Name":
        package = package_name(path.replace(":", "."))
        outer, _, name = path[len(package) :].replace(":", ".").strip(".").rpartition(".")
        return cls(package, outer, name)

    def __str__(self) -> str:
        return ".".join(filter(None, self))


class Redirect(NamedTuple):
    """One line of `[CoreRedirects]`, or of the older keys that mean the same."""

    subject: Subject
    old: Name
    new: Name
    """A part that is empty is kept. All are for a name that was removed, or an enum whose entries alone change."""
    line: int
    file: str = ""
    is_removed: bool = False
    is_open_before: bool = False
    is_open_after: bool = False
    """Whether other text may stand before or after the old name."""
    is_instance_only: bool = False
    value_changes: tuple[tuple[str, str], ...] = ()
    ignored_as: str = ""
    """Why the editor takes no notice of the line, if it takes none."""

    @property
    def is_wildcard(self) -> bool:
        return self.is_open_before or self.is_open_after

    @property
    def meaning(self) -> "Redirect":
        """The same wherever the line is."""
        return self._replace(line=0, file="")

    def matches(self, name: Name) -> bool:
        return all(self._place(old, part) >= 0 for old, part in zip(self.old, name, strict=True) if old)

    def apply(self, name: Name) -> Name:
        parts = []
        for old, new, part in zip(self.old, self.new, name, strict=True):
            start = self._place(old, part) if old and new and self.is_wildcard else -1
            parts.append(part[:start] + new + part[start + len(old) :] if start >= 0 else new or part)
        return Name(*parts)

    def _place(self, old: str, part: str) -> int:
        old, part = old.lower(), part.lower()
        if self.is_open_before and self.is_open_after:
            return part.find(old)
        if self.is_open_before:
            return len(part) - len(old) if part.endswith(old) else -1
        return 0 if part == old or (self.is_open_after and part.startswith(old)) else -1


class Redirects:
    """A project's redirects, looked up as the engine does."""

    def __init__(self, redirects: Iterable[Redirect]) -> None:
        self.written = list(redirects)
        self.all = [item for item in self.written if not item.ignored_as]
        """Those that the editor heeds."""
        self._wildcards = [item for item in self.all if item.is_wildcard]
        self._exact: dict[str, list[Redirect]] = {}
        self._entries: dict[str, list[tuple[Redirect, str]]] = {}
        for item in self.all:
            for old, new in item.value_changes:
                self._entries.setdefault(object_name(old).lower(), []).append((item, object_name(new)))
        for item in self.written:
            if not item.is_wildcard:
                self._exact.setdefault((item.old.object or item.old.package).lower(), []).append(item)

    def matching(self, name: Name, subjects: Iterable[Subject]) -> list[Redirect]:
        """The most specific first. A package's redirect also moves what is inside it."""
        wanted = {*subjects, Subject.PACKAGE}
        found = (item for item in self._candidates(name) if item.subject in wanted and item.matches(name))
        return sorted((item for item in found if not item.ignored_as), key=_vagueness)

    def named(self, name: str) -> list[Redirect]:
        """Those whose old name ends with this object, whatever it is in. The ignored ones are among them."""
        return self._exact.get(name.lower(), [])

    def renamed_classes(self) -> dict[str, str]:
        """Each old name with its new one, in lower case and without the module."""
        lines = (item for item in self.all if item.subject is Subject.CLASS and not item.is_wildcard)
        pairs = ((item.old.object.lower(), item.new.object.lower()) for item in lines)
        return {old: new for old, new in pairs if old and new and old != new}

    def of_entry(self, enum: Name, entry: str) -> tuple[Redirect, str] | None:
        """With the entry's new name. A line that renames the enum too applies under the enum's new name."""
        for item, new in self._entries.get(entry.lower(), ()):
            if item._replace(old=item.apply(item.old)).matches(enum):
                return item, new
        return None

    def follow(self, name: Name, subjects: Iterable[Subject]) -> Name | None:
        """None if it was removed on purpose. Matches are gathered once, so this never goes from A by B to C."""
        result = name
        for item in self.matching(name, subjects):
            if item.is_removed:
                return None
            if item.matches(result) and not item.is_instance_only:
                result = item.apply(result)
                if len(str(result)) > limits.REDIRECTED_NAME_CHARACTERS:
                    break  # Wildcards can each lengthen it, and it already names nothing.
        return result

    def path(self, path: str, subjects: Iterable[Subject] = TYPES) -> str:
        """What a package, an asset or a type has become. Empty if it was removed on purpose."""
        if not self.all:
            return path
        name = Name.of(path)
        result = self.follow(name, subjects)
        return path if result == name else str(result or "")

    def home_of_contents(self, package: str) -> str:
        """The package that the asset or class of this one has moved to, by a redirect that names the object."""
        if not self.all:
            return package
        asset = object_name(package)
        for name, subjects in ((f"{asset}_C", TYPES), (asset, TYPES[1:])):
            moved = self.follow(Name(package, "", name), subjects)
            if moved is None or moved.package != package:
                return moved.package if moved else ""
        return package

    def _candidates(self, name: Name) -> Iterator[Redirect]:
        for key in dict.fromkeys((name.object.lower(), name.package.lower())):
            yield from self._exact.get(key, ())
        yield from self._wildcards


def _vagueness(redirect: Redirect) -> tuple[bool, ...]:
    return redirect.is_wildcard, not redirect.old.object, not redirect.old.outer, not redirect.old.package
