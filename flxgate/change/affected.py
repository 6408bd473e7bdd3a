"""Which of a project's files a change concerns, as the index knows it."""

from flxgate.exports.inventory import Inventory
from flxgate.geometry.ownership import owners
from flxgate.names.audit import Audit
from flxgate.project.config import BASELINE_FILE, CONFIG_FILE
from flxgate.project.export_names import folded, untagged
from flxgate.project.paths import USD_SUFFIXES, assets_among, file_stem

_SETS_UP_PROJECTS = (CONFIG_FILE, BASELINE_FILE, ".uproject", ".uplugin", ".gitignore")


def affected_files(inventory: Inventory, audit: Audit, touched: set[str]) -> set[str]:
    """The changed files, and the sources that were read with the help of one, or that use a member of one."""
    index = inventory.index
    if any(path.endswith(_SETS_UP_PROJECTS) for path in touched):
        return {*touched, *index.sources, *index.project.files} - index.absent - index.catalogue.unjudged
    affected = touched | namesakes(inventory, touched)
    for version in (index, *(earlier.before.index for earlier in audit.bases)):
        affected.update(source for source, files in version.dependencies.items() if not touched.isdisjoint(files))
        if version.room_settings != index.room_settings:
            affected.update(path for entry in inventory.rooms.entries for path in (entry.path, entry.source) if path)
    for source, reference, found in audit.resolved:
        if reference.guid and any(item.file in touched for item in found.chain.types if not item.is_code):
            affected.add(source)
    return affected


def namesakes(inventory: Inventory, touched: set[str]) -> set[str]:
    """The sources of the changed exports, and those that share a changed source's name, and so its exports' place."""
    index = inventory.index
    names = {folded(file_stem(path)) for path in assets_among(touched)}
    names.update(folded(index.sources[path].name) for path in touched & index.sources.keys())
    sources: set[str] = set()
    for folder in inventory.folders:
        changed = {folded(folder.name_at(path)) for path in touched if folder.holds(path)}
        sources.update(
            path for path, name in (*folder.recorded.items(), *folder.names.items()) if folded(name) in changed
        )
        names.update(map(untagged, changed))
    sources.update(path for path, source in index.sources.items() if folded(source.name) in names)
    return sources | {path for path in index.failures if folded(file_stem(path)) in names}


def affected_geometry(inventory: Inventory, affected: set[str]) -> list[str]:
    """The files that a change may concern. Only reading one shows its stamp and its layers."""
    rooms = inventory.rooms.data
    changed_rooms = {entry.path for entry in inventory.rooms.entries if {entry.path, entry.source} & affected}
    named = {path: owners(path, "", rooms) for path in inventory.project.geometry}
    # A changed file that is no room's may be a layer of any.
    is_layer_changed = any(path.lower().endswith(USD_SUFFIXES) and not named.get(path) for path in affected)
    return [
        path
        for path, keys in named.items()
        if is_layer_changed or path in affected or changed_rooms.intersection(keys or rooms)
    ]
