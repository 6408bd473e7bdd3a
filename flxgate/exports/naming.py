"""Names the exports of each source, in a folder where they go by their asset's name."""

from collections.abc import Callable, Set

from flxgate.exports.folder import FolderInventory
from flxgate.index.project_index import ProjectIndex
from flxgate.project.export_names import Claim, file_names, folded, untagged
from flxgate.project.paths import file_stem, is_package


def allot_names(inventory: FolderInventory, unread: Set[str]) -> tuple[dict[str, str], Callable[[str], bool]]:
    """Names by source, and a test of whether a folded name is kept for a source which was not read."""
    index, recorded = inventory.index, inventory.recorded
    claims = {source: index.sources[source].name for source in inventory.digests}
    for path in unread & (recorded.keys() | index.sources.keys()):
        source, survey = index.sources.get(path), index.surveys.get(path)
        if path in recorded:
            claims[path] = source.name if source else _asset_name(recorded[path], path)
        elif source and not source.original and survey and survey.sure_folder == inventory.folder.key:
            claims[path] = source.name
    paths = sorted(claims)
    wishes = [Claim(claims[path], index.project.relative(path), _is_tracked(path, index)) for path in paths]
    allotted = dict(zip(paths, file_names(wishes), strict=True))

    # An unread file may also be the one that was moved here from where an export says it was.
    kept = {
        folded(name)
        for path, name in recorded.items()
        if path in unread or (path not in index.readings and folded(_asset_name(name, path)) in index.unread_names)
    }
    kept |= {folded(name) for path, name in allotted.items() if path in unread}
    recorded_names = {folded(name) for name in recorded.values()}

    def is_kept(name: str) -> bool:
        return name in kept or (name not in recorded_names and name in index.unread_names)

    return {path: name for path, name in allotted.items() if path in inventory.digests}, is_kept


def _is_tracked(path: str, index: ProjectIndex) -> bool:
    """Exports depend only on what is committed, so a copy that was never added renames no other's."""
    source = index.sources.get(path)
    return not index.snapshot.untracked.issuperset(source.files if source else [path])


def _asset_name(name: str, path: str) -> str:
    return file_stem(path) if is_package(path) else untagged(name)
