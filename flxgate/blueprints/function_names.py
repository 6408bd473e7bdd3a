"""What the editor calls a function. C++ metadata decides that, and no asset holds it."""

from functools import cache
from pathlib import Path

from flxgate.text.identifiers import friendly


@cache
def _display_names() -> dict[tuple[str, str], str]:
    lines = Path(__file__).with_name("display_names.tsv").read_text(encoding="utf-8").splitlines()
    rows = ([*line.split("\t"), "", ""] for line in lines if not line.startswith("#"))
    return {(row[0].lower(), row[2]): row[1] or friendly(row[0]) for row in rows}


def engine_display_name(function: str, owner: str) -> str | None:
    names = _display_names()
    return names.get((function.lower(), owner)) or names.get((function.lower(), "")) or _operator(function)


_SYMBOLS = {
    "Add": "+",
    "Subtract": "-",
    "Multiply": "*",
    "Divide": "/",
    "Less": "<",
    "LessEqual": "<=",
    "Greater": ">",
    "GreaterEqual": ">=",
}
_OPERANDS = {
    "Double": "float",
    "Float": "float",
    "Int": "int",
    "Int64": "integer64",
    "Byte": "Byte",
    "Vector": "vector",
    "Vector2D": "vector2d",
    "DateTime": "DateTime",
    "Timespan": "Timespan",
}
_OPERAND_PAIRS = {left + right: (a, b) for left, a in _OPERANDS.items() for right, b in _OPERANDS.items()}


def _operator(function: str) -> str | None:
    """The maths library names its operators to a pattern: `Add_VectorFloat` is `vector + float`."""
    operation, _, operands = function.partition("_")
    if operation in ("And", "Or", "Xor", "Not") and operands in ("Int", "IntInt", "Int64", "Int64Int64"):
        return f"Bitwise {operation.upper()}"
    if operation in _SYMBOLS and operands in _OPERAND_PAIRS:
        return f" {_SYMBOLS[operation]} ".join(_OPERAND_PAIRS[operands])
    return None
