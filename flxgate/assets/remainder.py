"""Sums up, as one hash, the objects that a view does not tell of, so that an edit to them still shows."""

from collections.abc import Collection as Many
from collections.abc import Iterable

from flxgate import limits
from flxgate.assets.describer import role_of, stored
from flxgate.phrases import counted
from flxgate.text import noise
from flxgate.text.items import Item, told
from flxgate.unreal.model import Collection, Object, Opaque, Ref, Struct, Value
from flxgate.unreal.opaque import short_hash


def remainder_item(what: str, objects: Iterable[Object], values: Iterable[Value], unwanted: Many[str]) -> Item:
    """`unwanted` are properties that are no edit, at any depth. Objects' names are left out, as saves renumber them."""
    facts = [_of_object(item, unwanted) for item in objects if not noise.is_unseen(item.class_name)]
    facts = [fact for fact in facts if fact]
    digest = short_hash(ascii([sorted(facts), sorted({_spelt(value, unwanted, 0) for value in values})]).encode())
    heading = f"not shown: {what}, {counted(len(facts), 'objects')}, hash {digest}"
    return Item("data", "remainder", what, heading, [told("Hash", digest)])


def _of_object(item: Object, unwanted: Many[str]) -> str:
    """Empty if it holds nothing."""
    role = role_of(item)
    own_noise = noise.noise_of(item.class_name, role)
    facts = _spelt(Struct({name: value for name, value in stored(item).items() if name not in own_noise}), unwanted, 0)
    if role == noise.GRAPH_NODE:
        facts += ascii([(pin.name, pin.default, _spelt(pin.default_object, (), 0), pin.links) for pin in item.pins])
    return facts and f"{item.class_name} {facts}"


def _spelt(value: Value, unwanted: Many[str], depth: int) -> str:
    limits.check_nesting(depth // 4, "values")
    if isinstance(value, Struct):
        members = ((name, _spelt(value[name], unwanted, depth + 1)) for name in sorted(value) if name not in unwanted)
        return "".join(f"{name}({text})" for name, text in members if text)
    if isinstance(value, Collection):
        entries = [*([key, entry] for key, entry in value.added), *value.removed]
        return ",".join(sorted(_spelt(entry, unwanted, depth + 1) for entry in entries))
    if isinstance(value, list):
        return ",".join(_spelt(element, unwanted, depth + 1) for element in value)
    if isinstance(value, Ref):
        return value.target.class_name if value.target else value.path.lower()
    return value.digest or value.raw_digest if isinstance(value, Opaque) else "" if value is None else ascii(value)
