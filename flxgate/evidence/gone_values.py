"""Finds the stored values that rest on a C++ name which the change takes away."""

from collections.abc import Iterator

from flxgate.evidence.code_change import CodeChange
from flxgate.evidence.gone_names import GoneNames, GoneUse
from flxgate.index.code import Declaration
from flxgate.index.native import PROPERTIES, NativeNames, Owners, types_held_by
from flxgate.index.owners import owners_of
from flxgate.index.project_index import ProjectIndex
from flxgate.unreal.cpp.facts import Sort
from flxgate.unreal.symbols import MemberKind, Step, StoredValue


def gone_values(index: ProjectIndex, change: CodeChange, names: GoneNames) -> Iterator[GoneUse]:
    """One for each asset and name."""
    for source, values in index.stored_values(change.lost_names, index.users_of_code(change.before)).items():
        found = (_first_gone(value, source, index, change.before, names) for value in values)
        yield from {use.gone.key: use for use in found if use}.values()


def _first_gone(
    value: StoredValue, source: str, index: ProjectIndex, before: NativeNames, names: GoneNames
) -> GoneUse | None:
    """Goes down to the value, and stops at the first name on the way that is gone."""
    owners, blueprints = owners_of(value.owner, source, index.classes)
    if any(map(names.type, owners.classes)):
        return None  # That has a finding of its own.
    earlier = names.earlier_owners(owners, value.owner, source)
    held: list[Declaration] = []
    for step in value.steps:
        is_blueprints = index.classes.find(blueprints, MemberKind.VARIABLE, step.name)
        lost = [names.member(owners, item, step.name, PROPERTIES) for item in earlier if not is_blueprints]
        held = _types_of(step, earlier, before)
        structs = [item for item in held if item.type.sort is Sort.STRUCT]
        # A value names its struct without the module, so it survives a move.
        if step.type_name and not index.native.declaration(step.type_name):
            lost += (names.type(item.path) for item in structs)
        if gone := next(filter(None, lost), None):
            return GoneUse(source, gone, is_dropped_value=True)
        owners, blueprints = Owners(tuple(item.type.name for item in structs)), []
        earlier = [owners]
    for enum in held if value.entry else ():
        if (gone := names.entry(enum.type.name, value.entry)) and gone.old:
            return GoneUse(source, gone, "stores")
    gone = names.type(value.native_path)
    return GoneUse(source, gone) if gone and gone.old else None


def _types_of(step: Step, owners: list[Owners], before: NativeNames) -> list[Declaration]:
    """Before Unreal 5.4 a map does not say what it holds, so the property's declaration has to."""
    member = before.member(owners[-1], step.name, PROPERTIES).member if owners and not step.type_name else None
    return list(filter(None, map(before.declaration, types_held_by(member) if member else [step.type_name])))
