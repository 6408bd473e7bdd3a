"""The folder of the other assets' exports, which has one file for each, at its source's own path."""

from flxgate.exports.folder import Orphan
from flxgate.exports.text_folder import TextInventory
from flxgate.index.project_index import ProjectIndex
from flxgate.project.export_folders import ASSETS
from flxgate.project.export_names import Claim, mirrored_paths


class AssetInventory(TextInventory):
    """The exports of tables, data assets and the like."""

    folder = ASSETS
    label = "Asset"

    def __init__(self, index: ProjectIndex) -> None:
        super().__init__(index)
        project, untracked = index.project, index.snapshot.untracked
        # No release wrote these in format 1, so a file without a format is someone's own.
        sources = {path: project.from_root(item.source) for path, item in self.committed.items() if item.format > 1}
        self.recorded = {source: self.name_at(path) for path, source in sources.items()}
        claimants = sorted({*self.digests, *index.unread.intersection(self.recorded)})
        claims = [
            Claim(path, path, source not in untracked) for source in claimants for path in [project.relative(source)]
        ]
        allotted = zip(claimants, mirrored_paths(claims), strict=True)
        self.names = {source: name for source, name in allotted if source in self.digests}
        self._add_exports()
        unclaimed = (path for path in self._unclaimed if path in sources)
        self.orphans = [Orphan(path, sources[path]) for path in unclaimed if sources[path] not in index.unread]

    def path_of(self, source: str, file: str) -> str:
        return f"{self.root}/{self.names[source]}{ASSETS.suffix}"

    def name_at(self, path: str) -> str:
        return path[len(self.root) + 1 : -len(ASSETS.suffix)]
