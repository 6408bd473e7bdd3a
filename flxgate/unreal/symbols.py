"""What a Blueprint class declares, and what its nodes use of other classes."""

from enum import StrEnum
from typing import NamedTuple


class MemberKind(StrEnum):
    """Dispatchers, components and widgets count as variables, and events as functions."""

    VARIABLE = "variable"
    FUNCTION = "function"


class Site(NamedTuple):
    """Where a node is among its asset's exports."""

    file: str
    line: int | None
    node: str
    guid: str
    runs: bool


class ValueType(NamedTuple):
    """The type of a variable or a pin, in the parts that are compared."""

    text: str
    """As an export writes it."""
    container: str
    categories: tuple[str, ...]
    """One, or for a map the key's and the value's."""
    classes: tuple[str | None, ...]
    """The path of each one's class, struct or enum, if it has one. Empty for the asset's own class."""


class Member(NamedTuple):
    """A variable or a function that a Blueprint has."""

    kind: MemberKind
    name: str
    guid: str = ""
    scope: str = ""
    """For a local or a parameter, its function."""
    type: ValueType | None = None
    """Set for a variable of the My Blueprint panel, and for a local."""
    line: int | None = None
    """In MEMBERS.txt."""


class MemberUse(NamedTuple):
    """A member that nodes get, set, call, bind or implement."""

    kind: MemberKind
    owner: str
    """The class's path. Empty for the Blueprint's own."""
    scope: str
    """For a local or a parameter, its function."""
    name: str
    guid: str
    type: ValueType | None
    """What the nodes take a variable for."""
    sites: list[Site]


class ClassSymbols(NamedTuple):
    """One Blueprint, as the rules that look across assets need it."""

    parents: list[str]
    """The parent class, then the interfaces."""
    members: list[Member]
    lists_all_variables: bool
    """False if the compiler may generate variables that nothing stored tells of."""
    uses: list[MemberUse]
