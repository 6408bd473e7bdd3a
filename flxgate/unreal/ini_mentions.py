"""Reads what the values of an ini file name: assets, C++ classes and gameplay tags."""

import re

from flxgate.unreal.cpp.facts import Literal, Mentions
from flxgate.unreal.ini import read_ini

# A field called Path holds a folder, which may be named like an asset beside it.
_PATH = re.compile(r"""(?:^|['"=(,])(?<!\(Path=)(?<!\(Path=")(/\w[\w-]*+/[^\s'"\\,()?]++)""", re.IGNORECASE)
_TAG_FIELD = re.compile(r'\b(Tag|OldTagName|NewTagName)\s*+=\s*+"?([^\s,()"]++)', re.IGNORECASE)
_TAG_LISTS = ("gameplaytaglist", "restrictedgameplaytaglist")


def read_ini_mentions(text: str) -> Mentions:
    paths: list[Literal] = []
    tags, redirects = [], []
    for setting in read_ini(text):
        if setting.key in (*_TAG_LISTS, "gameplaytagredirects"):
            fields = {key.lower(): value for key, value in _TAG_FIELD.findall(setting.text)}
            if setting.key in _TAG_LISTS and "tag" in fields:
                tags.append(Literal(fields["tag"], setting.line))
            elif "oldtagname" in fields:
                redirects.append((fields["oldtagname"], fields.get("newtagname", "")))
        elif "/" in setting.text and not setting.key.endswith("redirects"):
            paths += (Literal(path, setting.line) for path in _PATH.findall(setting.text))
    return Mentions(tuple(paths), defined_tags=tuple(tags), tag_redirects=tuple(redirects))
