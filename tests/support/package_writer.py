"""Writes an asset in the editor's binary format, for several engine versions."""

import json
import struct
from typing import NamedTuple

from tests.support.objects import (
    Enum,
    FieldPath,
    Fixed,
    Flagged,
    Guid,
    Import,
    Map,
    Name,
    Native,
    Obj,
    Raw,
    Set,
    Single,
    Soft,
    Struct,
    Text,
    Type,
)

TAG = struct.pack("<I", 0x9E2A83C1)


class Engine(NamedTuple):
    legacy: int
    ue4: int
    ue5: int
    release: int
    editor: int
    ue5_main: int
    ue5_release: int
    fortnite: int


ENGINES = {
    "4.20": Engine(-7, 516, 0, 17, 24, -1, -1, 12),
    "4.27": Engine(-7, 522, 0, 43, 40, -1, -1, 47),
    "5.0": Engine(-8, 522, 1004, 44, 40, 59, 36, 59),
    "5.3": Engine(-8, 522, 1009, 44, 40, 118, 47, 111),
    "5.5": Engine(-8, 522, 1013, 44, 40, 119, 51, 170),
    "5.8": Engine(-9, 522, 1018, 44, 40, 123, 68, 268),
}
_SIMPLE_TYPES = [
    (bool, "BoolProperty"), (int, "IntProperty"), (Single, "FloatProperty"), (float, "DoubleProperty"),
    (Name, "NameProperty"), (Text, "TextProperty"), (Soft, "SoftObjectProperty"), (str, "StrProperty"),
    (Import, "ObjectProperty"), (Obj, "ObjectProperty"), (type(None), "ObjectProperty"),
    (FieldPath, "FieldPathProperty"),
]  # fmt: skip


def to_package(asset, engine="5.5", flags=0, shuffle=None, padding=0, saved_by=(0, 0)):
    """`shuffle` reorders the objects in place, and `padding` stands for pixels or vertices."""
    return _Writer(asset, ENGINES[engine], shuffle, saved_by).write(flags, padding)


def i32(*numbers):
    return struct.pack(f"<{len(numbers)}i", *numbers)


def guid(text):
    return struct.pack("<4I", *(int(text[start : start + 8], 16) for start in range(0, 32, 8)))


def string(text):
    if not text:
        return i32(0)
    if text.isascii():
        return i32(len(text) + 1) + text.encode() + b"\0"
    data = f"{text}\0".encode("utf-16-le")
    return i32(-len(data) // 2) + data


def array(items):
    return i32(len(items)) + b"".join(items)


class _Writer:
    def __init__(self, asset, engine, shuffle, saved_by):
        self.asset, self.engine, self.saved_by = asset, engine, saved_by
        self.soft_packages = {}
        self.names, self.imports = {"None": 0}, {}
        self.objects = [item for top in asset.objects for item in top.walk()]
        if shuffle:
            shuffle(self.objects)
        self.index = {item: number for number, item in enumerate(self.objects, 1)}
        self.outers = {child: item for item in self.objects for child in item.children}

    def name(self, text):
        return i32(self.names.setdefault(text, len(self.names)), 0)

    def ref(self, target):
        if not isinstance(target, Import):
            return i32(self.index.get(target, 0))
        if target.path not in self.imports:
            cut = max(target.path.rfind("."), target.path.rfind(":"))
            is_top = ":" not in target.path
            outer_kind = "Package" if is_top else "Class" if target.path.startswith("/Script/") else "Object"
            outer = self.ref(Import(target.path[:cut], outer_kind)) if cut > 0 else i32(0)
            row = self.name("/Script/CoreUObject") + self.name(target.kind) + outer + self.name(target.path[cut + 1 :])
            row += self.name("None") * (self.engine.ue4 >= 520) + i32(0) * (self.engine.ue5 >= 1003)
            self.imports[target.path] = -len(self.imports) - 1, row
        return i32(self.imports[target.path][0])

    def text(self, text):
        if not text:
            return b"\0\0\0\0\xff" + i32(0) * (self.engine.editor >= 32)
        return b"\0\0\0\0\0" + string("") + string("Key") + string(text) + string("") * (self.engine.fortnite >= 260)

    def type_tree(self, value):
        match value:
            case Guid():
                return "StructProperty", [("Guid", [])]
            case Type():
                return "StructProperty", [("EdGraphPinType", [])]
            case Struct() | Native() | Raw():
                return "StructProperty", [(value.type_name, [])]
            case Enum():
                return "EnumProperty", [(value.enum, [])]
            case Map():
                return "MapProperty", [self.type_tree(part) for part in value.pairs[0]]
            case Set():
                return "SetProperty", [self.type_tree(value.keys[0])]
            case list():
                return "ArrayProperty", [self.type_tree(value[0] if value else None)]
        return next(name for kind, name in _SIMPLE_TYPES if isinstance(value, kind)), []

    def tree_bytes(self, tree):
        return self.name(tree[0]) + array([self.tree_bytes(child) for child in tree[1]])

    def tag(self, name, value, size, index=0):
        value, flags, extra = value if isinstance(value, Flagged) else (value, 0, b"")
        kind, arguments = tree = self.type_tree(value)
        if self.engine.ue5 >= 1012:
            flags |= bool(index) | 0x08 * isinstance(value, (Guid, Type, Native, Raw)) | 0x10 * (value is True)
            extra = i32(index) * bool(index) + extra
            return self.name(name) + self.tree_bytes(tree) + i32(size) + bytes([flags]) + extra
        extra = b"".join(self.name(argument[0]) for argument in arguments) + bytes(16) * (kind == "StructProperty")
        return (
            self.name(name)
            + self.name(kind)
            + i32(size, index)
            + (bytes([value]) if kind == "BoolProperty" else extra)
            + b"\0"
        )

    def properties(self, members):
        data = []
        for name, whole in members.items():
            for index, value in whole.elements.items() if isinstance(whole, Fixed) else [(0, whole)]:
                payload = b"" if isinstance(value, bool) else self.value(value)
                data += [self.tag(name, value, len(payload), index), payload]
        return b"".join(data) + self.name("None")

    def value(self, value):
        match value:
            case Flagged():
                return b"" if value.flags & 0x20 else self.value(value.value)
            case bytes():
                return value
            case Raw():
                return b"".join(map(self.value, value.parts))
            case bool():
                return bytes([value])
            case int():
                return i32(value)
            case float():
                return struct.pack("<f" if isinstance(value, Single) else "<d", value)
            case Guid():
                return guid(value)
            case Name():
                return self.name(value)
            case Text():
                return self.text(value)
            case Soft():
                self.soft_packages[value.partition(".")[0]] = None
                names = value.split(".") if self.engine.ue5 >= 1007 else [value]
                return b"".join(map(self.name, names)) + i32(0)
            case str():
                return string(value)
            case Enum():
                return self.name(f"{value.enum}::{value.entry}")
            case FieldPath():
                return array([self.name(value.name)]) + self.ref(value.owner)
            case Type():
                return self.pin_type(value)
            case Native():
                layout = value.layout.replace("r", "d" if self.engine.ue5 >= 1004 else "f")
                return struct.pack(f"<{layout}", *value.members.values())
            case Struct():
                return self.properties(value.members)
            case Map():
                added = [self.value(key) + self.value(item) for key, item in value.pairs]
                return array([self.value(key) for key in value.removed]) + array(added)
            case Set():
                return i32(0) + array([self.value(key) for key in value.keys])
            case list():
                payload = b"".join(map(self.value, value))
                has_tag = value and self.type_tree(value[0])[0] == "StructProperty" and self.engine.ue5 < 1012
                return i32(len(value)) + (self.tag("Element", value[0], len(payload)) if has_tag else b"") + payload
        return self.ref(value)

    def pin_type(self, kind):
        has_wrapper = self.engine.release >= 32
        data = self.name(kind.category) + self.name("None") + self.ref(kind.object)
        data += bytes([["", "Array", "Set", "Map"].index(kind.container)])
        if kind.value:
            data += self.name(kind.value.category) + self.name("None") + i32(0, 0, 0) + i32(0) * has_wrapper
        return (
            data + i32(kind.is_reference) + bytes(4 + 28 + 4) + i32(0) * (has_wrapper + (self.engine.ue5_release >= 36))
        )

    def pin_ref(self, node, pin):
        return i32(0) + self.ref(node) + guid(pin.id) if pin else i32(1)

    def pin(self, node, pin):
        flags = 0x01 * pin.hidden | 0x20 * pin.orphaned
        return b"".join([
            self.pin_ref(node, pin), self.ref(node), guid(pin.id), self.name(pin.name), self.text(pin.friendly),
            i32(-1) * (self.engine.ue5_main >= 50), string(""), bytes([pin.is_output]), self.pin_type(pin.type),
            string(pin.default), string(""), self.ref(pin.default_object), self.text(""),
            array([self.pin_ref(*link) for link in pin.links]),
            array([self.pin_ref(node, other) for other in node.pins if other.parent is pin]),
            self.pin_ref(node, pin.parent), i32(1), bytes(16), i32(flags),
        ])  # fmt: skip

    def body(self, item):
        data = b"\0" * (self.engine.ue5 >= 1011) + self.properties(item.properties)
        data += i32(0) * (not item.name.startswith("Default__"))
        if item.pins is not None:
            data += array([self.pin(item, pin) for pin in item.pins])
        if item.rows is not None:
            data += array([self.name(name) + self.properties(row) for name, row in item.rows.items()])
        if item.kind.endswith("UserDefinedEnum"):
            entries = enumerate(key for key, _ in item.properties["DisplayNameMap"].pairs)
            data += array([self.name(f"{item.name}::{key}") + struct.pack("<q", number) for number, key in entries])
        data += b"".join(map(self.value, item.class_data))
        return data + (self.ref(item.destination) if item.destination else b"")

    def search_index(self):
        words = {}

        def key(word):
            return str(words.setdefault(word, len(words)))

        def entry(node):
            return {key("Name"): key(node.title), key("NodeGuid"): key(node.properties["NodeGuid"])}

        graphs = [
            {key("Name"): key(graph.name), key("Nodes"): [entry(node) for node in graph.children if node.title]}
            for graph in self.objects
            if "Schema" in graph.properties
        ]
        document = json.dumps({key("Uber"): graphs})
        table = array([i32(number) + self.text(word) for word, number in words.items()])
        return "".join(chr(byte + 1) for byte in i32(3, len(table)) + table) + document

    def export_row(self, item, size, offset):
        ue5 = self.engine.ue5
        own_class = next((other for other in self.asset.objects if other.name == item.kind), None)
        row = self.ref(own_class or Import(item.kind)) + self.ref(item.parent_class) + i32(0)
        row += (
            self.ref(self.outers.get(item, item.outer))
            + self.name(item.name)
            + i32(0x10 * item.name.startswith("Default__") | 0x40000 * item.is_default_subobject)
        )
        spare = 44 + 16 * (ue5 < 1005) + 4 * (ue5 >= 1003) + 4 * (ue5 >= 1006) + 16 * (ue5 >= 1010)
        return row + struct.pack("<qq", size, offset) + bytes(spare)

    def summary(self, flags, names, imports, exports, depends, searchable, registry, metadata, header_size, end):
        legacy, ue4, ue5 = self.engine[:3]
        custom = {
            "CFFC743F43B04480939114DF171D2073": 37,
            "B0D832E41F894F0DACCF7EB736FD4AA2": 10,
            "9C54D522A8264FBE9421074661B482D0": self.engine.release,
            "E4B068EDF49442E9A231DA0B2E46BB41": self.engine.editor,
            "697DD581E64F41ABAA4A51ECBEB7B628": self.engine.ue5_main,
            "D89B5E4224BD4D468412ACA8DF641779": self.engine.ue5_release,
            "601D1886AC644F84AA16D3DE0DEAC7D6": self.engine.fortnite,
            "07E6395972E5DEE17B00F72A1B442349": self.asset.plugin_version or -1,
        }
        versions = array([guid(key) + i32(number) for key, number in custom.items() if number >= 0])
        return b"".join([
            TAG, i32(legacy, 864, ue4), i32(ue5) * (legacy <= -8), i32(0),
            bytes(20) + i32(header_size) + versions if ue5 >= 1016 else versions + i32(header_size),
            string(self.asset.package if ue5 >= 1008 else "None"), struct.pack("<I", flags),
            i32(len(self.names), names), i32(0, 0) * (ue5 >= 1008), string(""), i32(0, 0),
            i32(len(self.objects), exports, len(self.imports), imports),
            bytes(16 * (ue5 >= 1015)), i32(metadata * (metadata < header_size)) * (ue5 >= 1014), i32(depends),
            i32(len(self.soft_packages), depends, searchable, 0), bytes(8 * (ue5 >= 1018)),
            bytes(16 * ((ue5 < 1016) + (ue4 >= 518))), i32(0), struct.pack("<HH10x", *self.saved_by) * 2,
            i32(0, 0, 0, 0), i32(registry), struct.pack("<q", end), i32(0, 0, 0, 0, 0, -1, -1),
        ])  # fmt: skip

    def metadata(self):
        """The part of the header that holds it. Before Unreal 5.6 it is an object, which this adds."""
        main, notes = self.asset.objects[0], self.asset.metadata
        pairs = array([self.name(key) + string(text) for key, text in notes.items()])
        if self.engine.ue5 >= 1014:
            return i32(1, 0) + self.value(Soft(f"{self.asset.package}.{main.name}")) + pairs
        self.objects.append(Obj("PackageMetaData", "/Script/CoreUObject.MetaData", class_data=[1, main, pairs, 0]))
        return b""

    def use_in_game(self):
        """A bit for each import, and then one for each package that is named softly."""
        hard = [path.partition(".")[0] not in self.asset.editor_only for path in self.imports]
        lists = hard, [name not in self.asset.editor_only for name in self.soft_packages]
        data = b""
        for bits in lists:
            number = sum(bit << place for place, bit in enumerate(bits))
            data += i32(len(bits)) + number.to_bytes((len(bits) + 31) // 32 * 4, "little")
        return data

    def write(self, flags, padding):
        metadata = self.metadata() if self.asset.metadata else b""
        bodies = [self.body(item) for item in self.objects]
        rows_size = sum(len(self.export_row(item, 0, 0)) for item in self.objects)
        tags = [string("FiBData") + string(self.search_index())] if any(item.title for item in self.objects) else []
        tags += (string(key) + string(value) for key, value in self.asset.tags.items())
        registry = i32(-1, -1) * (self.engine.ue4 >= 521) + array([string("Asset") + string("Class") + array(tags)])
        soft = b"".join(map(self.name, self.soft_packages))
        groups = self.asset.searchable_names.items()
        searchable = array([self.ref(owner) + array([self.name(name) for name in names]) for owner, names in groups])
        names = b"".join(string(name) + bytes(4) for name in self.names)
        imports = b"".join(row for _, row in self.imports.values())
        marks = self.use_in_game() if self.asset.editor_only and self.engine.ue4 >= 521 else b""
        registry += marks

        offsets = [len(self.summary(flags, *[0] * 9))]
        for size in (len(names), len(imports), rows_size, len(soft), len(searchable), len(registry), len(metadata)):
            offsets.append(offsets[-1] + size)
        if marks:
            registry = struct.pack("<q", offsets[-2] - len(marks)) + registry[8:]
        rows, position = [], offsets[-1]
        for item, body in zip(self.objects, bodies, strict=True):
            rows.append(self.export_row(item, len(body), position))
            position += len(body)
        summary = self.summary(flags, *offsets, position)
        return b"".join(
            [summary, names, imports, *rows, soft, searchable, registry, metadata, *bodies, bytes(padding), TAG]
        )
