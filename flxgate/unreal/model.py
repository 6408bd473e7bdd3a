"""The objects that both readers produce."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeAlias, TypeVar

from flxgate.errors import ReadError
from flxgate.unreal.paths import object_name

T = TypeVar("T")

FORTNITE_MAIN = "601D1886AC644F84AA16D3DE0DEAC7D6"
"""The custom version that best tells which release saved a package."""

BLUEPRINT_MARK = "BlueprintSystemVersion"
"""A property that only a Blueprint stores."""
BLUEPRINT_SIGNS = ("ParentClass", "UbergraphPages", "FunctionGraphs")
"""An object without the mark is a Blueprint if its class's name ends in `Blueprint` and it has one of these.

The name alone is not enough, as a game's own class may be called `ShipBlueprint`.
"""


class Ref(NamedTuple):
    """A reference to an object.

    If that object is in the same asset, `target` is the object, and `path` leaves out the package's name.
    """

    path: str
    class_name: str = ""
    target: Object | None = None

    @property
    def name(self) -> str:
        return self.target.name if self.target else object_name(self.path)


class EnumValue(NamedTuple):
    """One entry of an enum. `enum` is empty where the file does not say which, as is usual in a dump."""

    enum: str
    entry: str


class FieldPath(str):
    """A reference to a property, as a gameplay attribute has. It reads as the property's name."""

    owner: Ref | None = None
    """The class that declares it."""


class Opaque(NamedTuple):
    """A value that flxgate cannot decode.

    `digest` is a hash of its bytes, so that an edit shows. It is empty if a mere resave could change those bytes.
    """

    type_name: str
    digest: str = ""
    size: int = 0
    raw_digest: str = ""
    """A hash of its bytes in any case. An edit elsewhere in the package may change it, by renumbering names."""
    raw: bytes = b""
    tables: Callable[[], Sequence[Mapping[int, str]]] = tuple
    """What a number among its bytes may stand for: the package's names, its objects and its soft paths."""


class Collection(NamedTuple):
    """A set or a map, which Unreal stores as what was added to and removed from its default.

    `added` holds (key, value) pairs. In a set each value is None.
    """

    added: list[tuple[Value, Value]]
    removed: list[Value]
    is_map: bool


class PinType(NamedTuple):
    """The type of a pin or a variable. Words are lower case, because Unreal's names ignore case."""

    category: str
    sub_category: str = ""
    object: Ref | None = None
    container: str = ""
    map_value: PinType | None = None
    is_reference: bool = False
    is_const: bool = False


class Struct(dict[str, "Value"]):
    """The stored properties of an object or a struct, by name.

    Unreal leaves out a property that has its default value, so the accessors give zero or empty for a missing one.
    They ignore the case of a name, and raise ReadError for a value of the wrong type.
    """

    type_name = ""
    _spellings: dict[str, str] | None = None

    def find(self, name: str) -> Value:
        if name in self:
            return self[name]
        if self._spellings is None:
            self._spellings = _spellings_of(tuple(self))
        spelling = self._spellings.get(name.lower())
        return None if spelling is None else self.get(spelling)

    def text(self, name: str) -> str:
        value = self.find(name)
        if value is None or isinstance(value, str):
            return value or ""
        return _expect(value, EnumValue, name).entry

    def name(self, name: str) -> str:
        """As `text`, but empty for `None`, which is how Unreal spells a name that is not set."""
        text = self.text(name)
        return "" if text == "None" else text

    def guid(self, name: str) -> str:
        """As `text`, but empty for a GUID of zeros, which is one that is not set."""
        text = self.text(name)
        return text if text.strip("0") else ""

    def integer(self, name: str) -> int:
        value = self.find(name) or 0
        return value if isinstance(value, int) else _expect(value, int, name)

    def flag(self, name: str) -> bool:
        return _expect(self.find(name) or False, bool, name)

    def ref(self, name: str) -> Ref | None:
        return as_ref(self.find(name), name)

    def target(self, name: str) -> Object | None:
        ref = self.ref(name)
        return ref.target if ref else None

    def struct(self, name: str) -> Struct:
        return _expect(self.find(name) or Struct(), Struct, name)

    def array(self, name: str) -> list[Value]:
        return _expect(self.find(name) or [], list, name)

    def structs(self, name: str) -> list[Struct]:
        return [_expect(item or Struct(), Struct, name) for item in self.array(name)]

    def targets(self, name: str) -> list[Object]:
        refs = (as_ref(item, name) for item in self.array(name))
        return [ref.target for ref in refs if ref and ref.target]

    def pairs(self, name: str) -> list[tuple[Value, Value]]:
        value = self.find(name)
        if isinstance(value, Collection):
            return value.added
        return [(pair[0], pair[1]) for pair in self.array(name) if isinstance(pair, list) and len(pair) == 2]

    def pin_type(self, name: str) -> PinType:
        return _expect(self.find(name) or PinType(""), PinType, name)


Value: TypeAlias = (
    "bool | int | float | str | Ref | EnumValue | Opaque | Collection | PinType | Struct | list[Value] | None"
)


@lru_cache(maxsize=4096)
def _spellings_of(names: tuple[str, ...]) -> dict[str, str]:
    """Shared, as most objects of a class store the same few properties."""
    return {name.lower(): name for name in names}


def _expect(value: object, kind: type[T], name: str) -> T:
    if not isinstance(value, kind):
        raise ReadError(f"the property {name} holds the wrong type of value")
    return value


def values_in(value: Value, *, with_removed: bool = False) -> Iterator[Value]:
    """It, and every value inside it. `with_removed` adds the keys that a set or a map takes out of its default."""
    pending = [value]
    while pending:
        yield (value := pending.pop())
        if isinstance(value, Struct):
            pending += value.values()
        elif isinstance(value, list):
            pending += value
        elif isinstance(value, Collection):
            pending += (side for pair in value.added for side in pair)
            pending += value.removed if with_removed else ()


def as_ref(value: Value, name: str) -> Ref | None:
    if not value:
        return None
    # A dump writes a soft reference as a plain string.
    if isinstance(value, str):
        return None if value == "None" else Ref(value)
    return _expect(value, Ref, name)


@dataclass(slots=True, eq=False)
class Pin:
    """One input or output of a graph's node.

    Each of `links` is another node's name and the id of its pin, as an id alone can repeat between nodes.
    """

    id: str
    name: str
    friendly_name: str
    is_output: bool
    type: PinType
    default: str
    original_default: str
    default_object: Ref | None
    links: list[tuple[str, str]]
    parent_id: str
    is_hidden: bool
    is_orphaned: bool
    is_advanced: bool = False

    @property
    def is_exec(self) -> bool:
        return self.type.category == "exec"


_class_name = lru_cache(maxsize=4096)(object_name)


class Object:
    """One Unreal object, such as a Blueprint, a graph or a node. `outer` is the object that contains it.

    A reader may leave its properties and pins undecoded until they are asked for.
    """

    def __init__(self, name: str, class_path: str = "", outer: Object | None = None) -> None:
        self.name = name
        self.class_path = class_path
        self.class_name = _class_name(class_path)
        self.outer = outer
        self.outer_path = ""
        """The path of an outer that is in another package, as an actor's level is under One File Per Actor."""
        self.children: list[Object] = []

    @cached_property
    def properties(self) -> Struct:
        return Struct()

    @cached_property
    def pins(self) -> list[Pin]:
        return []

    @property
    def is_default_subobject(self) -> bool:
        """Whether its outer's class made it, and not someone in the editor."""
        return False

    def undecoded(self) -> bytes:
        """What its class stores after the properties, a node's pins included. All of it, if it has no properties."""
        return b""

    @property
    def path(self) -> str:
        """The path inside its asset, such as `BP_Door:EventGraph.K2Node_Event_0`."""
        names = []
        current = self
        while current.outer:
            names.append(current.name)
            current = current.outer
        return f"{current.name}:{'.'.join(reversed(names))}" if names else current.name

    def descendants(self) -> Iterator[Object]:
        pending = self.children[::-1]
        while pending:
            current = pending.pop()
            yield current
            pending += current.children[::-1]


@dataclass(eq=False)
class Asset:
    """The objects of one file: a binary package, or a dump, which is the editor's T3D text.

    `main` is the object that the file is about, and `imports` are the objects that it needs from other packages.
    """

    objects: list[Object]
    main: Object | None
    package: str = ""
    """Its name, such as `/Game/Maps/Hall`, where the file records one."""
    file: str = ""
    is_selection: bool = False
    """Whether it is a dump of nodes copied from a graph. `main` is then a made-up graph that holds them."""
    has_leftovers: bool = False
    """Whether the compiler's temporary graphs may be among its objects, as in a dump."""
    engine: str = ""
    """The version of the editor that saved it, such as `5.4`, where the file records one."""
    predates_4_20: bool = False
    imports: list[Ref] = field(default_factory=list)
    names: Sequence[str] | None = None
    """A package's name table, which has every property's name."""
    custom_versions: Mapping[str, int] | None = None
    """None where the format does not record them."""
    recorded_titles: Callable[[], Mapping[str, list[tuple[str, str]]]] = dict
    """The titles that the editor saved, as (graph name, title) by node GUID."""
    metadata: Callable[[Object], Mapping[str, str]] = lambda item: {}
    """The editor's notes on an object, by their key."""
    registry_tags: Callable[[], Mapping[str, str]] = dict
    """The short facts that the editor saved about the asset, for its content browser."""
    bulk_data: Callable[[], Opaque | None] = lambda: None
    """Pixels, samples or vertices, which a package keeps after its objects."""
    compiled_members: Callable[[], Iterable[tuple[str, str]]] = list
    """The C++ members that its Blueprint used when it was last compiled, as (the type that declares it, name)."""
    fields_without_struct: Callable[[Object], Iterable[str]] = lambda generated_class: ()
    """The names of a generated class's properties that hold a struct, and do not say which."""

    @cached_property
    def blueprints(self) -> list[Object]:
        """Every Blueprint object: the asset itself, or one inside a map or a level sequence."""
        return [item for item in self.objects if self._may_be_blueprint(item) and _is_blueprint(item)]

    def _may_be_blueprint(self, item: Object) -> bool:
        # Going by the names first spares an asset whose properties cannot be decoded, and that is no Blueprint.
        is_marked_main = item is self.main and (self.names is None or BLUEPRINT_MARK in self.names)
        return is_marked_main or item.class_name.endswith("Blueprint")

    @property
    def destination(self) -> str:
        """Where a redirector leads."""
        ref = self.main.properties.ref("DestinationObject") if self.main else None
        return ref.path if ref else ""

    def class_defaults(self, blueprint: Object) -> Object | None:
        generated = blueprint.properties.ref("GeneratedClass")
        wanted = f"default__{generated.name if generated else blueprint.name + '_C'}".lower()
        return next((item for item in self.objects if item.name.lower() == wanted), None)


def _is_blueprint(item: Object) -> bool:
    if item.name.startswith("Default__"):
        return False
    signs = BLUEPRINT_SIGNS if item.class_name.endswith("Blueprint") else ()
    return any(name in item.properties for name in (BLUEPRINT_MARK, *signs))
