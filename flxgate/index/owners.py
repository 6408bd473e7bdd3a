"""Finds the C++ types that lie behind a class as an asset names it."""

from collections.abc import Iterable

from flxgate.index.classes import Classes
from flxgate.index.native import FUNCTIONS, PROPERTIES, NativeNames, Owners, types_held_by
from flxgate.unreal.cpp.facts import Sort
from flxgate.unreal.paths import is_native
from flxgate.unreal.symbols import CodeUse, How

NO_OWNERS = Owners(())


def sorts_of(use: CodeUse) -> tuple[Sort, ...]:
    if use.how is How.READ:
        return PROPERTIES + FUNCTIONS
    return FUNCTIONS if use.how in (How.CALL, How.IMPLEMENT, How.OVERRIDE) else PROPERTIES


def owners_of(class_path: str, source: str, classes: Classes) -> tuple[Owners, list[str]]:
    """Also the Blueprints on the way there. There are none of either if one of those is not here."""
    if is_native(class_path):
        return Owners((class_path,)), []
    # A class that is in the same package is named without a path.
    file = classes.file_of(class_path if class_path.startswith("/") else "", source)
    if file is None or file not in classes.symbols or not (ancestry := classes.ancestry(file)).is_complete:
        return NO_OWNERS, []
    parents = [classes.symbols[path].parents for path in ancestry.sources]
    first, others = (item[0] for item in parents), (path for item in parents for path in item[1:])
    return Owners(tuple(filter(is_native, first)), tuple(filter(is_native, others))), ancestry.sources


def owners_along(owners: Owners, path: Iterable[str], names: NativeNames) -> Owners:
    """Follows members from type to type, as in `Weapon.Ammo`."""
    for name in path:
        member = names.member(owners, name, PROPERTIES + FUNCTIONS).member
        owners = Owners(tuple(types_held_by(member))) if member else NO_OWNERS
    return owners
