"""What a `.uproject` or a `.uplugin` says."""

import json
import re
from typing import Any, NamedTuple

from flxgate.errors import Failure, ReadError
from flxgate.snapshot.base import refuse_conflicts

# Unreal's own parser lets a list end with a comma.
_TRAILING_COMMA = re.compile(r",(?=\s*+[\]}])")
_RELEASE = re.compile(r"([45])\.(\d\d?)(?:\.\d++)?")
_KEY = re.compile(r'"(\w++)"\s*+:\s*+(?:"([^"\n]*+)")?')


class Switch(NamedTuple):
    """One of the plugins that a descriptor lists."""

    name: str
    is_on: bool
    line: int | None = None


class Module(NamedTuple):
    """One of the C++ modules that a descriptor lists."""

    name: str
    type: str
    """Such as `Runtime` or `Editor`, which says where it is loaded."""
    line: int | None = None


class Descriptor(NamedTuple):
    """The few settings that matter here."""

    plugin_directories: tuple[str, ...] = ()
    """From the project's folder."""
    installed_plugins: tuple[str, ...] = ()
    """In lower case, those that each teammate installs into the engine from a store."""
    engine: tuple[int, int] | None = None
    """None for a build from source, which goes by a GUID or by nothing."""
    plugins: tuple[Switch, ...] = ()
    modules: tuple[Module, ...] = ()
    flags: tuple[Switch, ...] = ()
    """Its settings that are true or false, such as `CanContainContent`, each named in lower case."""
    failure: Failure | None = None
    """Set if it cannot be read, which leaves it with no settings."""

    def flag(self, name: str) -> Switch | None:
        return next((item for item in self.flags if item.name == name.lower()), None)


def parse_descriptor(text: str) -> Descriptor:
    try:
        # Like the engine, it ignores the case of a key.
        data = json.loads(_TRAILING_COMMA.sub("", refuse_conflicts(text)).rstrip() or "{}", object_hook=_lowered)
        return _descriptor(data, _lines(text))
    except json.JSONDecodeError as error:
        raise ReadError("it is not valid JSON", error.lineno) from None
    except (ValueError, RecursionError, AttributeError, KeyError, TypeError):
        raise ReadError("it does not have the form of a project's or a plugin's settings") from None


def _descriptor(data: dict[str, Any], lines: dict[tuple[str, str], int]) -> Descriptor:
    plugins, modules = ([item for item in data.get(key, ()) if item.get("name")] for key in ("plugins", "modules"))
    release = _RELEASE.fullmatch(str(data.get("engineassociation")).strip())
    return Descriptor(
        tuple(folder.replace("\\", "/") for folder in data.get("additionalplugindirectories", ())),
        tuple(item["name"].lower() for item in plugins if _is_true(item.get("enabled")) and item.get("marketplaceurl")),
        (int(release[1]), int(release[2])) if release else None,
        tuple(
            Switch(item["name"].strip(), _is_true(item.get("enabled")), lines.get(("plugins", item["name"])))
            for item in plugins
        ),
        tuple(
            Module(item["name"].strip(), str(item.get("type")), lines.get(("modules", item["name"])))
            for item in modules
        ),
        tuple(
            Switch(key, _is_true(value), lines.get((key, "")))
            for key, value in data.items()
            if str(value).lower() in ("true", "false")
        ),
    )


def _lines(text: str) -> dict[tuple[str, str], int]:
    """The line of each key, and of each name in the lists of plugins and of modules."""
    lines: dict[tuple[str, str], int] = {}
    section, line, place = "", 1, 0
    for match in _KEY.finditer(text):
        line += text.count("\n", place, match.start())
        key, place = match[1].lower(), match.start()
        section = key if key in ("plugins", "modules") else section
        lines.setdefault((section, match[2] or "") if key == "name" else (key, ""), line)
    return lines


def _lowered(members: dict[str, Any]) -> dict[str, Any]:
    return {key.lower(): value for key, value in members.items()}


def _is_true(value: object) -> bool:
    return str(value).lower() == "true"
