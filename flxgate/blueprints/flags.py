"""The flags of functions and variables that a user sets, in the editor's words."""

_REPLICATION = {0x4000: "multicast", 0x200000: "run on server", 0x1000000: "run on owning client", 0x80: "reliable"}
_FUNCTION = {
    0x10000000: "pure",
    0x40000000: "const",
    0x2000: "static",
    0x40000: "private",
    0x80000: "protected",
    0x200: "exec",
    0x4: "authority only",
    0x8: "cosmetic",
}
_VARIABLE = {
    0x10: "read only",
    0x20: "replicated",
    0x2000: "transient",
    0x4000: "config",
    0x1000000: "save game",
    0x20000000: "deprecated",
    0x200000000: "exposed to cinematics",
    0x40000000000: "advanced display",
}
_EDITABLE, _NOT_ON_INSTANCES = 0x1, 0x10000
_NET = 0x40


def function_flags(flags: int) -> list[str]:
    words = [word for bit, word in _FUNCTION.items() if flags & bit]
    if flags & _NET:
        words.append(", ".join(["replicated", *(word for bit, word in _REPLICATION.items() if flags & bit)]))
    return words


def variable_flags(flags: int) -> list[str]:
    words = ["instance editable"] if flags & (_EDITABLE | _NOT_ON_INSTANCES) == _EDITABLE else []
    return words + [word for bit, word in _VARIABLE.items() if flags & bit]
