"""What a `.uproject` says."""

import json
import re
from typing import NamedTuple

from flxgate import limits
from flxgate.errors import Failure, ReadError
from flxgate.snapshot.base import Snapshot, refuse_conflicts

# Unreal's own parser lets a list end with a comma.
_TRAILING_COMMA = re.compile(r",(?=\s*+[\]}])")
_RELEASE = re.compile(r"([45])\.(\d\d?)(?:\.\d++)?")


class Descriptor(NamedTuple):
    """The few settings of a `.uproject` that matter here."""

    plugin_directories: tuple[str, ...] = ()
    """From the project's folder."""
    installed_plugins: tuple[str, ...] = ()
    """In lower case, those that each teammate installs into the engine from a store."""
    engine: tuple[int, int] | None = None
    """None for a build from source, which goes by a GUID or by nothing."""
    failure: Failure | None = None
    """Set if it cannot be read, which leaves it with no settings."""


def read_descriptor(path: str, snapshot: Snapshot) -> Descriptor:
    try:
        text = refuse_conflicts(snapshot.read_text(path, limits.SETTINGS_FILE_BYTES, errors="replace"))
        data = json.loads(_TRAILING_COMMA.sub("", text).rstrip() or "{}")
        plugins = (item for item in data.get("Plugins", ()) if item.get("Enabled") and item.get("MarketplaceURL"))
        release = _RELEASE.fullmatch(str(data.get("EngineAssociation")).strip())
        return Descriptor(
            tuple(folder.replace("\\", "/") for folder in data.get("AdditionalPluginDirectories", ())),
            tuple(item["Name"].lower() for item in plugins),
            (int(release[1]), int(release[2])) if release else None,
        )
    except ReadError as error:
        cause, line = error.cause, error.line
    except json.JSONDecodeError as error:
        cause, line = "it is not valid JSON", error.lineno
    except (ValueError, RecursionError, AttributeError, KeyError, TypeError):
        cause, line = "it does not have the form of a project's settings", None
    mend = "Until that is mended, the engine's version and the plugin folders that it gives are not known"
    return Descriptor(failure=ReadError(cause, line, mend=mend).of(path))
