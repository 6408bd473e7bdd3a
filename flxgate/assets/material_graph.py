"""A material's or a material function's expressions, as a graph."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from flxgate.assets.describer import Describer, stored
from flxgate.assets.parts import make_item
from flxgate.graphs.flow import Start, mark_running
from flxgate.graphs.links import resolve_links
from flxgate.graphs.model import Graph, Look, Node, Port, Role
from flxgate.text.identifiers import UniqueNames, identifier, natural_order, one_line
from flxgate.text.items import Field, Item
from flxgate.text.shorthand import number_of, whole_number
from flxgate.text.values import DEFAULT, inline
from flxgate.unreal.model import Object, Struct, Value
from flxgate.unreal.paths import class_label
from flxgate.unreal.plain import Word

_PREFIX = "MaterialExpression"
_NUMBER = re.compile(r"_\d+$")
# An expression takes whatever it is given, and stores no type for it.
_ANY = "Any"
_NAMED_BY = ("ParameterName", "InputName", "OutputName")
_RENAMED = {"LinearInterpolate": "Lerp", "ComponentMask": "Mask", "TextureCoordinate": "TexCoord"}
_CONSTANTS = {"Coordinates": "ConstCoordinate", "MipValue": "ConstMipValue"}
# From Unreal 5.4 on, a material stores a constant for each input that has no wire, even if no one has changed it.
_USUAL_CONSTANTS = {
    **dict.fromkeys(("Metallic", "Anisotropy", "PixelDepthOffset"), ("0",)),
    **dict.fromkeys(("Specular", "Roughness", "Displacement"), ("0.5",)),
    **dict.fromkeys(("Opacity", "OpacityMask", "ClearCoat", "AmbientOcclusion", "Refraction"), ("1",)),
    "ClearCoatRoughness": ("0.1",),
    "SurfaceThickness": ("0.01",),
    "BaseColor": ("(R=128, G=128, B=128, A=255)", "(R=128, G=128, B=128, A=0)", "(R=0.5, G=0.5, B=0.5, A=1)"),
    "EmissiveColor": ("(R=0, G=0, B=0, A=0)", "(R=0, G=0, B=0, A=255)", "(R=0, G=0, B=0, A=1)"),
    "SubsurfaceColor": ("(R=255, G=255, B=255, A=0)", "(R=1, G=1, B=1, A=0)", "(R=1, G=1, B=1, A=1)"),
    "Normal": ("(X=0, Y=0, Z=1)",),
    "Tangent": ("(X=1, Y=0, Z=0)",),
    "WorldPositionOffset": ("(X=0, Y=0, Z=0)",),
    "CustomizedUVs": ("(X=0, Y=0)",),
}
_NAMING_INPUTS = ("InputName", "LayerName", "ExpressionInputId")
_TOLD_OTHERWISE = ("Desc", "Text", "FunctionOutputs", "Declaration", "Code")


class _Input(NamedTuple):
    name: str
    holder: str
    """The expression's property that it is in."""
    stored: Struct
    beside: Struct | None = None
    """The struct that it is a member of, such as a landscape layer, which may have settings of its own."""


def is_input(value: Value) -> bool:
    if not isinstance(value, Struct):
        return False
    return "Expression" in value or ("OutputIndex" in value and value.type_name.endswith("Input"))


def build_material_graph(describer: Describer, result: Object | None, inputs: Struct) -> Graph:
    """`result` is the material, and `inputs` are its own. A function has neither, but output nodes."""
    expressions = [item for item in describer.asset.objects if item.outer and _is_expression(item)]
    return _Builder(describer, sorted(expressions, key=lambda item: natural_order(item.name))).build(result, inputs)


def _is_expression(item: Object) -> bool:
    return item.class_name.startswith(_PREFIX) or "MaterialExpressionGuid" in stored(item)


class _Builder:
    def __init__(self, describer: Describer, expressions: list[Object]) -> None:
        self._describer = describer
        self._names = UniqueNames()
        self._names.take("Result")
        self._nodes = {item: self._node(item) for item in expressions}
        describer.names.update((item, node.name) for item, node in self._nodes.items())

    def build(self, result: Object | None, inputs: Struct) -> Graph:
        nodes = sorted(self._nodes.values(), key=lambda node: not node.class_path.endswith("Output"))
        if result:
            place = (whole_number(stored(result), "EditorX"), whole_number(stored(result), "EditorY"))
            nodes.insert(0, Node("Result", Role.BLOCK, result.class_path, place, result.name, "Result"))
            for name, value in inputs.items():
                self._add_result_input(nodes[0], _Input(name, name, inputs.struct(name) if value else Struct()))
        # What feeds a named reroute is written before what reads it, as it would be with a wire.
        nodes.sort(key=lambda node: not node.class_path.endswith("NamedRerouteDeclaration"))
        for item, node in self._nodes.items():
            self._fill(item, node)
        graph = Graph("Graph", nodes)
        for node in graph.blocks:
            node.ports.sort(key=lambda port: natural_order(port.key) if port.is_output else ([], ""))
        resolve_links(graph.blocks)
        mark_running([graph], {node: Start.ALWAYS for node in nodes if node.name == "Result" or _is_output(node)})
        return graph

    def _node(self, item: Object) -> Node:
        """The number in an expression's stored name never changes, so it tells nodes apart with no renumbering."""
        properties = stored(item)
        kind = class_label(item.class_name).removeprefix(_PREFIX)
        position = tuple(whole_number(properties, f"{_PREFIX}Editor{axis}") for axis in "XY")
        node = Node(item.name, Role.BLOCK, item.class_path, (position[0], position[1]), note=properties.text("Desc"))
        node.look = lambda: Look(is_pure=True)
        node.title = _RENAMED.get(kind, kind)
        given = next((name for key in _NAMED_BY if (name := properties.text(key))), "")
        if kind == "Comment":
            node.role, node.note = Role.COMMENT, properties.text("Text")
            if colour := properties.struct("CommentColor"):
                red, green, blue, alpha = (number_of(colour, channel) for channel in "RGBA")
                node.colour = (red, green, blue, alpha)
            node.size = (whole_number(properties, "SizeX"), whole_number(properties, "SizeY"))
        elif kind == "Reroute" and properties.struct("Input").target("Expression"):
            node.role = Role.REROUTE
        elif kind == "NamedRerouteUsage" and properties.target("Declaration"):
            node.role = Role.GET
        elif kind == "NamedRerouteDeclaration":
            node.title = properties.text("Name") or kind
            node.name = self._names.take(f"Reroute_{identifier(node.title)}")
        elif given:
            node.name, node.title = self._names.take(identifier(f"{node.title} {given}")), given
        else:
            function = properties.ref("MaterialFunction")
            node.title = function.name if function else node.title
            number = _NUMBER.search(item.name)
            node.name = self._names.take((identifier(node.title) or "Node") + (number[0] if number else ""))
        return node

    def _fill(self, item: Object, node: Node) -> None:
        properties = stored(item)
        if node.role is Role.COMMENT:
            self._describer.settle(item)
            return
        if node.role is Role.GET and (declaration := self._declaration(item)):
            node.name, node.title = declaration.name, declaration.title
        inputs = list(_inputs_of(properties))
        members = self._describer.members(item, without={*_TOLD_OTHERWISE, *(each.holder for each in inputs)})
        names = UniqueNames()
        for each in inputs:
            if each.beside:
                settings = {
                    name: value
                    for name, value in each.beside.items()
                    if not is_input(value) and name not in _NAMING_INPUTS
                }
                members[each.name] = self._describer.struct(Struct(settings), is_whole=True)
            constant = members.pop(_CONSTANTS.get(each.name, f"Const{each.name}"), None)
            port = _port(node, names.take(identifier(each.name) or "Input"), each.name, _ANY, is_output=False)
            if self._wire(port, each.stored) or constant is not None or each.name != each.holder:
                port.value = DEFAULT if constant is None else inline(constant)
                node.ports.append(port)
        for name in [name for name in members if name.startswith("Const") and name[5:6].isupper()]:
            port = _port(node, names.take(name[5:]), name[5:], _ANY, is_output=False)
            port.value = inline(members.pop(name))
            node.ports.append(port)
        node.ports.sort(key=lambda port: {"A": 0, "B": 1}.get(port.name, 2))
        if node.name.startswith("Reroute_"):
            members.pop("Name", None)
        if node.title == "Mask":
            members["Channels"] = Word("".join(channel for channel in "RGBA" if members.pop(channel, False)))
        node.settings = list(_flat_fields(make_item("node", "", "", members)))
        for number, line in enumerate(properties.text("Code").splitlines(), 1):
            node.settings.append(Field(f"Code line {number}", one_line(line.expandtabs(4)), "| {value}"))

    def _declaration(self, usage: Object) -> Node | None:
        declaration = stored(usage).target("Declaration")
        return self._nodes.get(declaration) if declaration else None

    def _add_result_input(self, node: Node, each: _Input) -> None:
        kind = each.stored.type_name.removesuffix("Input").removesuffix("Material") or _ANY
        port = _port(node, identifier(each.name), each.name, kind, is_output=False)
        if not self._wire(port, each.stored):
            port.value = inline(self._describer.value(each.stored.find("Constant")))
            usual = _USUAL_CONSTANTS.get(each.name.partition("[")[0], ())
            if not each.stored.flag("UseConstant") or port.value in usual:
                return
        node.ports.append(port)

    def _wire(self, port: Port, link: Struct) -> bool:
        source = link.target("Expression")
        if source is None or source not in self._nodes or self._nodes[source].role is Role.COMMENT:
            return False
        node, label = self._nodes[source], _output_name(stored(source), link)
        if node.role is Role.GET:
            declaration = self._declaration(source)
            label = declaration.name if declaration else label
        name = identifier(label, spell_operators=True) or "Out"
        name = name if name[0].isalpha() else f"Out_{name}"
        output = next((other for other in node.ports if other.is_output and other.name == name), None)
        if output is None:
            output = _port(node, name, label, _ANY, is_output=True)
            output.key = f"{link.integer('OutputIndex')} {name}"
            node.ports.append(output)
        port.wires.append(output)
        output.wires.append(port)
        return True


def _is_output(node: Node) -> bool:
    """A function's output, or a further one of a material's. A named reroute is read with no wire, so it counts too."""
    return node.class_path.endswith(("Output", "NamedRerouteDeclaration"))


def _port(node: Node, name: str, label: str, type_name: str, *, is_output: bool) -> Port:
    return Port(node, label, name, label, type_name, "material", is_output, is_exec=False)


def _inputs_of(properties: Struct) -> Iterator[_Input]:
    """Inputs also stand in arrays, alone or in a struct that names them."""
    for holder, value in properties.items():
        if isinstance(value, Struct) and is_input(value):
            yield _Input(holder, holder, value)
        for place, element in enumerate(value if isinstance(value, list) else ()):
            if not isinstance(element, Struct):
                break
            links = [member for member in (element, *element.values()) if isinstance(member, Struct)]
            for link in filter(is_input, links):
                name = (
                    element.name("InputName")
                    or element.name("LayerName")
                    or link.name("InputName")
                    or f"{holder}{place}"
                )
                yield _Input(name, holder, link, None if link is element else element)


def _output_name(source: Struct, link: Struct) -> str:
    index = link.integer("OutputIndex")
    outputs = [each.struct("Output") for each in source.structs("FunctionOutputs")] or source.structs("Outputs")
    if 0 <= index < len(outputs) and (name := outputs[index].name("OutputName")):
        return name
    channels = "".join(channel for channel in "RGBA" if link.integer("Mask") and link.integer(f"Mask{channel}"))
    return channels or (f"Out{index}" if index else "Out")


def _flat_fields(item: Item, prefix: str = "") -> Iterator[Field]:
    """A node has no children, so the elements of its arrays are numbered."""
    for field in item.fields:
        is_element = item.kind == "element" and field.name == "Value"
        yield Field(prefix.removesuffix(".") if is_element else prefix + field.name, field.value)
    for array in item.children:
        for place, element in enumerate(array.children):
            is_named = element.name and "[]" not in element.heading
            yield from _flat_fields(element, f"{prefix}{array.name}[{element.name if is_named else place}].")
