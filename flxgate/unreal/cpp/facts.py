"""What C++ files say, as plain data. This module imports no parser, so a warm check can use it."""

from enum import StrEnum
from typing import NamedTuple


class Sort(StrEnum):
    """What a reflected declaration is. The value is the word that messages use."""

    CLASS = "class"
    INTERFACE = "interface"
    STRUCT = "struct"
    ENUM = "enum"
    DELEGATE = "delegate"
    PROPERTY = "property"
    FUNCTION = "function"
    EVENT = "event"
    ENTRY = "enum entry"

    @property
    def kin(self) -> "tuple[Sort, ...]":
        """The sorts that can stand in for it: a function can become an event."""
        return (Sort.FUNCTION, Sort.EVENT) if self in (Sort.FUNCTION, Sort.EVENT) else (self,)


class CodeMember(NamedTuple):
    """A property, a function, an event or an enum's entry."""

    sort: Sort
    name: str
    """As assets store it, so without a property's `_DEPRECATED`."""
    line: int
    type: str = ""
    """A property's type, or a function's result and parameters, without spaces. An entry has none."""
    specifiers: tuple[str, ...] = ()
    """In lower case, with those under `meta`. One that is set to false is left out."""
    condition: str = ""
    """Of the `#if` blocks around it."""
    is_deprecated: bool = False

    @property
    def binds_widget(self) -> bool:
        return "bindwidget" in self.specifiers

    @property
    def binds_animation(self) -> bool:
        return "bindwidgetanim" in self.specifiers

    @property
    def is_optional(self) -> bool:
        return any(word.startswith("optional") or word.endswith("optional") for word in self.specifiers)


class CodeType(NamedTuple):
    """A reflected class, interface, struct, enum or delegate."""

    sort: Sort
    name: str
    """As assets store it: only an enum keeps its prefix letter."""
    line: int
    parents: tuple[str, ...] = ()
    """The class or struct that it derives from, then its interfaces, named likewise."""
    members: tuple[CodeMember, ...] = ()
    overrides: tuple[str, ...] = ()
    """The functions that it overrides, which a parent must therefore declare."""
    specifiers: tuple[str, ...] = ()
    condition: str = ""


class Literal(NamedTuple):
    """A name in a string literal or an ini value."""

    text: str
    line: int


class Mentions(NamedTuple):
    """What the strings of one C++ or ini file name."""

    paths: tuple[Literal, ...] = ()
    """Of packages, and of what is in them."""
    partial_paths: tuple[Literal, ...] = ()
    """The starts of paths that are completed at run time."""
    defined_tags: tuple[Literal, ...] = ()
    requested_tags: tuple[Literal, ...] = ()
    possible_tags: tuple[str, ...] = ()
    """Other strings, which a project's own macro or helper may define as tags."""
    tag_redirects: tuple[tuple[str, str], ...] = ()
    redirected: tuple[str, ...] = ()
    """In a file that adds core redirects, the last part of each name that it may redirect."""
