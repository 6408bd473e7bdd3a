"""What only decoding a whole asset tells: the names that it stores values under, and the rows or members it has."""

from collections.abc import Iterator
from contextlib import suppress

from flxgate.errors import ReadError
from flxgate.unreal.bindings import bindings_outside_graphs
from flxgate.unreal.engine import is_engines, may_be_projects
from flxgate.unreal.model import Asset, Collection, EnumValue, Object, Ref, Struct, Value, as_ref, values_in
from flxgate.unreal.paths import is_native
from flxgate.unreal.symbols import How, Member, Reference, Sort, Symbols, Type, path_reference, shown_name
from flxgate.unreal.value_types import struct_member_type, value_type

_DEEPEST_NAMED = 3
# The compiler fills objects of these classes from the nodes, and may leave names in them that no node has any more.
_OWN_RECORDS = ("GeneratedClass", "DelegateBinding")
# The editor stores these in a component that no one has edited.
_ALWAYS_IN_COMPONENTS = frozenset(
    "AttachParent BodyInstance CreationMethod UCSSerializationIndex bNetAddressable bVisualizeComponent".split()
)


def read_struct(asset: Asset) -> Symbols:
    """Nothing for an asset that is no Blueprint struct."""
    data = asset.main.properties.target("EditorData") if asset.main else None
    if asset.main is None or data is None:
        return Symbols()
    members = (
        Member(
            Sort.PROPERTY, item.text("VarName"), type=value_type(struct_member_type(item)), guid=item.text("VarGuid")
        )
        for item in data.properties.structs("VariablesDescriptions")
    )
    return Symbols((Type(Sort.STRUCT, asset.main.name, members=tuple(members)),))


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


def read_set_properties(asset: Asset) -> dict[str, bool]:
    """By name, whether each property that the asset or its class's defaults store holds anything.

    A struct's members follow its name and a dot.
    """
    holder = asset.class_defaults(asset.main) if asset.main and asset.main in asset.blueprints else asset.main
    found: dict[str, bool] = {}
    pending = [("", holder.properties if holder else Struct())]
    for start, struct in pending:
        for key, value in struct.items():
            name = start + shown_name(key)
            found[name] = _holds_anything(value)
            if isinstance(value, Struct) and name.count(".") < _DEEPEST_NAMED:
                pending.append((f"{name}.", value))
    return found


def _holds_anything(value: Value) -> bool:
    """A number that is stored was set, even to zero, as it differs from its default."""
    leaves = (item for item in values_in(value) if not isinstance(item, (Struct, list, Collection)))
    return any(
        item not in (None, "", "None") and not (isinstance(item, Ref) and item.path in ("", "None")) for item in leaves
    )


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
        if item.is_default_subobject and item.outer and (holder := _holder_of_values(item, item.outer)) is not None:
            references.add(Reference(Sort.COMPONENT, How.STORE_IN, item.name, holder))
    if asset.main not in asset.blueprints:  # A Blueprint's are read with its nodes.
        references.update(bindings_outside_graphs(asset))
    references.update(Reference(Sort.TAG, How.TAKE_OUT, tag) for tag in _removed_tags(asset))
    references.update(Reference(Sort.WORD, How.MAY_USE, name) for name in _unexplained_names(asset))
    return Symbols(references=tuple(sorted(references, key=lambda item: item[:6])))


def _holder_of_values(component: Object, outer: Object) -> str | None:
    """The class of the object that a component belongs to, if someone has set a value in the component."""
    if is_native(outer.class_path) and not may_be_projects(outer.class_path):
        return None
    with suppress(ReadError):
        if component.properties.keys() - _ALWAYS_IN_COMPONENTS:
            return outer.class_path if outer.class_path.startswith("/") else ""
    return None


def _row_struct(table: Object) -> Ref | None:
    with suppress(ReadError):
        return table.properties.ref("RowStruct") if "Rows" in table.properties else None
    return None


def _in_struct(owner: str, via: tuple[str, ...], struct: Struct) -> Iterator[Reference]:
    for key, value in struct.items():
        name = key.partition("[")[0]
        if not name.startswith("__"):  # The animation compiler keeps copies of its own under such names.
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


def _removed_tags(asset: Asset) -> set[str]:
    """The tags that are only among the keys which a map takes out of its default. Losing one harms nothing."""
    values = [value for item in _decoded(asset) for value in values_in(item.properties)]
    keys = (key for value in values if isinstance(value, Collection) for key in value.removed)
    removed = {tag for key in keys if isinstance(key, Struct) and isinstance(tag := key.find("TagName"), str)}
    return removed.difference(value for value in values if isinstance(value, str))


def _unexplained_names(asset: Asset) -> set[str]:
    """The names in a package's table that may stand for something elsewhere, in a way that no extractor knows.

    The others are those of its own objects, properties, pins and imports, and what a Blueprint notes of itself.
    """
    explained = {ref.name for ref in asset.imports} | {item.name for item in asset.objects}
    in_values: set[str] = set()
    for item in _decoded(asset):
        is_node = "NodeGuid" in item.properties
        is_own_record = is_node or item.class_name.endswith(_OWN_RECORDS)
        texts = explained if item in asset.blueprints or (is_own_record and is_engines(item.class_path)) else in_values
        for value in values_in(item.properties):
            if isinstance(value, Struct):
                explained.update(key.partition("[")[0] for key in (*value, value.type_name))
            elif isinstance(value, EnumValue):
                explained.update(value)
            elif isinstance(value, str):
                texts.add(value)
        if is_node:
            with suppress(ReadError):
                explained.update(pin.name for pin in item.pins)
    lowered = set(map(str.lower, explained - in_values))
    names = (name.rpartition("::")[2] for name in asset.names or () if "/" not in name)
    return {name for name in names if name.lower() not in lowered}


def _decoded(asset: Asset) -> Iterator[Object]:
    for item in asset.objects:
        with suppress(ReadError):
            _ = item.properties
            yield item
