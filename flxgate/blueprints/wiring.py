"""Follows a graph's links, looking through reroute nodes and variable gets."""

from __future__ import annotations

from typing import NamedTuple

from flxgate.blueprints.model import Graph, Node
from flxgate.unreal.model import Pin


class End(NamedTuple):
    """Where a link really leads."""

    node: Node | None
    pin: Pin | None
    outside: str
    """The object name of a node that the graph does not have, as when only some nodes were copied."""
    gets: tuple[tuple[Node, Pin], ...]
    """The variables that are read from there, in order. With no node or outside, the first is the start."""


class Wiring:
    def __init__(self, graph: Graph) -> None:
        self._pins = {(node.object.name.lower(), pin.id): (node, pin) for node in graph.nodes for pin in node.pins}
        self._traced: dict[Pin, tuple[list[End], list[Node]]] = {}

    def far_pin(self, link: tuple[str, str]) -> tuple[Node, Pin] | None:
        return self._pins.get((link[0].lower(), link[1]))

    def ends(self, pin: Pin) -> list[End]:
        return self._trace(pin)[0] if pin.links else []

    def passed(self, pin: Pin) -> list[Node]:
        """The nodes with no block that lie on the pin's links."""
        return self._trace(pin)[1] if pin.links else []

    def _trace(self, start: Pin) -> tuple[list[End], list[Node]]:
        if start in self._traced:
            return self._traced[start]
        ends: list[End] = []
        passed: list[Node] = []
        seen: set[Pin] = set()
        pending: list[tuple[tuple[str, str], _Gets | None]] = [(link, None) for link in reversed(start.links)]
        while pending:
            link, gets = pending.pop()
            far = self.far_pin(link)
            if far is None:
                ends.append(End(None, None, link[0], _listed(gets)))
                continue
            node, pin = far
            if node.has_block:
                ends.append(End(node, pin, "", _listed(gets)))
                continue
            if pin in seen and (node.is_reroute or any(other.links for other in _onward(node, pin))):
                continue
            seen.add(pin)
            passed.append(node)
            onward = [far_link for other in _onward(node, pin) for far_link in other.links]
            if node.is_inlined_get:
                gets = _Gets(node, pin, gets)
                if not onward:
                    ends.append(End(None, None, "", _listed(gets)))
            pending += [(far_link, gets) for far_link in reversed(onward)]
        self._traced[start] = ends, passed
        return ends, passed


class _Gets(NamedTuple):
    """A linked list, so that a long chain of gets is not copied at each step."""

    node: Node
    pin: Pin
    rest: _Gets | None


def _listed(gets: _Gets | None) -> tuple[tuple[Node, Pin], ...]:
    listed = []
    while gets:
        listed.append((gets.node, gets.pin))
        gets = gets.rest
    return tuple(listed)


def _onward(node: Node, entered: Pin) -> list[Pin]:
    return [pin for pin in node.pins if pin.is_output != entered.is_output]
