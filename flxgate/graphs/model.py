"""The one model of a graph. Its text, the index, the rules and comparisons are all made from this."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto

import msgspec

from flxgate.text.items import Field


class Role(Enum):
    """How a node appears in the text."""

    BLOCK = auto()
    GET = auto()
    """A variable get, which is written where it is used."""
    REROUTE = auto()
    COMMENT = auto()


@dataclass(slots=True, eq=False)
class Port:
    """A pin that the editor shows, or that is linked."""

    node: Node
    key: str
    """The name that it is stored under."""
    name: str
    """Its name in the text, unique on its side of the node. For the output of a get, the variable's path."""
    label: str
    """Its stored name or label, spaced. Baselines hold findings by this, so its spelling must not change."""
    type: str
    category: str
    """The family of its type, such as `real`, `object` or `wildcard`."""
    is_output: bool
    is_exec: bool
    is_orphaned: bool = False
    """Whether the node no longer has this pin, which the editor keeps, in red, while it is linked."""
    value: str = ""
    """For an input, the literal that it has if no link gives it one."""
    wires: list[Port | str] = field(default_factory=list)
    """The other end of each wire as drawn. Text is the name of a node that was not among those copied."""
    links: list[Link] = field(default_factory=list)
    """Where a block's data input really comes from, or its exec output really goes."""
    passed: list[Node] = field(default_factory=list)
    """The reroutes and gets on the way there."""
    caption: str | None = None
    """What the editor writes beside it, where that is not `label`. It is empty for a plain exec pin."""
    is_advanced: bool = False
    """Whether the editor folds it away while it has no wire, unless its node `shows_advanced`."""
    is_hidden: bool = False
    """Whether the editor does not draw it. Such a pin is only here if it is linked."""
    is_spare: bool = False
    """Whether it is an output with no wire for a struct's member. Those come and go with the struct, not the graph."""

    @property
    def shown_label(self) -> str:
        return self.label if self.caption is None else self.caption

    @property
    def is_linked(self) -> bool:
        """The compiler drops the nodes that never run, and their links to those that do."""
        if self.is_exec or not (self.wires and self.node.is_compiled):
            return bool(self.wires)
        return any(isinstance(far, str) or far.node.is_compiled for far in self.far_ends())

    def far_ends(self) -> list[Port | str]:
        """The pins that its wires lead to, looking through reroutes alone."""
        ends: list[Port | str] = []
        pending, seen = list(self.wires), set()
        while pending:
            far = pending.pop()
            if isinstance(far, str) or far.node.role is not Role.REROUTE:
                ends.append(far)
            elif far not in seen:
                seen.add(far)
                pending += (end for other in far.node.ports if other.is_output != far.is_output for end in other.wires)
        return ends


class Link(msgspec.Struct, frozen=True):
    """Where a wire leads, looking through reroutes and variable gets."""

    port: Port | None
    outside: str
    """The name of a node that the graph does not have, as when only some nodes were copied."""
    gets: tuple[Port, ...]
    """The variables that are read from there, in order. With no port or outside, the first is the start."""


class Look(msgspec.Struct, frozen=True):
    """How the editor draws a block, beyond its title and its pins."""

    subtitle: str = ""
    """The second line of its title, such as `Target is Actor`."""
    symbol: str = ""
    """If the editor draws it compact, what stands in its middle in place of a title, such as `+` or `AND`."""
    is_pure: bool = False
    """Whether it has no exec pins."""
    is_event: bool = False
    defines: str = ""
    """The name of the function, event or macro that starts at it."""
    calls: str = ""
    """Likewise for the one that it runs, if that belongs to its own Blueprint."""

    @property
    def is_compact(self) -> bool:
        return bool(self.symbol)


@dataclass(slots=True, eq=False)
class Node:
    """A box in a graph."""

    guid: str
    role: Role
    class_path: str
    position: tuple[int, int]
    title: str = ""
    """As the editor shows it."""
    name: str = ""
    """For a block, its name in the text, which is unique in the graph. For a get, the variable's."""
    state: str = ""
    """`disabled`, `development only` or empty."""
    note: str = ""
    """Its comment bubble, or a comment box's text."""
    runs: bool = True
    """False if it is disabled, or if no flow of execution reaches it and nothing that runs reads from it."""
    is_compiled: bool = True
    """As `runs`, but false too if it is only read from, though it has exec pins. The compiler drops such a node."""
    settings: list[Field] = field(default_factory=list)
    """What matters about it and is not one of its pins. Their names are unique."""
    ports: list[Port] = field(default_factory=list)
    look: Callable[[], Look] = Look
    """Only a drawing needs it, so it is worked out when it is asked for."""
    shows_advanced: bool = False
    size: tuple[int, int] = (0, 0)
    """A comment box's width and height. No other node's size is stored."""
    colour: tuple[float, float, float, float] | None = None
    """A comment box's linear red, green, blue and alpha, unless it has the default, white."""

    @property
    def is_starter(self) -> bool:
        """Whether execution leaves it and never enters, as with an event or a function's first node."""
        return {port.is_output for port in self.ports if port.is_exec} == {True}

    @property
    def is_disabled(self) -> bool:
        return self.state == "disabled"


@dataclass(slots=True, eq=False)
class Graph:
    """One tab of nodes in the editor."""

    name: str
    """Unique in its asset, and legal as a file's name."""
    nodes: list[Node]
    """In stored order."""
    may_be_macro: bool = False
    id: str = ""
    """What it is still known by after a rename: its GUID if no other graph of its asset has that, or else its path."""
    holder: Node | None = None
    """The node of another graph that this one is inside, such as a collapsed node or a state."""
    entry: Node | None = None
    exit: Node | None = None
    """The Inputs and Outputs nodes of a macro or a collapsed graph."""
    is_partial: bool = False
    """Whether a wire leads to a node that it does not have, as when only some nodes were copied."""

    @property
    def blocks(self) -> list[Node]:
        return [node for node in self.nodes if node.role is Role.BLOCK]

    def surrounded_by(self, comment: Node) -> list[Node]:
        """The blocks whose top left corner is inside a comment box, in stored order."""
        (left, top), (width, height) = comment.position, comment.size
        right, bottom = left + width, top + height
        return [
            node
            for node in self.nodes
            if left <= node.position[0] < right and top <= node.position[1] < bottom and node.role is Role.BLOCK
        ]

    @property
    def compiled_nodes(self) -> list[Node]:
        """The blocks and gets that are not disabled."""
        return [node for node in self.nodes if node.role in (Role.BLOCK, Role.GET) and not node.is_disabled]
