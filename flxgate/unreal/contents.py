"""What only decoding a whole asset tells: the names under which it stores values, and a table's rows."""

from collections.abc import Iterator
from contextlib import suppress

from flxgate.errors import ReadError
from flxgate.unreal.bindings import bindings_outside_graphs
from flxgate.unreal.engine import may_be_projects
from flxgate.unreal.model import Asset, Collection, EnumValue, Object, Ref, Struct, Value, as_ref, values_in
from flxgate.unreal.paths import is_native
from flxgate.unreal.symbols import How, Member, Reference, Sort, Symbols, Type, path_reference


def read_table(asset: Asset) -> Symbols:
    stored = asset.main.properties if asset.main else Struct()
    name = asset.main.name if asset.main else ""
    if "ParentTables" in stored:
        parts = (as_ref(value, "ParentTables") for value in stored.array("ParentTables"))
        return Symbols((Type(Sort.TABLE, name, parents=tuple(ref.path for ref in parts if ref)),))
    if "Rows" not in stored:
        if asset.names is None:
            return Symbols()  # A dump does not hold them.
        raise ReadError("its rows cannot be decoded", mend="Until they can, the names of its rows are not checked")
    rows = stored.struct("Rows")
    tags = (row.find("Tag") for row in rows.values() if isinstance(row, Struct))
    table = Type(Sort.TABLE, name, members=tuple(Member(Sort.ROW, row) for row in rows))
    return Symbols((table,), tags=tuple(tag for tag in tags if isinstance(tag, str)))


def read_values(asset: Asset) -> Symbols:
    references: set[Reference] = set()
    for item in asset.objects:
        if item is asset.main and not asset.blueprints and (row_struct := _row_struct(item)):
            for row in item.properties.struct("Rows").values():
                references.update(_in_struct(row_struct.path, (), row) if isinstance(row, Struct) else ())
        # The engine's own classes, which make up most of a level or a graph, hold nothing of a project's C++.
        if may_be_projects(item.class_path) or not is_native(item.class_path):
            owner = item.class_path if item.class_path.startswith("/") else ""
            references.update(_in_struct(owner, (), item.properties))
    if asset.main not in asset.blueprints:  # A Blueprint's are read with its nodes.
        references.update(bindings_outside_graphs(asset))
    references.update(Reference(Sort.WORD, How.MAY_USE, name) for name in _unexplained_names(asset))
    return Symbols(references=tuple(sorted(references, key=lambda item: item[:6])))


def _row_struct(table: Object) -> Ref | None:
    with suppress(ReadError):
        return table.properties.ref("RowStruct") if "Rows" in table.properties else None
    return None


def _in_struct(owner: str, via: tuple[str, ...], struct: Struct) -> Iterator[Reference]:
    for key, value in struct.items():
        name = key.partition("[")[0]
        yield Reference(Sort.PROPERTY, How.STORE_IN, name, owner, via)
        yield from _in_value(owner, (*via, name), value)


def _in_value(owner: str, via: tuple[str, ...], value: Value) -> Iterator[Reference]:
    """Before Unreal 5.4 a map does not say what it holds, so that is left to the declaration of its property."""
    if isinstance(value, Collection):
        value = [part for pair in value.added for part in pair]
    if isinstance(value, list):
        for element in value:
            yield from _in_value(owner, via, element)
    elif isinstance(value, Struct) and value.type_name:
        yield Reference(Sort.STRUCT, How.STORE_OF, value.type_name)
        yield from _in_struct(value.type_name, (), value)
    elif isinstance(value, Struct):
        yield from _in_struct(owner, via, value)
    elif isinstance(value, EnumValue):
        yield Reference(Sort.ENTRY, How.STORE, value.entry, value.enum or owner, () if value.enum else via)
    elif isinstance(value, Ref) and may_be_projects(value.path) and ".Default__" not in value.path:
        yield path_reference(value.path, How.SOFT)


def _unexplained_names(asset: Asset) -> set[str]:
    """The names in a package's table that may stand for something elsewhere, in a way that no extractor knows.

    The others are those of its own objects, properties, pins and imports.
    """
    explained = {ref.name for ref in asset.imports}
    in_values: set[str] = set()
    for item in asset.objects:
        explained.add(item.name)
        with suppress(ReadError):
            if "NodeGuid" in item.properties:
                explained.update(pin.name for pin in item.pins)
            for value in values_in(item.properties):
                if isinstance(value, Struct):
                    explained.update(key.partition("[")[0] for key in (*value, value.type_name))
                    for key, held in value.items():
                        if isinstance(held, str):
                            (explained if key == "MemberName" else in_values).add(held)
                elif isinstance(value, EnumValue):
                    explained.update(value)
    lowered = set(map(str.lower, explained - in_values))
    names = (name.rpartition("::")[2] for name in asset.names or () if "/" not in name)
    return {name for name in names if name.lower() not in lowered}
