"""The stored properties of a component, a widget or a class's defaults, as the fields of an item."""

from flxgate.blueprints.roles import roles_within
from flxgate.text.items import Field
from flxgate.text.readable import Readable, arranged
from flxgate.text.values import member_fields
from flxgate.unreal.labels import Labels
from flxgate.unreal.model import Object
from flxgate.unreal.plain import Plain


def object_fields(
    item: Object | None, labels: Labels, role: str = "", *, prefix: str = "", skipped: tuple[str, ...] = ()
) -> list[Field]:
    """`role` is one of those in `noise`."""
    if item is None or not (stored := arranged(item.properties, skipped)):
        return []
    readable = Readable(labels, owners=(item,), roles=roles_within(item, role))
    return plain_fields(readable.struct(stored, owner=item.class_name), prefix=prefix)


def plain_fields(members: dict[str, Plain], keyword: str = "", *, prefix: str = "") -> list[Field]:
    """Each is written `keyword Name = value`."""
    if not members:
        return []
    form = f"{keyword} {{name}} = {{value}}".lstrip()
    return [Field(name, value, form) for name, value in member_fields(members, prefix)]
