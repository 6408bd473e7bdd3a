"""Compares the types of pins and members, as the Blueprint compiler does."""

from enum import IntEnum
from functools import cached_property
from itertools import permutations
from typing import NamedTuple

from flxgate.names.ancestry import Ancestry, Named, Origin, typed_name
from flxgate.names.resolver import Resolver
from flxgate.unreal.engine import engine_conversions
from flxgate.unreal.symbols import ValueType

POINTERS = frozenset({"object", "interface", "class", "softobject", "softclass"})
_DELEGATES = frozenset({"delegate", "mcdelegate"})
_OPEN = frozenset({"", "wildcard"})
_SOFT_AND_HARD = ({"object", "softobject"}, {"class", "softclass"})
_NUMBERS = frozenset({"byte", "int", "int64", "real"})
# Beside numbers, the stored values that the loader converts. It does not turn a name into a string.
_LOADS_AS = frozenset(
    {
        *((number, "bool") for number in ("byte", "int", "int64")),
        *(("string", "name"), ("text", "name"), ("string", "text"), ("name", "text"), ("text", "string")),
        *(("name", "gameplaytag"), ("gameplaytag", "gameplaytagcontainer"), ("linearcolor", "slatecolor")),
        *(("object", "softobjectpath"), ("class", "softclasspath"), ("softobjectpath", "softobject")),
    }
)


class Fit(IntEnum):
    """Whether an output can be linked to an input. Larger is worse."""

    YES = 0
    UNKNOWN = 1
    """That rests on a fact of the engine's which is not known."""
    CONVERTS = 2
    """Only through a conversion node."""
    MAY_CONVERT = 3
    """Not directly, and no conversion is known, but the engine or a plugin could have one."""
    NO = 4


class Typed(NamedTuple):
    """A type, and the file that spells it."""

    type: ValueType
    source: str


class _Part(NamedTuple):
    category: str
    named: Named | None

    @property
    def word(self) -> str:
        """As the table of conversions has it."""
        if self.category == "struct" and self.named:
            return self.named.key
        return "enum" if self.category == "byte" and self.named else self.category


class PinTypes:
    """One version of a project."""

    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self.ancestry = Ancestry(resolver)

    def differ(self, saved: Typed, declared: Typed) -> bool:
        """False where either is not known."""
        if not _OPEN.isdisjoint(saved.type.categories + declared.type.categories):
            return False
        if saved.type.container != declared.type.container:
            return True
        return any(map(self._differ, self._parts(saved), self._parts(declared)))

    def fit(self, output: Typed, given: Typed) -> Fit:
        if not _OPEN.isdisjoint(output.type.categories + given.type.categories):
            return Fit.YES
        firsts, seconds = self._parts(output), self._parts(given)
        containers = output.type.container, given.type.container
        fit = max(map(self._fit, firsts, seconds))
        if containers[0] != containers[1]:
            fit = Fit.CONVERTS if containers in (("", "array"), ("set", "array")) and fit <= Fit.UNKNOWN else Fit.NO
        elif containers[0] and fit > Fit.UNKNOWN:
            fit = Fit.NO
        return Fit.CONVERTS if fit > Fit.CONVERTS and self._has_own_conversion(output, given) else fit

    def keeps_stored_value(self, old: Typed, new: Typed) -> bool:
        """Whether the loader can put a property's stored value into its new type. True where that is not known."""
        if not self.differ(old, new):
            return True
        return old.type.container == new.type.container and all(map(self._keeps, self._parts(old), self._parts(new)))

    def _keeps(self, old: _Part, new: _Part) -> bool:
        categories = {old.category, new.category}
        if not self._differ(old, new) or categories <= _NUMBERS or (old.word, new.word) in _LOADS_AS:
            return True
        if not (old.named and new.named):
            return new.category == "struct" and new.named is not None and new.named.origin is Origin.FOREIGN
        if categories <= POINTERS and (len(categories) == 1 or categories in _SOFT_AND_HARD):
            return any(self.ancestry.descends(*pair) is not False for pair in permutations((old.named, new.named)))
        # A struct can convert another itself, and one that is gone is reported as that.
        is_unknown = Origin.FOREIGN in (old.named.origin, new.named.origin) or Origin.LOST in (
            old.named.origin,
            new.named.origin,
        )
        return new.category == "struct" and (is_unknown or self._fit(old, new) <= Fit.UNKNOWN)

    def _parts(self, typed: Typed) -> list[_Part]:
        parts = []
        for category, path in zip(typed.type.categories, typed.type.classes, strict=False):
            # A header's reader takes any name that starts with F for a struct.
            if category == "struct" and path and self._resolver.declarations.header_of(f"F{path}"):
                category, path = "byte", f"F{path}"
            parts.append(_Part(category, None if path is None else self.ancestry.named(path, typed.source)))
        return parts

    def _differ(self, first: _Part, second: _Part) -> bool:
        if self._may_be_delegates(first, second):
            return False
        if first.category != second.category:
            return True
        if first.named is None or second.named is None:  # A byte has no class, and nor has a pin that lost its own.
            return first.category == "byte" and first.named != second.named
        return first.named.key != second.named.key and Origin.LOST not in (first.named.origin, second.named.origin)

    def _may_be_delegates(self, first: _Part, second: _Part) -> bool:
        def may_be_one(part: _Part) -> bool:
            return part.category in _DELEGATES or bool(part.named and self._resolver.may_be_delegate(part.named.path))

        return not _DELEGATES.isdisjoint((first.category, second.category)) and may_be_one(first) and may_be_one(second)

    def _fit(self, output: _Part, given: _Part) -> Fit:
        if not self._differ(output, given):
            return Fit.YES
        categories, first, second = {output.category, given.category}, output.named, given.named
        if categories <= POINTERS:
            return self._fit_pointers(output, given)
        if categories == {"byte"} and second is None:
            return Fit.YES
        if len(categories) == 1 and first and second:
            # The engine renames a type of its own now and then, and a struct may stand in for its parent.
            origins = {first.origin, second.origin}
            is_alias = Origin.FOREIGN in origins and Origin.PROJECT not in origins
            if is_alias or (categories == {"struct"} and self.ancestry.descends(first, second)):
                return Fit.UNKNOWN
        if (output.word, given.word) in self._conversions:
            return Fit.YES if self._conversions[output.word, given.word] else Fit.CONVERTS
        is_foreign = any(part.named and part.named.origin is Origin.FOREIGN for part in (output, given))
        is_projects = any(part.named and part.named.origin is Origin.PROJECT for part in (output, given))
        may_convert = is_foreign or given.category in ("string", "text") or categories == {"object", "struct"}
        return Fit.MAY_CONVERT if may_convert and not (is_projects and "struct" in categories) else Fit.NO

    def _fit_pointers(self, output: _Part, given: _Part) -> Fit:
        categories, first, second = {output.category, given.category}, output.named, given.named
        if first is None or second is None:
            return Fit.YES
        descends = self.ancestry.descends(first, second)
        if len(categories) == 1 or categories == {"object", "interface"}:
            # An interface can be cast to a class that implements it.
            if not descends and output.category == "interface" and given.category == "object":
                return Fit.UNKNOWN if descends is None else Fit.MAY_CONVERT
            return Fit.UNKNOWN if descends is None else Fit.YES if descends else Fit.NO
        if categories in _SOFT_AND_HARD or (output.category, given.category) == ("object", "class"):
            return Fit.CONVERTS if descends else Fit.MAY_CONVERT if descends is None else Fit.NO
        return Fit.MAY_CONVERT

    @cached_property
    def _conversions(self) -> dict[tuple[str, str], bool]:
        """For each pair, whether it needs no node."""
        more = self._resolver.index.project.config.settings.engine_conversions
        return engine_conversions() | {(typed_name(first), typed_name(second)): False for first, second in more}

    def _has_own_conversion(self, output: Typed, given: Typed) -> bool:
        for owner, function in self._resolver.declarations.library_functions.values():
            if "blueprintautocast" in function.specifiers and len(function.parameters) > 1:
                takes, gives = (Typed(function.parameters[place].type, owner.file) for place in (0, -1))
                if self._fits_directly(output, takes) and self._fits_directly(gives, given):
                    return True
        return False

    def _fits_directly(self, output: Typed, given: Typed) -> bool:
        fit = max(map(self._fit, self._parts(output), self._parts(given)))
        return output.type.container == given.type.container and fit <= Fit.UNKNOWN
