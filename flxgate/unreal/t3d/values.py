"""The value syntax that dumps, ini files and pin defaults share."""

import re

from flxgate import limits
from flxgate.errors import ReadError
from flxgate.unreal.model import EnumValue, Ref, Struct, Value
from flxgate.unreal.paths import object_name
from flxgate.unreal.text_format import format_text, table_entry

_QUOTED = r'"(?:[^"\\]++|\\.)*+"'
_STRING = re.compile(_QUOTED, re.DOTALL)
_KEY = re.compile(rf"""\s*+({_QUOTED}|[^=(),"']++)(\(\d++\)|\[\d++\])?\s*+=""")
_TEXT_MACRO = re.compile(r"(NSLOCTEXT|LOCTEXT|INVTEXT|LOCTABLE|LOCGEN_\w++)\s*+(?=\()")
_REFERENCE = re.compile(rf"""([\w/.-]++)'({_QUOTED}|[^']*+)'""")
_QUOTED_REFERENCE = re.compile(r"""(/[\w/.-]++)'"?(.+?)"?'""")
_BARE = re.compile(r'[^,()"]*+')
_SPACE = re.compile(r"\s*+")
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", '"': '"', "'": "'", "\\": "\\"}
_INTEGER = re.compile(r"[-+]?[0-9]{1,20}")
_DECIMAL = re.compile(r"[-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?f?")
_GUID = re.compile(r"[0-9A-Fa-f]{32}")
_WORD = re.compile(r"(?:(\w++)::)?(\w++)")
_CONSTANTS: dict[str, Value] = {"true": True, "false": False, "none": None, "": None}


def parse_value(text: str) -> Value:
    text = text.strip()
    if not text.startswith(("(", '"')) and not _TEXT_MACRO.match(text) and not _REFERENCE.fullmatch(text):
        return _bare(text)
    parser = _Parser(text)
    value = parser.value(0)
    if parser.position != len(text):
        raise parser.error("the end of the value")
    return value


def unquote(text: str) -> str:
    if not text.startswith('"'):
        return text
    text = text[1:-1]
    return _ESCAPE.sub(lambda match: _ESCAPED.get(match[1], match[0]), text) if "\\" in text else text


def _bare(text: str) -> Value:
    if (folded := text.lower()) in _CONSTANTS:
        return _CONSTANTS[folded]
    if _GUID.fullmatch(text):
        return text.upper()
    if _INTEGER.fullmatch(text):
        return int(text)
    if _DECIMAL.fullmatch(text):
        return float(text.rstrip("f"))
    if word := _WORD.fullmatch(text):
        return EnumValue(word[1] or "", word[2])
    return Ref(text) if text.startswith("/") else text


def _plain(value: Value) -> str:
    return value.entry if isinstance(value, EnumValue) else "" if value is None else str(value)


def _macro_text(macro: str, arguments: list[str]) -> str:
    if not arguments:
        return ""
    if macro == "LOCGEN_FORMAT_NAMED":
        return format_text(arguments[0], dict(zip(arguments[1::2], arguments[2::2], strict=False)))
    if macro == "LOCGEN_FORMAT_ORDERED":
        return format_text(arguments[0], {str(index): text for index, text in enumerate(arguments[1:])})
    if macro == "LOCTABLE":
        return table_entry(arguments[0], arguments[-1])
    if macro == "LOCGEN_TOUPPER":
        return arguments[0].upper()
    if macro == "LOCGEN_TOLOWER":
        return arguments[0].lower()
    return arguments[min(2, len(arguments) - 1)] if macro.endswith("LOCTEXT") else arguments[0]


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0

    def error(self, expected: str) -> ReadError:
        found = self.text[self.position : self.position + 20]
        return ReadError(f"expected {expected}, found {found!r}" if found else f"{expected} is missing")

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self.text, self.position)
        if match:
            self.position = match.end()
        return match

    def peek(self) -> str:
        if self.text[self.position : self.position + 1].isspace():
            self.take(_SPACE)
        return self.text[self.position : self.position + 1]

    def value(self, depth: int) -> Value:
        first = self.peek()
        if first == "(":
            return self.group(depth + 1)
        if first == '"':
            if not (string := self.take(_STRING)):
                raise ReadError("a string has no closing quote")
            text = unquote(string[0])
            reference = _QUOTED_REFERENCE.fullmatch(text) if text.endswith("'") else None
            return Ref(reference[2], object_name(reference[1])) if reference else text
        if macro := self.take(_TEXT_MACRO):
            arguments = self.group(depth + 1)
            return _macro_text(macro[1], [*map(_plain, arguments)] if isinstance(arguments, list) else [])
        if reference := self.take(_REFERENCE):
            return Ref(unquote(reference[2]), object_name(reference[1]))
        bare = self.take(_BARE)
        text = bare[0].strip() if bare else ""
        if text and self.peek() == "(":  # An instanced struct: its type, then its members.
            return Struct({object_name(text): self.group(depth + 1)})
        return _bare(text)

    def group(self, depth: int) -> Value:
        limits.check_nesting(depth, "parentheses")
        self.position += 1
        members = Struct()
        items: list[Value] = []
        while self.peek() != ")":
            if key := self.take(_KEY):
                members[unquote(key[1].strip()) + (key[2] or "")] = self.value(depth)
            else:
                items.append(self.value(depth))
            separator = self.peek()
            if separator == ",":
                self.position += 1
            elif separator != ")":
                raise self.error("a closing parenthesis")
        self.position += 1
        if members and any(item is not None for item in items):
            raise ReadError("a group mixes named and unnamed values")
        return items if items and not members else members
