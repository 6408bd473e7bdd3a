"""Writes an asset as the editor's T3D."""

from tests.support.objects import Enum, Guid, Import, Map, Native, Obj, Struct, Text, Type

SPELLINGS = {
    "early": "{short}'{path}'",
    "4.19": "{short}'\"{path}\"'",
    "5.1": "{kind}'\"{path}\"'",
    "5.3": "\"{kind}'{path}'\"",
}


def to_dump(asset, spelling="5.3"):
    writer = _Writer(spelling)
    root = asset.objects[0]
    path = writer.reference(root.kind, f"{asset.package}.{root.name}")
    lines = [f'Begin Object Class={root.kind} Name="{root.name}"' + f" ExportPath={path}" * (spelling == "5.3")]
    lines += [line for child in root.children for line in writer.declared(child, 1)]
    lines += writer.body(root, 1)
    return "\n".join([*lines, "End Object", ""])


def to_clipboard(nodes):
    writer = _Writer("5.3")
    blocks = ([f'Begin Object Class={n.kind} Name="{n.name}"', *writer.body(n, 1), "End Object"] for n in nodes)
    return "".join(f"{line}\n" for block in blocks for line in block)


def _quoted(text):
    for plain, escaped in (("\\", "\\\\"), ('"', '\\"'), ("'", "\\'"), ("\n", "\\n"), ("\r", "\\r"), ("\t", "\\t")):
        text = text.replace(plain, escaped)
    return f'"{text}"'


class _Writer:
    def __init__(self, spelling):
        self.spelling = SPELLINGS[spelling]

    def reference(self, kind, path):
        return self.spelling.format(kind=kind, short=kind.rpartition(".")[2], path=path)

    def declared(self, item, depth):
        yield f'{"   " * depth}Begin Object Class={item.kind} Name="{item.name}"'
        for child in item.children:
            yield from self.declared(child, depth + 1)
        yield f"{'   ' * depth}End Object"

    def body(self, item, depth):
        indent = "   " * depth
        for child in item.children:
            yield f'{indent}Begin Object Name="{child.name}"'
            yield from self.body(child, depth + 1)
            yield f"{indent}End Object"
        for name, value in item.properties.items():
            if isinstance(value, list) and value:
                yield from (f"{indent}{name}({index})={self.value(element)}" for index, element in enumerate(value))
            else:
                yield f"{indent}{name}={self.value(value)}"
        yield from (f"{indent}CustomProperties Pin ({self.pin(item, pin)})" for pin in item.pins or ())

    def value(self, value):
        match value:
            case Guid() | bool() | int() | None:
                return str(value)
            case Text():
                return f'NSLOCTEXT("", "Key", {_quoted(value)})'
            case str():
                return _quoted(value)
            case float():
                return f"{value:.6f}"
            case Enum():
                return value.entry
            case Import():
                return self.reference(f"/Script/CoreUObject.{value.kind}", value.path)
            case Obj():
                return self.reference(value.kind, value.name)
            case Struct() | Native():
                return "(" + ",".join(f"{name}={self.value(member)}" for name, member in value.members.items()) + ")"
            case Type():
                return f"({self.type(value, '')})"
            case Map():
                return "(" + ",".join(f"({self.value(key)}, {self.value(item)})" for key, item in value.pairs) + ")"
        return "(" + ",".join(map(self.value, value)) + ")"

    def type(self, pin_type, prefix):
        fields = [f'PinCategory="{pin_type.category}"']
        if pin_type.object:
            fields.append(f"PinSubCategoryObject={self.value(pin_type.object)}")
        if pin_type.value:
            fields.append(f'PinValueType=(TerminalCategory="{pin_type.value.category}")')
        fields.append(f"ContainerType={pin_type.container or 'None'}")
        return ",".join(prefix + field for field in fields)

    def pin(self, node, pin):
        fields = {
            "PinId": pin.id,
            "PinName": _quoted(pin.name),
            "PinFriendlyName": pin.friendly and self.value(Text(pin.friendly)),
            "Direction": pin.is_output and '"EGPD_Output"',
            "DefaultValue": pin.default and _quoted(pin.default),
            "DefaultObject": pin.default_object and _quoted(pin.default_object.path),
            "LinkedTo": pin.links and "(" + "".join(f"{far.name} {far_pin.id}," for far, far_pin in pin.links) + ")",
            "ParentPin": pin.parent and f"{node.name} {pin.parent.id}",
            "bHidden": str(pin.hidden),
            "bOrphanedPin": str(pin.orphaned),
        }
        written = [f"{name}={text}" for name, text in fields.items() if text]
        return ",".join([*written[:2], self.type(pin.type, "PinType."), *written[2:], ""])
