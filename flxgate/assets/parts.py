"""Lays plain values out as the fields and children of an item.

No line holds an element's place in its array, so that inserting one changes no other's lines.
"""

import re
from collections.abc import Iterable, Mapping, Sequence

from flxgate.text.identifiers import UniqueNames, one_line, quote
from flxgate.text.items import Field, Item, told
from flxgate.text.values import Arrays, field_text, inline, is_compound, is_small, member_fields
from flxgate.unreal.plain import CLASS_KEY, Keyed, Plain

_PLAIN_NAME = re.compile(r"\w(?:[\w ./\-\[\]]*[\w\]])?")
_NAMING_MEMBER = re.compile(r"\w*Name|Id|ID|Key|Tag")


def word(name: str) -> str:
    """A name that a user typed, in quotes only where it needs them."""
    return name if _PLAIN_NAME.fullmatch(name) else quote(name)


def make_item(
    kind: str,
    identity: str,
    heading: str,
    members: Mapping[str, Plain],
    *,
    name: str = "",
    fields: Iterable[Field] = (),
    children: Sequence[Item] = (),
    is_ordered: bool = False,
) -> Item:
    """`fields` stand before those of `members`, and `children` after theirs."""
    arrays: Arrays = []
    own = [*fields, *(Field(*fact) for fact in member_fields(members, "", word, arrays))]
    groups = [group(array, _elements(array, values)) for array, values in arrays]
    names = UniqueNames()
    unique = [field._replace(name=names.take(field.name)) for field in own]
    return Item(kind, identity, name or identity, one_line(heading), unique, [*groups, *children], is_ordered)


def group(name: str, children: Iterable[Item], *, is_ordered: bool = True) -> Item:
    """Holds items without a line of its own. Those that share an id are told apart by a number."""
    ids = UniqueNames()
    return Item("group", name, name, "", (), [item._replace(id=ids.take(item.id)) for item in children], is_ordered)


def _elements(array: str, values: list[Plain]) -> Iterable[Item]:
    naming = _naming_member(values)
    for place, value in enumerate(values):
        if is_small(value):
            text = field_text(value)
            name = inline(value[naming]) if naming and isinstance(value, dict) else "" if is_compound(value) else text
            yield Item("element", name or f"#{place}", name, f"{array}[] = {text}", [told("Value", text)])
        elif not isinstance(value, dict) or isinstance(value, Keyed):
            yield make_item("element", f"#{place}", f"{array}[]", {"Value": value})._replace(name="")
        else:
            name = inline(value[naming]) if naming else ""
            made = [told("Class", str(value[CLASS_KEY]))] if CLASS_KEY in value else []
            heading = f"{array}[{name}]" + "".join(f" = new {field.value}" for field in made)
            members = {key: member for key, member in value.items() if key != naming}
            yield make_item("element", name or f"#{place}", heading, members, fields=made)._replace(name=name)


def _naming_member(values: list[Plain]) -> str:
    """The member by which the owner would tell the elements apart, if each has one."""
    first = values[0] if isinstance(values[0], dict) and not isinstance(values[0], Keyed) else {}
    for member in filter(_NAMING_MEMBER.fullmatch, first):
        if all(isinstance(value, dict) and isinstance(value.get(member), (str, int)) for value in values):
            return member
    return ""
