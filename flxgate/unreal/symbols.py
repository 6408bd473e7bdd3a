"""What a Blueprint class declares, and what its nodes and stored values use of other classes."""

from enum import StrEnum
from typing import NamedTuple

from flxgate.unreal.paths import object_name


class MemberKind(StrEnum):
    """Dispatchers, components and widgets count as variables, and events as functions."""

    VARIABLE = "variable"
    FUNCTION = "function"


class How(StrEnum):
    """What a node does with a name. The value is the verb that messages use."""

    CALL = "calls"
    GET = "gets"
    SET = "sets"
    BIND = "binds"
    CALL_DELEGATE = "broadcasts"
    IMPLEMENT = "implements"
    OVERRIDE = "overrides"
    READ = "uses"
    ENTRY = "picks"
    TAG = "names the tag"
    ROW = "names the row"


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


class Parameter(NamedTuple):
    """An input or a result of a function, or a node's pin for one."""

    name: str
    is_result: bool
    type: ValueType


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
    parameters: tuple[Parameter, ...] = ()
    """Of a function or an event that is declared here, and not merely overridden."""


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
    how: How
    pins: tuple[Parameter, ...]
    """Those of a call or an event that are linked."""
    sites: list[Site]


class CodeUse(NamedTuple):
    """Something that nodes know only by its name: a member that no Blueprint defines, an entry, a tag or a row."""

    how: How
    owner: str
    """The path of the class, struct, enum or table. Empty for the Blueprint's own class, and for a tag."""
    via: tuple[str, ...]
    """The members that lead from the owner to this one."""
    name: str
    sites: list[Site]


class WidgetTree(NamedTuple):
    """What a widget Blueprint has for its C++ parent to bind."""

    classes: dict[str, str]
    """By each widget's name."""
    animations: list[str]
    is_abstract: bool


class ClassSymbols(NamedTuple):
    """One Blueprint, as the rules that look across assets need it."""

    parents: list[str]
    """The parent class, then the interfaces."""
    members: list[Member]
    lists_all_variables: bool
    """False if the compiler may generate variables that nothing stored tells of."""
    uses: list[MemberUse]
    code_uses: tuple[CodeUse, ...] = ()
    widgets: WidgetTree | None = None


class Step(NamedTuple):
    """One property on the way to a stored value."""

    name: str
    type_name: str
    """Of its struct or enum, where the file says."""


class StoredValue(NamedTuple):
    """A place at which an asset stores a value."""

    owner: str
    """The class of the object, or the struct of a table's rows."""
    steps: tuple[Step, ...]
    entry: str = ""
    """The value, if it is an enum's entry."""
    native_path: str = ""
    """The value, if it names something in C++."""

    @property
    def names(self) -> list[str]:
        return [self.entry, object_name(self.native_path), *(name for step in self.steps for name in step)]


class Contents(NamedTuple):
    """What only decoding a whole asset tells."""

    values: list[StoredValue]
    rows: list[str] | None
    """None for anything but a table."""
    defined_tags: list[str]
