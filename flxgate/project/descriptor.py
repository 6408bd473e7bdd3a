"""What a `.uproject` says."""

import json
import re
from typing import NamedTuple

from flxgate import limits
from flxgate.errors import ReadError
from flxgate.snapshot.base import Snapshot

# Unreal's own parser lets a list end with a comma.
_TRAILING_COMMA = re.compile(r",(?=\s*+[\]}])")
_RELEASE = re.compile(r"([45])\.(\d\d?)(?:\.\d++)?")


class Descriptor(NamedTuple):
    """The few settings of a `.uproject` that matter here. One that cannot be read has none."""

    plugin_directories: tuple[str, ...] = ()
    """From the project's folder."""
    installed_plugins: tuple[str, ...] = ()
    """In lower case, those that each teammate installs into the engine from a store."""
    engine: tuple[int, int] | None = None
    """None for a build from source, which goes by a GUID or by nothing."""


def read_descriptor(path: str, snapshot: Snapshot) -> Descriptor:
    try:
        data = json.loads(
            _TRAILING_COMMA.sub("", snapshot.read_text(path, limits.SETTINGS_FILE_BYTES, errors="replace"))
        )
        plugins = (item for item in data.get("Plugins", ()) if item.get("Enabled") and item.get("MarketplaceURL"))
        release = _RELEASE.fullmatch(str(data.get("EngineAssociation")).strip())
        return Descriptor(
            tuple(folder.replace("\\", "/") for folder in data.get("AdditionalPluginDirectories", ())),
            tuple(item["Name"].lower() for item in plugins),
            (int(release[1]), int(release[2])) if release else None,
        )
    except (ReadError, ValueError, RecursionError, AttributeError, KeyError, TypeError):
        return Descriptor()
