"""The user parameters of a Niagara component, by name."""

from typing import cast

from flxgate.unreal.package.nested_structs import niagara_value
from flxgate.unreal.plain import Plain

_OVERRIDES = ("TemplateParameterOverrides", "InstanceParameterOverrides")


def with_parameters(component: dict[str, Plain]) -> dict[str, Plain]:
    """Puts `Parameters[User.Speed]` in place of the maps that store it. Other objects are left as they are."""
    if component.keys().isdisjoint((*_OVERRIDES, "OverrideParameters")):
        return component
    rest = dict(component)
    parameters: dict[str, Plain] = {}
    for name in _OVERRIDES:
        if overrides := _overrides(rest.get(name)):
            parameters |= overrides
            del rest[name]
    # Where there are overrides, the store is the editor's copy of them and of the system's defaults.
    stored = _in_store(rest.get("OverrideParameters"))
    if stored is not None:
        del rest["OverrideParameters"]
    return rest | {f"Parameters[{name}]": value for name, value in sorted((parameters or stored or {}).items())}


def _overrides(entries: Plain) -> dict[str, Plain]:
    """Empty unless every entry is understood."""
    values: dict[str, Plain] = {}
    for entry in entries if isinstance(entries, list) else ():
        variable, variant = (entry.get("key"), entry.get("value")) if isinstance(entry, dict) else (None, None)
        if not (isinstance(variable, dict) and isinstance(variant, dict) and "Name" in variable):
            return {}
        held = (variant.get(member) for member in ("Value", "Object", "DataInterface", "Bytes"))
        values[str(variable["Name"])] = next((value for value in held if value not in (None, [])), None)
    return values


def _in_store(store: Plain) -> dict[str, Plain] | None:
    """A store keeps its values end to end. None if it is no store, or also holds objects."""
    if not isinstance(store, dict) or store.get("UObjects") or store.get("DataInterfaces"):
        return None
    variables, data = store.get("SortedParameterOffsets"), store.get("ParameterData")
    if not (isinstance(variables, list) and isinstance(data, list)):
        return None
    places = {}
    for variable in variables:
        if not (isinstance(variable, dict) and isinstance(offset := variable.get("Offset"), int)):
            return None
        places[offset] = str(variable.get("Name")), str(variable.get("Type")).rpartition(".")[2]
    raw = bytes(byte & 0xFF for byte in data if isinstance(byte, int))
    starts = sorted(places)
    values: dict[str, Plain] = {}
    for start, end in zip(starts, [*starts[1:], len(raw)], strict=False):
        name, type_name = places[start]
        values[name] = cast(Plain, niagara_value(type_name, raw[start:end]))
    return values
