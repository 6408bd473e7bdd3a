"""Sets the exports that a project should have beside those that it has."""

from flxgate.exports.asset_folder import AssetInventory
from flxgate.exports.blueprint_folder import BlueprintInventory
from flxgate.exports.folder import FolderInventory
from flxgate.exports.room_folder import RoomInventory
from flxgate.index.project_index import ProjectIndex


class Inventory:
    """All of one project's export folders. `export` acts on this, and `check` judges it."""

    def __init__(self, index: ProjectIndex) -> None:
        self.index = index
        self.project = index.project
        self.is_committed = index.project.config.settings.commits_exports
        self.blueprints = BlueprintInventory(index)
        self.rooms = RoomInventory(index)
        self.assets = AssetInventory(index)
        self.folders: tuple[FolderInventory, ...] = (self.blueprints, self.rooms, self.assets)
        self.exports = [export for folder in self.folders for export in folder.exports]
        self.orphans = [orphan for folder in self.folders for orphan in folder.orphans]
        self.failures = {path: failure for folder in self.folders for path, failure in folder.failures.items()}

    def path_of(self, source: str, file: str) -> str:
        """Where one of a source's exports belongs. The source itself, if it has no such export."""
        if not self.is_committed:
            return source
        holders = (folder for folder in self.folders if file in folder.digests.get(source, ()))
        return next((folder.path_of(source, file) for folder in holders), source)

    def place_of(self, source: str, file: str, line: int | None) -> tuple[str, int | None]:
        """Where to report a line of an export. If exports are not committed, that is the asset, which has no lines."""
        if not self.is_committed and any(file in folder.digests.get(source, ()) for folder in self.folders):
            return source, None
        return self.path_of(source, file), line
