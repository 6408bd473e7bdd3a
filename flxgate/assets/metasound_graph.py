"""One page of a MetaSound's document, as a graph."""

import re
import struct

from flxgate.assets.describer import Describer
from flxgate.graphs.links import resolve_links
from flxgate.graphs.model import Graph, Node, Port, Role
from flxgate.text.identifiers import UniqueNames, identifier
from flxgate.text.items import Field
from flxgate.text.shorthand import whole_number
from flxgate.text.values import inline
from flxgate.unreal.model import Struct, Value

_VALUES = ("AsBoolean", "AsInteger", "AsFloat", "AsString", "AsUObject")


def literal_text(literal: Struct, describer: Describer) -> str:
    """Empty for the type's own default."""
    values = [describer.value(value) for name in _VALUES for value in literal.array(name)]
    return inline(values) if literal.text("Type").endswith("Array") else ", ".join(map(inline, values))


def build_metasound_graph(name: str, page: Struct, classes: list[Struct], describer: Describer) -> Graph:
    metadata = {each.text("ID"): each.struct("Metadata") for each in classes}
    variables = {
        node: variable.text("Name")
        for variable in page.structs("Variables")
        for key, value in variable.items()
        if "NodeID" in key
        for node in (value if isinstance(value, list) else [value])
        if isinstance(node, str)
    }
    names, nodes = UniqueNames(), []
    ports: dict[tuple[str, str, bool], Port] = {}
    for stored in sorted(page.structs("Nodes"), key=lambda node: node.text("ID")):
        node = _node(stored, metadata.get(stored.text("ClassID"), Struct()), variables, names)
        literals = {each.text("VertexID"): each.struct("Value") for each in stored.structs("InputLiterals")}
        for is_output, side in ((False, "Inputs"), (True, "Outputs")):
            port_names = UniqueNames()
            for vertex in sorted(stored.struct("Interface").structs(side), key=lambda vertex: vertex.text("Name")):
                label, kind = vertex.text("Name"), identifier(vertex.text("TypeName")) or "Any"
                port = Port(
                    node, label, port_names.take(identifier(label) or "Pin"), label, kind, "sound", is_output, False
                )
                port.value = literal_text(literals.get(vertex.text("VertexID"), Struct()), describer)
                ports[node.guid, vertex.text("VertexID"), is_output] = port
                node.ports.append(port)
        nodes.append(node)
    for edge in page.structs("Edges"):
        source = ports.get((edge.text("FromNodeID"), edge.text("FromVertexID"), True))
        target = ports.get((edge.text("ToNodeID"), edge.text("ToVertexID"), False))
        if source and target:
            source.wires.append(target)
            target.wires.append(source)
    for node in nodes:
        node.ports = [port for port in node.ports if port.wires or (port.value and not port.is_output)]
    comments = [(str(key), each) for key, each in page.struct("Style").pairs("Comments") if isinstance(each, Struct)]
    graph = Graph(name, [*nodes, *(_comment(*pair) for pair in sorted(comments, key=lambda pair: pair[0]))])
    resolve_links(graph.blocks)
    return graph


def _node(stored: Struct, metadata: Struct, variables: dict[str, str], names: UniqueNames) -> Node:
    """A node's name ends with the start of its id, so that no other node's coming or going renames it."""
    guid, class_name, kind = stored.text("ID"), metadata.struct("ClassName"), metadata.text("Type")
    display = stored.struct("Style").struct("Display")
    place = next((_as_point(value) for _, value in display.pairs("Locations")), Struct())
    full_name = ".".join(filter(None, map(class_name.name, ("Namespace", "Name", "Variant"))))
    node = Node(guid, Role.BLOCK, full_name, _pair(place), stored.text("Name"), note=display.text("Comment"))
    if kind == "Template" or class_name.text("Name") == "Reroute":
        node.role = Role.REROUTE
    elif kind in ("Input", "Output"):
        node.name = names.take(identifier(f"{kind} {node.title}"))
    else:
        node.title = f"{kind} {variables[guid]}" if guid in variables else node.title
        node.name = names.take(identifier(f"{node.title} {guid[:4]}") or "Node")
        node.settings = [] if guid in variables else [Field("Class", inline(full_name))]
    return node


def _comment(guid: str, stored: Struct) -> Node:
    position, size = _pair(stored.struct("Position")), _pair(stored.struct("Size"))
    return Node(guid, Role.COMMENT, "Comment", position, note=stored.text("Comment"), size=size)


def _as_point(value: Value) -> Struct:
    """Before Unreal 5.4 a map does not name its structs, and two doubles are read as a GUID, which is as long."""
    if isinstance(value, str) and re.fullmatch("[0-9A-F]{32}", value):
        x, y = struct.unpack("<2d", struct.pack("<4I", *struct.unpack(">4I", bytes.fromhex(value))))
        return Struct(X=x, Y=y)
    return value if isinstance(value, Struct) else Struct()


def _pair(point: Struct) -> tuple[int, int]:
    return whole_number(point, "X"), whole_number(point, "Y")
