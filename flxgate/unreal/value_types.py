"""The types of an asset's pins and members, in the form in which they are compared."""

from functools import lru_cache

from flxgate.unreal.model import PinType, Struct
from flxgate.unreal.plain import type_name
from flxgate.unreal.symbols import ValueType

# Unreal 5 turned float into real, an enum is a byte with a class, and a soft reference was once an `asset`.
_SAME_CATEGORY = {"float": "real", "double": "real", "enum": "byte", "asset": "softobject", "assetclass": "softclass"}


@lru_cache(maxsize=128)
def value_type(pin_type: PinType) -> ValueType:
    parts = [pin_type, pin_type.map_value] if pin_type.map_value else [pin_type]
    return ValueType(
        "Self" if pin_type.sub_category == "self" else type_name(pin_type, is_declaration=True),
        pin_type.container,
        tuple(_SAME_CATEGORY.get(part.category, part.category) for part in parts),
        tuple(map(_class_of, parts)),
    )


def struct_member_type(description: Struct) -> PinType:
    """Of a Blueprint struct's member, which spells its type out in several properties."""
    container = description.text("ContainerType").lower().replace("none", "")
    value = _element_type(description.struct("PinValueType"), "Terminal") if container == "map" else None
    return _element_type(description, "")._replace(container=container, map_value=value)


def _element_type(members: Struct, prefix: str) -> PinType:
    category, sub_category = (members.text(prefix + name).lower() for name in ("Category", "SubCategory"))
    return PinType(category, sub_category, members.ref(f"{prefix}SubCategoryObject"))


def _class_of(part: PinType) -> str | None:
    if part.category in ("delegate", "mcdelegate"):
        return None
    if part.object is None:
        return "" if part.sub_category == "self" else None
    return "" if part.object.target else part.object.path
