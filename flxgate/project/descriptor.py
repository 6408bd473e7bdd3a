"""What a `.uproject` says."""

import json
import re
from typing import NamedTuple

from flxgate import limits
from flxgate.errors import ReadError
from flxgate.snapshot.base import Snapshot

# Unreal's own parser lets a list end with a comma.
_TRAILING_COMMA = re.compile(r",(?=\s*+[\]}])")


class Descriptor(NamedTuple):
    """The few settings of a `.uproject` that matter here. One that cannot be read has none."""

    plugin_directories: tuple[str, ...] = ()
    """From the project's folder."""
    installed_plugins: tuple[str, ...] = ()
    """In lower case, those that each teammate installs into the engine from a store."""


def read_descriptor(path: str, snapshot: Snapshot) -> Descriptor:
    try:
        data = json.loads(
            _TRAILING_COMMA.sub("", snapshot.read_text(path, limits.SETTINGS_FILE_BYTES, errors="replace"))
        )
        plugins = (item for item in data.get("Plugins", ()) if item.get("Enabled") and item.get("MarketplaceURL"))
        return Descriptor(
            tuple(folder.replace("\\", "/") for folder in data.get("AdditionalPluginDirectories", ())),
            tuple(item["Name"].lower() for item in plugins),
        )
    except (ReadError, ValueError, RecursionError, AttributeError, KeyError, TypeError):
        return Descriptor()
