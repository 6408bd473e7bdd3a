"""Room JSON as a file: its text, its lines, and what breaks the schema."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from flxgate import limits
from flxgate.errors import ReadError

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[{}\[\],\n]|[^\s"{}\[\],:]++')
_NOT_NUMBERS = ("NaN", "Infinity", "-Infinity")
_FLAT_OBJECT = re.compile(r'\{\n *("x": \S+),\n *("y": \S+),\n *("z": \S+)\n *\}')
_TYPE_WORDS = {"object": "an object", "array": "a list", "string": "text in quotes", "number": "a number"}


class RoomDocument(NamedTuple):
    """A room file that is valid JSON, though it may break the schema."""

    data: Any
    lines: dict[str, int]
    """By field path, such as `doors[1].position`."""
    violations: list[tuple[str, str]]
    """Each a field path and what is wrong there."""


def write_document(data: dict[str, Any]) -> str:
    text = _FLAT_OBJECT.sub(r"{\1, \2, \3}", json.dumps(data, indent=2, ensure_ascii=False))
    return text.encode(errors="backslashreplace").decode() + "\n"


def read_document(text: str) -> RoomDocument:
    if not text.strip():
        raise ReadError("it is empty")
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        raise ReadError(f"it is not valid JSON: {error.msg} at column {error.colno}", error.lineno) from None
    except (ValueError, RecursionError):
        raise ReadError("it is not valid JSON: a number is too long, or values nest too deep") from None
    document = RoomDocument(data=data, lines={"": 1}, violations=[])
    _scan(text, document)
    for name, limit in (("boxes", limits.ROOM_BOXES), ("doors", limits.ROOM_DOORS)):
        if isinstance(data, dict) and isinstance(data.get(name), list) and len(data[name]) > limit:
            raise ReadError(f"it has {len(data[name])} {name}, past the limit of {limit}")
    scanned = {field for field, _ in document.violations}
    document.violations.extend(dict.fromkeys(pair for pair in _violations(data) if pair[0] not in scanned))
    return document


def _field_path(parts: list[str | int]) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in parts).removeprefix(".")


def _scan(text: str, document: RoomDocument) -> None:
    """Notes each field's line, and the two faults that Python's parser lets through."""
    parts: list[str | int] = []
    keys: list[set[str]] = []
    line, expects_key = 1, False
    for token in _TOKEN.findall(text):
        if token == "\n":
            line += 1
        elif token in "}]":
            parts.pop()
            keys.pop()
            expects_key = False
        elif token == ",":
            expects_key = isinstance(parts[-1], str)
            parts[-1] = "" if isinstance(parts[-1], str) else parts[-1] + 1
        elif expects_key:
            parts[-1] = key = json.loads(token)
            document.lines[_field_path(parts)] = line
            if key in keys[-1]:
                document.violations.append((_field_path(parts), "is given twice. Remove one"))
            keys[-1].add(key)
            expects_key = False
        else:
            document.lines.setdefault(_field_path(parts), line)
            if token in _NOT_NUMBERS:
                document.violations.append((_field_path(parts), f"is {token}, which JSON does not allow"))
            elif token in "{[":
                expects_key = token == "{"
                parts.append("" if expects_key else 0)
                keys.append(set())
                limits.check_nesting(len(parts), "its values")


def schema_file() -> Path:
    """The wheel has the schema beside this module, and a checkout has it at the top."""
    shipped = Path(__file__).with_name("room.schema.json")
    return shipped if shipped.exists() else Path(__file__).parents[2] / "schemas" / shipped.name


@cache
def _validator() -> Any:
    from jsonschema import Draft202012Validator

    return Draft202012Validator(json.loads(schema_file().read_bytes()))


def _violations(data: Any) -> Iterator[tuple[str, str]]:
    for error in _validator().iter_errors(data):
        field = _field_path(list(error.absolute_path))
        found = json.dumps(error.instance, ensure_ascii=False)[:60]
        if error.validator == "required":
            yield from (
                (field, _missing(name, error.instance)) for name in error.validator_value if name not in error.instance
            )
        elif error.validator == "enum":
            choices = error.validator_value
            near = _nearest(str(error.instance).rpartition("::")[2].strip().capitalize(), choices)
            yield (
                field,
                f"is {found}, not one of {', '.join(choices)}" + (f'. Did you mean "{near[0]}"?' if near else ""),
            )
        elif error.validator == "type":
            yield field, f"is {found}, but must be {_TYPE_WORDS[error.validator_value]}"
        else:
            yield field, f"is out of range: {error.message[:120]}"


def _nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> list[str]:
    """The one choice that is most like the word, or none."""
    import difflib

    return difflib.get_close_matches(word, choices, 1, cutoff)


def _missing(name: str, present: dict[str, Any]) -> str:
    spellings = {key.lower().strip(): key for key in present}
    near = _nearest(name, spellings, cutoff=0.85)
    return f'has no "{name}"' + (f'. Rename "{spellings[near[0]]}" to that' if near else ". Add it")
