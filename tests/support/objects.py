"""A description of an asset, which `package_writer` and `dump_writer` each turn into a file."""

import itertools
from dataclasses import dataclass, field
from typing import NamedTuple

_numbers = itertools.count(1)


def new_guid():
    return f"{next(_numbers) * 0x9E3779B97F4A7C15F39CC0605CEDC835 % 2**128:032X}"


class Name(str):
    pass


class Text(str):
    pass


class Guid(str):
    pass


class Soft(str):
    pass


class Single(float):
    pass


class Enum(NamedTuple):
    enum: str
    entry: str


class Import(NamedTuple):
    path: str
    kind: str = "Class"


class FieldPath(NamedTuple):
    """A property of a class, as a gameplay attribute holds one."""

    name: str
    owner: Import


class Struct:
    def __init__(self, type_name, /, **members):
        self.type_name = type_name
        self.members = members


class Native(NamedTuple):
    """A struct with a layout of its own."""

    type_name: str
    layout: str
    members: dict


class Raw(NamedTuple):
    """A struct with a layout of its own, as bytes and untagged values in a row."""

    type_name: str
    parts: list


class Map(NamedTuple):
    pairs: list
    removed: tuple = ()


class Set(NamedTuple):
    keys: list


class Fixed(NamedTuple):
    """A fixed-size array, by index."""

    elements: dict


class Flagged(NamedTuple):
    """A value whose tag has further flags, and the bytes that they call for. From Unreal 5.4 on."""

    value: object
    flags: int
    extra: bytes = b""


class Type(NamedTuple):
    category: str
    object: Import | None = None
    container: str = ""
    value: "Type | None" = None
    is_reference: bool = False


@dataclass(eq=False)
class Pin:
    name: str
    type: Type
    is_output: bool = False
    default: str = ""
    default_object: Import | None = None
    friendly: str = ""
    hidden: bool = False
    orphaned: bool = False
    parent: "Pin | None" = None
    id: str = field(default_factory=new_guid)
    links: list = field(default_factory=list)


@dataclass(eq=False)
class Obj:
    name: str
    kind: str
    properties: dict = field(default_factory=dict)
    children: list = field(default_factory=list)
    pins: list | None = None
    parent_class: Import | None = None
    title: str = ""
    rows: dict | None = None
    destination: Import | None = None
    outer: Import | None = None
    """For an actor in a file of its own, its level."""
    class_data: list = field(default_factory=list)
    """Bytes and untagged values, after the properties."""
    is_default_subobject: bool = False

    def __getitem__(self, pin_name):
        return self, next(pin for pin in self.pins if pin.name == pin_name)

    def walk(self):
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass
class Asset:
    package: str
    objects: list
    """The asset itself first. A dump holds only that one."""
    plugin_version: int | None = None
    searchable_names: dict = field(default_factory=dict)
    """Tags or rows, by the import of their struct or table."""
    metadata: dict = field(default_factory=dict)
    """The editor's notes on the asset itself."""
    editor_only: tuple = ()
    """Those of the packages that it names which the game does not use."""
    tags: dict = field(default_factory=dict)
    """What the editor saves for its content browser."""


def cells(x, y, z):
    return Native("IntVector", "iii", {"X": x, "Y": y, "Z": z})


def vector(x, y, z):
    return Native("Vector", "rrr", {"X": float(x), "Y": float(y), "Z": float(z)})
