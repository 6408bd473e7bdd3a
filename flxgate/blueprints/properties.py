"""The stored properties of a component, a widget or a class's defaults, as the fields of an item."""

from flxgate.blueprints.noise import noise_within
from flxgate.text.items import Field
from flxgate.text.readable import Readable
from flxgate.text.values import member_fields
from flxgate.unreal.labels import Labels
from flxgate.unreal.model import Object, Struct
from flxgate.unreal.plain import CLASS_KEY, Plain


def object_fields(
    item: Object | None, labels: Labels, ancestor: str = "", *, prefix: str = "", skipped: tuple[str, ...] = ()
) -> list[Field]:
    """`ancestor` is the engine's class that the object is known to descend from."""
    if item is None:
        return []
    properties = item.properties
    if not (stored := Struct({name: properties[name] for name in sorted(properties) if name not in skipped})):
        return []
    simplifier = Readable(labels, owners=(item,), is_noise=noise_within(item, ancestor))
    return plain_fields(simplifier.struct(stored, owner=item.class_name), prefix=prefix)


def plain_fields(members: dict[str, Plain], keyword: str = "", *, prefix: str = "") -> list[Field]:
    """Each is written `keyword Name = value`."""
    if not members:
        return []
    form = f"{keyword} {{name}} = {{value}}".lstrip()
    tidied = {name: _tidied(value) for name, value in members.items()}
    return [Field(name, value, form) for name, value in member_fields(tidied, prefix)]


def _tidied(value: Plain) -> Plain:
    """Sorts a subobject's properties, since their stored order changes with the engine."""
    if isinstance(value, dict) and CLASS_KEY in value:
        return {name: _tidied(member) for name, member in sorted(value.items())}
    return value
