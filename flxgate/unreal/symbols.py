"""The rows of the two tables of names: what a file declares, and what it refers to.

C++, config, Blueprints and other assets all give these same rows. They are plain data, so the cache can keep them.
"""

import re
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from flxgate.unreal.paths import class_label, is_native, object_name
from flxgate.unreal.redirects import Redirect


class Sort(StrEnum):
    """What a name stands for. The value is the word that messages use."""

    PACKAGE = "package"
    MAP = "map"
    """One that is opened by its short name, or by its path in a plain string."""
    MODULE = "module"
    CLASS = "class"
    INTERFACE = "interface"
    STRUCT = "struct"
    ENUM = "enum"
    DELEGATE = "delegate"
    TABLE = "table"
    PROPERTY = "property"
    """In a Blueprint, also a dispatcher, a component or a widget."""
    FUNCTION = "function"
    EVENT = "event"
    MACRO = "macro"
    ENTRY = "enum entry"
    COMPONENT = "component"
    ROW = "row"
    TAG = "gameplay tag"
    CUE = "gameplay cue"
    # A reference has one of these sorts where its file does not say which of several it means.
    TYPE = "type"
    MEMBER = "member"
    WORD = "name"


TYPES = frozenset({Sort.TYPE, Sort.CLASS, Sort.INTERFACE, Sort.STRUCT, Sort.ENUM, Sort.DELEGATE})
FUNCTIONS = frozenset({Sort.FUNCTION, Sort.EVENT})
MEMBERS = {
    Sort.PROPERTY: {Sort.PROPERTY},
    Sort.FUNCTION: FUNCTIONS,
    Sort.EVENT: FUNCTIONS,
    Sort.MACRO: {Sort.MACRO},
    Sort.MEMBER: {Sort.PROPERTY, *FUNCTIONS},
    Sort.ENTRY: {Sort.ENTRY},
    Sort.ROW: {Sort.ROW},
}
"""By the sort of a reference to a member, the sorts of declaration that it can mean."""


class How(StrEnum):
    """What a file does with a name. The value is the verb that messages use."""

    DERIVE = "derives from"
    IMPORT = "references"
    SOFT = "softly references"
    IN_EDITOR = "references, in the editor only,"
    NAME = "names"
    START = "starts the game with"
    OPEN = "opens"
    BUILD_PATH = "builds a path from"
    LIST_TAGS = "takes tags from"
    CALL = "calls"
    GET = "gets"
    SET = "sets"
    BIND = "binds"
    HANDLE = "handles"
    CALL_DELEGATE = "broadcasts"
    IMPLEMENT = "implements"
    OVERRIDE = "overrides"
    READ = "uses"
    PICK = "picks"
    TAG = "names the tag"
    ROW = "names the row"
    PLAY = "plays"
    STORE_IN = "stores a value in"
    STORE_OF = "stores a value of"
    STORE = "stores"
    TAKE_OUT = "takes out of an inherited map"
    MAY_USE = "may use"


class Site(NamedTuple):
    """Where a reference is: a node among its asset's exports, or a line of C++ or config."""

    file: str
    """The export, inside the asset's own folder of them. Empty for C++ and config."""
    line: int | None
    node: str = ""
    guid: str = ""
    runs: bool = True


NO_SITE = Site("", None)
"""For what is in an asset as a whole."""


class ValueType(NamedTuple):
    """The type of a member or a pin, in the parts that are compared."""

    text: str
    """As an export writes it, or as C++ does without spaces."""
    container: str = ""
    categories: tuple[str, ...] = ("",)
    """One, or for a map the key's and the value's. An empty one is not known."""
    classes: tuple[str | None, ...] = (None,)
    """For each category its class, struct or enum: a path, a bare name from C++, or empty for the asset's own."""


def object_type(path: str) -> ValueType:
    """Of a pin that holds one object of a class."""
    return ValueType(class_label(object_name(path)) or "Self", "", ("object",), (path,))


class Parameter(NamedTuple):
    """An input or a result of a function, a macro or a delegate."""

    name: str
    is_result: bool
    type: ValueType
    needs_wire: bool = False
    is_expanded: bool = False
    """Whether a node has an exec pin for each of its values."""


RESULT, TARGET = "ReturnValue", "self"
"""The stored names of the pins that the editor shows as Return Value and Target."""
FLOW_PINS = ("execute", "then")
"""Those of a node's plain exec pins."""


class Form(Enum):
    """The ways in which the editor builds a node's pins from a declaration."""

    CALL = auto()
    PURE_CALL = auto()
    FREE_CALL = auto()
    """One that has exec pins or not, whatever the function: a message, or a call whose purity the user chose."""
    PARENT_CALL = auto()
    TASK = auto()
    MACRO = auto()
    EVENT = auto()
    OVERRIDE = auto()
    """A function's graph."""
    GET = auto()
    SET = auto()
    BREAK = auto()
    MAKE = auto()
    SPAWN = auto()
    """A property that is exposed on a node such as Spawn Actor or Create Widget."""
    BIND = auto()
    BROADCAST = auto()
    HANDLER = auto()
    """An event that is bound to a dispatcher, or to a function's delegate."""
    CREATE_EVENT = auto()


class Holds(Enum):
    """What would be lost with a pin."""

    LINK = auto()
    VALUE = auto()
    """One that is not its default."""
    MEMBERS = auto()
    """It is a struct that is split into pins of their own."""
    ORPHANED_LINK = auto()


class NodePin(NamedTuple):
    """A node's pin for a parameter or a property."""

    name: str
    is_result: bool
    type: ValueType
    holds: Holds
    members: tuple[str, ...] = ()
    """If it is split, those that are linked."""

    @property
    def is_exec(self) -> bool:
        return self.type.categories == ("exec",)

    @property
    def is_linked(self) -> bool:
        """Itself or, if it is split, through a member."""
        return self.holds is Holds.LINK or bool(self.members)


class NodeUse(NamedTuple):
    """What a node expects of the member that it names."""

    form: Form
    pins: tuple[NodePin, ...] = ()
    """Without those that are unlinked and at their defaults, which may come and go."""
    detail: str = ""
    """For a task, the class that has its outputs. For a handler, the function's parameter that it is bound to."""
    handler: tuple[str, str, str] | None = None
    """For Create Event, the name, the owner and the GUID of the function that it binds."""
    is_static: bool = False
    """Whether it is a call that shows no Target."""


class Member(NamedTuple):
    """A property, a function, an event, an enum's entry or a table's row."""

    sort: Sort
    name: str
    """As assets store it, so without a C++ property's `_DEPRECATED`."""
    line: int | None = None
    """In its header or, for a Blueprint's variable, in MEMBERS.txt."""
    type: ValueType | None = None
    """Of a property, or of a C++ function's result."""
    parameters: tuple[Parameter, ...] = ()
    guid: str = ""
    """Only a Blueprint's member has one."""
    scope: str = ""
    """For a local or a parameter, its function."""
    is_override: bool = False
    """Whether it only implements a function that a parent or an interface must declare."""
    specifiers: tuple[str, ...] = ()
    """In lower case, with those under `meta`. Some are implied, as `blueprintpure` is for a const getter.

    A Blueprint's member has those that limit its use, `private` or `protected`, and `part` if it is a
    component or a widget.
    """
    condition: str = ""
    """Of the `#if` blocks around it."""
    is_deprecated: bool = False

    @property
    def label(self) -> str:
        return shown_name(self.name)

    @property
    def is_editor_only(self) -> bool:
        return not {"WITH_EDITOR", "WITH_EDITORONLY_DATA"}.isdisjoint(self.condition.split(" && "))


MEMBER_NAME = re.compile(r"(.*)_\d+_([0-9A-Fa-f]{32})", re.DOTALL)
"""The stored name of a Blueprint struct's member: its label as it once was, a number, and its GUID."""


def shown_name(stored: str) -> str:
    return match[1] if (match := MEMBER_NAME.fullmatch(stored)) else stored


class WidgetTree(NamedTuple):
    """What a widget Blueprint has for its C++ parent to bind."""

    classes: dict[str, str]
    """By each widget's name."""
    animations: list[str]


class Type(NamedTuple):
    """Something that has members: a C++ class, interface, struct or enum, a Blueprint's class, or a table."""

    sort: Sort
    name: str
    """As assets store it: of C++ types, only an enum keeps its prefix letter."""
    line: int | None = None
    parents: tuple[str, ...] = ()
    """What it derives from, then its interfaces. C++ gives bare names, and assets give paths.

    A composite table's are the tables that it takes its rows from.
    """
    members: tuple[Member, ...] = ()
    lists_all_members: bool = True
    """False if the compiler may generate variables that nothing stored tells of."""
    specifiers: tuple[str, ...] = ()
    condition: str = ""
    widgets: WidgetTree | None = None
    cue: str = ""
    """For a gameplay cue's Blueprint, the tag that plays it."""
    parameters: tuple[Parameter, ...] | None = None
    """Of a delegate, if they could be read."""


class Reference(NamedTuple):
    """One name that a file uses."""

    sort: Sort
    how: How
    name: str
    """A package's or a type's path, a struct's bare name, a tag, or the name of a member."""
    owner: str = ""
    """For a member, the path or the bare name of the type to look in. Empty for a Blueprint's own class."""
    via: tuple[str, ...] = ()
    """The members that lead from the owner to this one, as `Weapon` does in `Weapon.Ammo`."""
    guid: str = ""
    """Of a member that a Blueprint defined."""
    scope: str = ""
    """For a local or a parameter, its function."""
    declared_in: tuple[str, ...] = ()
    """The C++ types that declared a member of this name when the asset was saved, where the asset tells."""
    node: NodeUse | None = None
    sites: tuple[Site, ...] = ()


class Component(NamedTuple):
    """One that a C++ constructor makes. Assets store its values under its name, and not under its variable's."""

    owner: str
    variable: str
    name: str
    line: int


class Symbols(NamedTuple):
    """The rows that one look at one file gives."""

    types: tuple[Type, ...] = ()
    references: tuple[Reference, ...] = ()
    tags: tuple[str, ...] = ()
    """The gameplay tags that it defines."""
    possible_tags: tuple[str, ...] = ()
    """Other strings in C++, which a project's own macro or helper may define as tags."""
    redirects: tuple[Redirect, ...] = ()
    """Those of tags, and those that C++ adds. Config's core redirects are read sooner, as exports depend on them."""
    ignores_config_tags: bool = False
    components: tuple[Component, ...] = ()
    found_at_start: tuple[str, ...] = ()
    """The paths among its references that a constructor loads, and that the cook therefore takes."""
    hooks_cook: bool = False
    """Whether it is C++ that may add to the cook."""


def path_reference(path: str, how: How, line: int | None = None) -> Reference:
    """For a path in a string, which may be of a package or of something in C++."""
    sort = Sort.PACKAGE
    if is_native(path):
        sort = Sort.TYPE if "." in path else Sort.MODULE
        path = path.partition(":")[0]
    return Reference(sort, how, path, sites=(Site("", line),) if line else ())
