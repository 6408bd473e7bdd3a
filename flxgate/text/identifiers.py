"""Turns the editor's names into the words of an export."""

import re
import unicodedata
from functools import lru_cache

_MINOR_WORDS = "In As To Or At On If Be By The For And With When From".split()
_MINOR_WORD = re.compile(f"(?:{'|'.join(_MINOR_WORDS)})(?=[^a-z])")
_WORD = re.compile("[A-Z][a-z]++")
_PLAIN_WORDS = re.compile("[A-Z][a-z]++(?:[ _]?[A-Z][a-z]++)*+")
_OPERATORS = {
    "<=": "less_or_equal",
    ">=": "greater_or_equal",
    "==": "equal",
    "!=": "not_equal",
    "<": "less",
    ">": "greater",
    "=": "equals",
    "+": "plus",
    "-": "minus",
    "*": "times",
    "/": "divided_by",
    "%": "modulo",
    "&": "and",
    "|": "or",
    "^": "xor",
    "~": "not",
}
# A hyphen inside a word, as in Self-Reference, is no operator.
_OPERATOR = re.compile(r"[<>=!]=|[<>=+*/%&|^~]|(?<!\w)-|-(?!\w)")
_SEPARATORS = re.compile(r"[\W_]+")
_UNPRINTABLE = "[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]"
_ESCAPES = {"\n": "\\n", "\r": "\\r", "\t": "\\t"}


@lru_cache(maxsize=16384)
def friendly(name: str, is_bool: bool = False) -> str:
    """A name as the editor shows it: `Delta Seconds` for `DeltaSeconds`."""
    if is_bool and name[:1] == "b" and name[1:2].isupper():
        name = name[1:]
    if _PLAIN_WORDS.fullmatch(name):  # Most names are, and this is much faster.
        first, *rest = _WORD.findall(name)
        return " ".join([first, *(word.lower() if word in _MINOR_WORDS else word for word in rest[:-1]), *rest[-1:]])
    shown: list[str] = []
    in_run = after_number = False
    for position, character in enumerate(name):
        previous = shown[-1] if shown else " "
        is_digit = character.isdigit()
        if (character.isupper() or is_digit) and not in_run:
            if previous not in " (" and not after_number and not (is_digit and previous == "-"):
                shown.append(previous := " ")
            in_run = True
        if character.islower():
            in_run = False
        elif character == "_":
            character, in_run = " ", True
        if previous in " (":
            is_minor = bool(shown) and _MINOR_WORD.match(name, position)
            character = character.lower() if is_minor else character.upper()
        after_number = is_digit or (after_number and character in ".-")
        shown.append(character)
    return "".join(shown)


@lru_cache(maxsize=16384)
def identifier(text: str, *, spell_operators: bool = False) -> str:
    """Letters, digits and single underscores. Empty if the text has none."""
    if spell_operators:
        text = _OPERATOR.sub(lambda match: f" {_OPERATORS[match[0]]} ", text)
    if text.isascii():
        return _SEPARATORS.sub("_", text).strip("_")
    # Many scripts write vowels as marks, which Python does not count as letters.
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in unicodedata.normalize("NFC", text))
    return "_".join("".join(kept).split())


@lru_cache(maxsize=16384)
def letters(text: str) -> str:
    """What all spellings of a name share: `getowner` for `Get Owner` and `GetOwner`."""
    return "".join(filter(str.isalnum, text)).lower()


def unspaced(name: str) -> str:
    """As `letters`, but it keeps signs, which tell `float + float` from `float - float`."""
    return re.sub(r"[\s_]", "", name).lower()


def natural_order(name: str) -> tuple[list[str], str]:
    """Sorts `Rock_9` before `Rock_10`, whatever their case."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name.lower())], name


class UniqueNames:
    """Hands out `Name`, `Name_2`, `Name_3`, so that a later request never changes an earlier answer."""

    def __init__(self) -> None:
        self._last_number: dict[str, int] = {}

    def take(self, base: str) -> str:
        name = base
        while name in self._last_number:
            self._last_number[base] += 1
            name = f"{base}_{self._last_number[base]}"
        self._last_number[name] = 1
        return name


def one_line(text: str) -> str:
    if text.isprintable():
        return text
    return re.sub(_UNPRINTABLE, lambda match: _ESCAPES.get(match[0]) or f"\\u{ord(match[0]):04x}", text)


def quote(text: str) -> str:
    return '"' + one_line(text.replace("\\", "\\\\").replace('"', '\\"')) + '"'


def comment_lines(text: str) -> list[str]:
    return [f"// {one_line(line.expandtabs(4))}".rstrip() for line in text.splitlines() or [""]]


def field_name(name: str) -> str:
    is_element = name.endswith("]") and name.isprintable()
    return name if name.isidentifier() or is_element else identifier(name) or quote(name)


def variable_name(name: str) -> str:
    return identifier(name, spell_operators=True) or "Variable"
