"""A variable of a Blueprint, or of one of its functions, as MEMBERS.txt has it."""

from collections.abc import Iterator

from flxgate.blueprints.flags import variable_flags
from flxgate.blueprints.identities import unique_fields
from flxgate.blueprints.pin_text import literal
from flxgate.text.identifiers import quote, variable_name
from flxgate.text.items import Field, Item, flag, told, worded
from flxgate.unreal.labels import Labels
from flxgate.unreal.model import Struct
from flxgate.unreal.plain import type_name


def variable_item(keyword: str, variable: Struct, default: list[Field]) -> Item:
    """A default that is one field goes in the heading."""
    pin_type, name = variable.pin_type("VarType"), variable_name(variable.text("VarName"))
    kind = "Dispatcher" if pin_type.category == "mcdelegate" else type_name(pin_type, is_declaration=True)
    heading = f"{keyword} {kind} {name}"
    if len(default) == 1 and default[0].name == "default":
        heading += f" = {default[0].value}"
        default = [told("default", default[0].value)]
    fields = [told("type", kind), *default, *_details(variable, is_local=keyword == "local")]
    return Item(keyword, variable.text("VarGuid"), name, heading, unique_fields(fields))


def declared_default(variable: Struct, labels: Labels) -> list[Field]:
    """For a variable whose value is not among the class defaults: a local one, or one in a dump."""
    default = variable.text("DefaultValue")
    return [Field("default", literal(default, variable.pin_type("VarType"), labels))] if default else []


def _details(variable: Struct, *, is_local: bool) -> Iterator[Field]:
    name = variable.text("VarName")
    if name != variable_name(name):
        yield worded("name", quote(name))
    if (category := variable.text("Category")) not in ("", "Default"):
        yield worded("category", quote(category))
    if not is_local:
        yield from map(flag, variable_flags(variable.integer("PropertyFlags")))
    if notify := variable.name("RepNotifyFunc"):
        yield worded("notifies", variable_name(notify))
    if (condition := variable.text("ReplicationCondition")) not in ("", "COND_None"):
        yield worded("condition", variable_name(condition))
    metadata = sorted((item.text("DataKey"), item.text("DataValue")) for item in variable.structs("MetaDataArray"))
    # Some editors give every new variable this, whatever its type.
    unused = "" if variable.pin_type("VarType").category in ("string", "text") else "MultiLine"
    yield from (Field(f"meta {variable_name(key)}", quote(value)) for key, value in metadata if key != unused)
