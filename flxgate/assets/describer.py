"""Turns an asset's objects into plain values, and keeps count of which of them the text has yet to tell of."""

from collections import Counter
from collections.abc import Collection as Many
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache

from flxgate import limits
from flxgate.assets import noise
from flxgate.assets.parts import Keyed, make_item, natural_order
from flxgate.assets.shorthand import SHORTHAND, as_typed, curve_keys
from flxgate.assets.undecoded import data_item, opaque_word, short_hash
from flxgate.errors import ReadError
from flxgate.text.identifiers import UniqueNames
from flxgate.text.items import Item, told
from flxgate.text.values import inline
from flxgate.unreal.labels import MEMBER_NAME, Labels
from flxgate.unreal.library import Library
from flxgate.unreal.model import Asset, Collection, Object, Opaque, Ref, Struct, Value
from flxgate.unreal.paths import class_label, short_path
from flxgate.unreal.plain import CLASS_KEY, Plain, Simplifier, Word

_DEEPEST_SUBOBJECT = 24
_DEEPEST_NAMELESS = 4
_MOST_NUMBERS = 512
_BYTES_PER_VALUE = 100
_NOTHING: tuple[Plain, ...] = (None, 0, "", "None", "0" * 32, [], {})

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


class Describer:
    """Describes the objects of one asset. A subobject that only one property uses is written there.

    Unreal stores every member of a struct in an array. If `is_terse`, those that are zero or empty are left out.
    """

    def __init__(self, asset: Asset, library: Library, *, is_terse: bool) -> None:
        self.asset = asset
        self.labels = Labels(asset, library)
        self.names: dict[Object, str] = {}
        """What references call the objects that have a place of their own in the text."""
        self._is_terse = is_terse
        self._simplifier = Simplifier(self.labels)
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
        role = role or _role_of(item)
        unwanted = noise.noise_of(role).union(without)
        # The stored order is that of the class's declarations, which a release or a programmer may change.
        properties = stored(item)
        kept = Struct({name: properties[name] for name in sorted(properties.keys() - unwanted, key=_property_order)})
        kept.type_name = item.class_name
        members = self.struct(kept, depth=depth)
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
        values = list(_values_in(stored(item)))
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
            wanted, self._wanted = sorted(set(self._wanted), key=lambda item: natural_order(item.path)), []
            yield from (self._object_item(item) for item in wanted if item not in self._done)

    def other_objects(self) -> list[Item]:
        """Also those that only undecoded bytes refer to."""
        items = list(self.wanted_objects())
        for item in sorted(self.asset.objects, key=lambda item: natural_order(item.path)):
            if item not in self._done and item not in self._hidden and item not in self._uses.by_noise_alone:
                items += [self._object_item(item), *self.wanted_objects()]
        return sorted(items, key=lambda item: natural_order(item.id))

    def struct(self, members: Struct, hint: str = "", depth: int = 0, *, is_whole: bool = False) -> dict[str, Plain]:
        """`hint` is the path of a Blueprint struct. `is_whole` says that every member is stored."""
        owner = members.type_name
        unwanted, bulky, usual = noise.noise_of(owner), noise.bulky_of(owner), noise.usual_values_of(owner)
        plain: dict[str, Plain] = {}
        for name, value in members.items():
            if name in unwanted:
                continue
            label, held = self.labels.member(hint or owner, name)
            # A Blueprint struct leaves out what equals its own defaults, so there a zero means something.
            may_omit = is_whole and self._is_terse and not MEMBER_NAME.fullmatch(name)
            written = self._hashed(value, depth) if name in bulky else self.value(value, held, depth + 1, may_omit)
            is_usual = name in usual and usual[name] == inline(written)
            is_empty = type(written) is dict and not written
            if not (is_usual or is_empty or (may_omit and _is_nothing(written))):
                plain[name if label in plain else label] = written
        return plain

    def value(self, value: Value, hint: str = "", depth: int = 0, is_whole: bool = False) -> Plain:
        limits.check_nesting(depth // 4, "values")
        if isinstance(value, float):
            return self._simplifier.value(as_typed(value))
        if isinstance(value, Struct):
            if (shorten := SHORTHAND.get(value.type_name)) and (short := shorten(value)) is not None:
                return short
            return self.struct(value, hint, depth, is_whole=is_whole and not _is_numbers(value))
        if isinstance(value, list):
            return self._array(value, hint, depth)
        if isinstance(value, Ref):
            return self._reference(value, depth)
        if isinstance(value, Collection):
            return self._collection(value, hint, depth + 1)
        return opaque_word(value) if isinstance(value, Opaque) else self._simplifier.value(value, hint)

    def _array(self, values: list[Value], hint: str, depth: int) -> Plain:
        if keys := curve_keys(values):
            return keys
        if len(values) > _MOST_NUMBERS and all(map(_is_numbers, values)):
            return _summary([self.value(value, hint, depth + 1) for value in values])
        return [self.value(value, hint, depth + 1, is_whole=True) for value in values]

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

    def _collection(self, collection: Collection, hint: str, depth: int) -> Plain:
        """Sorted, as Unreal keeps no order in a set or a map."""
        pairs = [(self.value(key, hint, depth), value) for key, value in collection.added]
        pairs.sort(key=lambda pair: natural_order(inline(pair[0])))
        removed = [self.value(key, hint, depth) for key in collection.removed]
        if not collection.is_map:
            added = [key for key, _ in pairs]
            return {"added": added, "removed": removed} if removed else added
        keys = UniqueNames()
        entries = Keyed((keys.take(inline(key)), self.value(value, "", depth, True)) for key, value in pairs)
        entries.update((keys.take(inline(key)), Word("<removed>")) for key in removed)
        return entries

    def _reference(self, ref: Ref, depth: int) -> Plain:
        target = ref.target
        if target is None:
            return Word(short_path(ref.path))
        if target in self.names:
            return Word(self.names[target])
        # The editor numbers dynamic materials anew in each save, so one that is shared is written at each use.
        is_nameless = target.class_name == "MaterialInstanceDynamic" and depth < _DEEPEST_NAMELESS
        if is_nameless or (target not in self._done and target not in self._hidden):
            is_own = self._uses.counts[target] <= 1 and depth < _DEEPEST_SUBOBJECT and not _role_of(target)
            if is_own or is_nameless:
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
            role = noise.COMPONENT if "Component" in item.class_name else ""
            unwanted = noise.noise_of(item.class_name) | noise.noise_of(role)
            for name, value in stored(item).items():
                targets = (target for target in _targets(value) if not _is_inside(item, target))
                (in_noise if name in unwanted else self.counts).update(targets)
        unused = (item for item in in_noise if item not in self.counts)
        self.by_noise_alone = {inner for item in unused for inner in (item, *item.descendants())}


@lru_cache(maxsize=4096)
def _property_order(name: str) -> tuple[list[str], str]:
    """A flag stands with what it is about: `bOverrideMass` with `OverrideMass`."""
    return natural_order(name[1:] if name[:1] == "b" and name[1:2].isupper() else name)[0], name


def _targets(value: Value) -> Iterator[Object]:
    return (each.target for each in _values_in(value) if isinstance(each, Ref) and each.target)


def _values_in(value: Value) -> Iterator[Value]:
    pending = [value]
    while pending:
        yield (value := pending.pop())
        if isinstance(value, Struct):
            pending += value.values()
        elif isinstance(value, list):
            pending += value
        elif isinstance(value, Collection):
            pending += (side for pair in value.added for side in pair)


def _is_inside(item: Object | None, other: Object) -> bool:
    while item and item is not other:
        item = item.outer
    return item is other


def _is_readable(item: Object) -> bool:
    try:
        return item.properties is not None
    except ReadError:
        return False


def _role_of(item: Object) -> str:
    if _is_graph(item):
        return noise.GRAPH
    return noise.GRAPH_NODE if "NodeGuid" in stored(item) and item.outer and _is_graph(item.outer) else ""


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
    return ".".join([other_name, *(pin.name for pin in (other.pins if other else ()) if pin.id == pin_id)])


def _is_numbers(value: Value) -> bool:
    """Whether it is a number, or a struct of nothing else that the engine stores whole, such as a vector."""
    if isinstance(value, Struct):
        return all(len(name) < 6 and isinstance(member, (int, float)) for name, member in value.items())
    return isinstance(value, (int, float))


def _is_nothing(value: Plain) -> bool:
    if isinstance(value, dict) and not isinstance(value, Keyed) and CLASS_KEY not in value:
        return all(map(_is_nothing, value.values()))
    return value in _NOTHING


def _summary(values: Plain) -> Word:
    count = len(values) if isinstance(values, list) else 1
    return Word(f"<{count} values, hash {short_hash(ascii(values).encode())}>")
