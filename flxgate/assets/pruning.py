"""Takes properties out of a described value, wherever in it they are."""

from collections.abc import Container, Mapping

from flxgate.unreal.plain import Keyed, Plain


def pruned(members: Mapping[str, Plain], unwanted: Container[str]) -> dict[str, Plain]:
    """A struct that is left with nothing goes too."""
    kept = ((name, _pruned(value, unwanted)) for name, value in members.items() if name not in unwanted)
    return {name: value for name, value in kept if value != {}}


def _pruned(value: Plain, unwanted: Container[str]) -> Plain:
    if isinstance(value, Keyed):
        return Keyed((key, _pruned(entry, unwanted)) for key, entry in value.items())
    if isinstance(value, dict):
        return pruned(value, unwanted)
    return [_pruned(element, unwanted) for element in value] if isinstance(value, list) else value
