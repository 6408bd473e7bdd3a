"""Every question that the store can put to a file. Each imports its parser when it runs, as a warm check needs none."""

import re
import zlib
from typing import BinaryIO

from flxgate import limits
from flxgate.index.records import Survey
from flxgate.index.store import Reader
from flxgate.project.descriptor import Descriptor, parse_descriptor
from flxgate.rooms.document import RoomDocument, read_document
from flxgate.rooms.settings import Sizes
from flxgate.snapshot.base import read_text, refuse_conflicts
from flxgate.unreal.cook_settings import CookSettings, read_cook_settings
from flxgate.unreal.redirects import Redirect
from flxgate.unreal.symbols import Symbols, Type

# A package keeps the number at the end of a name apart from the name, and adds a suffix to a delegate's.
_SUFFIX = re.compile(r"(?:_\d++|__delegatesignature)\Z")


def name_hash(name: str) -> bytes:
    """What NAMES keeps of a name. A chance match costs only the time to decode one asset."""
    return zlib.crc32(_SUFFIX.sub("", name.rpartition("::")[2].lower()).encode(errors="replace")).to_bytes(4)


def _survey(stream: BinaryIO, path: str) -> Survey:
    from flxgate.index.survey_reader import survey_stream

    return survey_stream(stream, path)


def _names(stream: BinaryIO, _: str) -> bytes:
    from flxgate.unreal.package.header import Header

    return b"".join(map(name_hash, Header(stream).names))


def _values(stream: BinaryIO, path: str) -> Symbols:
    from flxgate.index.library import read_asset
    from flxgate.unreal.contents import read_values

    return read_values(read_asset(stream, path))


def _table(stream: BinaryIO, path: str) -> Symbols:
    from flxgate.index.library import read_asset
    from flxgate.unreal.contents import read_table

    return read_table(read_asset(stream, path))


def _struct(stream: BinaryIO, path: str) -> Symbols:
    from flxgate.index.library import read_asset
    from flxgate.unreal.contents import read_struct

    return read_struct(read_asset(stream, path))


def _types(stream: BinaryIO, _: str) -> list[Type]:
    from flxgate.unreal.cpp.headers import read_header

    return read_header(refuse_conflicts(_text(stream)))


def _outline(stream: BinaryIO, path: str) -> dict[str, list[str]]:
    outline = {}
    for item in _types(stream, path):
        types = (member.type for member in item.members if member.type)
        held = {name for kind in types for name in kind.classes if name and not re.search(f"[UA]{name}", kind.text)}
        outline[item.name.lower()] = [name.lower() for name in (*(item.parents or [""]), *sorted(held))]
    return outline


def _member_names(stream: BinaryIO, path: str) -> bytes:
    return b"".join(name_hash(member.name) for item in _types(stream, path) for member in item.members)


def _strings(stream: BinaryIO, path: str) -> Symbols:
    from flxgate.unreal.cpp.literals import read_literals
    from flxgate.unreal.ini_symbols import read_ini_symbols

    return read_ini_symbols(_text(stream), path) if path.lower().endswith(".ini") else read_literals(_text(stream))


def _redirects(stream: BinaryIO, _: str) -> list[Redirect]:
    from flxgate.unreal.redirect_lines import read_redirects

    return read_redirects(_text(stream))


def _cook_settings(stream: BinaryIO, _: str) -> CookSettings:
    return read_cook_settings(_text(stream))


def _descriptor(stream: BinaryIO, _: str) -> Descriptor:
    return parse_descriptor(_text(stream))


def _target_plugins(stream: BinaryIO, _: str) -> list[str]:
    lines = re.findall(r"\b(?:Enable|Additional)Plugins\b[^;]*+", _text(stream))
    return [name.lower() for line in lines for name in re.findall(r'"(\w++)"', line)]


def _label(stream: BinaryIO, path: str) -> tuple[str, bool]:
    from flxgate.index.library import read_asset

    label = read_asset(stream, path).main
    if label is None:
        return "", False
    return label.properties.struct("Rules").text("CookRule").lower(), label.properties.flag("bLabelAssetsInMyDirectory")


def _actor_label(stream: BinaryIO, path: str) -> str:
    from flxgate.index.library import read_asset

    actors = (item for item in read_asset(stream, path).objects if item.outer_path)
    return next((item.properties.text("ActorLabel") or item.name for item in actors), "")


def _measures(stream: BinaryIO, path: str) -> dict[str, float]:
    from flxgate.index.library import read_asset
    from flxgate.unreal.measures import read_measures

    return read_measures(read_asset(stream, path))


def _set_properties(stream: BinaryIO, path: str) -> dict[str, bool]:
    from flxgate.index.library import read_asset
    from flxgate.unreal.contents import read_set_properties

    return read_set_properties(read_asset(stream, path))


def _holders(stream: BinaryIO, path: str) -> dict[str, list[str]]:
    from flxgate.index.library import read_asset
    from flxgate.unreal.holders import read_holders

    return read_holders(read_asset(stream, path))


def _mentions(stream: BinaryIO, _: str) -> list[str]:
    from flxgate.unreal.mentions import read_mentions

    return read_mentions(stream)


def _room_sizes(stream: BinaryIO, _: str) -> Sizes:
    from flxgate.rooms.ini_settings import read_sizes

    return read_sizes(refuse_conflicts(_text(stream)))


def _room_classes(stream: BinaryIO, _: str) -> list[str]:
    from flxgate.rooms.ini_settings import default_room_classes

    return default_room_classes(_text(stream))


def _room_file(stream: BinaryIO, _: str) -> RoomDocument:
    return read_document(refuse_conflicts(read_text(stream, limits.SETTINGS_FILE_BYTES)))


def _text(stream: BinaryIO) -> str:
    # Comments are often in a local code page, and nothing here needs those.
    return read_text(stream, limits.SETTINGS_FILE_BYTES, "replace")


SURVEY = Reader("surveys", Survey, _survey, 0.0005)
NAMES = Reader("names", bytes, _names, 0.001)
"""A package's name table, as one hash after another."""
VALUES = Reader("values", Symbols, _values, 0.01)
TABLE = Reader("tables", Symbols, _table, 0.01)
STRUCT = Reader("structs", Symbols, _struct, 0.002)
OUTLINE = Reader("header-outlines", dict[str, list[str]], _outline, 0.002)
"""For each type in a header, its parent, its interfaces and the types that it holds by value, all in lower case.

Every check needs this much of every header.
"""
MEMBER_NAMES = Reader("header-members", bytes, _member_names, 0.002)
"""The names of a header's members, hashed likewise."""
TYPES = Reader("header-types", list[Type], _types, 0.002)
STRINGS = Reader("strings", Symbols, _strings, 0.001)
"""What the literals of a C++ file, or the values of an ini file, name."""
REDIRECTS = Reader("redirects", list[Redirect], _redirects, 0.001)
COOK_SETTINGS = Reader("cook-settings", CookSettings, _cook_settings, 0.001)
DESCRIPTOR = Reader("descriptors", Descriptor, _descriptor, 0.0002)
TARGET_PLUGINS = Reader("targets", list[str], _target_plugins, 0.0002)
"""In lower case, the plugins that a `.Target.cs` may turn on."""
LABEL = Reader("labels", tuple[str, bool], _label, 0.002)
"""A primary asset label's cook rule, and whether that covers its folder."""
ACTOR_LABEL = Reader("actor-labels", str, _actor_label, 0.002)
MEASURES = Reader("measures", dict[str, float], _measures, 0.001)
SET_PROPERTIES = Reader("set-properties", dict[str, bool], _set_properties, 0.002)
HOLDERS = Reader("holders", dict[str, list[str]], _holders, 0.01)
MENTIONS = Reader("mentions", list[str], _mentions, 0.005)
ROOM_FILE = Reader("room-files", RoomDocument, _room_file, 0.001)
ROOM_SIZES = Reader("room-sizes", Sizes, _room_sizes, 0.001)
ROOM_CLASSES = Reader("room-classes", list[str], _room_classes, 0.001)
