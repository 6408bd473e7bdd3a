"""Turns an asset's objects into plain values, and keeps count of which of them the text has yet to tell of."""

from collections import Counter
from collections.abc import Collection as Many
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property

from flxgate import limits
from flxgate.assets.parts import make_item
from flxgate.assets.undecoded import data_item
from flxgate.errors import ReadError
from flxgate.text import noise
from flxgate.text.identifiers import UniqueNames, natural_order
from flxgate.text.items import Item, told
from flxgate.text.readable import Readable, arranged, is_numbers
from flxgate.text.shorthand import curve_keys
from flxgate.text.values import inline
from flxgate.unreal.labels import Labels
from flxgate.unreal.library import Library
from flxgate.unreal.model import Asset, Object, Ref, Struct, Value, values_in
from flxgate.unreal.opaque import short_hash
from flxgate.unreal.paths import class_label, short_path
from flxgate.unreal.plain import CLASS_KEY, Keyed, Plain, Word

_DEEPEST_SUBOBJECT = 24
_MOST_NUMBERS = 512
_BYTES_PER_VALUE = 100
# A script makes these from properties that the text shows, and the editor numbers them anew in each save.
_DYNAMIC_MATERIAL = "MaterialInstanceDynamic"

_Places = dict[tuple[Object | None, str], Object]
"""Objects by their outer and their name."""


def stored(item: Object) -> Struct:
    """Its properties. One that cannot be decoded has none, and the text says so with its size."""
    try:
        return item.properties
    except ReadError:
        return Struct()


def inner_name(item: Object) -> str:
    """Its path from the asset, which stays the same when that is renamed."""
    return item.path.partition(":")[2] or item.name


class Describer(Readable):
    """Describes the objects of one asset. A subobject that only one property uses is written there.

    `names` is what references call the objects that have a place of their own in the text.
    """

    def __init__(self, asset: Asset, library: Library, *, is_terse: bool) -> None:
        super().__init__(Labels(asset, library))
        self.is_terse = is_terse
        self.asset = asset
        self._done: set[Object] = set()
        self._hidden: set[Object] = set()
        self._wanted: list[Object] = []
        self._data: list[Item] = []
        self._repeated_values = 0
        self.hide(item for item in asset.objects if noise.is_unseen(item.class_name) and item is not asset.main)
        # A Blueprint inside another asset, such as a sequence's director, has a view of its own.
        self.hide(item for item in asset.blueprints if item is not asset.main)

    def hide(self, items: Iterable[Object | None]) -> None:
        """For objects that the text leaves out, with all that is inside them."""
        for item in items:
            if item and item not in self._hidden:
                self._hidden.update((item, *item.descendants()))

    def settle(self, item: Object) -> None:
        """For an object that a view has told of in its own words."""
        self._done.add(item)

    def members(self, item: Object, *, role: str = "", without: Many[str] = (), depth: int = 0) -> dict[str, Plain]:
        """An object's properties. `role` is the part it plays, which `noise` may know more of than of its class."""
        if item in self._done:
            self._count_repeat(item)
        self._done.add(item)
        role = role or role_of(item) or (noise.MODIFIER if _is_modifier(item) else "")
        unwanted = noise.noise_of(role).union(without)
        members = self.struct(arranged(stored(item), unwanted), depth=depth, owner=item.class_name)
        if role == noise.GRAPH_NODE:
            with suppress(ReadError):
                return members | _pins(item, self._by_place)
        if role in (noise.ACTOR, noise.COMPONENT) and stored(item):
            return members  # The level knows which of their bytes matter.
        if not (noise.has_derived_class_data(item.class_name) and _is_readable(item)):
            self.note_data(item, item.undecoded())
        return members

    def _count_repeat(self, item: Object) -> None:
        """Objects that are written at each use can make a small file's text grow without end."""
        values = list(values_in(stored(item)))
        size = len(item.undecoded()) + sum(len(value) for value in values if isinstance(value, str))
        self._repeated_values += len(values) + size // _BYTES_PER_VALUE
        if self._repeated_values > limits.REPEATED_VALUES:
            raise ReadError(f"its objects share each other so often that over {limits.REPEATED_VALUES:,} values repeat")

    def note_data(self, item: Object, data: bytes) -> None:
        if data.strip(b"\0"):
            what = f"data of {class_label(item.class_name)}"
            self._data.append(data_item(inner_name(item) if item.outer else "", what, len(data), short_hash(data)))

    def take_data(self) -> list[Item]:
        """What could not be decoded of the objects that were described since this was last asked."""
        data, self._data = self._data, []
        return data

    def wanted_objects(self) -> Iterator[Item]:
        """The objects that references have named so far, and that have no place yet."""
        while self._wanted:
            wanted, self._wanted = sorted(dict.fromkeys(self._wanted), key=lambda item: natural_order(item.path)), []
            yield from (self._object_item(item) for item in wanted if item not in self._done)

    def other_objects(self) -> list[Item]:
        """Also those that only undecoded bytes refer to."""
        items = list(self.wanted_objects())
        for item in sorted(self.asset.objects, key=lambda item: natural_order(item.path)):
            if item not in self._done and item not in self._hidden and item not in self._uses.by_noise_alone:
                items += [self._object_item(item), *self.wanted_objects()]
        return sorted(items, key=lambda item: natural_order(item.id))

    def _member(self, owner: str, name: str, value: Value, type_hint: str, depth: int, is_whole: bool) -> Plain:
        if name in noise.bulky_of(owner):
            return self._hashed(value, depth - 1)
        written = super()._member(owner, name, value, type_hint, depth, is_whole)
        # An object that its owner's class makes, and that no one has changed, is stored on some saves only.
        is_classes = isinstance(value, Ref) and value.target and value.target.is_default_subobject
        return {} if is_classes and isinstance(written, dict) and len(written) == 1 else written

    def _array(self, values: list[Value], type_hint: str, depth: int) -> Plain:
        if len(values) > _MOST_NUMBERS and all(map(is_numbers, values)) and not curve_keys(values):
            return _summary([self.value(value, type_hint, depth + 1) for value in values])
        return super()._array(values, type_hint, depth)

    def _hashed(self, value: Value, depth: int) -> Plain:
        target = value.target if isinstance(value, Ref) else None
        if target is None:
            return _summary(self.value(value, "", depth + 1)) if value else None
        limits.check_nesting(depth, "its objects")
        inside = sorted([target, *target.descendants()], key=lambda item: natural_order(item.path))
        self.names.update((item, item.class_name) for item in inside)
        earlier, contents = self.take_data(), [self.members(item, depth=depth + 1) for item in inside]
        self._data = earlier
        return Word(f"<{class_label(target.class_name)}, hash {short_hash(ascii(contents).encode())}>")

    def _subobject(self, target: Object, depth: int) -> Plain:
        if target.class_name == _DYNAMIC_MATERIAL:
            parent = stored(target).ref("Parent")
            return Word(
                f"<dynamic instance of {short_path(parent.path) if parent and not parent.target else 'another'}>"
            )
        if target not in self._done and target not in self._hidden:
            if self._uses.counts[target] <= 1 and depth < _DEEPEST_SUBOBJECT and not role_of(target):
                return {CLASS_KEY: Word(class_label(target.class_name)), **self.members(target, depth=depth + 1)}
            self._wanted.append(target)
        return Word("self" if target is self.asset.main else inner_name(target))

    def _object_item(self, item: Object) -> Item:
        name, class_name = inner_name(item), class_label(item.class_name)
        members, fields = self.members(item), [told("Class", class_name)]
        return make_item("object", name, f"object {class_name} {name}", members, fields=fields)

    @cached_property
    def _by_place(self) -> _Places:
        return {(item.outer, item.name): item for item in self.asset.objects}

    @cached_property
    def _uses(self) -> "_Uses":
        return _Uses(item for item in self.asset.objects if item not in self._hidden)


class _Uses:
    """How many properties refer to each object, not counting those of the objects inside it."""

    def __init__(self, objects: Iterable[Object]) -> None:
        self.counts: Counter[Object] = Counter()
        in_noise: set[Object] = set()
        for item in objects:
            role = noise.COMPONENT if "Component" in item.class_name else noise.MODIFIER if _is_modifier(item) else ""
            unwanted = noise.noise_of(item.class_name, role)
            for name, value in stored(item).items():
                targets = (target for target in _targets(value) if not _is_inside(item, target))
                (in_noise if name in unwanted else self.counts).update(targets)
        unused = (item for item in in_noise if item not in self.counts)
        self.by_noise_alone = {inner for item in unused for inner in (item, *item.descendants())}


def _targets(value: Value) -> Iterator[Object]:
    return (each.target for each in values_in(value) if isinstance(each, Ref) and each.target)


def _is_inside(item: Object | None, other: Object) -> bool:
    while item and item is not other:
        item = item.outer
    return item is other


def _is_readable(item: Object) -> bool:
    try:
        return item.properties is not None
    except ReadError:
        return False


def role_of(item: Object) -> str:
    if _is_graph(item):
        return noise.GRAPH
    return noise.GRAPH_NODE if "NodeGuid" in stored(item) and item.outer and _is_graph(item.outer) else ""


def _is_modifier(item: Object) -> bool:
    return item.outer is not None and item.outer.class_name == "AnimationModifiersAssetUserData"


def _is_graph(item: Object) -> bool:
    properties = stored(item)
    return bool(item.outer) and ("GraphGuid" in properties or ("Schema" in properties and "Nodes" in properties))


def _pins(node: Object, places: _Places) -> dict[str, Plain]:
    """The wires into a node of some plugin's graph, and the values typed into it."""
    pins, names = Keyed(), UniqueNames()
    for pin in (pin for pin in node.pins if not pin.is_output):
        name = names.take(inline(pin.name))
        if pin.links:
            pins[name] = Word(", ".join(_far_end(node, places, *link) for link in pin.links))
        elif pin.default_object:
            pins[name] = Word(short_path(pin.default_object.path))
        elif pin.default != pin.original_default:
            pins[name] = pin.default
    return {"Inputs": pins} if pins and "Inputs" not in stored(node) else {"InputPins": pins} if pins else {}


def _far_end(node: Object, places: _Places, other_name: str, pin_id: str) -> str:
    other = places.get((node.outer, other_name))
    pins = other.pins if other else []
    return ".".join([other_name, *(pin.name for pin in pins if pin.id == pin_id)])


def _summary(values: Plain) -> Word:
    count = len(values) if isinstance(values, list) else 1
    return Word(f"<{count} values, hash {short_hash(ascii(values).encode())}>")
