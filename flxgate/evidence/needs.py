"""Which of the files that are only LFS pointers a change cannot be judged without."""

from flxgate.evidence.affected import namesakes, with_what_they_need
from flxgate.evidence.evidence import Needs
from flxgate.evidence.reach import Reach, reach_of
from flxgate.exports.inventory import Inventory
from flxgate.index.project_index import ProjectIndex
from flxgate.project.export_names import folded
from flxgate.project.paths import file_stem

# No redirector is larger.
_REDIRECTOR_BYTES = 8192


def needs_of(inventory: Inventory, base: ProjectIndex | None, touched: set[str]) -> Needs:
    index = inventory.index
    absent = index.absent
    absent_exports = {path for path, failure in inventory.failures.items() if failure.pointer}
    if not (touched and (absent or absent_exports)):
        return Needs()
    changed = touched | namesakes(inventory, touched)
    changed.update(source for source, files in index.dependencies.items() if not touched.isdisjoint(files))
    direct = with_what_they_need(changed, index) & absent
    reach, cause = reach_of(index, base, touched) if base else (Reach.NOTHING, "")
    if reach is not Reach.NOTHING or changed & (index.sources.keys() | absent_exports):
        direct |= absent_exports
    if reach is Reach.NOTHING:
        wider = set()
    elif reach is Reach.EVERYTHING:
        wider = absent
    else:
        folders = inventory.folders if reach is Reach.SOURCES else [inventory.rooms]
        exported = {path for folder in folders for path in (*folder.recorded, *folder.names)}
        waiting = index.unread & index.sources.keys() if reach is Reach.SOURCES else set()
        wider = with_what_they_need({*exported, *waiting, *_named_like_rooms(inventory)}, index) & absent
    return Needs(frozenset(direct), frozenset(wider - direct), cause)


def possible_redirectors(index: ProjectIndex, touched: set[str]) -> set[str]:
    """The small pointers that changed files refer to. One that is a redirector may lead nowhere."""
    references = ((package, path) for path in touched & index.surveys.keys() for package in index.surveys[path].imports)
    failures = (index.failures.get(index.catalogue.follow(*reference) or "") for reference in references)
    return {item.path for item in failures if item and item.pointer and item.pointer.size < _REDIRECTOR_BYTES}


def _named_like_rooms(inventory: Inventory) -> set[str]:
    """A studio's JSON records no source, so its asset is known by name."""
    names = {folded(file_stem(path)) for path in inventory.rooms.files}
    return {path for path in inventory.index.unread if folded(file_stem(path)) in names}
