"""Follows a graph's wires, looking through reroute nodes and variable gets."""

from __future__ import annotations

from typing import NamedTuple

from flxgate.graphs.model import Link, Node, Port, Role


def resolve_links(blocks: list[Node]) -> None:
    """Fills in `links` and `passed`. Data is followed back to its source, and execution on to its target."""
    for node in blocks:
        for port in node.ports:
            if port.wires and port.is_output == port.is_exec:
                far = port.wires[0]
                # Most wires go straight to a block.
                if len(port.wires) == 1 and isinstance(far, Port) and far.node.role is Role.BLOCK:
                    port.links.append(Link(far, "", ()))
                else:
                    _trace(port)


def _trace(start: Port) -> None:
    seen: set[Port] = set()
    pending: list[tuple[Port | str, _Gets | None]] = [(far, None) for far in reversed(start.wires)]
    while pending:
        far, gets = pending.pop()
        if isinstance(far, str):
            start.links.append(Link(None, far, _listed(gets)))
            continue
        node = far.node
        if node.role is Role.BLOCK:
            start.links.append(Link(far, "", _listed(gets)))
            continue
        onward = [end for other in node.ports if other.is_output != far.is_output for end in other.wires]
        if far in seen and (node.role is Role.REROUTE or onward):
            continue
        seen.add(far)
        start.passed.append(node)
        if node.role is Role.GET:
            gets = _Gets(far, gets)
            if not onward:
                start.links.append(Link(None, "", _listed(gets)))
        pending += [(end, gets) for end in reversed(onward)]


class _Gets(NamedTuple):
    """A linked list, so that a long chain of gets is not copied at each step."""

    port: Port
    rest: _Gets | None


def _listed(gets: _Gets | None) -> tuple[Port, ...]:
    listed = []
    while gets:
        listed.append(gets.port)
        gets = gets.rest
    return tuple(listed)
