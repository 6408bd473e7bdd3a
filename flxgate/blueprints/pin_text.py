"""The names and values of pins, as an export writes them."""

import math
import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from flxgate.blueprints.stored import StoredNode
from flxgate.errors import ReadError
from flxgate.text.defaults import has_known_defaults
from flxgate.text.identifiers import friendly, identifier, letters, one_line, quote
from flxgate.text.readable import Readable
from flxgate.text.shorthand import shortened
from flxgate.text.values import DEFAULT, inline
from flxgate.unreal.labels import Labels
from flxgate.unreal.model import Pin, PinType, Ref, Struct
from flxgate.unreal.paths import short_path
from flxgate.unreal.symbols import MEMBER_NAME
from flxgate.unreal.t3d.values import parse_value

_TEXTUAL = ("string", "text", "name")
_REFERENCES = ("object", "class", "softobject", "softclass", "interface")
_BOOL_PREFIX = re.compile(r"(?<![^_])b(?=[A-Z])")
_INTEGER = re.compile(r"[-+]?[0-9]{1,20}")


class PinWords(NamedTuple):
    """What a pin is called. The graph model's `Port` explains each."""

    name: str
    label: str
    caption: str


def pin_words(node: StoredNode, pin: Pin, labels: Labels) -> PinWords:
    words = _own_words(pin.name, pin.friendly_name, pin.type.category)
    may_be_internal = len(pin.name) > 35 or pin.name[:13] == "NewEnumerator"
    if may_be_internal and (labelled := _asset_label(node, pin, labels)):
        return PinWords(identifier(labelled) or words.name, words.label, labelled)
    if pin.parent_id and not pin.is_output:
        # An operator has no room to say which of its inputs was split, and labels a part just `X`.
        whole = _split_chain(node, pin)[0]
        if not letters(words.name).startswith((letters(whole.name), letters(pin_label(whole)))):
            return words._replace(name=identifier(f"{pin_label(whole)} {words.name}"))
    # An animation node puts its settings into these labels, as in `Clamp(Alpha, 0.5, 1.0)`.
    if pin.friendly_name and pin.name in ("Alpha", "PlayRate") and "AnimGraphNode" in node.kind:
        return words._replace(name=identifier(friendly(pin.name)))
    return words


@lru_cache(maxsize=16384)
def _own_words(name: str, friendly_name: str, category: str) -> PinWords:
    label = written = friendly(friendly_name or name, category == "bool")
    if name == "Output_Get":
        return PinWords(name, label, "")
    # Editors differ in how they space a label, and in whether it keeps the `b` of a struct's bool.
    bare = _BOOL_PREFIX.sub("", name) if category == "bool" else name
    if letters(label) in (letters(name), letters(bare)):
        written = friendly(bare)
    is_blank = category == "exec" and label in ("Execute", "Then")
    return PinWords(identifier(written) or identifier(name) or "Pin", label, "" if is_blank else label)


def _asset_label(node: StoredNode, pin: Pin, labels: Labels) -> str | None:
    """For a pin that stands for a member of a Blueprint struct, or an entry of a Blueprint enum."""
    name = pin.name
    if len(name) > 35 and (path := _labelled_path(node, pin, labels)):
        root, members = path
        return " ".join([pin_label(root) if root else "", *members])
    if name.startswith("NewEnumerator") and (enum := node.properties.ref("Enum")):
        return labels.entry(enum.path, name)
    return None


def member_path(node: StoredNode, pin: Pin, labels: Labels) -> list[str]:
    """The struct members that lead from a split pin to this part of it."""
    chain = _split_chain(node, pin)
    return [_member_label(parent, child, labels) for parent, child in pairwise(chain)]


def pin_label(pin: Pin) -> str:
    return friendly(pin.friendly_name or pin.name, pin.type.category == "bool")


def _split_chain(node: StoredNode, pin: Pin) -> list[Pin]:
    chain = [pin]
    while chain[0].parent_id:
        parent = next((other for other in node.pins if other.id == chain[0].parent_id), None)
        if parent is None or parent in chain:
            break
        chain.insert(0, parent)
    return chain


def _member_label(parent: Pin, child: Pin, labels: Labels) -> str:
    struct = parent.type.object.path if parent.type.object else ""
    return labels.member(struct, child.name.removeprefix(f"{parent.name}_")).label


def _labelled_path(node: StoredNode, pin: Pin, labels: Labels) -> tuple[Pin | None, list[str]] | None:
    """For a member of a Blueprint struct, whose stored label may be out of date: its root pin and labels."""
    root = _split_chain(node, pin)[0]
    members = [friendly(label) for label in member_path(node, pin, labels)]
    if MEMBER_NAME.fullmatch(root.name):
        struct = node.properties.ref("StructType")
        label = labels.member(struct.path if struct else "", root.name).label
        return None, [friendly(label, root.type.category == "bool"), *members]
    return (root, members) if members and re.search(r"_\d+_[0-9A-F]{32}", pin.name) else None


def pin_literal(pin: Pin, labels: Labels) -> str:
    """The value of an input that has no link."""
    category = pin.type.category
    if pin.default_object:
        return _path_text(pin.default_object)
    if pin.default:
        return literal(pin.default, pin.type, labels)
    if pin.name == "self" or pin.type.sub_category == "self":
        return "<self>"
    # A value that was cleared is not the default.
    if pin.original_default and category in ("string", "name"):
        return '""'
    if pin.original_default not in ("", "None") and category in _REFERENCES:
        return "None"
    return DEFAULT


def literal(text: str, pin_type: PinType, labels: Labels) -> str:
    """One spelling for each value, since the editor writes `1`, `1.0` and `1.000000` by turns."""
    category = pin_type.category
    if pin_type.container or category == "struct":
        return _compound(text, pin_type, labels)
    if category in _TEXTUAL:
        return quote(text)
    if category == "bool" and text.lower() in ("true", "false"):
        return text.lower()
    if category in ("byte", "enum") and pin_type.object:
        entry = text.rpartition("::")[2]
        label = labels.entry(pin_type.object.path, entry) or entry
        return f"{identifier(pin_type.object.name)}::{label if label.isidentifier() else quote(label)}"
    if category in ("int", "int64", "byte") and _INTEGER.fullmatch(text):
        return str(int(text))
    if category in _REFERENCES and (text == "None" or text.startswith("/")):
        return _path_text(Ref(text))
    return _real(text) or quote(text)


def _path_text(ref: Ref) -> str:
    return one_line(ref.target.name if ref.target else short_path(ref.path)).strip() or "None"


@lru_cache(maxsize=4096)
def _real(text: str) -> str:
    try:
        number = float(text.removesuffix("f"))
    except ValueError:
        return ""
    return repr(number + 0.0) if math.isfinite(number) else ""


def _compound(text: str, pin_type: PinType, labels: Labels) -> str:
    if not text.startswith("("):
        # Vectors and rotators are `0, 0, 0`, and transforms three of those with bars between.
        groups = [[_real(part) for part in group.split(",")] for group in text.split("|")]
        if all(all(group) for group in groups):
            return "(" + " | ".join(", ".join(group) for group in groups) + ")"
        return quote(text)
    try:
        value = parse_value(text)
    except ReadError:
        return quote(text)
    readable, struct = Readable(labels), pin_type.object or Ref("")
    if isinstance(value, Struct) and not pin_type.container and shortened(value) is None:
        # The text does not name its type, which tells what is noise and what is the default.
        is_known = has_known_defaults(struct.name)
        readable.is_terse = is_known
        members = readable.struct(value, struct.path, owner=struct.name, is_whole=is_known)
        return inline(members or DEFAULT)
    return inline(readable.value(value, struct.path))
