"""Reads the modules of a Niagara system or emitter, in the stacks that the editor shows.

A stack is stored as a chain of nodes that hand a parameter map on, and ends in an output node. A module's input is
a pin of its own node, a pin named `Module.Input` of a node that sets the map, or a constant of the stack's script.
"""

from collections.abc import Callable, Iterator

from flxgate import limits
from flxgate.assets.describer import stored
from flxgate.text import noise
from flxgate.text.identifiers import friendly
from flxgate.text.niagara import with_parameters
from flxgate.unreal.model import EnumValue, Object, Pin, Ref, Struct, Value

_MAP = "NiagaraParameterMap"
_MODULES = ("NiagaraNodeFunctionCall", "NiagaraNodeAssignment", "NiagaraNodeCustomHlsl")
_STAGES = "SystemSpawn SystemUpdate EmitterSpawn EmitterUpdate ParticleSpawn ParticleUpdate".split()


def parameters_in(store: Struct) -> dict[str, Value]:
    """A parameter store's values by name. The offset of an object is its place in a list of objects."""
    values: dict[str, Value] = {}
    numbers: list[Value] = []
    for variable in store.structs("SortedParameterOffsets"):
        kind = variable.ref("Type") or variable.struct("TypeDef").ref("ClassStructOrEnum")
        if kind and kind.class_name == "Class":
            objects = store.array("DataInterfaces" if "DataInterface" in kind.name else "UObjects")
            offset = variable.integer("Offset")
            values[variable.text("Name")] = objects[offset] if 0 <= offset < len(objects) else None
        else:
            numbers.append(Struct(variable, Type=kind))
    if data := store.array("ParameterData"):
        decoded = with_parameters(Struct(OverrideParameters=Struct(SortedParameterOffsets=numbers, ParameterData=data)))
        values |= {name.removeprefix("Parameters[").removesuffix("]"): value for name, value in decoded.items()}
    return values if numbers or not data else values | {"ParameterData": data}


class Stacks:
    """The stacks of one graph. `tell` is called with each node whose meaning is all in what this gives."""

    def __init__(self, graph: Object, scripts: list[Object], prefix: str, tell: Callable[[Object], None]) -> None:
        """`prefix` starts the names of this graph's constants, as a script also holds copies of other graphs'."""
        self._nodes = {node.name: node for node in stored(graph).targets("Nodes")}
        self._tell = tell
        self._prefix = prefix
        self._overrides: dict[str, dict[str, Pin]] = {}
        for node in self._nodes.values():
            if node.class_name == "NiagaraNodeParameterMapSet":
                for pin in _inputs(node):
                    module, _, name = pin.name.partition(".")
                    self._overrides.setdefault(module, {})[name] = pin
        self._constants: dict[tuple[str, str], dict[str, Value]] = {}
        for script in scripts:
            usage = _usage(stored(script), "Usage")
            for path, value in parameters_in(stored(script).struct("RapidIterationParameters")).items():
                module, _, name = path.removeprefix(prefix).partition(".")
                self._constants.setdefault((usage, module), {})[name] = value
        self._seen: set[Object] = set()
        self.told_constants: set[str] = set()

    def stages(self) -> Iterator[tuple[str, list[tuple[Object, Struct]]]]:
        """Each stack's title, and its modules in running order, each as its node and its inputs."""
        ends = [node for node in self._nodes.values() if node.class_name == "NiagaraNodeOutput"]
        usages = {node: _usage(stored(node), "ScriptType") for node in ends}
        for end in sorted(ends, key=lambda node: [*_STAGES, usages[node]].index(usages[node])):
            chain = []
            node: Object | None = end
            while node and node not in self._seen:
                self._seen.add(node)
                chain.append(node)
                node = next((self._source(pin) for pin in node.pins if _is_map(pin) and not pin.is_output), None)
            modules = [node for node in reversed(chain) if node.class_name in _MODULES]
            for link in chain:
                self._tell(link)
            yield friendly(usages[end]), [(node, self._module(node, usages[end], 0)) for node in modules]

    def _module(self, node: Object, usage: str, depth: int) -> Struct:
        limits.check_nesting(depth, "its inputs")
        properties, name = stored(node), module_name(node)
        inputs: dict[str, Value] = dict(self._constants.get((usage, name), {}))
        self.told_constants.update(f"{self._prefix}{name}.{key}" for key in inputs)
        defaults = properties.array("AssignmentDefaultValues")
        for target, default in zip(properties.structs("AssignmentTargets"), defaults, strict=False):
            inputs.setdefault(target.text("Name"), EnumValue("", str(default or "default")))
        for key, pin in ({pin.name: pin for pin in _inputs(node)} | self._overrides.get(name, {})).items():
            if pin.links or pin.default or pin.default_object:
                inputs[key] = self._input(pin, usage, depth)
        facts = Struct()
        if (script := properties.ref("FunctionScript")) and node.class_name == _MODULES[0]:
            facts["Script"] = EnumValue("", script.name) if script.target else script
        if properties.text("EnabledState").endswith("Disabled"):
            facts["Enabled"] = False
        if version := properties.text("SelectedScriptVersion").strip("0"):
            facts["Version"] = EnumValue("", version[:8])
        unwanted = noise.noise_of(noise.NIAGARA_MODULE, noise.GRAPH_NODE)
        facts.update((key, value) for key, value in properties.items() if key not in unwanted)
        facts.update((f"{key} (input)" if key in facts else key, inputs[key]) for key in sorted(inputs))
        return facts

    def _input(self, pin: Pin, usage: str, depth: int) -> Value:
        source = self._source(pin)
        if source is None:
            return pin.default_object or EnumValue("", pin.default)
        self._tell(source)
        if source.class_name in _MODULES and source not in self._seen:  # A dynamic input, such as a random range.
            self._seen.add(source)
            return self._module(source, usage, depth + 1)
        if held := stored(source).ref("DataInterface") or stored(source).ref("ObjectAsset"):
            return held
        linked = (other.name for other in source.pins if other.id == pin.links[0][1])
        return EnumValue("", next(linked, source.class_name))

    def _source(self, pin: Pin) -> Object | None:
        return self._nodes.get(pin.links[0][0]) if pin.links else None


def module_name(node: Object) -> str:
    return stored(node).text("FunctionDisplayName") or node.class_name


def _usage(properties: Struct, name: str) -> str:
    return properties.text(name).rpartition(":")[2].removesuffix("Interpolated").removesuffix("Script")


def _is_map(pin: Pin) -> bool:
    return isinstance(pin.type.object, Ref) and pin.type.object.name == _MAP


def _inputs(node: Object) -> list[Pin]:
    """`Add` is the button that makes another pin."""
    return [pin for pin in node.pins if not (pin.is_output or _is_map(pin) or pin.name == "Add")]
