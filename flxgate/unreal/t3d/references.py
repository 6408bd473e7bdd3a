"""Points a dump's references at the objects that they name."""

from flxgate.unreal.model import Object, PinType, Ref, Struct, Value
from flxgate.unreal.paths import package_name


def link_references(top: list[Object], package: str) -> list[Ref]:
    """Resolves references in place, and returns those that lead to other packages."""
    linker = _Linker(top, package)
    for root in top:
        for item in (root, *root.descendants()):
            item.properties = Struct({name: linker.link(value, item) for name, value in item.properties.items()})
            for pin in item.pins:
                linker.link(pin.type, item)
    return list(linker.imports.values())


class _Linker:
    def __init__(self, top: list[Object], package: str) -> None:
        self.package = package.lower()
        self.imports: dict[str, Ref] = {}
        self.named: dict[tuple[Object | None, str], Object] = {
            (item.outer, item.name.lower()): item for root in top for item in (root, *root.descendants())
        }

    def link(self, value: Value, holder: Object) -> Value:
        if isinstance(value, Ref):
            return self._resolve(value, holder)
        if isinstance(value, PinType):
            self.link(value.object, holder)
            self.link(value.map_value, holder)
        elif isinstance(value, list):
            return [self.link(item, holder) for item in value]
        elif isinstance(value, Struct):
            return Struct({name: self.link(member, holder) for name, member in value.items()})
        return value

    def _resolve(self, ref: Ref, holder: Object) -> Ref:
        package = package_name(ref.path)
        names = ref.path[len(package) :].replace(":", ".").strip(".").lower().split(".")
        if package and self.package and package.lower() != self.package:
            return self.imports.setdefault(ref.path, ref)
        # A relative path starts at the object that holds it, or at any object around that.
        scope = None if package else holder
        while not (target := self._descend(scope, names)) and scope:
            scope = scope.outer
        if target and ref.class_name in ("", target.class_name):
            return Ref(target.path, target.class_name, target)
        return self.imports.setdefault(ref.path, ref) if package else ref

    def _descend(self, scope: Object | None, names: list[str]) -> Object | None:
        for name in names:
            scope = self.named.get((scope, name))
            if scope is None:
                break
        return scope
