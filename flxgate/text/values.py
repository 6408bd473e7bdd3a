"""Plain values as text, one fact a line."""

from collections.abc import Iterator

from flxgate.text.identifiers import identifier, one_line, quote
from flxgate.unreal.plain import CLASS_KEY, Plain, Word

_LONGEST_INLINE = 100
_LARGEST_INLINE_STRUCT = 4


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
        return f"({', '.join(f'{_key(key)}={inline(member)}' for key, member in value.items())})"
    # An engine upgrade can turn an integer property into a float.
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def facts(name: str, value: Plain) -> Iterator[str]:
    """`Name = value` for a small value, and `Name.Member[0] = value` for each part of a large one."""
    return (f"{field} = {text}" for field, text in fields(name, value))


def member_facts(members: dict[str, Plain], prefix: str = "") -> Iterator[str]:
    return (f"{field} = {text}" for field, text in member_fields(members, prefix))


def fields(name: str, value: Plain) -> Iterator[tuple[str, str]]:
    """The two sides of each of a value's facts."""
    if isinstance(value, dict) and CLASS_KEY in value:
        yield name, f"new {inline(value[CLASS_KEY])}"
        yield from member_fields({key: member for key, member in value.items() if key != CLASS_KEY}, f"{name}.")
    elif isinstance(value, dict) and not _is_small(value):
        yield from member_fields(value, f"{name}.")
    elif isinstance(value, list) and not _is_small(value):
        for index, item in enumerate(value):
            yield from fields(f"{name}[{index}]", item)
    else:
        yield name, inline(value)


def member_fields(members: dict[str, Plain], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, member in members.items():
        if member != {}:
            yield from fields(prefix + _key(key), member)


def _key(name: str) -> str:
    is_element = name.endswith("]") and name.isprintable()
    return name if name.isidentifier() or is_element else identifier(name) or quote(name)


def _is_small(value: list[Plain] | dict[str, Plain]) -> bool:
    parts = list(value.values()) if isinstance(value, dict) else value
    if isinstance(value, dict) and len(parts) > _LARGEST_INLINE_STRUCT:
        return "InterpMode" in value  # A curve's key is one fact, however many numbers it takes.
    if any(isinstance(part, (list, dict)) for part in parts):
        return False
    return len(parts) < 2 or len(inline(value)) <= _LONGEST_INLINE
