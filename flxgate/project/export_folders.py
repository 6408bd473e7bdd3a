"""The folders that exports are committed in. Nothing else names them."""

from typing import NamedTuple


class ExportFolder(NamedTuple):
    """One of a project's export folders. The config may move it."""

    key: str
    """Its name under `exports:` in the config."""
    default: str
    """Its place, from the project's folder."""
    sample: str
    """A path such as its exports have, to ask git about."""
    pattern: str
    """What matches its exports in `.gitattributes`."""
    attributes: str

    @property
    def suffix(self) -> str:
        return self.sample[self.sample.rindex(".") :]


BLUEPRINTS = ExportFolder(
    "blueprints", "Saved/BlueprintExports", "Blueprint/DETAILS/Graph.txt", "**/*.txt", "text eol=lf diff=flxgate-export"
)
# A studio's JSON may be UTF-16, hence `auto`.
ROOMS = ExportFolder("rooms", "Intermediate/RoomExport", "Room.json", "*.json", "text=auto eol=lf")
ASSETS = ExportFolder(
    "assets", "Saved/AssetExports", "Content/Table.uasset.txt", "**/*.txt", "text eol=lf diff=flxgate-export"
)

EXPORT_FOLDERS = (BLUEPRINTS, ROOMS, ASSETS)

LEVELS, MATERIALS, ANIMATION, AUDIO = OPTIONAL_GROUPS = ("levels", "materials", "animation", "audio")
"""The groups of assets that are exported only if `exports.also` names them."""
OWN_CLASSES = "own classes"
"""The group of assets that are exported only if the project defines their class."""
