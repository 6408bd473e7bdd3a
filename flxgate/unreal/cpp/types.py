"""The type of the pin that a C++ type gives."""

import re

from flxgate.unreal.symbols import ValueType

_PLAIN = {
    **dict.fromkeys(("int", "int32"), "int"),
    **dict.fromkeys(("float", "double"), "real"),
    **dict.fromkeys(("int8", "int16", "uint16", "uint32", "uint64"), ""),  # No pin can have these.
    "bool": "bool",
    "int64": "int64",
    "uint8": "byte",
    "FName": "name",
    "FString": "string",
    "FText": "text",
}
_WRAPPERS = {
    **dict.fromkeys(("TObjectPtr", "TWeakObjectPtr"), "object"),
    **dict.fromkeys(("TSoftObjectPtr", "TAssetPtr"), "softobject"),
    **dict.fromkeys(("TSoftClassPtr", "TAssetSubclassOf"), "softclass"),
    "TSubclassOf": "class",
    "TScriptInterface": "interface",
}
_CONTAINER = re.compile(r"T(Array|Set|Map)<(.+)>")
_TEMPLATE = re.compile(r"(\w++)<(.+)>")
_PREFIXED = re.compile(r"\b[UAIF](\w++)")


def value_type(text: str) -> ValueType:
    """`text` has no spaces, and no `const` or `&`."""
    container = _CONTAINER.fullmatch(text)
    # Unreal allows no container inside another, so the only comma is the one after a map's key.
    parts = container[2].split(",")[: 1 + (container[1] == "Map")] if container else [text]
    categories, classes = zip(*map(_element, parts), strict=True)
    return ValueType(text, container[1].lower() if container else "", categories, classes)


def stored_name(name: str) -> str:
    """As assets name a class or a struct."""
    return name[1:].removeprefix("DEPRECATED_")


def _element(text: str) -> tuple[str, str | None]:
    """Its category, and its class, struct or enum."""
    if text in _PLAIN:
        return _PLAIN[text], None
    template = _TEMPLATE.fullmatch(text)
    wrapper, inner = (template[1], template[2]) if template else ("", text)
    category = "object" if text.endswith("*") else _WRAPPERS.get(wrapper, "")
    name = inner.rstrip("*").removeprefix("::").partition("::")[0]
    if not name.isidentifier() or not (category or wrapper in ("", "TEnumAsByte")):
        held = _PREFIXED.search(inner)
        return "", held[1] if held else None
    if category:
        return ("class", "Object") if (category, name) == ("object", "UClass") else (category, stored_name(name))
    # A delegate looks like a struct too. Only its declaration, or a pin, tells them apart.
    return ("struct", stored_name(name)) if name.startswith("F") and not wrapper else ("byte", name)
