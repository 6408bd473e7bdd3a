"""The labels of Blueprint enum entries and struct members, which other assets store under internal names."""

from typing import NamedTuple

from flxgate.unreal.library import Library
from flxgate.unreal.model import Asset, Object, Ref, Struct, Value
from flxgate.unreal.paths import is_native, object_name
from flxgate.unreal.symbols import MEMBER_NAME


class Member(NamedTuple):
    """A member of a Blueprint struct, as the editor shows it."""

    label: str
    type_path: str = ""
    """The struct or enum that it holds, if any."""


class Labels:
    """Gives one asset the editor's labels for internal names such as `NewEnumerator0`.

    The labels are in the enum's or the struct's own asset, which is looked up in the library.
    """

    def __init__(self, asset: Asset, library: Library) -> None:
        self._library = library
        self._own = asset.main
        self._paths = {ref.name.lower(): ref.path for ref in asset.imports if "UserDefined" in ref.class_name}
        self._enums: dict[str, dict[str, str]] = {}
        self._structs: dict[str, dict[str, Member]] = {}

    def entry(self, enum: str, entry: str) -> str | None:
        """`enum` is a path or a bare name. None if the entry has no label, or its enum is not in the project."""
        if not entry.lower().startswith("newenumerator") or not enum:
            return None
        if enum not in self._enums:
            definition = self._definition(enum, "UserDefinedEnum")
            pairs = definition.properties.pairs("DisplayNameMap") if definition else []
            self._enums[enum] = {str(key).lower(): str(label) for key, label in pairs}
        return self._enums[enum].get(entry.lower())

    def member(self, struct: str, name: str) -> Member:
        """Finds a member by the GUID that ends its stored name. The rest of that name changes with its label."""
        match = MEMBER_NAME.fullmatch(name) if len(name) > 35 else None
        if not match:
            return Member(name)
        if struct and struct not in self._structs:
            self._structs[struct] = _members(self._definition(struct, "UserDefinedStruct"))
        return self._structs.get(struct, {}).get(match[2].upper(), Member(match[1]))

    def _definition(self, reference: str, class_name: str) -> Object | None:
        name = object_name(reference)
        if is_native(reference):
            return None
        if self._own and self._own.class_name == class_name and self._own.name == name:
            return self._own
        asset = self._library.find(reference if "/" in reference else self._paths.get(name.lower(), name))
        return asset.main if asset and asset.main and asset.main.class_name == class_name else None


def _members(definition: Object | None) -> dict[str, Member]:
    editor_data = definition.properties.target("EditorData") if definition else None
    descriptions = editor_data.properties.structs("VariablesDescriptions") if editor_data else []
    return {item.text("VarName")[-32:].upper(): _member(item) for item in descriptions}


def _member(description: Struct) -> Member:
    held: Value = description.find("SubCategoryObject")
    path = held.path if isinstance(held, Ref) else held if isinstance(held, str) else ""
    return Member(description.text("FriendlyName"), path)
