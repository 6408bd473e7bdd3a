"""Lists the names under which an asset stores its values, so that they can be set against what C++ declares."""

from collections.abc import Iterator

from flxgate.unreal.cpp.modules import may_be_projects
from flxgate.unreal.model import Asset, Collection, EnumValue, Ref, Struct, Value
from flxgate.unreal.paths import is_native
from flxgate.unreal.symbols import Contents, Step, StoredValue

_TABLES = ("DataTable", "CurveTable")
_TAG_ROW = "GameplayTagTableRow"


def read_contents(asset: Asset) -> Contents:
    values: set[StoredValue] = set()
    rows: list[str] | None = None
    tags = []
    for item in asset.objects:
        if item is asset.main and item.class_name in _TABLES and "Rows" in item.properties:
            table, row_struct = item.properties.struct("Rows"), item.properties.ref("RowStruct")
            rows = list(table)
            for row in table.values():
                if row_struct and isinstance(row, Struct):
                    values.update(_in_struct(row_struct.path, (), row))
                    tags += [row.text("Tag")] if row_struct.name.endswith(_TAG_ROW) else []
        # The engine's own classes, which make up most of a level or a graph, hold nothing of a project's C++.
        elif may_be_projects(item.class_path) or not is_native(item.class_path):
            values.update(_in_struct(item.class_path, (), item.properties))
    return Contents(sorted(values), rows, tags)


def _in_struct(owner: str, steps: tuple[Step, ...], struct: Struct) -> Iterator[StoredValue]:
    for name, value in struct.items():
        yield from _in_value(owner, steps, name.partition("[")[0], value)


def _in_value(owner: str, steps: tuple[Step, ...], name: str, value: Value) -> Iterator[StoredValue]:
    if isinstance(value, Collection):
        value = [part for pair in value.added for part in pair]
    if isinstance(value, Struct) and value:
        yield from _in_struct(owner, (*steps, Step(name, value.type_name)), value)
    elif isinstance(value, list) and value:
        for element in value:
            yield from _in_value(owner, steps, name, element)
    elif isinstance(value, EnumValue):
        yield StoredValue(owner, (*steps, Step(name, value.enum)), entry=value.entry)
    else:
        named = value.path if isinstance(value, Ref) and may_be_projects(value.path) else ""
        yield StoredValue(owner, (*steps, Step(name, "")), native_path=named)
