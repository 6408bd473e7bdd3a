"""Parses one C++ declaration with tree-sitter. A declaration that has any error gives None."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import tree_sitter_cpp
from tree_sitter import Language, Node, Parser

from flxgate import limits

# A parser would need the engine's headers to know that these expand to nothing that matters here.
_DECORATION = re.compile(
    r"\b(?:\w+_API|FORCE(?:NO)?INLINE\w*+|UE_[A-Z_]++|PRAGMA_\w++|RESTRICT|IN|OUT)\b\s*+(?=[\w\[*&])"
)
_CLASS_DECORATION = re.compile(r"^(\s*+(?:class|struct)\s++)(?:[A-Z0-9_]++\s++(?!final\b)(?=\w))++")
_ENUM_DECORATION = re.compile(r"^(\s*+enum\s++(?:class\s++)?)\w+_API(?=\s++\w)")
_NAMES = ("field_identifier", "identifier")


class Variable(NamedTuple):
    """A function's parameter."""

    name: str
    type: str
    is_reference: bool = False
    is_const: bool = False


class Function(NamedTuple):
    """Its types are without spaces, `const` and `&`."""

    name: str
    result: str
    parameters: list[Variable]
    is_static: bool


def parse_head(text: str) -> tuple[str, list[str]] | None:
    """The name and the parents in `class X : public Y`."""
    node = _parse(_CLASS_DECORATION.sub(r"\1", _DECORATION.sub("", text)) + "{};")
    if node is None or node.type not in ("class_specifier", "struct_specifier"):
        return None
    name = node.child_by_field_name("name")
    bases = [base for clause in node.children if clause.type == "base_class_clause" for base in clause.named_children]
    parents = [_text(base).rpartition("::")[2] for base in bases if base.type != "access_specifier"]
    return (_text(name), parents) if name else None


def parse_enum(text: str) -> tuple[str, list[tuple[str, int]]] | None:
    """Its name, and each entry with its place in the text."""
    node = _parse(_ENUM_DECORATION.sub(lambda match: match[1].ljust(len(match[0])), text) + ";")
    name, body = (node and node.child_by_field_name(part) for part in ("name", "body"))
    if node is None or node.type != "enum_specifier" or name is None or body is None:
        return None
    return _text(name), [(_text(entry.children[0]), entry.start_byte) for entry in body.named_children]


def parse_property(text: str) -> list[tuple[str, str]] | None:
    """Each name with its type. `float A, B` declares two."""
    node = _parse_member(text)
    if node is None:
        return None
    found = []
    for declarator in node.children_by_field_name("declarator"):
        *wrappers, name = _unwrapped(declarator)
        if name.type not in _NAMES or any(item.type == "function_declarator" for item in wrappers):
            return None
        found.append((_text(name), _type(node, wrappers)))
        if len(found[-1][1]) > limits.CPP_TYPE_CHARACTERS:
            return None
    return found or None


def parse_function(text: str) -> Function | None:
    node = _parse_member(text)
    declarator = node and node.child_by_field_name("declarator")
    if node is None or declarator is None:
        return None
    *wrappers, name = _unwrapped(declarator)
    listed = wrappers[-1].child_by_field_name("parameters") if wrappers else None
    if listed is None or name.type not in _NAMES:
        return None
    is_static = any(_text(child) == "static" for child in node.children if child.type == "storage_class_specifier")
    return Function(_text(name), _type(node, wrappers), list(map(_parameter, listed.named_children)), is_static)


def _parameter(node: Node) -> Variable:
    declarator = node.child_by_field_name("declarator")
    wrappers = list(_unwrapped(declarator)) if declarator else []
    # In `const UObject*& Out` it is the object that is const, and not the pointer that is passed.
    holder = next((item for item in wrappers if item.type == "pointer_declarator"), node)
    return Variable(
        _text(wrappers[-1]) if wrappers and wrappers[-1].type in _NAMES else "",
        _type(node, wrappers),
        any(item.type.endswith("reference_declarator") for item in wrappers),
        any(child.type == "type_qualifier" and _text(child) == "const" for child in holder.children),
    )


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_cpp.language()))


def _parse(text: str) -> Node | None:
    root = _parser().parse(text.encode(errors="replace")).root_node
    return root.named_children[0] if not root.has_error and root.named_child_count == 1 else None


def _parse_member(text: str) -> Node | None:
    holder = _parse(f"struct _ {{{_DECORATION.sub('', text)};}};")
    body = holder and holder.child_by_field_name("body")
    members = [item for item in body.named_children if item.type != "access_specifier"] if body else []
    return members[0] if len(members) == 1 and members[0].type == "field_declaration" else None


def _unwrapped(declarator: Node) -> Iterator[Node]:
    """From the outside in: each `*`, `&`, `[]` and `()`, and then the name."""
    node: Node | None = declarator
    while node is not None:
        yield node
        is_reference = node.type == "reference_declarator"
        node = node.named_children[-1] if is_reference else node.child_by_field_name("declarator")


def _type(declaration: Node, wrappers: list[Node]) -> str:
    base = declaration.child_by_field_name("type")
    text = re.sub(r"\b(?:class|struct|enum|const)\b|\s", "", _text(base)) if base else ""
    return text + "*" * sum(item.type.endswith("pointer_declarator") for item in wrappers)


def _text(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")
