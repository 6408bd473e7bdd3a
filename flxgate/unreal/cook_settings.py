"""What a project's ini files say about which content is cooked."""

import re
from typing import NamedTuple

from flxgate.unreal.ini import Setting, fields_in, is_true, read_ini, still_in_force

_PACKAGING = "/script/unrealed.projectpackagingsettings"
# Unreal 5 moved the class to another module, and reads both sections.
_PACKAGING_SECTIONS = (_PACKAGING, "/script/developertoolsettings.projectpackagingsettings")
_MAPS, _MANAGER = "/script/enginesettings.gamemapssettings", "/script/engine.assetmanagersettings"
_ABILITIES = "/script/gameplayabilities.abilitysystemglobals"
_WANTED = ("packagingsettings", "gamemapssettings", "assetmanager", "abilitysystemglobals", "cookmaps", "allmaps")
_STARTS = {
    key.lower(): key
    for key in ("GameDefaultMap", "GlobalDefaultGameMode", "GlobalDefaultServerGameMode", "GameInstanceClass")
}
_PATH = re.compile(r"""(?<![\w/])/\w[^\s'"\\,()?]*+""")

_ASSETS = re.compile(r"\bSpecificAssets\s*+=\s*+\(([^)]*+)\)", re.IGNORECASE)


class Entry(NamedTuple):
    """A setting that names a package, a class or a folder."""

    key: str
    path: str
    line: int


class Scan(NamedTuple):
    """One type of primary asset, and where the Asset Manager looks for it."""

    type: str
    base_class: str
    folders: tuple[str, ...]
    assets: tuple[str, ...]
    rule: str
    """In lower case, such as `alwayscook`."""
    is_editor_only: bool
    line: int


class CookSettings(NamedTuple):
    """Of one file."""

    starts: tuple[Entry, ...] = ()
    """The map and the classes that the game starts with."""
    maps: tuple[Entry, ...] = ()
    all_maps: tuple[Entry, ...] = ()
    """They are cooked only if `MapsToCook` lists none."""
    always: tuple[Entry, ...] = ()
    never: tuple[Entry, ...] = ()
    cue_folders: tuple[Entry, ...] = ()
    scans: tuple[Scan, ...] = ()
    flags: tuple[str, ...] = ()
    """In lower case, the keys that are true."""
    hooks: tuple[Entry, ...] = ()
    """The settings by which other code or rules have a say."""


def read_cook_settings(text: str) -> CookSettings:
    sections = (*_PACKAGING_SECTIONS, _MAPS, _MANAGER, _ABILITIES, "alwayscookmaps", "allmaps", "/script/engine.engine")
    is_wanted = any(map(text.lower().__contains__, _WANTED))
    settings = [item for item in read_ini(text) if item.section in sections] if is_wanted else []
    settings = [item._replace(section=_PACKAGING) if item.section in _PACKAGING_SECTIONS else item for item in settings]
    last = {(item.section, item.key): item for item in settings}.values()
    listed = still_in_force(settings)

    def entries(section: str, key: str) -> tuple[Entry, ...]:
        named = ((item, _path(item.text)) for item in listed if (item.section, item.key) == (section, key.lower()))
        return tuple(
            Entry("AlwaysCookMaps" if section == "alwayscookmaps" else key, path, item.line)
            for item, path in named
            if path
        )

    starts = ((item, _PATH.search(item.text)) for item in last if item.section == _MAPS and item.key in _STARTS)
    managers = (
        item for item in last if item.key == "assetmanagerclassname" and "/script/engine." not in item.text.lower()
    )
    return CookSettings(
        tuple(Entry(_STARTS[item.key], path[0], item.line) for item, path in starts if path),
        entries(_PACKAGING, "MapsToCook") + entries("alwayscookmaps", "Map"),
        tuple(item._replace(key="AllMaps") for item in entries("allmaps", "Map")),
        entries(_PACKAGING, "DirectoriesToAlwaysCook"),
        entries(_PACKAGING, "DirectoriesToNeverCook"),
        entries(_ABILITIES, "GameplayCueNotifyPaths"),
        tuple(_scan(item) for item in listed if (item.section, item.key) == (_MANAGER, "primaryassettypestoscan")),
        tuple(item.key for item in last if item.section in (_PACKAGING, _MANAGER) and is_true(item.text)),
        (
            *(Entry("AssetManagerClassName", item.text, item.line) for item in managers if _PATH.search(item.text)),
            *(Entry("PrimaryAssetRules", "", item.line) for item in listed if item.key.endswith("primaryassetrules")),
        ),
    )


def _path(text: str) -> str:
    """A folder may be given from `/Game`, and a map by its short name."""
    fields = fields_in(text) if text.startswith("(") else []
    path = (fields[0][1] if fields else text).strip(' "').replace("\\", "/")
    return "" if path in ("", "()") else path.rstrip("/") or "/Game"


def _scan(setting: Setting) -> Scan:
    pairs = fields_in(setting.text)
    fields, assets = dict(pairs), _ASSETS.search(setting.text)
    return Scan(
        fields.get("primaryassettype", ""),
        next(reversed(_PATH.findall(fields.get("assetbaseclass", ""))), ""),
        tuple(value.rstrip("/") for name, value in pairs if name == "path" and value),
        tuple(_PATH.findall(assets[1])) if assets else (),
        fields.get("cookrule", "").lower(),
        is_true(fields.get("biseditoronly", "")),
        setting.line,
    )
