"""Niagara systems and emitters, as the editor's overview shows them. They are never exported."""

from collections.abc import Collection, Iterator

from flxgate.assets.describer import stored
from flxgate.assets.niagara_stacks import Stacks, module_name, parameters_in
from flxgate.assets.parts import group, make_item, word
from flxgate.assets.pruning import pruned
from flxgate.assets.remainder import remainder_item
from flxgate.kinds.item_view import ItemView, kind_for
from flxgate.kinds.kind import Subject
from flxgate.text.identifiers import friendly
from flxgate.text.items import Item
from flxgate.text.noise import NIAGARA_PART, noise_of
from flxgate.unreal.model import Object, Ref, Struct, Value, values_in
from flxgate.unreal.plain import Plain

_NOISE = noise_of(NIAGARA_PART)
_EDITORS = ("EditorData", "EditorParameters", "BakerSettings", "ScratchPads", "ScratchPadScripts")
_OF_SYSTEM = ("EmitterHandles", "ExposedParameters", "SystemSpawnScript", "SystemUpdateScript", *_EDITORS)
_SCRIPTS = ("EmitterSpawnScriptProps", "EmitterUpdateScriptProps", "SpawnScriptProps", "UpdateScriptProps")
_OF_EMITTER = ("VersionData", "Version", "GraphSource", "RendererProperties", "GPUComputeScript", *_SCRIPTS, *_EDITORS)
_OF_HANDLE = ("Id", "IdName", "Name", "Instance", "VersionedInstance")


class NiagaraView(ItemView):
    """User parameters, then each emitter's settings, modules and renderers. One hash stands for all the rest."""

    noun = "effect"

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self._told: set[Object] = {self.main}
        self._constants: list[tuple[str, Value]] = []
        self._told_constants: set[str] = set()
        self._untold: list[Value] = []

    def describe(self) -> Iterator[Item]:
        if self.main.class_name == "NiagaraEmitter":
            yield self.head(without=list(self.stored))
            yield self._emitter("", self.subject.name, self.main, Struct())
        else:
            yield from self._system()
        objects = self.subject.asset.objects
        constants: list[Value] = [[*pair] for pair in self._constants if pair[0] not in self._told_constants]
        rest = (item for item in objects if item not in self._told and not _is_copy(item))
        yield remainder_item("scratch modules, notes and other data", rest, [*constants, *self._untold], _NOISE)
        yield from self.describer.wanted_objects()
        self.describer.hide(objects)

    def _system(self) -> Iterator[Item]:
        yield self.head(without=list(self.stored), more=self._facts(self.stored, _OF_SYSTEM))
        self.describer.take_data()  # After its properties, a system stores only what was compiled.
        for name, value in sorted(parameters_in(self.stored.struct("ExposedParameters")).items()):
            yield make_item("parameter", name, f"parameter {word(name)}", self._facts(Struct(Value=value)))
        scripts = [self.stored.target(name) for name in ("SystemSpawnScript", "SystemUpdateScript")]
        source = _current(scripts[0]).target("Source") if scripts[0] else None
        yield from self._stages(source, [script for script in scripts if script], "Constants.")
        yield group("emitters", map(self._handle, self.stored.structs("EmitterHandles")))

    def _handle(self, handle: Struct) -> Item:
        emitter = handle.struct("VersionedInstance").target("Emitter") or handle.target("Instance")
        return self._emitter(handle.text("Id"), handle.text("Name"), emitter, handle)

    def _emitter(self, identity: str, name: str, emitter: Object | None, handle: Struct) -> Item:
        own = stored(emitter) if emitter else Struct()
        data = Struct(own | _current(emitter)) if emitter else own
        if emitter:
            self._told.add(emitter)
            self._untold += (version for version in own.structs("VersionData") if version is not _current(emitter))
        # The editor keeps a copy of the parent emitter, to merge that one's later changes by.
        self._tell(data.struct("VersionedParentAtLastMerge").target("Emitter") or data.target("ParentAtLastMerge"))
        self._tell(data.target("GPUComputeScript"))
        holders = [*map(data.struct, _SCRIPTS), *data.structs("EventHandlerScriptProps")]
        holders += map(stored, data.targets("SimulationStages"))
        scripts = [script for holder in holders if (script := holder.target("Script"))]
        stages = list(self._stages(data.target("GraphSource"), scripts, f"Constants.{own.text('UniqueEmitterName')}."))
        renderers = group("renderers", map(self._renderer, data.targets("RendererProperties")))
        facts = self._facts(handle, _OF_HANDLE) | self._facts(data, _OF_EMITTER, is_whole=True)
        children = [group("stages", stages, is_ordered=False), renderers]
        return make_item("emitter", identity, f"emitter {word(name)}", facts, name=name, children=children)

    def _stages(self, source: Object | None, scripts: list[Object], prefix: str) -> Iterator[Item]:
        for script in scripts:
            self._told.add(script)
            self.describer.names[script] = script.name
            self._constants += parameters_in(stored(script).struct("RapidIterationParameters")).items()
        graph = stored(source).target("NodeGraph") if source else None
        if not (source and graph):
            return
        # The graph's variables only list the names that its modules use.
        self._told |= {source, graph, *(item for item in graph.children if item.class_name == "NiagaraScriptVariable")}
        stacks = Stacks(graph, scripts, prefix, self._tell)
        for title, modules in stacks.stages():
            if modules:
                items = group("modules", (self._module(node, inputs) for node, inputs in modules)).children
                yield make_item("stage", title, f"stage {word(title)}", {}, children=items, is_ordered=True)
        self._told_constants |= stacks.told_constants

    def _module(self, node: Object, inputs: Struct) -> Item:
        title = "Set Parameters" if node.class_name == "NiagaraNodeAssignment" else friendly(module_name(node))
        return make_item("module", module_name(node), f"module {word(title)}", self._facts(inputs), name=title)

    def _renderer(self, renderer: Object) -> Item:
        self._tell(renderer)
        title = friendly(renderer.class_name.removeprefix("Niagara").removesuffix("RendererProperties"))
        return make_item("renderer", title, f"renderer {word(title)}", self._facts(stored(renderer)))

    def _facts(self, properties: Struct, without: Collection[str] = (), *, is_whole: bool = False) -> dict[str, Plain]:
        """Of a struct that `is_whole`, the members that are zero or empty are left out."""
        kept = Struct({name: value for name, value in properties.items() if name not in without and name not in _NOISE})
        # An object that these lead to is described here, or else among the wanted ones.
        self._told.update(value.target for value in values_in(kept) if isinstance(value, Ref) and value.target)
        return pruned(self.describer.struct(kept, owner=self.main.class_name, is_whole=is_whole), _NOISE)

    def _tell(self, item: Object | None) -> None:
        if item and item not in self._told:
            self._told.update((item, *item.descendants()))


def _is_copy(item: Object) -> bool:
    """The editor copies a shared parameter's definition, and the compiler a data interface, as they see fit."""
    is_compiled = (
        item.outer is not None and item.outer.class_name == "NiagaraScript" and "DataInterface" in item.class_name
    )
    return is_compiled or stored(item).find("bSubscribedToParameterDefinitions") is True


def _current(item: Object) -> Struct:
    """From Unreal 5.1 on, an emitter or a script can hold several versions of itself."""
    properties = stored(item)
    versions, exposed = properties.structs("VersionData"), properties.text("ExposedVersion")
    chosen = (version for version in versions if version.struct("Version").text("VersionGuid") == exposed)
    return next(chosen, versions[0] if versions else properties)


KIND = kind_for("NiagaraSystem NiagaraEmitter", NiagaraView)._replace(folder=None)
