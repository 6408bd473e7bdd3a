"""Reads what the values of an ini file name, and the gameplay tags that it defines."""

import re

from flxgate.unreal.ini import Setting, fields_in, read_ini, still_in_force
from flxgate.unreal.redirects import Name, Redirect, Subject
from flxgate.unreal.symbols import How, Reference, Site, Sort, Symbols, path_reference

# A field called Path holds a folder, which may be named like an asset beside it.
_PATH = re.compile(r"""(?:^|['"=(,])(?<!\(Path=)(?<!\(Path=")(/\w[\w-]*+/[^\s'"\\,()?]++)""", re.IGNORECASE)
_FOLDER = re.compile(r"""\(Path="?(/\w[\w-]*+/[^\s'"\\,()?]++)""", re.IGNORECASE)
# These settings name folders, and put nothing in them to use, or only assets of one class.
_NOT_IN_USE = ("directoriestonevercook", "primaryassettypestoscan", "directoriestoexclude")

_TAG_SETTINGS = "/script/gameplaytags.gameplaytagssettings"
_TAG_LISTS = ("/script/gameplaytags.gameplaytagslist", "/script/gameplaytags.restrictedgameplaytagslist")
_DEFINES_TAG = ("gameplaytaglist", "restrictedgameplaytaglist")
_REDIRECTS_TAG, _LISTS_TABLE, _IMPORTS_TAGS = "gameplaytagredirects", "gameplaytagtablelist", "importtagsfromconfig"


def read_ini_symbols(text: str, path: str) -> Symbols:
    references: list[Reference] = []
    on_tags = []
    for setting in read_ini(text):
        if setting.key.lstrip("-!") in (*_DEFINES_TAG, _REDIRECTS_TAG, _LISTS_TABLE, _IMPORTS_TAGS):
            if _is_read_for_tags(setting, path):
                on_tags.append(setting)
        elif "/" in setting.text and not setting.key.endswith("redirects") and not setting.key.startswith(("-", "!")):
            references += (path_reference(found, How.NAME, setting.line) for found in _PATH.findall(setting.text))
            if setting.key not in _NOT_IN_USE:
                references += (
                    path_reference(f"{found.rstrip('/')}/", How.BUILD_PATH, setting.line)
                    for found in _FOLDER.findall(setting.text)
                )

    tags, redirects, ignores_config_tags = [], [], False
    for _, key, value, line in still_in_force(on_tags):
        fields = dict(fields_in(value))
        if key in _DEFINES_TAG and fields.get("tag"):
            tags.append(fields["tag"])
        elif key == _REDIRECTS_TAG and fields.get("oldtagname"):
            old, new = (Name("", "", fields.get(name, "")) for name in ("oldtagname", "newtagname"))
            redirects.append(Redirect(Subject.TAG, old, new, line))
        elif key == _LISTS_TABLE:
            sites = (Site("", line),)
            references += (Reference(Sort.PACKAGE, How.LIST_TAGS, item, sites=sites) for item in _PATH.findall(value))
        elif key == _IMPORTS_TAGS:
            ignores_config_tags = value.lower() in ("false", "0", "no", "off")
    return Symbols((), tuple(references), tuple(tags), (), tuple(redirects), ignores_config_tags)


def _is_read_for_tags(setting: Setting, path: str) -> bool:
    if setting.section == _TAG_SETTINGS:
        return path.lower().endswith("gameplaytags.ini")
    # Redirects once belonged in the engine's own section, and it still takes them from there.
    is_old_place = setting.section == "/script/engine.engine" and setting.key.endswith(_REDIRECTS_TAG)
    return is_old_place or (setting.section in _TAG_LISTS and "config/tags/" in path.lower())
