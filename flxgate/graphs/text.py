"""Writes one graph as text."""

from collections.abc import Iterator
from typing import NamedTuple

from flxgate.graphs.model import Graph, Link, Node, Port, Role
from flxgate.graphs.order import reading_order
from flxgate.text.identifiers import comment_lines, identifier
from flxgate.unreal.symbols import Site


class GraphText(NamedTuple):
    """A graph's two exports, and where its nodes are in the first."""

    graph: Graph
    text: str
    details: str
    lines: dict[Node, int]
    """Where each block starts, and where each get is first used."""

    @property
    def file(self) -> str:
        return f"{self.graph.name}.txt"

    def site(self, node: Node) -> Site:
        name = f"Get_{node.name}" if node.role is Role.GET else node.name
        return Site(self.file, self.lines.get(node), name, node.guid, node.is_compiled)


def write_graph(graph: Graph) -> GraphText:
    order = reading_order(graph)
    output: list[str] = []
    lines: dict[Node, int] = {}
    for node in order:
        if output:
            output.append("")
        if node.role is Role.COMMENT:
            output += comment_lines(node.note)
            if inside := _without_feeders(graph.surrounded_by(node)):
                output.append(f"// around: {', '.join(sorted(block.name for block in inside))}")
        else:
            _write_block(node, output, lines)
    if unused := _unused_gets(graph):
        if output:
            output.append("")
        output.append(f"// unused gets: {', '.join(unused)}")
    text = "".join([f"{line.rstrip()}\n" for line in output])
    details = "".join(f"{node.name} = {node.guid}\n" for node in order if node.role is Role.BLOCK)
    return GraphText(graph, text, details, lines)


def source_text(link: Link) -> str:
    """Where an input comes from."""
    start = [link.port.node.name, link.port.name] if link.port else [_outside(link)] if link.outside else []
    return ".".join(start + [get.name for get in link.gets] if link.gets else start)


def target_text(link: Link) -> str:
    """Where execution goes."""
    if link.port is None:
        return _outside(link)
    node = link.port.node
    entrances = [port for port in node.ports if port.is_exec and not port.is_output]
    return f"{node.name}.{link.port.name}" if len(entrances) > 1 else node.name


def _without_feeders(blocks: list[Node]) -> list[Node]:
    """A pure node goes with the one that reads it. Naming it too would rewrite the line for each edit to a formula.

    Where no execution flows, as in a material or an animation graph, only such nodes tell how far the box reaches.
    """
    steps = {node for node in blocks if any(port.is_exec for port in node.ports)}
    inputs = (port for node in blocks for port in node.ports if not port.is_output)
    feeders = {link.port.node for port in inputs for link in port.links if link.port} - steps
    return [node for node in blocks if node not in feeders] if steps else blocks


def _unused_gets(graph: Graph) -> list[str]:
    """No block reads these, so nothing else would show them."""
    gets = [node for node in graph.nodes if node.role is Role.GET and not node.runs]
    used = {passed for node in graph.nodes for port in node.ports for passed in port.passed} if gets else set()
    return sorted(node.name for node in gets if node not in used)


def _write_block(node: Node, output: list[str], lines: dict[Node, int]) -> None:
    lines[node] = len(output) + 1
    output.append(f"node {node.name}")
    if node.state:
        output.append(f"// {node.state}")
    if not (node.runs or node.is_disabled):
        output.append("// never runs")
    if node.note:
        output += comment_lines(node.note)
    if node.settings:
        output += [f"// {setting}" for setting in node.settings]
    for passed in dict.fromkeys([other for port in node.ports for other in port.passed]):
        if passed.state or passed.note or passed.settings:
            output += _passed_lines(passed)

    exits: list[Port] = []
    returned: list[str] = []
    for port in node.ports:
        if port.is_output and port.is_exec:
            exits.append(port)
        elif port.is_output:
            if not port.is_spare:
                returned.append(port.name)
        elif not port.is_exec:
            _write_input(port, output, lines)
    if returned:
        output.append(f"return {', '.join(returned)}")
    for port in exits:
        keyword = "goto" if len(exits) == 1 else f"goto-if {port.name}"
        output += [f"{keyword} {target_text(link)}" for link in port.links]


def _passed_lines(node: Node) -> Iterator[str]:
    """A get or a reroute has no block, so what it says stands in the block that uses it."""
    name = node.name if node.role is Role.GET else "a reroute"
    if node.state:
        yield f"// {name} is {node.state}"
    if node.note:
        yield from (f"// {name}:{line[2:]}" for line in comment_lines(node.note))
    yield from (f"// {setting}" for setting in node.settings)


def _write_input(port: Port, output: list[str], lines: dict[Node, int]) -> None:
    start = f"input {port.type} {port.name} = "
    if not port.links:
        output.append(start + port.value)
    for link in port.links:
        output.append(start + source_text(link))
        for get in link.gets:
            lines.setdefault(get.node, len(output))


def _outside(link: Link) -> str:
    return f"<outside:{identifier(link.outside)}>"
