"""Which of a project's files a change concerns, as the index knows it."""

from collections.abc import Iterable

from flxgate.exports.inventory import Inventory
from flxgate.index.project_index import ProjectIndex
from flxgate.project.config import BASELINE_FILE, CONFIG_FILE
from flxgate.project.export_names import folded, untagged
from flxgate.project.paths import DUMP_SUFFIXES, PACKAGE_SUFFIXES, file_stem
from flxgate.snapshot.changes import Changes

_SETS_UP_PROJECTS = (CONFIG_FILE, BASELINE_FILE, ".uproject", ".uplugin", ".gitignore")


def affected_files(inventory: Inventory, base: ProjectIndex | None, changes: Changes) -> set[str]:
    """The changed files, and the sources that were read with the help of one."""
    index, touched = inventory.index, changes.touched
    if any(path.endswith(_SETS_UP_PROJECTS) for path in touched):
        return {*touched, *index.sources, *index.project.files} - index.absent - index.catalogue.unjudged
    affected = touched | namesakes(inventory, touched)
    for version in filter(None, (index, base)):
        affected.update(source for source, files in version.dependencies.items() if not touched.isdisjoint(files))
        affected.update(use.source for use in version.member_uses if not touched.isdisjoint(use.ancestry.sources))
    if base and base.settings.rooms != index.settings.rooms:
        affected.update(path for entry in inventory.rooms.entries for path in (entry.path, entry.source) if path)
    return affected


def namesakes(inventory: Inventory, touched: set[str]) -> set[str]:
    """The sources of the changed exports, and those that share a changed source's name, and so its exports' place."""
    index = inventory.index
    names = {folded(file_stem(path)) for path in touched if path.lower().endswith(PACKAGE_SUFFIXES + DUMP_SUFFIXES)}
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


def with_what_they_need(paths: Iterable[str], index: ProjectIndex) -> set[str]:
    """Adds the files that reading these needed, the classes whose members they use, and the parents of all those."""
    classes = index.classes
    needed = set(paths)
    pending = [(path, True) for path in needed]
    while pending:
        path, follows_uses = pending.pop()
        found: set[str | None] = {*index.dependencies.get(path, ())}
        if symbols := classes.symbols.get(path):
            references = {*symbols.parents, *(use.owner for use in symbols.uses if follows_uses)}
            found.update(classes.file_of(reference, path) for reference in references if reference.startswith("/"))
        fresh = {other for other in found if other and other not in needed}
        needed |= fresh
        pending += [(other, False) for other in fresh]
    return needed
