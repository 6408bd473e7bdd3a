"""Lays one node out: its title, pins and values.

A package stores no node's size. Pins are at the editor's heights, so that a straight wire stays straight, and the
padding is less than the editor's, so that nodes which are apart there are apart here.
"""

import re
from typing import NamedTuple

from flxgate.comparison.model import Action, Change
from flxgate.comparison.words import SIGNS
from flxgate.graphs.model import Node, Port, Role
from flxgate.reports.review.lettering import clipped, contrasted, width_of
from flxgate.reports.review.marks import Marks
from flxgate.reports.review.palette import head_style, is_expression, kind_of, pin_outline, type_style
from flxgate.reports.review.shapes import Box, Label, Panel, Rect, Stroke
from flxgate.text.identifiers import friendly
from flxgate.text.items import Field
from flxgate.text.values import DEFAULT

_TITLE, _TEXT, _SMALL = 13, 12, 11
_WIDEST_TITLE, _WIDEST_LABEL, _WIDEST_VALUE, _WIDEST_FACE = 340, 220, 110, 130
_PIN_INSET, _LABEL_INSET = 11, 21
_MOST_REMARKS = 5
# The settings that the material editor shows on a node, in its title or as a picture.
_ON_THE_FACE = ("R", "G", "Constant", "DefaultValue", "Texture", "Channels", "UTiling", "VTiling", "Collection")
_MATERIAL_PINS = {"Out": "", "Input": "", "Coordinates": "UVs", "Coordinate": "UVs"}
_MEMBER_NAME = re.compile(r'\b(?:[RGBAXYZW]|TagName)=|[()"]')
_SYMBOLS = {"*": "\N{MULTIPLICATION SIGN}", "/": "\N{DIVISION SIGN}"}
_UNSET = ("", DEFAULT)


class NodeBox(NamedTuple):
    """A node's box, and the middle of each of its pins, from the box's corner."""

    box: Box
    pins: dict[Port, tuple[int, int]]


class _Run(NamedTuple):
    """Some text in a row. It may have a field drawn around it."""

    text: str
    style: str = ""
    field: str = ""
    size: int = _TEXT

    @property
    def width(self) -> int:
        return width_of(self.text, self.size) + (12 if self.field else 4)


class _Frame(NamedTuple):
    """What differs between the editor's forms of node."""

    first_row: int
    pitch: int
    least_width: int
    middle: int = 12
    """The room between the inputs and the outputs."""


def is_transition(node: Node) -> bool:
    return kind_of(node) == "AnimStateTransitionNode"


def is_state(node: Node) -> bool:
    """Whether it is in a state machine, where arrows join the nodes themselves and no pin is drawn."""
    return kind_of(node).startswith("AnimState") or any(port.category == "transition" for port in node.ports)


def node_box(node: Node, marks: Marks, *, shows_both: bool) -> NodeBox:
    """`shows_both` puts what a changed node was beside what it is."""
    if node.role is Role.REROUTE:
        style = type_style(node.ports[0]) if node.ports else "t-other"
        box = Box("knot", 16, 16, 8, strokes=[Stroke("M3 8a5 5 0 1 0 10 0a5 5 0 1 0-10 0", f"pin wired {style}")])
        return NodeBox(box, dict.fromkeys(node.ports, (8, 8)))
    if is_transition(node):
        return NodeBox(Box("node transition", 22, 22, 11, strokes=[Stroke("M5 8h11l-3-3M17 14h-11l3 3", "glyph")]), {})
    layout = _Layout(node, marks, shows_both)
    return NodeBox(layout.state() if is_state(node) else layout.with_pins(), layout.pins)


class _Layout:
    def __init__(self, node: Node, marks: Marks, shows_both: bool) -> None:
        self.node, self.marks, self.shows_both = node, marks, shows_both
        self.box = Box("node off" if node.is_disabled else "node", 0, 0)
        self.pins: dict[Port, tuple[int, int]] = {}
        self.is_set = kind_of(node) == "VariableSet"
        self.is_get = node.role is Role.GET
        self.look = node.look()
        self.symbol = _SYMBOLS.get(self.look.symbol, self.look.symbol)

    def state(self) -> Box:
        name = "Entry" if kind_of(self.node) == "AnimStateEntryNode" else self.node.title
        box, title = self.box, clipped(name, _TITLE, _WIDEST_LABEL, True)
        box.style += " state"
        box.labels.append(Label(14, 19, title, _TITLE, is_bold=True))
        box.width, box.height = box.labels[0].width + 28, 38
        footer = self._footer()
        box.width = max([box.width, *(_length(row) + 16 for row in footer)])
        self._add_footer(footer)
        return box

    def with_pins(self) -> Box:
        node, box = self.node, self.box
        ports = [port for port in node.ports if self._is_shown(port)]
        ports += self.marks.lost_ports(node) if self.shows_both else ()
        # An event's delegate is in its title bar.
        in_title = next((port for port in ports if self.look.is_event and port.key == "OutputDelegate"), None)
        sides = [
            [(port, self._runs(port)) for port in ports if port.is_output == is_output and port is not in_title]
            for is_output in (False, True)
        ]
        frame, footer = self._frame(bool(in_title)), self._footer()
        left, right = (max((_LABEL_INSET + _length(runs) for _, runs in side), default=4) for side in sides)
        box.width = max([left + frame.middle + right, frame.least_width, *(_length(row) + 16 for row in footer)])
        rows = max(map(len, sides))
        box.height = frame.first_row + (rows - 1) * frame.pitch + 14 if rows else frame.first_row - 8
        for side in sides:
            # A compact node has its shorter side in the middle.
            top = frame.first_row + (rows - len(side)) * frame.pitch // 2 * self.look.is_compact
            for row, (port, runs) in enumerate(side):
                self._add_pin(port, runs, top + row * frame.pitch)
        if in_title:
            self._add_pin(in_title, [], 12)
        self._add_title(ports, (left + box.width - right) // 2)
        self._add_footer(footer)
        return box

    def _is_shown(self, port: Port) -> bool:
        is_folded = port.is_advanced and not self.node.shows_advanced
        return bool(port.wires) or port in self.marks.ports or not (is_folded or port.is_hidden)

    def _titles(self) -> tuple[str, str]:
        node, kind = self.node, kind_of(self.node)
        subtitle = self.look.subtitle
        if kind.startswith("MaterialExpression") and kind.endswith(("Parameter", "Parameter2D", "Input", "Output")):
            subtitle = friendly(kind.removeprefix("MaterialExpression"))
        if kind == "CallFunction" and not subtitle and any(port.value == "<self>" for port in node.ports):
            # The editor names the class here. Without the line, the pins would stand too high for their wires.
            subtitle = "Target is this Blueprint"
        title, _, second_line = (node.title or kind).partition("\n")
        return clipped(title, _TITLE, _WIDEST_TITLE, True), clipped(subtitle or second_line, _SMALL, _WIDEST_TITLE)

    def _frame(self, has_title_pin: bool) -> _Frame:
        if self.is_get:
            return _Frame(16, 28, 60, 8)
        if self.is_set:
            return _Frame(24, 32, 110)
        if self.look.is_compact:
            return _Frame(18, 30, 56, width_of(self.symbol, self._symbol_size(), True) + 8)
        title, subtitle = self._titles()
        width = max(width_of(title, _TITLE, True), width_of(subtitle, _SMALL)) + 20 + 16 * has_title_pin
        if is_expression(self.node):
            return _Frame(54 if subtitle else 40, 24, max(width, 70))
        return _Frame(56 if subtitle else 40, 32, max(width, 90))

    def _symbol_size(self) -> int:
        return 20 if len(self.symbol) < 3 else 14

    def _add_title(self, ports: list[Port], middle: int) -> None:
        node, box = self.node, self.box
        if self.is_get or self.is_set:
            value = next((port for port in ports if port.is_output and not port.is_exec), None)
            tint = f"tint {type_style(value) if value else 't-other'}"
            box.radius = 15 if self.is_get else 9
            box.panels.insert(0, Panel(Rect(0, 0, box.width, box.height if self.is_get else 38), tint, box.radius))
            if self.is_set:
                box.labels.append(Label((box.width - width_of("SET", 14, True)) // 2, 20, "SET", 14, is_bold=True))
        elif self.look.is_compact:
            size = self._symbol_size()
            left = middle - width_of(self.symbol, size, True) // 2
            box.labels.append(Label(left, box.height // 2, self.symbol, size, "symbol", True))
        else:
            title, subtitle = self._titles()
            box.panels.insert(0, Panel(Rect(0, 0, box.width, 40 if subtitle else 24), f"head h-{head_style(node)}", 7))
            box.labels.insert(0, Label(10, 12, title, _TITLE, "title", True))
            if subtitle:
                box.labels.append(Label(10, 29, subtitle, _SMALL, "subtitle"))

    def _add_pin(self, port: Port, runs: list[_Run], y: int) -> None:
        box, mark = self.box, self.marks.ports.get(port)
        x = box.width - _PIN_INSET if port.is_output else _PIN_INSET
        self.pins[port] = x, y
        start = box.width - _LABEL_INSET - _length(runs) + 4 if port.is_output else _LABEL_INSET
        if mark:
            left, right = (start - 4, box.width - 2) if port.is_output else (2, start + _length(runs))
            box.panels.append(Panel(Rect(left, y - 11, right - left, 22), f"row {mark}"))
        # A wire runs under its node, so its last stretch is drawn again on top.
        if port.wires:
            box.strokes.append(Stroke(f"M{x} {y}H{box.width * port.is_output}", f"stub {type_style(port)}"))
        box.strokes.append(
            Stroke(f"M{x} {y}{pin_outline(port)}", f"{'pin wired' if port.wires else 'pin'} {type_style(port)}")
        )
        self._add_runs(runs, start, y)

    def _add_runs(self, runs: list[_Run], x: int, y: int) -> None:
        for run in runs:
            if run.field:
                self.box.panels.append(Panel(Rect(x, y - 9, run.width - 4, 18), run.field))
            if run.text.strip():
                self.box.labels.append(Label(x + 4 * bool(run.field), y, run.text, run.size, run.style))
            x += run.width

    def _runs(self, port: Port) -> list[_Run]:
        mark, label = self.marks.ports.get(port), clipped(self._label(port), _TEXT, _WIDEST_LABEL)
        runs = [_Run(SIGNS[mark], f"sign {mark}")] if mark else []
        if label:
            runs.append(_Run(label, "old" if mark is Action.REMOVED else ""))
        if port.is_output or port.is_exec:
            return runs
        old = self.marks.twins.get(port) if mark and self.shows_both else None
        if old and not old.wires and not port.wires:
            was, now = (_short(each) or "default" for each in (old, port))
            return runs + _old_and_new(*((was, now) if was != now else (old.value, port.value)), _TEXT)
        if old and not old.wires and _short(old):
            return [*runs, _Run(clipped(_short(old), _TEXT, _WIDEST_VALUE), "old", "field")]
        if not port.wires and (value := _short(port)):
            # The editor has a tick box here, which is far narrower than the word.
            text = {"true": "✓", "false": "   "}.get(value) if port.category == "bool" else None
            return [*runs, _Run(text or clipped(value, _TEXT, _WIDEST_VALUE), "value", "field")]
        return runs

    def _label(self, port: Port) -> str:
        if self.is_get and is_expression(self.node):
            return self.node.title
        if self.look.is_compact and len(self.node.ports) < 6:
            return ""
        return _MATERIAL_PINS.get(port.label, friendly(port.label)) if port.category == "material" else port.shown_label

    def _footer(self) -> list[list[_Run]]:
        node = self.node
        remarks = self.marks.remarks.get(node, []) if self.shows_both else []
        changed = {change.field for change in remarks}
        settings = node.settings if is_expression(node) else []
        faces = [_face(each) for each in settings if each.name in _ON_THE_FACE and each.name not in changed]
        rows = [[_Run(clipped(", ".join(faces), _SMALL, _WIDEST_FACE), "value", "field", _SMALL)]] if faces else []
        rows += map(_remark, remarks[:_MOST_REMARKS])
        if len(remarks) > _MOST_REMARKS:
            rows.append([_Run(f"~ and {len(remarks) - _MOST_REMARKS} more", "sign changed", size=_SMALL)])
        if node.state:
            rows.append([_Run(node.state.capitalize(), "banner", size=_SMALL)])
        return rows

    def _add_footer(self, rows: list[list[_Run]]) -> None:
        box = self.box
        for runs in rows:
            height = 20 if any(run.field for run in runs) else 16
            if runs[0].style == "banner":
                box.panels.append(Panel(Rect(1, box.height, box.width - 2, height), "banner", 5))
            self._add_runs(runs, 10, box.height + height // 2)
            box.height += height
        box.height += 2 * bool(rows)


def _length(runs: list[_Run]) -> int:
    return sum(run.width for run in runs)


def _remark(change: Change) -> list[_Run]:
    name = _Run(clipped(f"~ {change.field}", _SMALL, _WIDEST_VALUE), "sign changed", size=_SMALL)
    return [name, *_old_and_new(change.old or "not set", change.new or "not set", _SMALL)]


def _old_and_new(old: str, new: str, size: int) -> list[_Run]:
    old, new = contrasted(old, new, size, _WIDEST_VALUE)
    return [_Run(old, "old", "field", size), _Run("→", size=size), _Run(new, "new", "field", size)]


def _short(port: Port) -> str:
    """An input's value as the editor's field shows it."""
    value = port.value
    if value in _UNSET or (value == "None" and port.category == "material"):
        return "false" if port.category == "bool" and "<" not in port.type else ""
    if value == "<self>":
        return "self"
    if value.startswith('"'):
        return value[1:-1] or value
    if value.startswith("("):
        return _MEMBER_NAME.sub("", value)
    return value.rpartition("::")[2] if port.category in ("byte", "enum") else _last_name(value)


def _face(setting: Field) -> str:
    return _MEMBER_NAME.sub("", _last_name(setting.value))


def _last_name(value: str) -> str:
    return value.rpartition("/")[2] if value.startswith("/") else value
