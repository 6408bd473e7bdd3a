"""What is known of an asset, under the names that policies use."""

from collections.abc import Iterable
from functools import partial

from flxgate.index import readers
from flxgate.index.records import Part
from flxgate.names.ancestry import Ancestry
from flxgate.names.resolver import Resolver
from flxgate.project.paths import is_map
from flxgate.shipping.loads import Loads
from flxgate.shipping.weight import weigh

# By fact, the classes whose assets have it, unless their package lacks it.
_HOLDERS = {
    **dict.fromkeys(("width", "height"), ("texture2d", "texturecube")),
    **dict.fromkeys(("triangles", "vertices", "lods"), ("staticmesh", "skeletalmesh")),
    **dict.fromkeys(("sample-rate", "channels", "seconds"), ("soundwave",)),
    "nanite-triangles": ("staticmesh",),
    "materials": ("staticmesh",),
    "bones": ("skeletalmesh",),
    "emitters": ("niagarasystem",),
}
_OF_GRAPHS = ("nodes", "empty-ticks")


class AssetFacts:
    """One version of a project."""

    def __init__(self, resolver: Resolver) -> None:
        self.resolver = resolver
        self._index = resolver.index
        self._ancestry = Ancestry(resolver)
        self._lowered: dict[str, set[str]] = {}
        self.loads = Loads.of(resolver.index)

    def classes(self, path: str) -> list[str]:
        """Its class and, for a Blueprint, the class that it makes, each with its ancestors."""
        survey = self.loads.survey(path)
        if survey is None or not survey.class_path:
            return []
        names = partial(self._ancestry.names, source=path)
        # A map has a Blueprint inside it, but is no actor.
        if not survey.parent or survey.part is Part.REDIRECTOR or is_map(path):
            return names(survey.class_path)
        return list(dict.fromkeys([*names(""), *names(survey.parent), *names(survey.class_path)]))

    def is_of(self, path: str, classes: Iterable[str]) -> bool:
        """Whether it is of any of some classes, which are given in lower case."""
        if path not in self._lowered:
            self._lowered[path] = {name.lower() for name in self.classes(path)}
        return not self._lowered[path].isdisjoint(classes)

    def has(self, path: str, fact: str) -> bool:
        """Whether assets of its sort have that fact."""
        if fact in _OF_GRAPHS:
            return path in self._index.readings and self._index.readings[path].facts.wiring is not None
        return fact not in _HOLDERS or self.is_of(path, _HOLDERS[fact])

    def prepare(self, paths: list[str], fact: str) -> None:
        """Reads at once what many assets will be asked."""
        if fact in _HOLDERS:
            self._index.store.read(readers.MEASURES, paths)

    def measure(self, path: str, fact: str) -> float | None:
        """None if that cannot be told."""
        if fact == "bytes":
            return self.loads.size(path)
        if fact == "loads":
            return weigh(path, self.loads, self.loads.hard).total
        if fact not in _OF_GRAPHS:
            return (self._index.store.read_one(readers.MEASURES, path) or {}).get(fact)
        if not self.has(path, fact):
            return None
        facts = self._index.readings[path].facts
        return len(facts.empty_ticks) if fact == "empty-ticks" else facts.largest_graph[1]

    def is_set(self, path: str, name: str) -> bool | None:
        """In the asset, or else in the nearest Blueprint that it takes its defaults from. None if one was not read."""
        survey = self.loads.survey(path)
        chain = self.resolver.chain(survey.parent or survey.class_path, path).types if survey else ()
        for file in (path, *(item.file for item in chain if not item.is_code)):
            stored = self._index.store.read_one(readers.SET_PROPERTIES, file)
            if stored is None:
                return None
            if found := [is_set for key, is_set in stored.items() if key.lower() == name.lower()]:
                return found[0]
        return False

    def set_properties(self, path: str) -> list[str]:
        """Those that the asset itself sets, without the members of structs."""
        stored = self._index.store.read_one(readers.SET_PROPERTIES, path) or {}
        return sorted(name for name, is_set in stored.items() if is_set and "." not in name)
