"""Cascade's particle systems, by emitter and module. They are never exported."""

from collections.abc import Iterator

from flxgate.assets.describer import stored
from flxgate.assets.parts import group, make_item, word
from flxgate.assets.pruning import pruned
from flxgate.kinds.item_view import ItemView, kind_for
from flxgate.text.identifiers import friendly
from flxgate.text.items import Item
from flxgate.text.noise import CASCADE_PART, noise_of
from flxgate.unreal.model import Object
from flxgate.unreal.plain import Plain

_NOISE = noise_of(CASCADE_PART)
_SINGLE_MODULES = ("TypeDataModule", "RequiredModule", "SpawnModule")


class CascadeView(ItemView):
    """Each emitter's modules. A further level of detail lists only those that it does not share with an earlier one."""

    noun = "effect"

    def describe(self) -> Iterator[Item]:
        self.describer.hide(self.stored.target(name) for name in ("CurveEdSetup", "ThumbnailImage"))
        yield self.head(without=["Emitters", *_NOISE])
        yield group("emitters", map(self._emitter, self.stored.targets("Emitters")))

    def _emitter(self, emitter: Object) -> Item:
        name = stored(emitter).text("EmitterName") or "Particle Emitter"
        facts = self._facts(emitter, "LODLevels", "EmitterName")
        seen: set[Object] = set()
        levels = [self._level(number, level, seen) for number, level in enumerate(stored(emitter).targets("LODLevels"))]
        return make_item("emitter", emitter.name, f"emitter {word(name)}", facts, name=name, children=levels)

    def _level(self, number: int, level: Object, seen: set[Object]) -> Item:
        properties = stored(level)
        every = [*map(properties.target, _SINGLE_MODULES), *properties.targets("Modules")]
        modules = [module for module in every if module and module not in seen]
        seen.update(modules)
        facts = self._facts(level, "Level", "Modules", "EventGenerator", *_SINGLE_MODULES)
        items = group("modules", map(self._module, modules)).children
        return make_item("LOD", f"LOD {number}", f"LOD {number}", facts, children=items, is_ordered=True)

    def _module(self, module: Object) -> Item:
        title = friendly(module.class_name.removeprefix("ParticleModule"))
        return make_item("module", title, f"module {word(title)}", self._facts(module))

    def _facts(self, item: Object, *without: str) -> dict[str, Plain]:
        members = pruned(self.describer.members(item, without=[*without, *_NOISE]), _NOISE)
        # Beside a distribution stand its range and a table of samples, which are baked from it.
        return {
            name: value.get("Distribution", value) if isinstance(value, dict) else value
            for name, value in members.items()
        }


KIND = kind_for("ParticleSystem", CascadeView)._replace(folder=None)
