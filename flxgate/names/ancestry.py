"""Which class or struct derives from which, across C++, Blueprints and the engine."""

import re
from collections.abc import Collection
from enum import Enum, auto
from typing import NamedTuple

from flxgate.names.resolution import Why
from flxgate.names.resolver import Resolver
from flxgate.unreal.engine import engine_parents, engine_spellings
from flxgate.unreal.paths import class_label, is_native, object_name
from flxgate.walks import reached_from

PREFIXED = re.compile(r"[UAIF][A-Z]")
"""The letter that C++ puts before the name of a class or a struct, and that assets leave out."""
_HIDES_ANY_CLASS = (Why.UNREAD, Why.NO_OWNER, Why.SUBMODULE)


class Origin(Enum):
    """How much is known of a type."""

    PROJECT = auto()
    ENGINE = auto()
    """The engine's facts, or the config, give all its ancestors."""
    FOREIGN = auto()
    """It is in some C++ that is not here."""
    LOST = auto()
    """Its file should be here, and is not."""


class Named(NamedTuple):
    """A class, a struct or an enum, whichever way a file spells it."""

    key: str
    """A C++ type's name in lower case, or an asset's file."""
    origin: Origin
    path: str
    source: str


def typed_name(text: str) -> str:
    """In lower case, the stored name of a type that someone gave by that name, by its path or as C++ spells it."""
    name = object_name(text)
    return (name[1:] if PREFIXED.match(name) and name.lower() not in engine_parents() else name).lower()


class Ancestry:
    """One version of a project."""

    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        more = resolver.index.project.config.settings.engine_classes
        self._parents = engine_parents() | {typed_name(name): (typed_name(parent),) for name, parent in more}
        self._named: dict[tuple[str, str], Named] = {}
        self._names: dict[tuple[str, str], list[str]] = {}
        self._lines: dict[str, tuple[set[str], set[str], bool]] = {}

    def named(self, path: str, source: str) -> Named:
        """`path` is as in a ValueType."""
        if (key := (path, "" if is_native(path) else source)) not in self._named:
            self._named[key] = Named(*self._identify(path, source), path, source)
        return self._named[key]

    def descends(self, child: Named, ancestor: Named) -> bool | None:
        """Also true for the type itself, and for an interface that it implements. None if that cannot be told."""
        if ancestor.key in (child.key, "object"):
            return True
        if Origin.LOST in (child.origin, ancestor.origin):
            return None
        above, foreign, is_hidden = self._line(child)
        if ancestor.key in above:
            return True
        # Nothing that is not in the repository derives from what is.
        is_certain = ancestor.origin is Origin.PROJECT or (ancestor.origin is Origin.ENGINE and not foreign)
        return False if is_certain and not is_hidden else None

    def names(self, path: str, source: str) -> list[str]:
        """Those of a type and of its ancestors, as far as they are known, from the nearest."""
        if (key := (path, "" if is_native(path) else source)) not in self._names:
            chain = self._resolver.chain(path, source)
            pending = [class_label(object_name(root)) for root in chain.roots]
            for name in pending:
                parents = (engine_spellings().get(item, item) for item in self._parents.get(name.lower(), ())[:1])
                pending += (parent for parent in parents if parent not in pending)
            self._names[key] = [*(item.short_name for item in chain.types), *filter(None, pending)]
        return self._names[key]

    def is_interface(self, named: Named) -> bool:
        return named.origin is not Origin.LOST and "interface" in self._line(named)[0]

    def _identify(self, path: str, source: str) -> tuple[str, Origin]:
        if path and not path.startswith("/"):  # A header means the name that it spells, whatever is redirected.
            name, is_here, is_lost = path, bool(self._resolver.declarations.header_of(path)), False
        else:
            found = self._resolver.any_type(path, source)
            if not is_native(found.name):
                return (found.file, Origin.PROJECT) if found.file else (path.lower(), Origin.LOST)
            name, is_here, is_lost = object_name(found.name), bool(found.file), not found.gaps
        if is_here or is_lost:
            return name.lower(), Origin.PROJECT if is_here else Origin.LOST
        return name.lower(), Origin.FOREIGN if self._above([name.lower()])[1] else Origin.ENGINE

    def _line(self, named: Named) -> tuple[set[str], set[str], bool]:
        """All that is above it, those of them whose parents are not known, and whether a part could not be read."""
        if named.key not in self._lines:
            chain = self._resolver.chain(named.path, named.source)
            above, foreign = self._above([object_name(root).lower() for root in chain.roots])
            # An interface derives from no class, so one that is not known hides none.
            interfaces, _ = self._above([object_name(root).lower() for root in chain.interface_roots])
            above.update(
                interfaces - {"interface"},
                (item.type.name.lower() if item.is_code else item.file for item in chain.types),
            )
            is_hidden = any(gap.why in _HIDES_ANY_CLASS for gap in chain.gaps | chain.interface_gaps)
            is_hidden |= any(root.startswith("/") and not is_native(root) for root in chain.roots)
            self._lines[named.key] = above, foreign, is_hidden
        return self._lines[named.key]

    def _above(self, names: Collection[str]) -> tuple[set[str], set[str]]:
        """Some of the engine's types with their ancestors, and those among them that no fact tells of."""
        found = set(reached_from(names, lambda name: self._parents.get(name, ())))
        return found, found - self._parents.keys()
