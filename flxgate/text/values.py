"""Plain values as text, one fact a line."""

from collections.abc import Callable, Iterator, Mapping

from flxgate.text.identifiers import field_name, one_line, quote
from flxgate.text.undecoded import with_undecoded
from flxgate.unreal.plain import CLASS_KEY, Keyed, Plain, Word

DEFAULT = Word("<default>")
"""A value that no one has set."""

Arrays = list[tuple[str, list[Plain]]]

_LONGEST_INLINE = 100
_LARGEST_INLINE_STRUCT = 4
_COORDINATES = frozenset("X Y Z W R G B A Pitch Yaw Roll Left Top Right Bottom".split())


def inline(value: Plain) -> str:
    if isinstance(value, Word):
        return one_line(value).strip() or '""'
    if isinstance(value, str):
        return quote(value)
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, list):
        return f"[{', '.join(map(inline, value))}]"
    if isinstance(value, dict):
        return f"({', '.join(f'{field_name(key)}={inline(member)}' for key, member in value.items())})"
    # An engine upgrade can turn an integer property into a float.
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def field_text(value: Plain) -> str:
    """On one line, and fit to compare."""
    return with_undecoded(inline(value), value)


def member_facts(members: dict[str, Plain], prefix: str = "") -> Iterator[str]:
    return (f"{field} = {text}" for field, text in member_fields(members, prefix))


def fields(
    name: str, value: Plain, spell: Callable[[str], str] = field_name, arrays: Arrays | None = None
) -> Iterator[tuple[str, str]]:
    """`Name` and the value if that is one line, or else `Name.Member[0]` and each part of it.

    `spell` writes a member's name. If `arrays` is given, those of several lines are put there, and are not numbered.
    """
    if is_one_line(value):
        yield name, field_text(value)
    elif isinstance(value, Keyed):
        for key, entry in value.items():
            yield from fields(f"{name}[{key}]", entry, spell, arrays)
        if not value:
            yield name, "[]"
    elif isinstance(value, dict):
        if CLASS_KEY in value:
            yield name, f"new {inline(value[CLASS_KEY])}"
        yield from member_fields(value, f"{name}.", spell, arrays)
    elif isinstance(value, list) and arrays is not None:
        arrays.append((name, value))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            element = f"{name}[{index}]"
            yield from [(element, field_text(item))] if is_small(item) else fields(element, item, spell)


def member_fields(
    members: Mapping[str, Plain],
    prefix: str = "",
    spell: Callable[[str], str] = field_name,
    arrays: Arrays | None = None,
) -> Iterator[tuple[str, str]]:
    for key, member in members.items():
        if key != CLASS_KEY and (member != {} or isinstance(member, Keyed)):
            yield from fields(prefix + spell(key), member, spell, arrays)


def is_small(value: Plain) -> bool:
    """Whether it can be written on one line as an array's element."""
    if isinstance(value, dict):
        if isinstance(value, Keyed) or CLASS_KEY in value or len(value) > _LARGEST_INLINE_STRUCT:
            return False
        inner = list(value.values())
    elif isinstance(value, list):
        inner = value
    else:
        return True
    return not any(map(is_compound, inner)) and (len(inner) < 2 or len(inline(value)) <= _LONGEST_INLINE)


def is_one_line(value: Plain) -> bool:
    """A struct other than a point has a line for each member, so that gaining one does not rewrite the others."""
    return is_small(value) and (not isinstance(value, dict) or _COORDINATES.issuperset(value))


def is_compound(value: Plain) -> bool:
    return isinstance(value, (list, dict))
