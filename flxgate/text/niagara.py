"""The user parameters of a Niagara component, by name."""

from flxgate.unreal.model import Collection, Ref, Struct, Value
from flxgate.unreal.package.nested_structs import niagara_value

_OVERRIDES = ("TemplateParameterOverrides", "InstanceParameterOverrides")
_STORE = "OverrideParameters"
_HOLDERS = frozenset({*_OVERRIDES, _STORE})


def with_parameters(component: Struct) -> Struct:
    """Puts `Parameters[User.Speed]` in place of the maps that store it. Other objects are left as they are."""
    if _HOLDERS.isdisjoint(component):
        return component
    rest = Struct(component)
    parameters: dict[str, Value] = {}
    for name in _OVERRIDES:
        if overrides := _overrides(rest.get(name)):
            parameters |= overrides
            del rest[name]
    # Where there are overrides, the store is the editor's copy of them and of the system's defaults.
    stored = _in_store(rest.get(_STORE))
    if parameters or stored is not None:
        rest.pop(_STORE, None)
    found = parameters or stored or {}
    rest.update((f"Parameters[{name}]", found[name]) for name in sorted(found))
    return rest


def _overrides(entries: Value) -> dict[str, Value]:
    """Empty unless every entry is understood."""
    values: dict[str, Value] = {}
    if not isinstance(entries, Collection):
        return values
    for variable, variant in entries.added:
        if not (isinstance(variable, Struct) and isinstance(variant, Struct) and "Name" in variable):
            return {}
        held = (variant.get(member) for member in ("Value", "Object", "DataInterface", "Bytes"))
        values[str(variable["Name"])] = next((value for value in held if value not in (None, [])), None)
    return values


def _in_store(store: Value) -> dict[str, Value] | None:
    """A store keeps its values end to end. None if it is no store, or also holds objects."""
    if not isinstance(store, Struct) or store.get("UObjects") or store.get("DataInterfaces"):
        return None
    variables, data = store.get("SortedParameterOffsets"), store.get("ParameterData")
    if not (isinstance(variables, list) and isinstance(data, list)):
        return None
    places = {}
    for variable in variables:
        if not (isinstance(variable, Struct) and isinstance(offset := variable.get("Offset"), int)):
            return None
        kind = variable.get("Type")
        places[offset] = str(variable.get("Name")), kind.name if isinstance(kind, Ref) else ""
    raw = bytes(byte & 0xFF for byte in data if isinstance(byte, int))
    starts = sorted(places)
    values: dict[str, Value] = {}
    for start, end in zip(starts, [*starts[1:], len(raw)], strict=False):
        name, type_name = places[start]
        values[name] = niagara_value(type_name, raw[start:end])
    return values
