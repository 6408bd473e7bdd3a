"""Reads a dump into the object model."""

import re

from flxgate import limits
from flxgate.errors import ReadError, UnsupportedError
from flxgate.unreal.model import Asset, Object, Ref, Struct, Value
from flxgate.unreal.paths import package_name
from flxgate.unreal.t3d.pins import read_pin, read_pin_type
from flxgate.unreal.t3d.references import link_references
from flxgate.unreal.t3d.values import parse_value, unquote

_BLOCK = re.compile(r"(Begin|End)\s++(\w++)(.*)", re.IGNORECASE)
_ATTRIBUTE = re.compile(r'(?<!\S)(\w++)=("(?:[^"\\]++|\\.)*+"|\S*+)')
_CUSTOM = re.compile(r"CustomProperties\s++(\w++)(.*)", re.IGNORECASE)
_PROPERTY = re.compile(r'("[^"]*+"|[^=("]++)(?:\((\d{1,9})\))?\s*+=(.*)')
_LONGEST_GAP = 1024


def read_dump(text: str, file_stem: str) -> Asset:
    reader = _Reader()
    for number, line in enumerate(text.split("\n"), 1):
        try:
            reader.read_line(line.strip())
        except ReadError as error:
            raise ReadError(error.cause, number, mend=error.mend) from None
        if reader.is_level:
            return Asset([], None)
    return reader.finish(file_stem)


class _Reader:
    def __init__(self) -> None:
        self.root = Object("")
        self.open = [self.root]
        self.objects: dict[tuple[Object, str], Object] = {}
        self.package = ""
        self.is_level = False

    def read_line(self, line: str) -> None:
        if not line:
            return
        if (block := _BLOCK.fullmatch(line)) and block[3][:1] != "=" and block[2].lower() in ("object", "map"):
            self._read_block(block[1].lower(), block[2].lower(), block[3])
        elif len(self.open) == 1:
            raise ReadError(f"expected `Begin Object`, found {line[:40]!r}, so it is not a T3D dump")
        elif custom := _CUSTOM.fullmatch(line):
            if custom[1].lower() == "pin":
                self._read_pin(custom[2])
        elif stored := _PROPERTY.fullmatch(line):
            self._store(unquote(stored[1].strip()), stored[2], _typed(parse_value(stored[3])))
        else:
            raise ReadError(f"expected a property, found {line[:40]!r}")

    def _read_block(self, keyword: str, kind: str, attributes: str) -> None:
        if kind == "map":
            self.is_level = True  # `Begin Map` holds actors copied from a level, which flxgate does not export.
        elif keyword == "begin":
            self._begin({name.lower(): value for name, value in _ATTRIBUTE.findall(attributes)})
        elif len(self.open) == 1:
            raise ReadError("`End Object` closes nothing")
        else:
            self.open.pop()

    def _begin(self, attributes: dict[str, str]) -> None:
        name = unquote(attributes.get("name", ""))
        if not name:
            raise ReadError("an object has no Name")
        outer = self.open[-1]
        class_path = unquote(attributes.get("class", ""))
        # A whole asset declares its objects, with their classes, and then opens each again to define it.
        item = self.objects.get((outer, name.lower()))
        if item is None:
            item = Object(name, class_path, None if outer is self.root else outer)
            self.objects[outer, name.lower()] = item
            outer.children.append(item)
        elif class_path and (item.pins or item.properties):
            raise ReadError(f"a second object is named {name}", mend="Copy all the nodes in one go")
        if not self.package and isinstance(path := parse_value(attributes.get("exportpath", "")), Ref):
            self.package = package_name(path.path)
        self.open.append(item)
        limits.check_nesting(len(self.open), "objects")

    def _read_pin(self, text: str) -> None:
        fields = parse_value(text)
        if not isinstance(fields, Struct):
            raise ReadError("a pin is not a list of fields")
        self.open[-1].pins.append(read_pin(fields))

    def _store(self, name: str, index: str | None, value: Value) -> None:
        properties = self.open[-1].properties
        if index is None:
            properties[name] = value
            return
        array = properties.setdefault(name, [])
        if not isinstance(array, list) or int(index) > len(array) + _LONGEST_GAP:
            raise ReadError(f"{name}({index}) does not follow from the lines before it")
        # Elements that equal the default are left out.
        array += [None] * (int(index) + 1 - len(array))
        array[int(index)] = value

    def finish(self, file_stem: str) -> Asset:
        if len(self.open) > 1:
            raise ReadError(f"it is truncated: the object {self.open[-1].name} has no `End Object`")
        top = self.root.children
        if not top:
            raise ReadError("it is empty")
        if any(item.class_name == "EdGraphPin" for item in self.objects.values()):
            raise UnsupportedError("it was written before Unreal 4.13", mend="Export it again from a current editor")
        if not any(map(_is_node, top)):
            objects = list(self.root.descendants())
            return Asset(objects, top[0], self.package, has_leftovers=True, imports=link_references(top, self.package))
        graph = Object(file_stem, "/Script/Engine.EdGraph")
        graph.children = top
        for node in top:
            node.outer = graph
        imports = link_references([graph], "")
        graph.properties["Nodes"] = [Ref(node.path, node.class_name, node) for node in top]
        return Asset([graph, *graph.descendants()], graph, self.package, is_selection=True, imports=imports)


def _is_node(item: Object) -> bool:
    return bool(item.pins) or "NodeGuid" in item.properties or item.class_name.startswith("K2Node_")


def _typed(value: Value) -> Value:
    """Turns each struct that describes a pin's type into a `PinType`, which is what a package gives."""
    if isinstance(value, list):
        return [_typed(item) for item in value]
    if not isinstance(value, Struct):
        return value
    if "PinCategory" in value:
        return read_pin_type(value)
    return Struct({name: _typed(member) for name, member in value.items()})
