"""Which of the files that are only LFS pointers a change cannot be judged without."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from flxgate.change.affected import namesakes
from flxgate.change.reach import Effect, Reach
from flxgate.exports.inventory import Inventory
from flxgate.index.project_index import ProjectIndex
from flxgate.names.references import References
from flxgate.names.resolution import Why
from flxgate.names.resolver import Resolver
from flxgate.project.config import BASELINE_FILE, CONFIG_FILE
from flxgate.project.export_names import folded
from flxgate.project.paths import USD_SUFFIXES, file_stem
from flxgate.unreal.symbols import MEMBERS
from flxgate.walks import reached_from

# No redirector is larger.
_REDIRECTOR_BYTES = 8192


class Needs(NamedTuple):
    """Of the files that are only LFS pointers here, those without which a change cannot be judged."""

    direct: frozenset[str] = frozenset()
    """The changed files, and what those need."""
    wider: frozenset[str] = frozenset()
    """Any of these may use what the change alters or takes away. A pointer does not say."""
    cause: str = ""
    """What the change does that could break those, such as `deletes Content/Rock.uasset`."""


def needs_of(
    inventory: Inventory,
    resolver: Resolver,
    touched: set[str],
    effects: Iterable[Effect] = (),
    wanted: Iterable[str] = (),
) -> Needs:
    index = inventory.index
    absent = index.absent
    absent_exports = {path for path, failure in inventory.failures.items() if failure.pointer}
    # The cache may know a file's header, and not the values that this change puts in question.
    undecoded = {path for path, failure in index.unread_on_demand.items() if failure.pointer}
    if not (touched and (absent or absent_exports or undecoded)):
        return Needs()
    changed = touched | namesakes(inventory, touched)
    changed.update(source for source, files in index.dependencies.items() if not touched.isdisjoint(files))
    direct = with_what_they_need(changed, resolver).union(wanted) & (absent | undecoded)
    if not inventory.is_committed:
        effects = [*effects, *_effects_on_rooms(inventory, touched)]
    reach, cause = max(effects, key=lambda effect: effect.reach, default=Effect())
    if reach is not Reach.NOTHING or changed & (index.sources.keys() | absent_exports):
        direct |= absent_exports
    if reach is Reach.NOTHING:
        wider = set()
    elif reach is Reach.EVERYTHING:
        wider = absent | undecoded
    elif not inventory.is_committed:
        # Only exports tell which pointers are Blueprints or rooms.
        wider = absent
    else:
        folders = inventory.folders if reach is Reach.SOURCES else [inventory.rooms]
        exported = {path for folder in folders for path in (*folder.recorded, *folder.names)}
        waiting = index.unread & index.sources.keys() if reach is Reach.SOURCES else set()
        wider = with_what_they_need({*exported, *waiting, *_named_like_rooms(inventory)}, resolver) & absent
    return Needs(frozenset(direct), frozenset(wider - direct), cause)


def with_what_they_need(paths: Iterable[str], resolver: Resolver) -> set[str]:
    """Adds the files that were lacking to resolve their references, and those that reading any of them needed."""
    index, references = resolver.index, References(resolver.index)
    needed = set(paths)
    for path in needed & index.surveys.keys():
        owners = {reference.owner for reference in references.at_hand(path) if reference.sort in MEMBERS}
        if path in index.readings and (wiring := index.readings[path].facts.wiring):
            owners.update(wiring.classes)
        # The file itself was read, so its own class can lack only what is above it.
        owners.update(parent for item in resolver.declarations.in_file(path) for parent in item.type.parents)
        for owner in owners - {""}:
            chain = resolver.chain(owner, path)
            needed.update(gap.name for gap in chain.gaps | chain.interface_gaps if gap.why is Why.UNREAD)
    return set(reached_from(needed, lambda source: index.dependencies.get(source, ())))


def possible_redirectors(index: ProjectIndex, touched: set[str]) -> set[str]:
    """The small pointers that changed files refer to. One that is a redirector may lead nowhere."""
    surveys = ((path, index.surveys[path]) for path in touched & index.surveys.keys())
    references = ((package, path) for path, survey in surveys for package in survey.imports + survey.soft_imports)
    failures = (index.failures.get(index.catalogue.follow(*reference) or "") for reference in references)
    return {item.path for item in failures if item and item.pointer and item.pointer.size < _REDIRECTOR_BYTES}


def _effects_on_rooms(inventory: Inventory, touched: set[str]) -> Iterator[Effect]:
    """The changes that are judged against the rooms' JSON where it is committed, and so need the assets where not."""
    project, rooms = inventory.project, inventory.rooms
    for path in sorted(touched):
        is_geometry = path.startswith(project.folder) and path.lower().endswith(USD_SUFFIXES)
        is_room = path in rooms.names or rooms.holds(path) or project.config.room_json.match(path)
        if is_geometry or is_room or path in (project.config.folder + CONFIG_FILE, BASELINE_FILE):
            yield Effect(Reach.ROOMS, f"changes {path}")


def _named_like_rooms(inventory: Inventory) -> set[str]:
    """A studio's JSON records no source, so its asset is known by name."""
    names = {folded(file_stem(path)) for path in inventory.rooms.files}
    return {path for path in inventory.index.unread if folded(file_stem(path)) in names}
